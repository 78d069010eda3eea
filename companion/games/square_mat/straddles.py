"""The squares that a toy could mean, when it is not set down squarely on one."""

import math

from companion.geometry.grids import STRADDLE_CELLS, Cell
from companion.geometry.pose import Point

OFF_THE_MAT = "That is off the mat."
BETWEEN_SQUARES = "It stands between squares: nudge it, or pick the place that you mean."


def squares_under(point: Point) -> list[Cell]:
    """Nearest first, on the mat or off it: two on an edge, and four on a corner."""
    if not all(map(math.isfinite, point)):
        return []
    slack = 0.5 - STRADDLE_CELLS
    columns, rows = ({math.floor(along - slack), math.floor(along + slack)} for along in point)
    cells = (Cell(column, row) for column in columns for row in rows)
    return sorted(cells, key=lambda cell: (math.dist(point, (cell.column + 0.5, cell.row + 0.5)), cell))
