"""A match on a real mat: finds how the grid lies under the camera, and gives each piece a printed token."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from companion.games.lineup import Lineup
from companion.games.view import Line, Piece, Tone
from companion.geometry import mats
from companion.geometry.grids import Cell, Grid
from companion.geometry.pose import Inches, Point, Transform
from companion.geometry.snapshot import TableSnapshot
from companion.geometry.table import DEFAULT_DICTIONARY, Table, Toy
from companion.match.backends.backend import WITHOUT_CAMERA, BoardSearch, TableBackend
from companion.match.backends.registration import Registration
from companion.match.board import Board
from companion.tracking.alignment import fit_transform
from companion.tracking.mat_recognition import recognise_mat

LEAST_CELL: Inches = 0.4  # taps that would make cells smaller than this are a slip


@dataclass(frozen=True)
class _SeekingMat:
    taps: Mapping[Cell, Point] = field(default_factory=dict)  # in the frame of the last snapshot


class MatBackend(TableBackend):
    """A printed mat is known by its anchors. Any other lies among loose anchors, and is tapped in."""

    def __init__(self, table: Table, lineup: Lineup, grid: Grid | None) -> None:
        self._loose = replace(table, toys=_tokens(lineup), dictionary=DEFAULT_DICTIONARY, other_kits=())
        self._printed = mats.table_for_mat(self._loose)
        self._markers = {toy.id: toy.shape.marker for toy in self._loose.toys}
        self.table, self._grid, self._snapshot = self._loose, grid, TableSnapshot()
        self._state: _SeekingMat | Registration = _SeekingMat()

    def take(self, snapshot: TableSnapshot, board: Board) -> None:
        state, grid = self._state, board.view.grid
        # Another grid is another printed mat, but may be another part of the players' own.
        if grid != self._grid and (self.table is self._printed or isinstance(state, _SeekingMat)):
            state = _SeekingMat()
        if isinstance(state, _SeekingMat) and snapshot.frame_id != self._snapshot.frame_id:
            state = _SeekingMat()
        elif isinstance(state, Registration) and snapshot.frame_id:
            state = state.carried_to(snapshot) or _SeekingMat()
        self._state, self._grid, self._snapshot, self.board_from_table = state, grid, snapshot, None
        if grid and snapshot.frame_id:
            if state == _SeekingMat():
                self._look_for_printed_mat(grid)
            found = self._state.board_from_table if isinstance(self._state, Registration) else None
            self.board_from_table = found or self._tapped_in() or Transform()

    @property
    def search(self) -> BoardSearch | None:
        if isinstance(self._state, Registration):
            return None
        if self._tapped_in():
            why = "To correct it, tap the middle of any corner cell."
            return BoardSearch("Does the grid fit?", why, accept="The grid fits", restart="Start again")
        last = self._corner_cells[2]
        if self._state.taps:
            why = f"Count {last.column} cells to the right along the same row, and tap its middle."
            taps = tuple(Line((at, at), Tone.REACH, "Bottom left") for at in self._state.taps.values())
            return BoardSearch("Now the bottom right cell", why, restart="Start again", blank=True, taps=taps)
        if self._snapshot.frame_id is None:
            why = "Lay a printed mat under the camera, or your own mat with the anchors round it."
            return BoardSearch("Lay out the mat", why, skip=WITHOUT_CAMERA, blank=True)
        why = (
            f"The game needs {last.column + 1} by {last.row + 1} cells of your mat. "
            "Tap the middle of the first one. Zoom in first if it is small."
        )
        return BoardSearch("Tap the bottom left cell", why, skip=WITHOUT_CAMERA, blank=True)

    def tap(self, point: Point) -> None:
        """Takes a tap on the middle of a corner cell, in the units of the board as it is shown."""
        if not (isinstance(self._state, _SeekingMat) and self._grid and self._snapshot.frame_id):
            return
        taps, corners, centre = dict(self._state.taps), self._corner_cells, self._grid.centre
        if fit := self._tapped_in():
            taps[min(corners, key=lambda cell: point.distance_to(centre(cell)))] = fit.inverse().point(point)
        elif not taps:
            taps[corners[0]] = point
        elif point.distance_to(taps[corners[0]]) >= LEAST_CELL * corners[1].column:
            taps[corners[1]] = point
        self._state = _SeekingMat(taps)

    def accept(self) -> None:
        if fit := self._tapped_in():
            self._state = Registration.of(self._snapshot, fit)

    def start_again(self) -> None:
        self._state, self.table = _SeekingMat(), self._loose

    def label(self, piece: Piece) -> str:
        """The piece's name with its token's number, which the players need to find it."""
        return f"{self._markers[piece.id]} · {piece.name}" if piece.id in self._markers else piece.name

    @property
    def _corner_cells(self) -> tuple[Cell, ...]:
        """The first two are asked for; all four may then be corrected."""
        columns, rows = (self._grid.columns - 1, self._grid.rows - 1) if self._grid else (0, 0)
        return Cell(0, 0), Cell(columns, 0), Cell(columns, rows), Cell(0, rows)

    def _look_for_printed_mat(self, grid: Grid) -> None:
        found = recognise_mat(self._snapshot, grid, self.table.anchor_size)
        if found and self.table.anchor_size != self._printed.anchor_size:
            # Its anchors are smaller than the loose ones, so the table must be surveyed again at their size.
            self.table = self._printed
        elif found:
            self._state = Registration.of(self._snapshot, found)

    def _tapped_in(self) -> Transform | None:
        taps = self._state.taps if isinstance(self._state, _SeekingMat) else {}
        if len(taps) < 2 or self._grid is None:
            return None
        return fit_transform(list(taps.values()), [self._grid.centre(cell) for cell in taps], scaled=True)


def _tokens(lineup: Lineup) -> tuple[Toy, ...]:
    """A token for each piece, in line-up order. A piece past the last token is moved on the screen."""
    tanks, rounds = iter(mats.TANK_MARKERS), iter(mats.ROUND_MARKERS)
    toys = []
    for entrant in lineup.entrants:
        markers, token = (tanks, mats.tank_token) if entrant.footprint.length else (rounds, mats.round_token)
        if (marker := next(markers, None)) is not None:
            toys.append(Toy(entrant.id, entrant.name, token(marker)))
    return tuple(toys)
