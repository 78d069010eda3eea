"""How far each model has come from where it began."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from companion.geometry.bases import Base
from companion.geometry.footprint import Placed
from companion.geometry.pose import Inches, Pose, Transform, path_length
from companion.geometry.scenery import Scenery
from companion.geometry.ways import Way, Ways
from companion.ruler.gauge import Verdict
from companion.storage.ruler_file import MAX_MODELS, Model


@dataclass(frozen=True)
class Move:
    figure: str
    way: Way  # of its centre
    inches: Inches
    uncertainty: Inches

    def within(self, limit: Inches) -> Verdict:
        return Verdict.of(self.inches, self.uncertainty, limit)


def move_of(model: Model, scenery: tuple[Scenery, ...]) -> Move | None:
    """By the shortest way round what blocks movement, or as far as any corner has swung, if that is more."""
    if model.start is None:
        return None
    footprint, ends = model.base.footprint, (model.start.point, model.pose.point)
    clearance = (footprint.diameter or min(footprint.length, footprint.width)) / 2
    solid = tuple(each for each in scenery if each.solid and not any(map(each.holds, ends)))
    way = (_ways(solid, clearance).between(*ends) if solid else None) or ends
    inches = max(path_length(way), _furthest_swing(model.base, model.start, model.pose))
    uncertainty = math.hypot(model.uncertainty, footprint.reach * math.radians(model.heading_uncertainty))
    return Move(model.id, way, inches, math.sqrt(2) * uncertainty)


def with_likeliest_starts(unit: Sequence[Model], waiting: frozenset[str]) -> list[Model]:
    """A tap does not say which of several like models stands there, so each gets the benefit of the doubt.

    Those that have moved swap starts, among themselves and with those `waiting` for a tap, so that the sum
    of their squared moves is least. That keeps a unit that moved as a block in its ranks.
    """
    from scipy.optimize import linear_sum_assignment  # slow to load

    result = {model.id: model for model in unit}
    for base in {model.base for model in unit}:
        moved = [each for each in unit if each.base == base and each.start and each.id not in waiting]
        rest = [each for each in unit if each.base == base and each.id in waiting]
        starts = [each.start or each.pose for each in (*moved, *rest)]
        costs = np.array([[each.pose.distance_to(start) ** 2 for start in starts] for each in moved])
        taken = linear_sum_assignment(costs)[1].tolist() if moved else []
        left = [start for index, start in enumerate(starts) if index not in taken]
        result |= {each.id: replace(each, start=starts[n]) for each, n in zip(moved, taken, strict=True)}
        for each in sorted(rest, key=lambda each: (each.start or each.pose) not in left):
            start = own if (own := each.start or each.pose) in left else left[0]
            left.remove(start)
            result[each.id] = each if start == own else replace(each, start=start)
    return list(result.values())


@lru_cache(maxsize=MAX_MODELS)
def _furthest_swing(base: Base, start: Pose, end: Pose) -> Inches:
    """The furthest that any point of its edge goes, by the least turn that leaves the base lying so."""
    if not base.symmetry:
        return 0.0
    turn = math.remainder(end.heading - start.heading, base.symmetry)
    carry = Transform.carrying(start, replace(end, heading=start.heading + turn))
    return max(point.distance_to(carry.point(point)) for point in Placed(base.footprint, start).outline())


@lru_cache(maxsize=16)
def _ways(solid: tuple[Scenery, ...], clearance: Inches) -> Ways:
    return Ways(each.shape(clearance) for each in solid)
