"""Everything on the ruler's table that can be measured from, in one form, on the board."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from companion.geometry.bases import SMALLEST_MM, Base
from companion.geometry.footprint import Footprint, Placed, gaps_between
from companion.geometry.pose import Inches, Point, Pose, Transform
from companion.geometry.table import Shape
from companion.storage.ruler_file import MAX_MODELS, End, Model, RulerTable, TappedPoint, Unit
from companion.tracking.bases import BaseFix


@dataclass(frozen=True)
class Figure:
    id: str
    name: str
    placed: Placed
    side: int | None = None
    unit: str = ""  # only a model with no marker has one
    marker: int | None = None
    objective: bool = False
    stale: bool = False  # the camera no longer sees it there
    uncertainty: Inches = 0.0  # the most of any point of its edge, without the survey's share
    source: BaseFix | Shape | None = field(default=None, compare=False)  # in the camera's frame

    @property
    def is_missing(self) -> bool:
        """A marker may only be hidden, but a stale model has been seen to go."""
        return self.stale and bool(self.unit)


@dataclass(frozen=True)
class Group:
    """A unit, one figure or a point."""

    name: str
    members: tuple[Figure, ...]

    @property
    def standing(self) -> tuple[Figure, ...]:
        return tuple(each for each in self.members if not each.is_missing)


class Figures:
    def __init__(self, figures: Iterable[Figure] = (), table_from_board: Transform | None = None) -> None:
        self.by_id = {figure.id: figure for figure in figures}
        self._table_from_board = table_from_board or Transform()
        members = defaultdict(list)
        for figure in self.by_id.values():
            if figure.unit:
                members[figure.unit].append(figure)
        self.units = {unit: Group(each[0].name, tuple(each)) for unit, each in members.items()}

    def __iter__(self) -> Iterator[Figure]:
        return iter(self.by_id.values())

    @property
    def fighters(self) -> list[Figure]:
        """All that stand on the table, but for objectives."""
        return [each for each in self if not (each.objective or each.is_missing)]

    def group(self, end: End) -> Group | None:
        """None for what is no longer on the table."""
        if isinstance(end, TappedPoint):
            return Group("a point", (_spot_figure("", "a point", end, 0.0, self._table_from_board),))
        if (figure := self.by_id.get(end)) is None:
            return self.units.get(end)
        one_of_many = figure.unit and len(self.units[figure.unit].members) > 1
        return Group(f"one of {figure.name}" if one_of_many else figure.name, (figure,))

    def at(self, point: Point, reach: Inches, among: Sequence[Figure] | None = None) -> Figure | None:
        """The nearest that a finger is on, or within reach of the centre of. A model beats what it is on."""
        figures = list(self) if among is None else among
        gaps = gaps_between([Placed(Footprint(), Pose(*point))], [each.placed for each in figures])[0]
        near = [
            (gap, each.is_missing, each.objective, each.placed.footprint.reach, index)
            for index, (each, gap) in enumerate(zip(figures, gaps.tolist(), strict=True))
            if gap <= max(reach - each.placed.footprint.reach, 0)
        ]
        return figures[min(near)[-1]] if near else None


def unmarked_figures(
    table: RulerTable, objective_size: Inches, stale: Collection[str], table_from_board: Transform
) -> Iterator[Figure]:
    units = {unit.id: unit for unit in table.units}
    for model in table.models:
        yield _model_figure(model, units[model.unit], model.id in stale, table_from_board)
    for each in table.objectives:
        yield _spot_figure(each.id, each.name, each.spot, objective_size, table_from_board)


def fix_of(model: Model, table_from_board: Transform) -> BaseFix:
    pose = table_from_board.pose(model.pose)
    return BaseFix(
        model.base, pose, model.uncertainty, model.heading_uncertainty, model.snapped, model.height
    )


@lru_cache(maxsize=2 * MAX_MODELS)
def _model_figure(model: Model, unit: Unit, stale: bool, table_from_board: Transform) -> Figure:
    placed = Placed(model.base.footprint, model.pose)
    swing = placed.footprint.reach * math.radians(model.heading_uncertainty)
    return Figure(
        model.id,
        unit.name,
        placed,
        unit.side,
        unit.id,
        stale=stale,
        uncertainty=math.hypot(model.uncertainty, swing),
        source=fix_of(model, table_from_board),
    )


def _spot_figure(
    key: str, name: str, spot: TappedPoint, across: Inches, table_from_board: Transform
) -> Figure:
    # The size of a round base has no bearing on its uncertainty.
    fix = BaseFix(Base.round(SMALLEST_MM), Pose(*table_from_board.point(spot.point)), spot.uncertainty)
    placed = Placed(Footprint(diameter=across), Pose(*spot.point))
    return Figure(key, name, placed, objective=bool(key), uncertainty=spot.uncertainty, source=fix)
