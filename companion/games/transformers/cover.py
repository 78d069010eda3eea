"""What the app makes of scenery, in terms that its forecast can use."""

from typing import NamedTuple

from companion.games.transformers import sightlines
from companion.games.transformers.battle import Battle, Figure
from companion.games.transformers.field import Field
from companion.games.transformers.target_numbers import downhill

# Whoever is blocked can step out and fire, at the cost of some actions. That is worth about this much cover.
BLOCKED_AS_COVER = 3


class CoverPenalties(NamedTuple):
    """How much harder scenery makes the shots of each of two figures at the other."""

    ours: int = 0
    theirs: int = 0
    blocked: bool = False  # for ours


def exchange(field: Field, battle: Battle, figure: Figure, enemy: Figure) -> CoverPenalties:
    if not sightlines.matters(field, battle):
        return CoverPenalties()
    ours = sightlines.sight_from(field, battle, figure, enemy, doubt=1)  # it plans for no close call
    theirs = sightlines.sight_from(field, battle, enemy, figure)
    covers = (
        (BLOCKED_AS_COVER if sight.seen == "blocked" else sight.cover)
        - sum(each.by for each in downhill(field, battle, shooter, target))
        for sight, shooter, target in ((ours, figure, enemy), (theirs, enemy, figure))
    )
    return CoverPenalties(next(covers), next(covers), ours.seen == "blocked")
