"""Where the game has its pieces at one moment, and so where their toys belong."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from companion.games.answers import Answer, Chose, Moved
from companion.games.events import Event
from companion.games.lineup import Entrant
from companion.games.questions import Arrange, Choice, Question, Spot
from companion.games.referee import Position, Referee
from companion.games.view import Piece, View
from companion.geometry.footprint import Placed
from companion.geometry.pose import Degrees, Pose
from companion.match.match import Match

WRONG_FACING: Degrees = 45.0
MOST_FORESEEN = 32


class Foreseen(NamedTuple):
    board: "Board"
    events: tuple[Event, ...]


@dataclass(frozen=True, eq=False)
class Board:
    referee: Referee[Any]
    position: Position[Any]
    question: Question
    view: View
    _endings: dict[Moved, bool] = field(default_factory=dict, init=False)
    _foreseen: dict[Answer, Foreseen] = field(default_factory=dict, init=False)

    @classmethod
    def of(cls, match: Match) -> "Board":
        return cls(match.referee, match.position, match.question, match.view)

    @cached_property
    def pieces(self) -> dict[str, Piece]:
        return {piece.id: piece for piece in self.view.pieces}

    @cached_property
    def in_play(self) -> tuple[Piece, ...]:
        return tuple(piece for piece in self.view.pieces if not piece.out)

    @cached_property
    def entrants(self) -> dict[str, Entrant]:
        return {entrant.id: entrant for entrant in self.referee.lineup.entrants}

    @cached_property
    def spots(self) -> dict[str, Spot]:
        return (
            {spot.piece: spot for spot in self.question.spots} if isinstance(self.question, Arrange) else {}
        )

    @cached_property
    def turn(self) -> int:
        return self.referee.rules.standing(self.position.state).turn

    @property
    def active(self) -> str | None:
        return next((piece.id for piece in self.view.pieces if piece.active), None)

    @property
    def mover(self) -> Piece | None:
        """The piece that a player may move now."""
        mover = self.question.mover if isinstance(self.question, Choice) else None
        return self.pieces[mover] if mover and not self.by_app(self.pieces[mover].side) else None

    def by_app(self, side: int | None) -> bool:
        return self.referee.by_app(self.position, side)

    def could_end(self, move: Moved) -> bool:
        """Whether a move may end there. Cached, as it is asked in every frame while a toy is carried."""
        if move not in self._endings:
            self._endings[move] = self.referee.refusal(self.position, move) is None
        return self._endings[move]

    def after(self, answer: Chose | Moved) -> Foreseen:
        """What a legal answer would lead to. Remembered, as it is asked again in every frame."""
        if answer not in self._foreseen:
            if len(self._foreseen) >= MOST_FORESEEN:
                self._foreseen.clear()
            referee, outcome = self.referee, self.referee.apply(self.position, answer)
            question, view = referee.question(outcome.state), referee.rules.view(outcome.state.state)
            self._foreseen[answer] = Foreseen(Board(referee, outcome.state, question, view), outcome.events)
        return self._foreseen[answer]

    def mode(self, piece: Piece) -> str:
        spot = self.spots.get(piece.id)
        return spot.mode if spot and spot.mode else piece.mode

    def home(self, piece: Piece) -> Pose | None:
        spot = self.spots.get(piece.id)
        return spot.pose if spot else piece.pose

    def placed(self, piece: Piece, pose: Pose) -> Placed:
        return Placed(self.entrants[piece.id].footprint_in(self.mode(piece)), pose)

    def stands_at(self, piece: Piece, pose: Pose, place: Pose) -> bool:
        if not self.view.grid:
            return self.placed(piece, pose).shift_to(place) < self.view.put_back_within
        askew = self.entrants[piece.id].footprint.length and abs(pose.turn_to(place)) > WRONG_FACING
        return not askew and pose.distance_to(place) < self.view.put_back_within

    def is_displaced(self, piece: Piece, pose: Pose | None) -> bool:
        """Whether a toy there is too far from its piece's place, or on the mat before its piece is."""
        if pose is None:
            return False
        if piece.pose is None:
            return bool(self.view.grid and self.view.grid.cell_at(pose.point) in self.view.grid)
        return not self.stands_at(piece, pose, piece.pose)
