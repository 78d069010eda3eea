"""A match looked back on. It draws the stored positions by today's rules, and applies no answer."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate, pairwise

from companion.games.answers import Arranged, Conceded, LifeSet, Moved, PropPlaced, SceneryLaid
from companion.games.events import Event
from companion.games.rules import Outcome
from companion.games.view import Line, Piece, Tone, View
from companion.geometry.lengths import Units
from companion.geometry.pose import Point
from companion.match.history.rulings import Ruling, said
from companion.match.match import Match
from companion.storage.errors import FileProblem
from companion.storage.journal import JournalEntry
from companion.storage.match_photos import photo_of, photographed

VIEWS_KEPT = 256


@dataclass(frozen=True)
class Turn:
    """A turn, or a spell of setting up. That has no opening, is in round 0 and has the last turn's number."""

    number: int  # counts through the whole match
    round: int  # within its part
    part: str = ""  # "Race 2"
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
    conceded: Mapping[str, int]  # the life that each piece had when its side gave up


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
        self._part_starts: list[int] = []
        self._photographed: set[int] = set()
        with suppress(FileProblem):  # a match that could never be saved can still be looked back on
            self._photographed = photographed(match.journal.file)
        self._read(list(accumulate(reversed(list(match.journal.backwards())), self._amended)))
        self._view = lru_cache(VIEWS_KEPT)(self._fresh_view)
        self._ruling = lru_cache(VIEWS_KEPT)(self._fresh_ruling)

    def view(self, action: int) -> View:
        """The board just after an action, without the hints for whoever was to play next."""
        return self._view(action)

    @property
    def last_view(self) -> View:
        return self.view(len(self.actions) - 1)

    def parts(self) -> list[range]:
        """The actions of each race or battle, from the one that opened its first turn, or else the latest."""
        starts = self._part_starts or [len(self.actions) - 1]
        return [range(start, self._end_of_part(start)) for start in starts]

    def paths(self, action: int) -> dict[str, tuple[Point, ...]]:
        return self._ruling(action).paths

    def measurements(self, action: int) -> tuple[Line, ...]:
        return self._ruling(action).measurements(self.units)

    def to_go(self, action: int) -> Mapping[str, float]:
        """How far each racer that is not out has to go, just after an action. Empty in a battle."""
        return self.match.referee.rules.standing(self.actions[action].entry.position.state).to_go

    def length(self, measured: float) -> str:
        return said(measured, self.last_view.grid, self.units)

    def has_photo(self, action: int) -> bool:
        return self.actions[action].entry.id in self._photographed

    def photo(self, action: int) -> bytes | None:
        with suppress(FileProblem):
            if self.has_photo(action):
                return photo_of(self.match.journal.file, self.actions[action].entry.id)
        return None

    def turn_of(self, action: int) -> range:
        """All the actions of the same turn."""
        place = _turn_order(self.actions[action])
        first, stop = (find(self.actions, place, key=_turn_order) for find in (bisect_left, bisect_right))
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
        rules = self.match.referee.rules
        turn = Turn(0, 0, rules.standing(entries[0].position.state).part)
        conceded: Mapping[str, int] = {}
        for asked, entry in pairwise([entries[0], *entries]):
            standing, conceded = rules.standing(entry.position.state), self._conceded(asked, entry, conceded)
            if not standing.round_of_part:
                turn = Turn(turn.number, 0, standing.part)
            if (
                entry.events
                or entry.answer is None
                or isinstance(entry.answer, Moved | Arranged | SceneryLaid | PropPlaced)
            ):
                self.actions.append(ReplayAction(asked, entry, turn, conceded))
            for event in entry.events:
                if event.kind == "turn":
                    if not turn.opening:
                        self._part_starts.append(len(self.actions) - 1)
                    turn = Turn(turn.number + 1, standing.round_of_part, standing.part, event)
                self.story.append(Told(event, turn, len(self.actions) - 1))

    def _amended(self, asked: JournalEntry, entry: JournalEntry) -> JournalEntry:
        amend = self.match.game.amend
        if amend is None or entry.answer is None:
            return entry
        outcome = amend(asked.position.state, entry.answer, Outcome(entry.position.state, entry.events))
        return replace(entry, events=outcome.events, position=replace(entry.position, state=outcome.state))

    def _conceded(
        self, asked: JournalEntry, entry: JournalEntry, so_far: Mapping[str, int]
    ) -> Mapping[str, int]:
        """Some games take a conceded piece out by storing its life as 0."""
        match entry.answer:
            case Conceded(side):
                pieces = self.match.referee.rules.view(asked.position.state).pieces
                return {**so_far, **{p.id: p.life for p in pieces if p.side == side and not p.out}}
            case LifeSet(revived):
                return {piece: life for piece, life in so_far.items() if piece != revived}
        return so_far

    def _end_of_part(self, start: int) -> int:
        later = range(start + 1, len(self.actions))
        return next((n for n in later if not self.actions[n].turn.opening), len(self.actions))

    def _fresh_ruling(self, number: int) -> Ruling:
        action, before = self.actions[number], self.view(max(number - 1, 0))
        return Ruling(self.match.referee.rules, action.asked, action.entry, before, self.view(number))

    def _fresh_view(self, number: int) -> View:
        action = self.actions[number]
        view = self.match.referee.rules.view(action.entry.position.state)
        return replace(
            view,
            pieces=tuple(_looked_back_on(piece, action) for piece in view.pieces),
            marks=tuple(mark for mark in view.marks if mark.tone is not Tone.REACH),
            zones=tuple(zone for zone in view.zones if zone.landmark),
            lines=(),
        )


def _looked_back_on(piece: Piece, action: ReplayAction) -> Piece:
    if piece.id in action.conceded and not piece.conceded:
        piece = replace(piece, life=action.conceded[piece.id], tags=("Conceded",))
    return replace(piece, active=piece.id == action.turn.piece)


def _turn_order(action: ReplayAction) -> tuple[int, bool]:
    return action.turn.number, action.turn.opening is None


def _action(told: Told) -> int:
    return told.action
