"""Square and hex mats. Board units are cells: neighbours' centres lie 1 apart, whatever the mat's size."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, NamedTuple

from companion.geometry.pose import Degrees, Point

# A piece further than this from a cell's centre, toward a neighbour, straddles the two.
STRADDLE_CELLS = 0.35
HEX_ROW_PITCH = math.sqrt(3) / 2


class Cell(NamedTuple):
    column: int
    row: int  # row 0 has the least y


@dataclass(frozen=True)
class Grid(ABC):
    columns: int
    rows: int
    sides: ClassVar[int]

    @property
    @abstractmethod
    def size(self) -> Point:
        """The mat runs from the origin to here."""

    @abstractmethod
    def centre(self, cell: Cell) -> Point: ...

    @abstractmethod
    def cell_at(self, point: Point) -> Cell:
        """The cell under a point. It may lie off the mat."""

    @abstractmethod
    def steps(self, a: Cell, b: Cell) -> int:
        """Across edges, ignoring whatever is in the way."""

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell.column < self.columns and 0 <= cell.row < self.rows

    def __iter__(self) -> Iterator[Cell]:
        return (Cell(column, row) for row in range(self.rows) for column in range(self.columns))

    def corners(self, cell: Cell) -> tuple[Point, ...]:
        radius, turn = 0.5 / math.cos(math.pi / self.sides), 360 / self.sides
        centre = self.centre(cell)
        return tuple(centre.stepped((k + 0.5) * turn, radius) for k in range(self.sides))

    def facing(self, heading: Degrees) -> int:
        """The edge that a heading points at, counted anticlockwise from x."""
        return round(heading * self.sides / 360) % self.sides

    def heading(self, facing: int) -> Degrees:
        return facing % self.sides * 360 / self.sides

    def beyond(self, cell: Cell, facing: int) -> Cell:
        columns, rows = _step(self, cell.row % 2, facing % self.sides)
        return Cell(cell.column + columns, cell.row + rows)

    def neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        return tuple(n for facing in range(self.sides) if (n := self.beyond(cell, facing)) in self)

    def candidates(self, point: Point) -> tuple[Cell, ...]:
        """The cells on the mat that a piece here could mean, nearest first. Two or more is a close call."""
        nearest = self.cell_at(point)
        centre = self.centre(nearest)
        near = [nearest]
        for facing in range(self.sides):
            along = Point(0, 0).stepped(self.heading(facing), 1)
            if (point.x - centre.x) * along.x + (point.y - centre.y) * along.y > STRADDLE_CELLS:
                near.append(self.beyond(nearest, facing))
        return tuple(sorted((c for c in near if c in self), key=lambda c: point.distance_to(self.centre(c))))


@lru_cache(maxsize=256)
def _step(grid: Grid, row: int, facing: int) -> tuple[int, int]:
    """The columns and rows to the next cell. Every grid repeats after two rows."""
    beyond = grid.cell_at(grid.centre(Cell(0, row)).stepped(grid.heading(facing), 1))
    return beyond.column, beyond.row - row


@dataclass(frozen=True)
class SquareGrid(Grid):
    sides: ClassVar[int] = 4

    @property
    def size(self) -> Point:
        return Point(self.columns, self.rows)

    def centre(self, cell: Cell) -> Point:
        return Point(cell.column + 0.5, cell.row + 0.5)

    def cell_at(self, point: Point) -> Cell:
        return Cell(math.floor(point.x), math.floor(point.y))

    def steps(self, a: Cell, b: Cell) -> int:
        return abs(a.column - b.column) + abs(a.row - b.row)


@dataclass(frozen=True)
class HexGrid(Grid):
    """Hexes with a point at the top. Odd rows sit half a hex to the right."""

    sides: ClassVar[int] = 6

    @property
    def size(self) -> Point:
        return Point(self.columns + 0.5, (self.rows + 1 / 3) * HEX_ROW_PITCH)

    def centre(self, cell: Cell) -> Point:
        return Point(cell.column + 0.5 + cell.row % 2 / 2, (cell.row + 2 / 3) * HEX_ROW_PITCH)

    def cell_at(self, point: Point) -> Cell:
        below = math.floor(point.y / HEX_ROW_PITCH - 2 / 3)
        either = (Cell(math.floor(point.x - row % 2 / 2), row) for row in (below, below + 1))
        return min(either, key=lambda cell: point.distance_to(self.centre(cell)))

    def steps(self, a: Cell, b: Cell) -> int:
        rows = b.row - a.row
        slant = (b.column - b.row // 2) - (a.column - a.row // 2)
        return max(abs(rows), abs(slant), abs(rows + slant))
