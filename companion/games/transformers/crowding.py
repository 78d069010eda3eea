"""No figure stands on top of another, though bases may touch."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count

from companion.games.answers import ErrorBar
from companion.games.transformers.battle import Battle
from companion.games.transformers.field import Field
from companion.geometry.footprint import Footprint, Placed
from companion.geometry.pose import Inches, Pose

# A footprint is only a box or a disc round a toy, so those of toys that touch overlap a little.
TOUCHING: Inches = 0.25
THINNEST: Inches = 1e-3  # a box with no width would count as a point
SEARCH_STEP: Inches = 0.25
SEARCH_BEARINGS = range(0, 360, 30)


def on_top(field: Field, battle: Battle, pieces: Iterable[str], error_bars: Iterable[ErrorBar]) -> str | None:
    """Why these figures may not stand where the battle has them."""
    toys = {figure.id: field.placed(figure) for figure in battle.figures if figure.standing}
    bars = {frozenset((a, b)): inches for a, b, inches in error_bars}
    # Allies' gaps come with no bar of their own, but the same camera measured them.
    usual = max(bars.values(), default=0.0)
    for piece in filter(toys.__contains__, pieces):
        for other, toy in toys.items():
            allies = field.side(piece) == field.side(other)
            bar = bars.get(frozenset((piece, other)), usual * allies)
            if other != piece and overlap(toys[piece], toy, TOUCHING + bar):
                return f"{field.name(piece)} is on top of {field.name(other)}: set it down clear."
    return None


def overlap(a: Placed, b: Placed, by_more_than: Inches = 0.0) -> bool:
    if a.pose.distance_to(b.pose) > a.footprint.reach + b.footprint.reach - by_more_than:
        return False
    return _shrunk(a, by_more_than).gap_to(_shrunk(b, by_more_than)) == 0


def is_clear(toy: Placed, others: Iterable[Placed], leeway: Inches = 0.0) -> bool:
    return not any(overlap(toy, other, leeway) for other in others)


def places_round(pose: Pose) -> Iterator[Pose]:
    """An endless run of places near that one, nearest first."""
    for steps in count(1):
        for bearing in SEARCH_BEARINGS:
            yield Pose(*pose.point.stepped(pose.heading + 180 + bearing, steps * SEARCH_STEP), pose.heading)


def _shrunk(toy: Placed, by: Inches) -> Placed:
    """Each edge comes in by half of it."""
    sizes = (toy.footprint.length, toy.footprint.width, toy.footprint.diameter)
    return replace(toy, footprint=Footprint(*(size and max(size - by, THINNEST) for size in sizes)))
