"""What scenery does to a figure that stands or moves: hills, and things to go round."""

from functools import lru_cache

from companion.games.transformers.battle import Battle, Figure
from companion.games.transformers.crowding import TOUCHING, is_clear
from companion.games.transformers.field import Field
from companion.geometry.footprint import Footprint, Placed
from companion.geometry.pose import Inches, Point, Pose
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
    return _under(field.placed(there), _in_the_way(field, battle, there))


def starting_on_scenery(field: Field, battle: Battle) -> str | None:
    """It may be meant, so the players can overrule it."""
    for figure in (each for each in battle.figures if each.standing):
        if solid := _under(field.placed(figure), _solids_for(field, battle, figure)):
            return f"{field.name(figure.id)} is on top of {solid.name}: set it down clear."
    return None


def has_room(field: Field, battle: Battle, there: Figure) -> bool:
    """Whether it would stand on nothing solid, and on nobody."""
    others = (field.placed(other) for other in battle.figures if other.standing and other.id != there.id)
    return is_clear(field.placed(there), others, TOUCHING) and not solid_under(field, battle, there)


def way_for(field: Field, battle: Battle, figure: Figure, start: Point, end: Point) -> Way | None:
    """The path of its centre, with room for the toy to pass sideways. None if there is no way."""
    ways = ways_for(field, battle, figure)
    return ways.between(start, end) if ways else (start, end)


def ways_for(field: Field, battle: Battle, figure: Figure) -> Ways | None:
    """None if nothing is in its way."""
    if not (solids := _in_the_way(field, battle, figure)):
        return None
    footprint = field.placed(figure).footprint
    half_width = (min(footprint.length, footprint.width) + footprint.diameter) / 2
    return _ways(solids, max(half_width - TOUCHING, 0))


def must_go_round(field: Field, battle: Battle, figure: Figure, start: Pose, within: Inches) -> bool:
    """Whether some of the places that near cannot be reached in a straight line."""
    centre = Placed(Footprint(), start)
    return any(centre.gap_to_shape(each.shape()) < within for each in _in_the_way(field, battle, figure))


def _in_the_way(field: Field, battle: Battle, figure: Figure) -> tuple[Scenery, ...]:
    """Not what it is standing on as its move begins."""
    start = battle.figure(figure.id).pose.point
    return tuple(each for each in _solids_for(field, battle, figure) if not each.holds(start))


def _solids_for(field: Field, battle: Battle, figure: Figure) -> tuple[Scenery, ...]:
    if not battle.scenery or any(trait.crosses_scenery for trait in field.traits(figure)):
        return ()
    return tuple(each for each in battle.scenery if each.solid)


def _under(toy: Placed, solids: tuple[Scenery, ...]) -> Scenery | None:
    return next((s for s in solids if not toy.gap_to_shape(s.shape(-TOUCHING - s.uncertainty))), None)


@lru_cache(maxsize=32)
def _ways(solids: tuple[Scenery, ...], clearance: Inches) -> Ways:
    return Ways(each.shape(clearance) for each in solids)
