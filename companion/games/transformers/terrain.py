"""What scenery does to a figure that stands or moves: hills, and things to go round."""

from functools import lru_cache

from companion.games.transformers.battle import Battle, Figure
from companion.games.transformers.crowding import TOUCHING, is_clear
from companion.games.transformers.field import Field
from companion.geometry.pose import Inches, Point
from companion.geometry.scenery import Scenery
from companion.geometry.ways import Way, Ways


def hill_under(battle: Battle, figure: Figure) -> Scenery | None:
    """On top of anything solid is as good as a hill."""
    point = figure.rests_at.point
    return next((each for each in battle.scenery if (each.hill or each.solid) and each.holds(point)), None)


def is_high(field: Field, battle: Battle, figure: Figure) -> bool:
    return any(trait.sees_over for trait in field.traits(figure)) or bool(hill_under(battle, figure))


def solid_under(field: Field, battle: Battle, there: Figure) -> Scenery | None:
    """What keeps a figure from being set down there."""
    toy = field.placed(there)
    solids = _in_the_way(field, battle, there)
    return next((s for s in solids if not toy.gap_to_shape(s.shape(-TOUCHING - s.uncertainty))), None)


def has_room(field: Field, battle: Battle, there: Figure) -> bool:
    """Whether it would stand on nothing solid, and on nobody."""
    others = (field.placed(other) for other in battle.figures if other.standing and other.id != there.id)
    return is_clear(field.placed(there), others, TOUCHING) and not solid_under(field, battle, there)


def way_for(field: Field, battle: Battle, figure: Figure, start: Point, end: Point) -> Way | None:
    """Of its centre, with room for the toy to pass sideways. None if there is no way."""
    ways = ways_for(field, battle, figure)
    return ways.between(start, end) if ways else (start, end)


def ways_for(field: Field, battle: Battle, figure: Figure) -> Ways | None:
    """None if nothing is in its way."""
    if not (solids := _in_the_way(field, battle, figure)):
        return None
    footprint = field.placed(figure).footprint
    half_width = (min(footprint.length, footprint.width) + footprint.diameter) / 2
    return _ways(solids, max(half_width - TOUCHING, 0))


def _in_the_way(field: Field, battle: Battle, figure: Figure) -> tuple[Scenery, ...]:
    """Not what it is standing on as its move begins."""
    if not battle.scenery or any(trait.crosses_scenery for trait in field.traits(figure)):
        return ()
    start = battle.figure(figure.id).pose.point
    return tuple(each for each in battle.scenery if each.solid and not each.holds(start))


@lru_cache(maxsize=32)
def _ways(solids: tuple[Scenery, ...], clearance: Inches) -> Ways:
    return Ways(each.shape(clearance) for each in solids)
