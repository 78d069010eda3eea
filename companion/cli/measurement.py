"""From a snapshot's markers to figures and the ranges between them."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass

from calibration import Camera
from companion.games.catalogue import GAMES
from companion.games.distances import GapRuling
from companion.geometry.footprint import Placed
from companion.geometry.gaps import Gap, measure_gap
from companion.geometry.snapshot import Reading, TableSnapshot
from companion.geometry.table import Shape, Table, Toy
from companion.tracking.frames import Frame

DECIMALS = 3
RULE_ON_GAP = next(game.rule_on_gap for game in GAMES.values() if game.rule_on_gap)


@dataclass(frozen=True)
class MeasuredFigure:
    name: str
    shape: Shape
    reading: Reading

    @property
    def placed(self) -> Placed:
        return self.shape.placed(self.reading.pose)


@dataclass(frozen=True)
class Range:
    a: MeasuredFigure
    b: MeasuredFigure
    gap: Gap
    ruling: GapRuling


@dataclass(frozen=True)
class MeasuredFrame:
    number: int
    frame: Frame
    snapshot: TableSnapshot
    camera: Camera | None
    figures: list[MeasuredFigure]
    ranges: list[Range]
    absent: list[str]  # the names of listed figures that have not been seen

    @property
    def surveyed(self) -> bool:
        return bool(self.snapshot.in_view)


class RangeFinder:
    """Works a range out again only when one of its figures has changed."""

    def __init__(self, table: Table) -> None:
        self._toys = table.toys
        self._figures: dict[str, MeasuredFigure] = {}
        self._ranges: dict[tuple[str, str], Range] = {}

    def find(self, snapshot: TableSnapshot) -> tuple[list[MeasuredFigure], list[Range], list[str]]:
        figures = {
            toy.id: MeasuredFigure(toy.name, shape, snapshot.readings[shape.marker])
            for toy in self._toys
            if (shape := _shape_shown(toy, snapshot.readings))
        }
        same = {toy for toy, figure in figures.items() if figure == self._figures.get(toy)}
        self._figures = figures
        self._ranges = {
            (a, b): self._ranges[a, b]
            if a in same and b in same
            else _range(snapshot, figures[a], figures[b])
            for a, b in itertools.combinations(figures, 2)
        }
        absent = [toy.name for toy in self._toys if toy.id not in figures]
        return list(figures.values()), list(self._ranges.values()), absent


def _shape_shown(toy: Toy, readings: Mapping[int, Reading]) -> Shape | None:
    """No game says which mode a toy is in here, so its marker and that marker's height must."""

    def likelihood(shape: Shape) -> tuple[bool, int, float]:
        reading = readings[shape.marker]
        height_error = 1.0 if shape.height is None else abs(shape.height - reading.height)
        return reading.seen, max((rest.number for rest in reading.rests), default=0), -height_error

    return max((shape for shape in toy.shapes if shape.marker in readings), key=likelihood, default=None)


def _range(snapshot: TableSnapshot, a: MeasuredFigure, b: MeasuredFigure) -> Range:
    exact = measure_gap(snapshot, a.shape, b.shape)
    # Rounded before it is ruled on, so that the ruling follows from the printed numbers.
    gap = Gap(round(exact.inches, DECIMALS), round(exact.uncertainty, DECIMALS))
    return Range(a, b, gap, RULE_ON_GAP(gap))
