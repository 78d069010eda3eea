"""How any battle on a square mat begins and ends: laying out, deploying, conceding and winning."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Generic, Protocol, Self, TypeVar

from companion.games.answers import Answer, Arranged, Conceded, GapSet, LifeSet, Moved
from companion.games.events import Event
from companion.games.lineup import Lineup
from companion.games.questions import Arrange, Finished, Question, Spot
from companion.games.roll_off import RollOff
from companion.games.rules import Candidate, Outcome
from companion.games.square_mat.layout import READY, LayingOut
from companion.games.square_mat.maps import MatMap
from companion.games.square_mat.phases import Deploying, Ordering
from companion.games.square_mat.starts import StartingPlace, starts
from companion.games.square_mat.straddles import BETWEEN_SQUARES, OFF_THE_MAT
from companion.games.square_mat.terrain import Terrain
from companion.geometry.grids import Cell
from companion.geometry.pose import Pose


class Combatant(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def pose(self) -> Pose: ...


class MatState(Protocol):
    @property
    def terrain(self) -> Terrain: ...
    @property
    def step(self) -> object: ...
    @property
    def living(self) -> Sequence[Combatant]: ...
    @property
    def sides_left(self) -> set[int]: ...
    @property
    def deployed(self) -> bool: ...
    def at(self, step: LayingOut | Deploying | Ordering) -> Self: ...
    def on(self, terrain: Terrain) -> Self: ...


State = TypeVar("State", bound=MatState)


class MatRules(ABC, Generic[State]):
    """A game fills in the abstract methods with whatever happens in between."""

    piece_length: ClassVar[int]  # in squares
    allies_apart: ClassVar[int]  # in squares, at the start

    def __init__(self, lineup: Lineup, maps: Sequence[MatMap]) -> None:
        self.lineup, self.maps = lineup, maps

    def question(self, state: State) -> Question:
        if ending := self._ending(state):
            return ending
        if isinstance(state.step, LayingOut):
            return state.step.question(state.terrain, self.maps, has_room=bool(self._starts(state)))
        if isinstance(state.step, Deploying):
            spots = tuple(Spot(piece.id, piece.pose) for piece in state.living)
            return Arrange(None, "Take your places", spots, "Set each piece on its outline.", "Start")
        return self._asked(state)

    def refusal(self, state: State, answer: Answer) -> str | None:
        match answer:
            case LifeSet() | Moved() if not state.deployed:
                return "Wait until the pieces are on the mat."
            case Arranged():
                return self._misdeployed(state, answer)
            case Conceded(side) if side not in state.sides_left:
                return f"{self.lineup.sides[side].doing('is', 'are')} already out."
            case GapSet():
                return "On a mat the squares give the distance: move the piece instead."
        return self._barred(state, answer)

    def apply(self, state: State, answer: Answer) -> Outcome[State]:
        match state.step, answer:
            case _, Conceded(side):
                event = Event("note", f"Conceded by {self.lineup.sides[side].name}.", side)
                outcome = self._conceded(state, side).after(event)
            case LayingOut(), _ if answer == READY:
                outcome = Outcome(self._laid_out(self._lined_up(state)))
            case LayingOut() as layout, _:
                step, terrain = layout.answered(state.terrain, self.maps, answer)
                outcome = Outcome(state.on(terrain).at(step))
            case Deploying(), Arranged(poses):
                for piece, pose in poses.items():
                    state = self._placed(state, piece, pose)
                outcome = Outcome(state.at(Ordering(RollOff.among(piece.id for piece in state.living))))
            case _:
                outcome = self._answered(state, answer)
        if ending := self._ending(outcome.state):
            return Outcome(outcome.state, (*outcome.events, Event("end", f"{ending.prompt}.", ending.winner)))
        return outcome

    def tactics(self, state: State, question: Question) -> Sequence[Candidate]:
        if isinstance(state.step, LayingOut):
            return (Candidate(state.step.way_on(has_room=bool(self._starts(state))), 0),)
        if isinstance(question, Arrange):
            return (Candidate(Arranged({spot.piece: spot.pose for spot in question.spots}), 0),)
        return self._candidates(state, question)

    @abstractmethod
    def _asked(self, state: State) -> Question: ...

    @abstractmethod
    def _barred(self, state: State, answer: Answer) -> str | None: ...

    @abstractmethod
    def _answered(self, state: State, answer: Answer) -> Outcome[State]: ...

    @abstractmethod
    def _conceded(self, state: State, side: int) -> Outcome[State]: ...

    @abstractmethod
    def _candidates(self, state: State, question: Question) -> Sequence[Candidate]: ...

    @abstractmethod
    def _readings(self, state: State, pose: Pose) -> list[tuple[Cell, ...]]:
        """For each place on the mat that a toy here could mean, the squares that it covers, front first."""

    @abstractmethod
    def _placed(self, state: State, piece: str, pose: Pose) -> State: ...

    def _laid_out(self, state: State) -> State:
        return state.at(Deploying())

    def _starts(self, state: State) -> tuple[StartingPlace, ...] | None:
        sides = tuple(entrant.side or 0 for entrant in self.lineup.entrants)
        return starts(state.terrain, sides, length=self.piece_length, apart=self.allies_apart)

    def _lined_up(self, state: State) -> State:
        grid = state.terrain.grid
        for entrant, start in zip(self.lineup.entrants, self._starts(state) or (), strict=True):
            rear = Pose(*grid.centre(start.cell), grid.heading(start.facing))
            state = self._placed(state, entrant.id, rear.ahead((self.piece_length - 1) / 2))
        return state

    def _misdeployed(self, state: State, answer: Arranged) -> str | None:
        """If the players overrule the starting squares, any that are free will do."""
        free = set(state.terrain.open)
        for piece in state.living:
            readings = self._readings(state, answer.poses[piece.id])
            if not answer.overruled and readings != self._readings(state, piece.pose):
                return f"{piece.name} is not on its outline yet."
            if len(readings) != 1:
                return f"{piece.name}: {BETWEEN_SQUARES if readings else OFF_THE_MAT}"
            if not free.issuperset(readings[0]):
                return f"{piece.name}: A wall, cover or another piece is in the way."
            free.difference_update(readings[0])
        return None

    def _ending(self, state: State) -> Finished | None:
        if len(state.sides_left) > 1:
            return None
        [winner], survivors = state.sides_left, ", ".join(piece.name for piece in state.living)
        prompt = self.lineup.sides[winner].doing("wins", "win")
        return Finished(winner, prompt, f"Still standing: {survivors}.")
