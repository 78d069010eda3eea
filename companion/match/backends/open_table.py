"""A match on an open table under a real camera."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from companion.games.view import Piece
from companion.geometry.pose import Pose, Transform
from companion.geometry.snapshot import TableSnapshot
from companion.geometry.table import Table
from companion.match.backends.backend import WITHOUT_CAMERA, BoardSearch, TableBackend
from companion.match.backends.registration import Registration, standing_as_before
from companion.match.board import Board
from companion.match.toys.modes import shape_shown

FIT_THE_FIRST = "Slide and turn it until the other outlines fit on your table. Then the rest go on theirs."
SCENERY_TOO = " So does the scenery."


@dataclass(frozen=True)
class _Unfilmed:
    """A new match, whose camera has yet to find the table. Fingers can play meanwhile."""


@dataclass(frozen=True)
class _SeekingBoard:
    by_hand: bool = False  # the players want the board elsewhere, so the toys as they stand do not settle it
    first: Piece | None = None  # the toy that the board follows until it is accepted
    proposal: Registration | None = None


class OpenTable(TableBackend):
    """A new match simply adopts the camera's frame. A later frame is laid onto it by the anchors.

    Failing that, the board is found from its toys: all at once if they still stand as they did, or else
    from the first one put back.
    """

    def __init__(self, table: Table, untouched: Callable[[], bool]) -> None:
        self.table, self._untouched = table, untouched
        self._toys = {toy.id: toy for toy in table.toys}
        self._has_scenery = False
        self._state: _Unfilmed | _SeekingBoard | Registration = (
            _Unfilmed() if untouched() else _SeekingBoard()
        )

    def take(self, snapshot: TableSnapshot, board: Board) -> None:
        self.board_from_table, state, self._has_scenery = None, self._state, bool(board.view.scenery)
        if snapshot.frame_id is None:
            return
        if isinstance(state, Registration):
            state = state.carried_to(snapshot) or _Unfilmed()
        if isinstance(state, _Unfilmed):
            state = Registration.of(snapshot, Transform()) if self._untouched() else _SeekingBoard()
        self._state = state = (
            self._sought(state, snapshot, board) if isinstance(state, _SeekingBoard) else state
        )
        registration = state.proposal if isinstance(state, _SeekingBoard) else state
        self.board_from_table = registration.board_from_table if registration else None

    @property
    def search(self) -> BoardSearch | None:
        match self._state:
            case _SeekingBoard(first=Piece() as first, proposal=Registration()):
                why = FIT_THE_FIRST + SCENERY_TOO * self._has_scenery
                return BoardSearch(f"Place {first.name}", why, first.side, "It stands here", shows_toys=True)
            case _SeekingBoard():
                why = "Put any one of the figures down, in view of the camera."
                return BoardSearch("Set the table out again", why, skip=WITHOUT_CAMERA, shows_toys=True)
        return None

    def accept(self) -> None:
        if isinstance(self._state, _SeekingBoard) and self._state.proposal:
            self._state = self._state.proposal

    def start_again(self) -> None:
        self._state = _SeekingBoard(by_hand=True)

    def _sought(
        self, state: _SeekingBoard, snapshot: TableSnapshot, board: Board
    ) -> _SeekingBoard | Registration:
        places = {
            piece.id: piece.pose for piece in board.view.pieces if piece.pose and piece.id in self._toys
        }
        found: dict[str, Pose] = {}
        resting: dict[str, Pose] = {}
        for piece in places:
            shape = shape_shown(self._toys[piece], board.pieces[piece].mode, snapshot.readings)
            if (reading := snapshot.readings.get(shape.marker)) and reading.seen and not reading.fallen:
                found[piece] = shape.placed(reading.pose).pose
                resting |= {piece: found[piece]} if reading.at_rest and not state.by_hand else {}
        if as_before := standing_as_before(resting, places, board.view.put_back_within):
            return Registration.of(snapshot, as_before)
        if not found:
            return replace(state, proposal=state.proposal and state.proposal.carried_to(snapshot))
        first = state.first.id if state.first and state.first.id in found else next(iter(found))
        proposal = Registration.of(snapshot, Transform.carrying(found[first], places[first]))
        return _SeekingBoard(state.by_hand, board.pieces[first], proposal)
