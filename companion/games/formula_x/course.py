"""A race map, and the ways across it."""

import heapq
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeAlias

from companion.geometry.grids import Cell, HexGrid

START = "S"
FINISH = "F"


class Toll(NamedTuple):
    """What it takes to enter a hex."""

    cost: float = 1  # in hexes of the move; always a multiple of a half, so sums are exact
    harm: int = 0  # to Endurance


# One Saber's toll for each symbol that it can enter. Pairs, so that searches can be remembered.
Tolls: TypeAlias = tuple[tuple[str, Toll], ...]


class Route(NamedTuple):
    cost: float
    harm: int
    cells: tuple[Cell, ...]  # from where it starts

    @property
    def length(self) -> int:
        return len(self.cells) - 1

    def then(self, onward: "Route") -> "Route":
        return Route(self.cost + onward.cost, self.harm + onward.harm, self.cells + onward.cells[1:])


@dataclass(frozen=True)
class Course:
    rows: tuple[str, ...]  # a symbol for each hex, top row first, as a map is written

    @cached_property
    def grid(self) -> HexGrid:
        return HexGrid(len(self.rows[0]), len(self.rows))

    @cached_property
    def start(self) -> Cell:
        return next(cell for cell, symbol in self if symbol == START)

    @cached_property
    def finish(self) -> Cell:
        return next(cell for cell, symbol in self if symbol == FINISH)

    def __getitem__(self, cell: Cell) -> str:
        return self.rows[-1 - cell.row][cell.column]

    def __iter__(self) -> Iterator[tuple[Cell, str]]:
        return ((cell, self[cell]) for cell in self.grid)

    def painted(self, cell: Cell, symbol: str) -> "Course":
        rows = [list(row) for row in self.rows]
        rows[-1 - cell.row][cell.column] = symbol
        return Course(tuple("".join(row) for row in rows))


@lru_cache(maxsize=16)
def routes_from(
    course: Course, tolls: Tolls, origin: Cell, most: float = math.inf
) -> Mapping[Cell, list[Route]]:
    """Every route worth taking to each hex, cheapest first: each later one costs more, and harms less."""
    entrances, toll_for = _entrances(course), dict(tolls)
    found: dict[Cell, list[Route]] = {}
    queue = [Route(0, 0, (origin,))]
    while queue:
        cost, harm, cells = route = heapq.heappop(queue)
        known = found.setdefault(cells[-1], [])
        if known and known[-1].harm <= harm:
            continue
        known.append(route)
        for cell, symbol in entrances[cells[-1]]:
            toll = toll_for.get(symbol)
            if toll is None or cost + toll.cost > most:
                continue
            if cell not in found or harm + toll.harm < found[cell][-1].harm:
                heapq.heappush(queue, Route(cost + toll.cost, harm + toll.harm, (*cells, cell)))
    return found


@lru_cache(maxsize=128)
def tolls_to_finish(course: Course, tolls: Tolls) -> Mapping[Cell, list[Toll]]:
    """What every route worth taking to F adds up to, from each hex, cheapest first."""
    toll_for, totals = dict(tolls), {}
    for cell, routes in routes_from(course, tolls, course.finish).items():
        # Found backward from F, each route has paid for this hex, and not for F.
        own, last = toll_for[course[cell]], toll_for[FINISH]
        totals[cell] = [Toll(r.cost - own.cost + last.cost, r.harm - own.harm + last.harm) for r in routes]
    return totals


@lru_cache(maxsize=16)
def hexes_to_finish(course: Course, passable: frozenset[str]) -> Mapping[Cell, int]:
    """Each hex's distance to F, round what blocks and ignoring other terrain. Cut-off hexes are left out."""
    tolls = tuple((symbol, Toll()) for symbol in sorted(passable))
    return {cell: int(routes[0].cost) for cell, routes in routes_from(course, tolls, course.finish).items()}


@lru_cache(maxsize=16)
def _entrances(course: Course) -> Mapping[Cell, list[tuple[Cell, str]]]:
    return {cell: [(n, course[n]) for n in course.grid.neighbours(cell)] for cell in course.grid}
