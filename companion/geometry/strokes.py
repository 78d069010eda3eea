"""From the line that a finger drew round something, to an outline with a few corners."""

from collections.abc import Sequence
from typing import NamedTuple

import shapely

from companion.geometry.pose import Inches, Point
from companion.geometry.scenery import LEAST_AREA_SQ_IN, MAX_CORNERS

WALL_THICKNESS: Inches = 1.0
RECTANGULAR = 0.86  # of the rectangle round it. A circle fills 0.79.
LEAST_WOBBLES = 3  # any shorter, and it is a tap that slid


class Traced(NamedTuple):
    outline: tuple[Point, ...]
    tidied_by: Inches  # the furthest that it lies from the edge of what was drawn


def trace(stroke: Sequence[Point], wobble: Inches) -> Traced | None:
    """All that the stroke goes round, once it is closed. A mere line is a wall, and a dab is None."""
    if len(stroke) < 2 or 2 * shapely.minimum_bounding_radius(shapely.LineString(stroke)) < max(
        LEAST_WOBBLES * wobble, WALL_THICKNESS
    ):
        return None
    drawn = _enclosed(stroke, wobble) or _wall(stroke, wobble)
    shape = _tidied(drawn, wobble)
    if not shape.is_valid or shape.area < LEAST_AREA_SQ_IN:
        return None
    outline = tuple(Point(x, y) for x, y in shape.exterior.coords[:-1])
    return Traced(outline, float(shapely.hausdorff_distance(shape.exterior, drawn.exterior)))


def _enclosed(stroke: Sequence[Point], wobble: Inches) -> shapely.Polygon | None:
    """The area inside a stroke, without the tails and slivers where it overshoots its start."""
    ring = shapely.node(shapely.LineString([*stroke, stroke[0]]))
    inside = shapely.union_all(_main_parts(shapely.union_all(shapely.polygonize([ring]))))
    body = inside.buffer(-wobble / 2).buffer(wobble / 2, join_style="mitre", mitre_limit=2)
    if body.area < wobble * ring.length / 2:
        return None
    parts = _main_parts(body)
    return parts[0] if len(parts) == 1 else _filled(body.convex_hull)


def _main_parts(shape: shapely.Geometry) -> list[shapely.Polygon]:
    parts = shapely.get_parts(shape)
    largest = max((part.area for part in parts), default=0)
    return [_filled(part) for part in parts if part.area > largest / 10]


def _wall(stroke: Sequence[Point], wobble: Inches) -> shapely.Polygon:
    line = shapely.LineString(stroke).simplify(wobble)
    return shapely.Polygon(line.buffer(WALL_THICKNESS / 2, cap_style="square", join_style="bevel").exterior)


def _tidied(drawn: shapely.Polygon, wobble: Inches) -> shapely.Polygon:
    box = _filled(shapely.oriented_envelope(drawn))
    # The rectangle round a wobbly stroke touches its bulges, so it is taken in to the same area.
    snug = box.buffer(-(box.area - drawn.area) / box.length, join_style="mitre")
    if drawn.area >= RECTANGULAR * box.area and snug.exterior.hausdorff_distance(drawn.exterior) < 2 * wobble:
        return snug
    tolerance = wobble / 2
    while len((shape := _filled(drawn.simplify(tolerance))).exterior.coords) > MAX_CORNERS + 1:
        tolerance *= 1.25
        if tolerance > drawn.length:  # a spiral, which cannot lose a corner without crossing itself
            return box
    return shape


def _filled(shape: shapely.Geometry) -> shapely.Polygon:
    return shapely.Polygon(shapely.get_exterior_ring(shape))
