"""The shortest way from one place to another, round things that cannot be crossed."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any, TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray

from companion.geometry.pose import Inches, Point

Way: TypeAlias = tuple[Point, ...]

GRAZE: Inches = 1e-4  # a way may run along an edge


class Ways:
    """A shortest way bends only at corners, so it lies on the graph of corners that see each other."""

    def __init__(self, obstacles: Iterable[shapely.Geometry]) -> None:
        self._solid = shapely.union_all(list(obstacles))
        self._inside = self._solid.buffer(-GRAZE, join_style="mitre")
        shapely.prepare(self._inside)
        self._corners = np.unique(shapely.get_coordinates(self._solid), axis=0)
        self.between = lru_cache(maxsize=4096)(self._between)
        self._to_corners = lru_cache(maxsize=512)(self._lengths_to_corners)

    def _between(self, start: Point, end: Point) -> Way | None:
        """None if either is shut in. One that is within an obstacle leaves it by the nearest edge."""
        if not self._inside.intersects(shapely.LineString([start, end])):
            return start, end
        out, back = self._outside(start), self._outside(end)
        if out == back or not self._inside.intersects(shapely.LineString([out, back])):
            return start, end
        lengths, before = self._graph
        totals = self._to_corners(out)[:, None] + lengths + self._to_corners(back)
        first, last = np.unravel_index(totals.argmin(), totals.shape)
        if not np.isfinite(totals[first, last]):
            return None
        bends = [last]
        while bends[-1] != first:
            bends.append(before[first, bends[-1]])
        return start, *(Point(*self._corners[corner].tolist()) for corner in reversed(bends)), end

    @cached_property
    def _graph(self) -> tuple[NDArray[np.float64], NDArray[Any]]:
        from scipy.sparse.csgraph import shortest_path  # slow to load, and most battles have no scenery

        direct = np.array([self._lengths_to_corners(Point(*corner)) for corner in self._corners])
        lengths, before = shortest_path(direct, directed=False, return_predecessors=True)
        return lengths, before

    def _lengths_to_corners(self, point: Point) -> NDArray[np.float64]:
        """Infinite to those that it cannot go straight to."""
        lines = shapely.linestrings(np.stack(np.broadcast_arrays(np.array(point), self._corners), axis=1))
        return np.where(shapely.intersects(self._inside, lines), np.inf, shapely.length(lines))

    def _outside(self, point: Point) -> Point:
        if not shapely.intersects_xy(self._inside, *point):
            return point
        return Point(*shapely.shortest_line(self._solid.boundary, shapely.Point(point)).coords[0])
