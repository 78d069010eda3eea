"""A match on the virtual table. Its toys are where fingers put them, and its picture is only for show."""

import math
from collections.abc import Callable, Mapping
from concurrent.futures import Executor

from companion.games.lineup import Entrant, Lineup
from companion.games.looks import PAWNS, LookOf
from companion.games.view import Piece, View
from companion.geometry.footprint import Footprint
from companion.geometry.pose import Degrees, Inches, Point, Pose, Transform
from companion.geometry.table import Shape, Table, Toy
from companion.match.backends.backend import TableBackend
from companion.match.backends.overhead import OverheadPicture
from companion.match.board import Board
from companion.match.colours import palette_of
from companion.match.toys.tracks import ToyTrack
from companion.virtual.scene import Figurine
from companion.virtual.table import VirtualTable

OPEN_TABLE = Point(102.0, 54.0)
OPEN_MARKER: Inches = 2.0
MAT_MARKER: Inches = 0.55
MAT_ANCHOR: Inches = 2.0
# Round a mat, for pieces that have yet to come on.
MAT_MARGIN: Inches = 1.5


class VirtualBackend(TableBackend):
    board_from_table: Transform

    def __init__(
        self,
        lineup: Lineup,
        view: View,
        background: Executor | None,
        look: LookOf = PAWNS,
        seat: Callable[[], Degrees] = lambda: 0.0,
    ) -> None:
        self._look, self._seat = look, seat
        grid, entrants = view.grid, lineup.entrants
        toys = tuple(_toy(entrant, marker, on_mat=bool(grid)) for marker, entrant in enumerate(entrants))
        if grid:
            self.table = Table(anchor_size=MAT_ANCHOR, toys=toys)
            self._size = Point(grid.size.x + 2 * MAT_MARGIN, grid.size.y + 2 * MAT_MARGIN)
            self.board_from_table = Transform(grid.size.x / 2, grid.size.y / 2)
        else:
            self.table = Table(toys=toys)
            self._size, self.board_from_table = _open_table(view)
        self._palette = palette_of(lineup.sides)
        self._numbers = {entrant.id: number for number, entrant in enumerate(entrants)}
        self._world = VirtualTable(self.table, *self._size, tilt=0)
        self.picture = OverheadPicture(self._world, background)
        x, y = (side / 2 + 1.7 * self.table.anchor_size for side in self._size)  # the anchors too
        self.corners = tuple(
            self.board_from_table.point(Point(a * x, b * y)) for a in (-1, 1) for b in (-1, 1)
        )

    def show(self, board: Board, tracks: Mapping[str, ToyTrack]) -> None:
        table_from_board = self.board_from_table.inverse()
        for piece in board.view.pieces:
            if pose := tracks[piece.id].pose:
                colour = self._palette[piece.side].rgb
                mode, centre = board.mode(piece), table_from_board.pose(pose)
                look = self._look(board.entrants[piece.id], mode)
                figurine = Figurine(look, colour, piece.id, up=90 - self._seat())
                self._world.place(piece.id, centre, mode, colour, figurine=figurine, marked=False)
            else:
                self._world.remove(piece.id)

    def on_table(self, pose: Pose) -> Pose:
        """The nearest place to this one that a piece can be dragged to."""
        centre = self.board_from_table.point(Point(0, 0))
        x, y = (
            min(max(value, middle - side / 2), middle + side / 2)
            for value, middle, side in zip(pose.point, centre, self._size, strict=True)
        )
        return Pose(x, y, pose.heading)

    def off_board_pose(self, piece: Piece) -> Pose:
        """Where a piece waits until it comes on."""
        across = (self._size.x - 2 * MAT_MARGIN) * (self._numbers[piece.id] + 0.5) / len(self._numbers)
        return Pose(across, -MAT_MARGIN * 0.6)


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
