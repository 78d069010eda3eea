"""The one interface that every game implements."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar

from pydantic import BaseModel

from companion.games.answers import Answer, Measurement, Moved
from companion.games.distances import GapRuling, SmallTable
from companion.games.events import Event
from companion.games.forms import Field
from companion.games.house_rules import HouseRulesSpec, Lists
from companion.games.lineup import MAX_SIDES, Entrant, Lineup
from companion.games.looks import PAWNS, LookOf
from companion.games.printables import MapSet
from companion.games.questions import Question
from companion.games.roster import RosterSpec
from companion.games.rulebook import Section
from companion.games.view import Line, Mark, View, Zone
from companion.geometry.gaps import Gap
from companion.geometry.grids import Grid
from companion.geometry.lengths import Units
from companion.geometry.pose import Point

State = TypeVar("State")
House = TypeVar("House", bound=BaseModel)


@dataclass(frozen=True)
class Outcome(Generic[State]):
    state: State
    events: tuple[Event, ...] = ()

    def after(self, *earlier: Event) -> "Outcome[State]":
        return Outcome(self.state, (*earlier, *self.events))


@dataclass(frozen=True)
class Preview:
    """What a move would cost, shown while the toy is still in the player's hand."""

    summary: str  # "14.2 in · 2 actions"
    lines: tuple[Line, ...] = ()  # the path that is charged, and the ranges from where it ends
    marks: tuple[Mark, ...] = ()
    # Where a piece straddles cells: each reading of the move, with its label, for the players to pick.
    close_call: tuple[tuple[str, Moved], ...] = ()
    route: tuple[Point, ...] = ()  # on a mat: the piece's centre at the start, and after each step
    cost: str = ""  # for the voice, so it changes only when the price does: "2 actions"
    remark: str = ""  # and what matters about where it ends: "in the void"
    zones: tuple[Zone, ...] = ()  # in place of the view's; a game that gives none keeps those


@dataclass(frozen=True)
class Candidate:
    answer: Answer
    score: float


@dataclass(frozen=True)
class Standing:
    round: int  # counts every round of the match
    turn: int  # counts every turn of the match, from 1
    # A new low in any of these is progress: life totals, or distances to the finish.
    progress: Mapping[str, float]
    part: str = ""  # "Race 2", in a match of several parts: the one in play, or being set up
    rounds_before: int = 0  # in the parts that are over
    to_go: Mapping[str, float] = field(default_factory=dict)  # in a race, for each piece that is not out

    @property
    def round_of_part(self) -> int:
        """The round as players count it. It is 0 while they set up."""
        return self.round - self.rounds_before


class Rules(Protocol[State]):
    """One match's rules. States are frozen dataclasses that pydantic can store as JSON.

    The referee has already checked that an answer fits the question: that an option is on offer,
    a roll is on the die, a piece exists, and a move is the mover's unless it is overruled.
    """

    def start(self) -> State: ...

    def question(self, state: State) -> Question: ...

    def remeasured(self, state: State, measurement: Measurement) -> State:
        """The state with its gaps measured from where the toys rest. The same object if nothing changes."""

    def refusal(self, state: State, answer: Answer) -> str | None:
        """Why this game's own rules bar the answer, and what would allow it."""

    def apply(self, state: State, answer: Answer) -> Outcome[State]: ...

    def preview(self, state: State, move: Moved) -> Preview:
        """What a move by the question's mover would cost, whether it is legal or not."""

    def view(self, state: State) -> View: ...

    def standing(self, state: State) -> Standing: ...

    def tactics(self, state: State, question: Question) -> Sequence[Candidate]:
        """Legal answers, good and bad, to any question but a roll: at least one. The best scores highest."""


@dataclass(frozen=True)
class Game(Generic[State, House]):
    key: str
    title: str
    blurb: str
    credit: str
    icon: str
    package: str  # holds house.toml
    state_type: type[State]
    house_type: type[House]
    rules: Callable[[Lineup, House, Units], Rules[State]]
    recruits: Callable[[House], tuple[Entrant, ...]]  # those with a side make a fair sample line-up
    options: tuple[Field, ...] = ()
    scenario: tuple[Field, ...] = ()  # those of the options that are picked for each match, with the sides
    house_rules: HouseRulesSpec | None = None  # pages for the other options, and lists to add to them
    # For picking sides: its worth and summary under those lists, given the names that it goes by.
    handicapped: Callable[[Entrant, Sequence[str], Lists], Entrant] | None = None
    side_names: tuple[str, ...] = ()  # else they are named for their colours
    most_sides: int = MAX_SIDES
    solo: bool = False  # each entrant is a side of its own, and lends it its name
    mat: type[Grid] | None = None  # None for an open table
    offers_tape_only: bool = False  # its `rules` can referee a line-up that is `tape_only`
    roster: RosterSpec[House] | None = None  # if the players field their own toys, with stats
    rulebook: Callable[[Lineup, House, Units], tuple[Section, ...]] | None = None  # for the match menu
    maps: MapSet[House] | None = None  # to print
    small_table: SmallTable | None = None  # for the planner
    rule_on_gap: Callable[[Gap], GapRuling] | None = None  # for `companion measure`
    # For looking back: given a state and its answer, corrects the outcome that an earlier release stored.
    amend: Callable[[State, Answer, Outcome[State]], Outcome[State]] | None = None
    look: LookOf = PAWNS  # for the virtual table, and for a toy that has no portrait
