"""A match looked back on. It draws the stored positions by today's rules, and applies no answer."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from companion.games.answers import Arranged, Moved
from companion.games.events import Event
from companion.games.view import Line, Tone, View
from companion.geometry.lengths import Units
from companion.geometry.pose import Point
from companion.match.match import Match
from companion.match.rulings import Ruling
from companion.storage.errors import FileProblem
from companion.storage.journal import JournalEntry
from companion.storage.match_photos import photo_of, photographed

VIEWS_KEPT = 256


@dataclass(frozen=True)
class Turn:
    number: int  # 0 while the match is being set up
    round: int
    opening: Event | None = None  # says whose it is

    @property
    def side(self) -> int | None:
        return self.opening.side if self.opening else None

    @property
    def piece(self) -> str | None:
        return self.opening.piece if self.opening else None


@dataclass(frozen=True)
class ReplayAction:
    """An answer that left something to see. Picking from a menu is not one."""

    asked: JournalEntry
    entry: JournalEntry
    turn: Turn  # in which it was given, though it may also begin the next


@dataclass(frozen=True)
class Told:
    """An event, with its place in the match."""

    event: Event
    turn: Turn
    action: int


class Replay:
    """Whatever was undone is left out. Raises FileProblem if the file cannot be read back."""

    def __init__(self, match: Match, units: Units = Units.INCHES) -> None:
        self.match, self.units = match, units
        self.actions: list[ReplayAction] = []  # the first is the start
        self.story: list[Told] = []
        self._photographed: set[int] = set()
        with suppress(FileProblem):  # a match that could never be saved can still be looked back on
            self._photographed = photographed(match.journal.file)
        self._read(list(match.journal.backwards())[::-1])
        self._view = lru_cache(VIEWS_KEPT)(self._fresh_view)
        self._ruling = lru_cache(VIEWS_KEPT)(self._fresh_ruling)

    def view(self, action: int) -> View:
        """The board just after an action, without the hints for whoever was to play next."""
        return self._view(action)

    def paths(self, action: int) -> dict[str, tuple[Point, ...]]:
        return self._ruling(action).paths

    def measurements(self, action: int) -> tuple[Line, ...]:
        return self._ruling(action).measurements(self.units)

    def has_photo(self, action: int) -> bool:
        return self.actions[action].entry.id in self._photographed

    def photo(self, action: int) -> bytes | None:
        with suppress(FileProblem):
            if self.has_photo(action):
                return photo_of(self.match.journal.file, self.actions[action].entry.id)
        return None

    def turn_of(self, action: int) -> range:
        """All the actions of the same turn."""
        number = self.actions[action].turn.number
        first, stop = (find(self.actions, number, key=_turn_number) for find in (bisect_left, bisect_right))
        return range(first, stop)

    def turn_after(self, action: int) -> int:
        """Stepping by turns stops at the end of each, where all of it can be seen."""
        return self.turn_of(min(action + 1, len(self.actions) - 1))[-1]

    def turn_before(self, action: int) -> int:
        return max(self.turn_of(action).start - 1, 0)

    def turn_so_far(self, action: int) -> Iterator[Told]:
        first = bisect_left(self.story, self.turn_of(action).start, key=_action)
        told = self.story[first : bisect_right(self.story, action, key=_action)]
        return (each for each in told if each.event.kind != "turn")

    def _read(self, entries: list[JournalEntry]) -> None:
        turn = Turn(0, 0)
        for asked, entry in pairwise([entries[0], *entries]):
            if entry.events or entry.answer is None or isinstance(entry.answer, Moved | Arranged):
                self.actions.append(ReplayAction(asked, entry, turn))
            for event in entry.events:
                if event.kind == "turn":
                    standing = self.match.referee.rules.standing(entry.position.state)
                    turn = Turn(turn.number + 1, standing.round, event)
                self.story.append(Told(event, turn, len(self.actions) - 1))

    def _fresh_ruling(self, number: int) -> Ruling:
        action, before = self.actions[number], self.view(max(number - 1, 0))
        return Ruling(self.match.referee.rules, action.asked, action.entry, before, self.view(number))

    def _fresh_view(self, action: int) -> View:
        view = self.match.referee.rules.view(self.actions[action].entry.position.state)
        playing = self.actions[action].turn.piece
        return replace(
            view,
            pieces=tuple(replace(piece, active=piece.id == playing) for piece in view.pieces),
            marks=tuple(mark for mark in view.marks if mark.tone is not Tone.REACH),
            zones=(),
            lines=(),
        )


def _turn_number(action: ReplayAction) -> int:
    return action.turn.number


def _action(told: Told) -> int:
    return told.action
