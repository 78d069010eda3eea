"""A match on a real mat: finds how the grid lies under the camera, and gives each piece a printed token."""

from dataclasses import replace

from companion.games.view import Line, Tone
from companion.geometry import mats
from companion.geometry.grids import Cell, Grid
from companion.geometry.pose import Inches, Point, Transform
from companion.geometry.snapshot import TableSnapshot
from companion.geometry.table import DEFAULT_DICTIONARY, Table, Toy
from companion.match.match import Match
from companion.match.stages.stage import Search, Stage
from companion.tracking.sight import Watcher

LEAST_CELL: Inches = 0.4  # taps that would make cells smaller than this are a slip


class MatStage(Stage):
    """A printed mat is known by its anchors. Any other lies among loose anchors, and is tapped in."""

    def __init__(self, match: Match, table: Table, watcher: Watcher) -> None:
        self.watcher = watcher
        self._match = match
        self._loose = replace(table, toys=_tokens(match), dictionary=DEFAULT_DICTIONARY)
        self._printed = mats.table_for_mat(self._loose)
        self._grid = match.view.grid
        self.fixed: Transform | None = None
        self.taps: dict[Cell, Point] = {}  # on the camera's table
        self._anchors_seen = False
        self.table = self._loose
        watcher.use_table(self.table)

    @property
    def _corner_cells(self) -> tuple[Cell, ...]:
        """The first two are asked for; all four may then be corrected."""
        columns, rows = (self._grid.columns - 1, self._grid.rows - 1) if self._grid else (0, 0)
        return Cell(0, 0), Cell(columns, 0), Cell(columns, rows), Cell(0, rows)

    def board_from_table(self, snapshot: TableSnapshot) -> Transform | None:
        grid, self._anchors_seen = self._match.view.grid, bool(snapshot.in_view)
        if grid != self._grid:
            self._grid, self.taps = grid, {}
            self.fixed = None if self.table is self._printed else self.fixed
        if grid is None or not snapshot.in_view:
            return self.fixed
        if (self.fixed is None and not self.taps) or self.table is self._printed:
            self._look_for_printed_mat(snapshot, grid)
        return self.fixed or self._tapped_in() or Transform()

    @property
    def search(self) -> Search | None:
        if self.fixed:
            return None
        if self._tapped_in():
            why = "To correct it, tap the middle of any corner cell."
            return Search("Does the grid fit?", why, accept="The grid fits", restart="Start again")
        last, skip = self._corner_cells[2], "Play without the camera"
        if self.taps:
            why = f"Count {last.column} cells to the right along the same row, and tap its middle."
            taps = tuple(Line((point, point), Tone.REACH, "Bottom left") for point in self.taps.values())
            return Search("Now the bottom right cell", why, restart="Start again", blank=True, taps=taps)
        if not self._anchors_seen:
            why = "Lay a printed mat under the camera, or your own mat with the anchors round it."
            return Search("Lay out the mat", why, skip=skip, blank=True)
        why = (
            f"The game needs {last.column + 1} by {last.row + 1} cells of your mat. "
            "Tap the middle of the first one. Pinch to zoom in."
        )
        return Search("Tap the bottom left cell", why, skip=skip, blank=True)

    def tap(self, point: Point) -> None:
        """On the middle of a corner cell, in the units of the board as it is shown."""
        fit = self._tapped_in()
        if fit and self._grid:
            centre = self._grid.centre
            self.taps[min(self._corner_cells, key=lambda cell: point.distance_to(centre(cell)))] = (
                fit.inverse().point(point)
            )
        elif not self.taps:
            self.taps[self._corner_cells[0]] = point
        elif point.distance_to(self.taps[self._corner_cells[0]]) >= LEAST_CELL * self._corner_cells[1].column:
            self.taps[self._corner_cells[1]] = point

    def fix(self) -> None:
        self.fixed = self._tapped_in() or Transform()

    def start_again(self) -> None:
        self.fixed, self.taps, self.table = None, {}, self._loose
        self.watcher.use_table(self.table)

    def label(self, toy: Toy, name: str) -> str:
        """With its token's number, which the players need to find it."""
        return f"{toy.shape.marker} · {name}"

    def _look_for_printed_mat(self, snapshot: TableSnapshot, grid: Grid) -> None:
        found = mats.recognise_mat(snapshot, grid, self.table.anchor_size)
        if found and self.table.anchor_size != self._printed.anchor_size:
            # Its anchors are smaller than the loose ones, so the table must be surveyed again at their size.
            self.table = self._printed
            self.watcher.use_table(self.table)
        elif found and not self.fixed:
            self.fixed = found

    def _tapped_in(self) -> Transform | None:
        if len(self.taps) < 2 or self._grid is None:
            return None
        return Transform.fitting(
            list(self.taps.values()), [self._grid.centre(c) for c in self.taps], scaled=True
        )


def _tokens(match: Match) -> tuple[Toy, ...]:
    """In the order of the line-up. A piece past the last token is moved on the screen."""
    tanks, rounds = iter(mats.TANK_MARKERS), iter(mats.ROUND_MARKERS)
    toys = []
    for entrant in match.lineup.entrants:
        markers, token = (tanks, mats.tank_token) if entrant.footprint.length else (rounds, mats.round_token)
        if (marker := next(markers, None)) is not None:
            toys.append(Toy(entrant.id, entrant.name, token(marker)))
    return tuple(toys)
