"""Where each side began, and the middle ground between them."""

import shapely

from companion.games.transformers.battle import Battle
from companion.games.transformers.field import Field
from companion.geometry.footprint import Footprint, Placed
from companion.geometry.pose import Inches, Point, Pose, mean_point

CLEAR_OF_SCENERY: Inches = 3.0


def disc(centre: Point, radius: Inches) -> Placed:
    return Placed(Footprint(diameter=2 * radius), Pose(*centre))


def camps(field: Field, battle: Battle) -> list[Point]:
    """By side."""
    starts = list(zip(field.entrants, battle.starts, strict=True))
    sides = range(len(field.lineup.sides))
    return [mean_point([pose.point for piece, pose in starts if field.side(piece) == side]) for side in sides]


def middle(field: Field, battle: Battle) -> Point:
    return mean_point(camps(field, battle))


def open_middle(field: Field, battle: Battle) -> Point:
    """If something solid stands there, the nearest open ground that is as far from the first two sides."""
    centre, (first, second, *_) = middle(field, battle), camps(field, battle)
    solid = shapely.union_all([each.shape(CLEAR_OF_SCENERY) for each in battle.scenery if each.solid])
    across = first.bearing_to(second) + 90
    places = (centre.stepped(across, way * inches) for inches in range(1000) for way in (1, -1))
    return next((place for place in places if not shapely.intersects_xy(solid, *place)), centre)
