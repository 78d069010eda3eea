"""Things on the table that are not figures: a cushion, a box, a pile of books. These are stored."""

from dataclasses import dataclass, replace
from functools import lru_cache

import shapely

from companion.geometry.pose import Inches, Point, Pose, Transform

MAX_SCENERY = 12
MAX_CORNERS = 16
MAX_COVER = 9
LEAST_AREA_SQ_IN = 0.25


@dataclass(frozen=True)
class Scenery:
    name: str
    outline: tuple[Point, ...]
    blocks_sight: bool = False
    cover: int = 0  # how much harder it makes a shot at a figure that it partly hides
    solid: bool = False  # figures must go round it
    hill: bool = False
    uncertainty: Inches = 0.0  # of the outline
    marker: int | None = None  # stuck on it, so that the outline can follow
    marker_pose: Pose | None = None  # when the outline was as it is here

    def shape(self, margin: Inches = 0.0) -> shapely.Geometry:
        return shape_of(self.outline, margin)

    def holds(self, point: Point) -> bool:
        return _holds(self.outline, point)

    def carried(self, by: Transform) -> "Scenery":
        marker_pose = self.marker_pose and by.pose(self.marker_pose)
        return replace(self, outline=tuple(by.points(self.outline)), marker_pose=marker_pose)


def flaw_in(layout: tuple[Scenery, ...]) -> str | None:
    """Why it cannot be played on."""
    if len(layout) > MAX_SCENERY:
        return f"A table takes at most {MAX_SCENERY} pieces of scenery."
    for each in layout:
        if not 3 <= len(each.outline) <= MAX_CORNERS:
            return f"The outline of {each.name} must have from 3 to {MAX_CORNERS} corners."
        polygon = shapely.Polygon(each.outline)
        if not polygon.is_valid or polygon.area < LEAST_AREA_SQ_IN:
            return f"The outline of {each.name} crosses itself, or has nothing inside it."
        if not 0 <= each.cover <= MAX_COVER:
            return f"The cover of {each.name} must be from 0 to {MAX_COVER}."
    return None


@lru_cache(maxsize=256)
def shape_of(outline: tuple[Point, ...], margin: Inches) -> shapely.Geometry:
    """Grown by the margin, or shrunk by a negative one, with its corners kept sharp.

    However badly a thin wall was measured, it is there: it shrinks to a sliver, and no further.
    """
    shape = shapely.Polygon(outline)
    margin = max(margin, -shape.area / shape.length)  # of a wall, just under half its thickness
    shape = shape.buffer(margin, join_style="mitre", mitre_limit=1.5) if margin else shape
    shapely.prepare(shape)
    return shape


@lru_cache(maxsize=4096)
def _holds(outline: tuple[Point, ...], point: Point) -> bool:
    return bool(shapely.intersects_xy(shape_of(outline, 0.0), *point))
