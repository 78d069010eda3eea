"""Ranges between groups: the nearest gap, its band, and who is within a distance or an arc."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely

from companion.geometry.arcs import Arc
from companion.geometry.footprint import Placed, furthest_from, gaps_between
from companion.geometry.gaps import Gap
from companion.geometry.pose import Degrees, Inches, Point, Pose
from companion.ruler.figures import Figure
from companion.ruler.gauge import HAIR, Gauge, Verdict
from companion.storage.preset_file import Band
from companion.storage.ruler_file import MAX_MODELS

ENDLESS: Inches = 300.0  # the reach of an arc that has no distance
FACING_UNCERTAINTY: Degrees = 2.0  # under a camera, whether a marker or a finger gave the facing


@dataclass(frozen=True)
class Range:
    """Between the nearest two."""

    start: Figure
    end: Figure
    gap: Gap


@dataclass(frozen=True)
class Within:
    figure: Figure
    partly: Verdict  # or wholly
    wholly: Verdict


def nearest(gauge: Gauge, starts: Sequence[Figure], ends: Sequence[Figure]) -> Range | None:
    """None if there is no pair. A model is not measured against itself."""
    gaps = gaps_between([each.placed for each in starts], [each.placed for each in ends])
    gaps[_same(starts, ends)] = np.inf
    if not np.isfinite(gaps).any():
        return None
    row, column = divmod(int(gaps.argmin()), len(ends))
    return Range(starts[row], ends[column], gauge.gap(starts[row], ends[column]))


def bands_of(gap: Gap, bands: Sequence[Band]) -> list[Band | None]:
    """Each that it may be in, shortest first. None is beyond them all."""
    ordered: list[Band | None] = [*bands, None]
    first, last = (sum(inches > band.up_to + HAIR for band in bands) for inches in (gap.least, gap.most))
    return ordered[first : last + 1]


def reaching(
    gauge: Gauge, starts: Sequence[Figure], ends: Sequence[Figure], distance: Inches | None, arc: Arc | None
) -> list[Verdict]:
    """For each of the starts, whether any of the ends is within that distance and that arc of it."""
    return [Verdict(each) for each in _pairs(gauge, starts, ends, distance, arc).max(axis=1, initial=0)]


def who_is_within(
    gauge: Gauge, centre: Sequence[Figure], others: Sequence[Figure], distance: Inches | None, arc: Arc | None
) -> list[Within]:
    """Those that are or may be. To be wholly within, a base may share itself among the rings of a unit."""
    own = {each.id for each in centre}
    others = [each for each in others if each.id not in own]
    partly = _pairs(gauge, centre, others, distance, arc).max(axis=0, initial=0)
    return [
        Within(each, Verdict(verdict), min(Verdict(verdict), _wholly(gauge, centre, each, distance, arc)))
        for each, verdict in zip(others, partly.tolist(), strict=True)
        if verdict
    ]


@lru_cache(maxsize=128)
def ring_outlines(
    centre: tuple[Figure, ...], distance: Inches | None, arc: Arc | None
) -> tuple[tuple[Point, ...], ...]:
    """The outlines of all that is within that distance and arc of any of them, holes included."""
    rings = shapely.get_rings(shapely.get_parts(_region(centre, distance, arc, 0.0, 0.0)))
    return tuple(tuple(map(Point._make, shapely.get_coordinates(ring)[:-1].tolist())) for ring in rings)


def _same(rows: Sequence[Figure], columns: Sequence[Figure]) -> np.ndarray:
    ids = [np.array([each.id for each in figures], dtype=str) for figures in (rows, columns)]
    return np.asarray((ids[0][:, None] == ids[1]) & (ids[1] != ""))


def _pairs(
    gauge: Gauge, rows: Sequence[Figure], columns: Sequence[Figure], distance: Inches | None, arc: Arc | None
) -> np.ndarray:
    verdicts = gauge.within(rows, columns, ENDLESS if distance is None else distance)
    verdicts[_same(rows, columns)] = Verdict.NO
    if arc:
        for row, column in np.argwhere(verdicts).tolist():
            in_arc = _in_arc(gauge, rows[row], columns[column], distance, arc)
            verdicts[row, column] = min(verdicts[row, column], in_arc)
    return verdicts


def _in_arc(gauge: Gauge, start: Figure, end: Figure, distance: Inches | None, arc: Arc) -> Verdict:
    """One and the same part of the base must be in the arc and within the distance."""
    slack = 0.0 if gauge.exact else math.ceil(50 * (start.uncertainty + end.uncertainty)) / 50
    swing, shape = 0.0 if gauge.exact else FACING_UNCERTAINTY, _shape(end.placed)

    def within(way: int) -> Verdict:
        wedge = _wedge(arc, start.placed.pose, way * swing, way * slack)
        if not shapely.intersects(wedge, shape):
            return Verdict.NO
        if distance is None or shapely.covers(wedge, shape):
            return Verdict.YES
        part = shapely.intersection(wedge, shape)
        return gauge.judge(start, end, start.placed.gap_to_shape(part), distance)

    if within(1) is Verdict.NO:
        return Verdict.NO
    return Verdict.YES if gauge.exact or within(-1) is Verdict.YES else Verdict.CLOSE


@lru_cache(maxsize=2 * MAX_MODELS)
def _shape(placed: Placed) -> shapely.Geometry:
    return placed.shape()


@lru_cache(maxsize=2 * MAX_MODELS)
def _wedge(arc: Arc, pose: Pose, swing: Degrees, slack: Inches) -> shapely.Geometry:
    wedge = arc.wedge(pose, ENDLESS, swing)
    wedge = wedge.buffer(slack) if slack else wedge
    shapely.prepare(wedge)
    return wedge


def _wholly(
    gauge: Gauge, centre: Sequence[Figure], figure: Figure, distance: Inches | None, arc: Arc | None
) -> Verdict:
    by_distance = Verdict.YES if distance is None else _wholly_within(gauge, centre, figure, distance)
    if arc is None:
        return by_distance
    slack = 0.0 if gauge.exact else round(figure.uncertainty + max(each.uncertainty for each in centre), 1)
    swing, shape = 0.0 if gauge.exact else FACING_UNCERTAINTY, figure.placed.shape()
    least, most = (_region(tuple(centre), distance, arc, way * slack, way * swing) for way in (-1, 1))
    return min(by_distance, Verdict(int(shapely.covers([least, most], shape).sum())))


def _wholly_within(gauge: Gauge, centre: Sequence[Figure], figure: Figure, distance: Inches) -> Verdict:
    place = figure.placed.pose
    closest = min(centre, key=lambda each: place.distance_to(each.placed.pose))
    at_most = place.distance_to(closest.placed.pose) + figure.placed.footprint.reach
    if gauge.judge(closest, figure, at_most, distance) is Verdict.YES:  # as most are, and this is quick
        return Verdict.YES
    index, inches = furthest_from([each.placed for each in centre], figure.placed)
    return gauge.judge(centre[index], figure, inches, distance)


@lru_cache(maxsize=128)
def _region(
    centre: tuple[Figure, ...], distance: Inches | None, arc: Arc | None, slack: Inches, swing: Degrees
) -> shapely.Geometry:
    def of(figure: Figure) -> shapely.Geometry:
        ring = figure.placed.shape(ENDLESS if distance is None else distance)
        return ring.intersection(arc.wedge(figure.placed.pose, 2 * ENDLESS, swing)) if arc else ring

    region = shapely.union_all([of(figure) for figure in centre])
    return region.buffer(slack) if slack else region
