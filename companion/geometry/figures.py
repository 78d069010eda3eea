"""The toys that a snapshot shows, where no game says which mode each is in."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from companion.geometry.footprint import Placed
from companion.geometry.pose import Point
from companion.geometry.snapshot import Reading, TableSnapshot
from companion.geometry.table import Shape, Toy


@dataclass(frozen=True)
class MeasuredFigure:
    name: str
    shape: Shape
    reading: Reading

    @property
    def placed(self) -> Placed:
        return self.shape.placed(self.reading.pose)


def figures_in(snapshot: TableSnapshot, toys: Iterable[Toy]) -> dict[str, MeasuredFigure]:
    """The figures in a snapshot, by toy id."""
    return {
        toy.id: MeasuredFigure(toy.name, shape, snapshot.readings[shape.marker])
        for toy in toys
        if (shape := _shape_shown(toy, snapshot.readings))
    }


def neighbours(centres: Sequence[Point], count: int) -> list[tuple[int, int]]:
    """Pairs each index with those of the `count` nearest to it. Each pair comes once, the lesser first."""
    points = np.array(centres, float).reshape(-1, 2)
    distances = np.linalg.norm(points[:, None] - points, axis=2)
    np.fill_diagonal(distances, np.inf)
    nearest = distances.argsort(axis=1, kind="stable")[:, : min(count, len(points) - 1)].tolist()
    return sorted({(min(a, b), max(a, b)) for a, others in enumerate(nearest) for b in others})


def _shape_shown(toy: Toy, readings: Mapping[int, Reading]) -> Shape | None:
    """The shape that best fits the marker in view, and that marker's height."""

    def likelihood(shape: Shape) -> tuple[bool, int, float]:
        reading = readings[shape.marker]
        height_error = 1.0 if shape.height is None else abs(shape.height - reading.height)
        return reading.seen, max((rest.number for rest in reading.rests), default=0), -height_error

    return max((shape for shape in toy.shapes if shape.marker in readings), key=likelihood, default=None)
