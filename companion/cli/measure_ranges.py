"""From a snapshot's markers to figures and the ranges between them."""

import itertools
from dataclasses import dataclass

from calibration import Camera
from companion.games.catalogue import GAMES
from companion.games.distances import GapRuling
from companion.geometry.figures import MeasuredFigure, figures_in
from companion.geometry.gaps import Gap, measure_gap
from companion.geometry.snapshot import TableSnapshot
from companion.geometry.table import Table
from companion.tracking.frames import Frame
from companion.tracking.output import CameraReport

DECIMALS = 3
RULE_ON_GAP = next(game.rule_on_gap for game in GAMES.values() if game.rule_on_gap)


@dataclass(frozen=True)
class MeasuredRange:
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
    ranges: list[MeasuredRange]
    absent: list[str]  # the names of listed figures that have not been seen
    cameras: tuple[CameraReport, ...] = ()  # empty unless there are several

    @property
    def surveyed(self) -> bool:
        return bool(self.snapshot.in_view)

    @property
    def joined(self) -> bool:
        """Whether it is surveyed, and most of the sources show this table. A video that has ended did."""
        refused = sum(bool(each.trouble and not each.own.trouble) for each in self.cameras)
        return self.surveyed and 2 * refused < max(len(self.cameras), 1)


class RangeFinder:
    """Works a range out again only when one of its figures has changed."""

    def __init__(self, table: Table) -> None:
        self._toys = table.toys
        self._figures: dict[str, MeasuredFigure] = {}
        self._ranges: dict[tuple[str, str], MeasuredRange] = {}

    def find(self, snapshot: TableSnapshot) -> tuple[list[MeasuredFigure], list[MeasuredRange], list[str]]:
        figures = figures_in(snapshot, self._toys)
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


def _range(snapshot: TableSnapshot, a: MeasuredFigure, b: MeasuredFigure) -> MeasuredRange:
    exact = measure_gap(snapshot, a.shape, b.shape)
    # Rounded before it is ruled on, so that the ruling follows from the printed numbers.
    gap = Gap(round(exact.inches, DECIMALS), round(exact.uncertainty, DECIMALS))
    return MeasuredRange(a, b, gap, RULE_ON_GAP(gap))
