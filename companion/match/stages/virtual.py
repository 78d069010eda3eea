"""A match on the virtual table: toys are made up for its pieces, filmed, and measured like real ones."""

import math
from collections.abc import Callable
from typing import TypeAlias

from companion.games.lineup import Entrant
from companion.games.view import Piece, View
from companion.geometry.footprint import Footprint
from companion.geometry.pose import Inches, Point, Pose, Transform
from companion.geometry.snapshot import TableSnapshot
from companion.geometry.table import Shape, Table, Toy
from companion.match.colours import SIDE_COLOURS
from companion.match.match import Match
from companion.match.stages.stage import Stage
from companion.tracking.frames import FrameSource
from companion.tracking.sight import Watcher
from companion.virtual.table import VirtualTable

Watch: TypeAlias = Callable[[FrameSource, Table], Watcher]

OPEN_TABLE = Point(102.0, 54.0)
OPEN_MARKER: Inches = 2.0
MAT_MARKER: Inches = 0.55
MAT_ANCHOR: Inches = 2.0
# Round a mat, for pieces that have yet to come on.
MAT_MARGIN: Inches = 1.5


class VirtualStage(Stage):
    virtual = True

    def __init__(self, match: Match, watch: Watch) -> None:
        grid, entrants = match.view.grid, match.lineup.entrants
        toys = tuple(_toy(entrant, marker, on_mat=bool(grid)) for marker, entrant in enumerate(entrants))
        if grid:
            self.table = Table(anchor_size=MAT_ANCHOR, toys=toys)
            self._size = Point(grid.size.x + 2 * MAT_MARGIN, grid.size.y + 2 * MAT_MARGIN)
            self._board_from_world = Transform(grid.size.x / 2, grid.size.y / 2)
        else:
            self.table = Table(toys=toys)
            self._size, self._board_from_world = _open_table(match.view)
        self._wings = {entrant.id: number for number, entrant in enumerate(entrants)}
        self.world = VirtualTable(self.table, *self._size)
        self.watcher = watch(self.world.camera(), self.table)
        x, y = (side / 2 + 1.7 * self.table.anchor_size for side in self._size)  # the anchors too
        self.corners = tuple(
            self._board_from_world.point(Point(a * x, b * y)) for a in (-1, 1) for b in (-1, 1)
        )

    def board_from_table(self, snapshot: TableSnapshot) -> Transform | None:
        if len(snapshot.anchors) < 2 or not snapshot.in_view:
            return None
        measured = [reading.pose.point for reading in snapshot.anchors.values()]
        true = [self.world.anchor_poses[marker].point for marker in snapshot.anchors]
        return self._board_from_world.after(Transform.fitting(measured, true))

    def put(self, piece: Piece, pose: Pose | None, mode: str) -> None:
        if pose is None:
            self.world.remove(piece.id)
        else:
            self.world.place(
                piece.id, self._board_from_world.inverse().pose(pose), mode, SIDE_COLOURS[piece.side].rgb
            )

    def on_table(self, pose: Pose) -> Pose:
        world = self._board_from_world.inverse().pose(pose)
        x, y = (
            min(max(value, -side / 2), side / 2) for value, side in zip(world.point, self._size, strict=True)
        )
        return self._board_from_world.pose(Pose(x, y, world.heading))

    def wings(self, piece: Piece) -> Pose:
        across = (self._size.x - 2 * MAT_MARGIN) * (self._wings[piece.id] + 0.5) / len(self._wings)
        return Pose(across, -MAT_MARGIN * 0.6)

    def close(self) -> None:
        self.watcher.close()


def _open_table(view: View) -> tuple[Point, Transform]:
    """Centred on the origin if the figures fit there; a match begun under a camera may lie anywhere."""
    places = [piece.placed.pose.point for piece in view.pieces if piece.placed]
    usual = Point(*(side * max(view.put_back_within, 0.5) for side in OPEN_TABLE))
    if all(abs(x) <= usual.x / 2 and abs(y) <= usual.y / 2 for x, y in places):
        return usual, Transform()
    xs, ys = zip(*places, strict=True)
    size = Point(max(usual.x, max(xs) - min(xs) + 8), max(usual.y, max(ys) - min(ys) + 8))
    return size, Transform((max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2)


def _toy(entrant: Entrant, marker: int, *, on_mat: bool) -> Toy:
    def shape(footprint: Footprint, stature: float) -> Shape:
        height = round(stature * math.sqrt(footprint.length * footprint.width + footprint.diameter**2), 1)
        return Shape(marker, MAT_MARKER if on_mat else OPEN_MARKER, height, footprint)

    modes = {mode: shape(footprint, 0.45) for mode, footprint in entrant.mode_footprints.items()}
    return Toy(entrant.id, entrant.name, shape(entrant.footprint, 0.5 if on_mat else 1.5), modes)
