"""What all games share: an answer must fit its question, and a game going nowhere may be drawn."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic

from companion.games.answers import (
    Answer,
    Arranged,
    Chose,
    Conceded,
    Filled,
    GapSet,
    HandedOver,
    LifeSet,
    Modified,
    Moved,
    PropPlaced,
    Rolled,
    SceneryLaid,
    SightSet,
    Tallied,
    Tapped,
    TimeUp,
)
from companion.games.events import Event
from companion.games.limits import MINUTES
from companion.games.lineup import Lineup
from companion.games.questions import Arrange, Choice, Finished, Form, Option, Question, Roll, Tally
from companion.games.rules import Candidate, Outcome, Rules, State
from companion.games.view import View
from companion.games.wording import counted
from companion.geometry.lengths import in_both_units
from companion.geometry.scenery import flaw_in

ROUNDS_WITHOUT_PROGRESS = 10
MAX_LIFE = 9999
MAX_TYPED_INCHES = 1200
DRAW = Chose("draw")
PLAY_ON = Chose("play_on")
DRAW_OFFER = Choice(
    side=None,
    prompt="Call it a draw?",
    why=f"Nobody has got anywhere for {ROUNDS_WITHOUT_PROGRESS} rounds. This is a house rule.",
    options=(
        Option(DRAW.key, "Call it a draw", icon="handshake"),
        Option(PLAY_ON.key, "Play on", icon="play"),
    ),
)
DRAW_RULE = f"After {ROUNDS_WITHOUT_PROGRESS} rounds in which nobody gets anywhere, the app offers a draw."
OUT_OF_PLACE = "The game is waiting for something else."
NO_PART = "That is not part of this match."


class Refused(Exception):
    """An answer that the rules bar. The message says why."""


@dataclass(frozen=True)
class Position(Generic[State]):
    state: State
    lows: Mapping[str, float] = field(default_factory=dict)
    progress_round: int = 0  # the last round in which anyone got anywhere
    drawn: bool = False
    handed_over: tuple[int, ...] = ()  # the sides that are not played by whoever began them


class Referee(Generic[State]):
    def __init__(self, rules: Rules[State], lineup: Lineup) -> None:
        self.rules = rules
        self.lineup = lineup
        self._names = {entrant.id: entrant.name for entrant in lineup.entrants}
        self._asked: tuple[Position[State], Question] | None = None

    def start(self) -> Position[State]:
        return self._noting_progress(Position(self.rules.start()))

    def question(self, position: Position[State]) -> Question:
        """The last one is kept: choosing, checking and applying an answer each need it."""
        if self._asked is None or self._asked[0] is not position:
            self._asked = position, self._question(position)
        return self._asked[1]

    def named_lineup(self, position: Position[State], view: View) -> Lineup:
        """The line-up with its present names. A pilot may be renamed, and so may the side named for it."""
        names = {piece.id: piece.name for piece in view.pieces}
        began = self.lineup
        lent = {(entrant.side, entrant.name): names[entrant.id] for entrant in began.entrants}
        sides = (
            replace(side, name=lent.get((number, side.name), side.name), by_app=self.by_app(position, number))
            for number, side in enumerate(began.sides)
        )
        entrants = (replace(entrant, name=names[entrant.id]) for entrant in began.entrants)
        return replace(began, sides=tuple(sides), entrants=tuple(entrants))

    def by_app(self, position: Position[State], side: int | None) -> bool:
        return side is not None and self.lineup.sides[side].by_app != (side in position.handed_over)

    def refusal(self, position: Position[State], answer: Answer) -> str | None:
        question = self.question(position)
        if isinstance(question, Finished):
            return "The match is over."
        if isinstance(answer, HandedOver):
            if answer.to_app and self.lineup.tape_only:
                return "The app cannot play a side with tape only, as it does not know where the toys stand."
            known = 0 <= answer.side < len(self.lineup.sides)
            return None if known and self.by_app(position, answer.side) != answer.to_app else OUT_OF_PLACE
        if isinstance(answer, LifeSet | GapSet | Conceded | Moved):
            misfit = self._overrule_misfit(question, answer)
        elif isinstance(answer, SceneryLaid | PropPlaced | SightSet):
            misfit = _table_misfit(self.rules.view(position.state), answer)
        elif isinstance(answer, TimeUp):
            misfit = None if self.lineup.options.get(MINUTES.key) else NO_PART
        else:
            misfit = _misfit(question, answer)
        if misfit or (question is DRAW_OFFER and isinstance(answer, Chose)):
            return misfit
        return self.rules.refusal(position.state, answer)

    def apply(self, position: Position[State], answer: Answer) -> Outcome[Position[State]]:
        if reason := self.refusal(position, answer):
            raise Refused(reason)
        if isinstance(answer, HandedOver):
            who = "The app takes" if answer.to_app else "The players take"
            side = self.named_lineup(position, self.rules.view(position.state)).sides[answer.side]
            note = Event("note", f"{who} over {side.name}.", answer.side)
            sides = tuple(sorted({*position.handed_over} ^ {answer.side}))
            return Outcome(replace(position, handed_over=sides), (note,))
        if answer in (DRAW, PLAY_ON) and self.question(position) is DRAW_OFFER:
            if answer == DRAW:
                return Outcome(replace(position, drawn=True), (Event("end", "The match is drawn."),))
            return Outcome(replace(position, progress_round=self.rules.standing(position.state).round - 1))
        outcome = self.rules.apply(position.state, answer)
        return Outcome(self._noting_progress(replace(position, state=outcome.state)), outcome.events)

    def tactics(self, position: Position[State]) -> Sequence[Candidate]:
        question = self.question(position)
        if question is DRAW_OFFER:
            return (Candidate(DRAW, 0),)
        return self.rules.tactics(position.state, question)

    def _question(self, position: Position[State]) -> Question:
        if position.drawn:
            return Finished(None, "A draw", "Neither side could finish it.")
        question = self.rules.question(position.state)
        quiet_rounds = self.rules.standing(position.state).round - position.progress_round - 1
        stalled = quiet_rounds >= ROUNDS_WITHOUT_PROGRESS and not isinstance(question, Finished)
        return DRAW_OFFER if stalled else question

    def _noting_progress(self, position: Position[State]) -> Position[State]:
        standing = self.rules.standing(position.state)
        lower = {k: value for k, value in standing.progress.items() if value < position.lows.get(k, math.inf)}
        if not lower:
            return position
        return replace(position, lows={**position.lows, **lower}, progress_round=standing.round)

    def _overrule_misfit(self, question: Question, answer: LifeSet | GapSet | Conceded | Moved) -> str | None:
        match answer:
            case Conceded(side) if 0 <= side < len(self.lineup.sides):
                return None
            case LifeSet(piece, life) if piece in self._names:
                return None if 0 <= life <= MAX_LIFE else f"Life runs from 0 to {MAX_LIFE}."
            case GapSet(a, b, inches) if a != b and {a, b} <= self._names.keys():
                return _length_misfit(inches)
            case Moved(piece, legs, _, length, overruled) if piece in self._names and legs:
                if overruled or (isinstance(question, Choice) and question.mover == piece):
                    return _length_misfit(length or 0)
                return f"It is not {self._names[piece]}’s move."
        return NO_PART


def _table_misfit(view: View, answer: SceneryLaid | PropPlaced | SightSet) -> str | None:
    match answer:
        case SceneryLaid(layout) if view.scenery is not None:
            return flaw_in(layout)
        case PropPlaced(prop) if any(each.id == prop and not each.carrier for each in view.props):
            return None
        case SightSet(shooter, target) if any(
            li.sight and li.between == (shooter, target) for li in view.lines
        ):
            return None
    return NO_PART


def _length_misfit(inches: float) -> str | None:
    fits = 0 <= inches <= MAX_TYPED_INCHES
    return None if fits else f"A distance runs from 0 to {in_both_units(MAX_TYPED_INCHES)}."


def _tally_misfit(tally: Tally, answer: Tallied) -> str | None:
    if not 1 <= answer.actions <= tally.actions:
        return f"Spend from 1 to {counted(tally.actions, 'action')}."
    if not answer.damage.keys() <= set(tally.targets):
        return "Only a standing enemy can take damage."
    fits = all(0 <= damage <= MAX_LIFE for damage in answer.damage.values())
    return None if fits else f"Damage runs from 0 to {MAX_LIFE}."


def _misfit(question: Question, answer: Answer) -> str | None:
    match question, answer:
        case Choice(options=options) | Arrange(options=options), Chose(key):
            return next((option.barred or None for option in options if option.key == key), OUT_OF_PLACE)
        case Choice(paints=True), Tapped():
            return None
        case Choice(options=options), Modified(key) if any(o.key == key and o.modifiable for o in options):
            return None
        case Roll(key=asked), Modified(key) if asked and key == asked:
            return None
        case Choice(tally=Tally() as tally), Tallied():
            return _tally_misfit(tally, answer)
        case Roll(sides=sides, count=count), Rolled(values):
            fits = len(values) == count and all(1 <= value <= sides for value in values)
            return None if fits else f"That takes {counted(count, 'roll')} from 1 to {sides}."
        case Arrange(spots=spots), Arranged(poses):
            return None if poses.keys() == {spot.piece for spot in spots} else "Every piece needs its place."
        case Form(fields=fields), Filled(values):
            wrong = [f.label for f in fields if f.key not in values or not f.allows(values[f.key])]
            return f"Check {', '.join(wrong)}." if wrong else None
    return OUT_OF_PLACE
