"""After a roll is changed: which of the answers that followed it still mean what they meant."""

from dataclasses import dataclass, replace
from typing import Any

from companion.games.answers import (
    Answer,
    Chose,
    Conceded,
    GapSet,
    HandedOver,
    LifeSet,
    Measurement,
    Moved,
    PropPlaced,
    Rolled,
    SceneryLaid,
    SightSet,
    TimeUp,
)
from companion.games.events import Event
from companion.games.questions import Arrange, Choice, Option, Question, Roll
from companion.games.referee import Position, Referee
from companion.geometry.pose import Pose
from companion.storage.journal import JournalEntry


@dataclass(frozen=True)
class Given:
    """An answer with its question, and what came of it."""

    entry_id: int  # where the journal has it as it was first given
    turn: int
    question: Question
    answer: Answer
    events: tuple[Event, ...]
    position: Position[Any]

    @property
    def option(self) -> Option | None:
        return _option(self.question, self.answer)


class CarryOver:
    """Plays the changed roll, and is then offered each later answer in order."""

    def __init__(
        self, referee: Referee[Any], asked: JournalEntry, rolled: JournalEntry, new_roll: Rolled
    ) -> None:
        self.position = asked.position
        self.kept: list[Given] = []  # the first is the changed roll
        self.undone: list[Given] = []
        self._referee = referee
        self._in_step = True  # the last answer to a question was kept
        self._last_turn = self._turn(asked.position)
        self._free_choice_undone_in: int | None = None  # a turn
        self._keep(rolled.id, asked.position, new_roll)

    def offer(self, asked: JournalEntry, entry: JournalEntry) -> None:
        assert entry.answer is not None
        measurement = self._measurement_behind(asked, entry)
        then, now = (self._remeasured(each, measurement) for each in (asked.position, self.position))
        question = self._referee.question(then)
        old = Given(entry.id, self._turn(then), question, entry.answer, entry.events, entry.position)
        overrule = _as_overrule(old)
        answered_its_question = overrule is not old.answer
        if answered_its_question and self._follows_on(old, now):
            self._keep(entry.id, now, old.answer, _notes_of_change(entry))
        elif overrule and self._still_applies(overrule, then, now):
            self._keep(entry.id, now, overrule)
        else:
            self.undone.append(old)

    def _keep(
        self, entry_id: int, asked: Position[Any], answer: Answer, notes: tuple[Event, ...] = ()
    ) -> None:
        question, outcome = self._referee.question(asked), self._referee.apply(asked, answer)
        events = (*notes, *outcome.events)
        self.kept.append(Given(entry_id, self._turn(asked), question, answer, events, outcome.state))
        self.position = outcome.state

    def _follows_on(self, old: Given, now: Position[Any]) -> bool:
        """Whether the game is asking just what this answered.

        One dodge is asked for in the same words as the next. So once an answer has been undone, the two
        histories can meet again only where a turn begins, or at the next free choice of the same turn.
        """
        free_choice = _is_free_choice(old.question)
        may_meet = old.turn != self._last_turn or (free_choice and old.turn != self._free_choice_undone_in)
        question = self._referee.question(now)
        self._in_step = (
            (self._in_step or may_meet)
            and old.turn == self._turn(now)
            and _meaning(old.question, old.answer) == _meaning(question, old.answer)
            and not self._referee.refusal(now, old.answer)
            and self._same_move(old, now)
        )
        self._last_turn = old.turn
        if free_choice and not self._in_step:
            self._free_choice_undone_in = old.turn
        return self._in_step

    def _same_move(self, old: Given, now: Position[Any]) -> bool:
        """From another place, the same end is another move."""
        if not isinstance(old.answer, Moved):
            return True
        events = self._referee.apply(now, old.answer).events
        return [e for e in events if e.kind == "move"] == [e for e in old.events if e.kind == "move"]

    def _still_applies(self, answer: Answer, then: Position[Any], now: Position[Any]) -> bool:
        match answer:
            case GapSet(a, b) | SightSet(a, b):  # it was said of two places
                before, after = self._places(then), self._places(now)
                if any(before[piece] != after[piece] for piece in (a, b)):
                    return False
        return not self._referee.refusal(now, answer)

    def _measurement_behind(self, asked: JournalEntry, entry: JournalEntry) -> Measurement | None:
        """Where the nudged toys rested, as the answer's position stores it."""
        view = self._referee.rules.view(entry.position.state)
        if not any(piece.nudged_to for piece in view.pieces):
            return None
        then, now = self._places(asked.position), self._places(self.position)
        poses = {
            piece.id: piece.nudged_to or piece.pose
            for piece in view.pieces
            if piece.pose and piece.pose == then[piece.id] == now[piece.id]
        }
        return Measurement(poses, view.error_bars)

    def _remeasured(self, position: Position[Any], measurement: Measurement | None) -> Position[Any]:
        if measurement is None:
            return position
        return replace(position, state=self._referee.rules.remeasured(position.state, measurement))

    def _places(self, position: Position[Any]) -> dict[str, Pose | None]:
        return {piece.id: piece.pose for piece in self._referee.rules.view(position.state).pieces}

    def _turn(self, position: Position[Any]) -> int:
        return self._referee.rules.standing(position.state).turn


def _is_free_choice(question: Question) -> bool:
    """Whether it asks what to do next in a turn. With tape only there is no mover, but there is a tally."""
    return isinstance(question, Choice) and bool(question.mover or question.tally)


def _notes_of_change(entry: JournalEntry) -> tuple[Event, ...]:
    """The notes that a roll was changed. No rule writes them, so playing it again would lose them."""
    rolled = isinstance(entry.answer, Rolled)
    return tuple(event for event in entry.events if rolled and event.kind == "overrule")


def _as_overrule(given: Given) -> Answer | None:
    """The part of an answer that overrules the game, and so stands whatever is being asked."""
    word = next((event for event in given.events if event.kind == "overrule"), None)
    match given.answer:
        case LifeSet() | GapSet() | SightSet() | Conceded() | HandedOver():
            return given.answer
        case SceneryLaid() | PropPlaced() | TimeUp():  # no roll changes the table or the clock
            return given.answer
        case Moved(overruled=True) if word:  # put there by hand; one that they allowed is part of its turn
            return given.answer
        case Chose() if word and word.piece and word.target and word.measured is not None:  # a close call
            return GapSet(word.piece, word.target, word.measured)
    return None


def _meaning(question: Question, answer: Answer) -> tuple[object, ...]:
    """All that the one who answered went by, but for life totals and the size of the damage."""
    option = _option(question, answer)
    return (
        type(question),
        question.side,
        question.prompt,
        (question.sides, question.count, question.good) if isinstance(question, Roll) else None,
        question.why if _is_free_choice(question) else None,  # the actions left
        (option.label, option.chance) if option else None,
    )


def _option(question: Question, answer: Answer) -> Option | None:
    if not (isinstance(question, Choice | Arrange) and isinstance(answer, Chose)):
        return None
    return next((option for option in question.options if option.key == answer.key), None)
