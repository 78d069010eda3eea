"""Reads the camera's snapshots into the board's frame: what it says of each toy, and how sure it is."""

from collections.abc import Mapping
from itertools import combinations
from uuid import UUID

from companion.games.answers import ErrorBar
from companion.geometry.gaps import measure_gap
from companion.geometry.pose import Pose, Transform
from companion.geometry.snapshot import TableSnapshot
from companion.geometry.table import Shape, Toy
from companion.match.board import Board
from companion.match.toys.modes import shape_shown
from companion.match.toys.tracks import ToyObservation, ToyTrack, TrackState

BAR_DECIMALS = 3


class Observer:
    def __init__(self, toys: Mapping[str, Toy]) -> None:
        self._toys = toys
        self._newest_rest: tuple[UUID | None, int] | None = None  # a new frame numbers its rests afresh
        self._bars: dict[tuple[str, str], tuple[tuple[Pose | None, ...], ErrorBar]] = {}

    def observe(
        self, snapshot: TableSnapshot, board_from_table: Transform, board: Board
    ) -> dict[str, ToyObservation]:
        """Each rest is reported once."""
        newest = max((rest.number for each in snapshot.readings.values() for rest in each.rests), default=0)
        frame_id, known = self._newest_rest or (None, newest)
        known = known if frame_id == snapshot.frame_id else newest
        self._newest_rest = snapshot.frame_id, max(newest, known)
        observations = {}
        for piece, shape in self._shapes(snapshot, board).items():
            if reading := snapshot.readings.get(shape.marker):
                markers = (reading.pose, *(rest.pose for rest in reading.rests if rest.number > known))
                pose, *rests = (board_from_table.pose(each.ahead(shape.offset)) for each in markers)
                alone = len(snapshot.readings.keys() & self._toys[piece].markers) == 1
                observations[piece] = ToyObservation(
                    pose, reading.seen, reading.at_rest, rests, shape, shape.marker if alone else None
                )
        return observations

    def error_bars(
        self, snapshot: TableSnapshot, board: Board, tracks: Mapping[str, ToyTrack]
    ) -> tuple[ErrorBar, ...]:
        """The uncertainty of each gap between resting enemies. It is kept while they are out of sight."""
        shapes = {} if board.view.grid else self._shapes(snapshot, board)
        resting = [
            piece
            for piece in board.in_play
            if piece.id in shapes
            and tracks[piece.id].state is TrackState.RESTING
            and not tracks[piece.id].by_finger
        ]
        earlier, self._bars = self._bars, {}
        for a, b in ((a.id, b.id) for a, b in combinations(resting, 2) if a.side != b.side):
            pair, poses = (min(a, b), max(a, b)), (tracks[min(a, b)].pose, tracks[max(a, b)].pose)
            in_view = shapes[a].marker in snapshot.readings and shapes[b].marker in snapshot.readings
            if pair in earlier and (earlier[pair][0] == poses or not in_view):
                self._bars[pair] = earlier[pair]
            elif in_view:
                inches = round(measure_gap(snapshot, shapes[a], shapes[b]).uncertainty, BAR_DECIMALS)
                self._bars[pair] = poses, ErrorBar(a, b, inches)
        return tuple(bar for _, bar in self._bars.values())

    def _shapes(self, snapshot: TableSnapshot, board: Board) -> dict[str, Shape]:
        return {
            p.id: shape_shown(self._toys[p.id], board.mode(p), snapshot.readings)
            for p in board.view.pieces
            if p.id in self._toys
        }
