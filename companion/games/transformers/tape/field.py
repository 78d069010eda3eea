"""A battlefield with no places. A gap is known from when the players tell it until either figure moves."""

import math
from collections.abc import Iterable
from dataclasses import replace

from companion.games.answers import ErrorBar
from companion.games.transformers.battle import Battle, Pair
from companion.games.transformers.field import Field
from companion.games.transformers.ranges import Band
from companion.geometry.gaps import Gap
from companion.geometry.pose import Inches, Pose


class TapeField(Field):
    """A band that the players pick is kept as one gap inside it, for the ordinary rules to rule on."""

    def gap(self, battle: Battle, a: str, b: str) -> Gap:
        called = battle.pair(a, b).called
        return Gap(math.inf if called is None else called)

    def say_gap(self, gap: Inches) -> str:
        """No more than its band tells."""
        ranges, say = self.ranges, self.units.say
        band, modifier = ranges.rule_on(gap)
        if band is Band.RANGED:
            return f"{say(ranges.near_edge(modifier))} or more"
        return f"under {say(ranges.melee if band is Band.MELEE else ranges.void_edge)}"

    def moved(self, battle: Battle, piece: str, pose: Pose, error_bars: Iterable[ErrorBar] = ()) -> Battle:
        return self.forgetting(battle, piece)

    def forgetting(self, battle: Battle, piece: str) -> Battle:
        """It has moved, so its ranges lapse, and it may have engaged an enemy or broken away."""
        for enemy in self.enemies(battle, piece):
            old = battle.pair(piece, enemy.id)
            battle = battle.with_pair(Pair(old.ids, old.engaged, in_doubt=True))
        return battle

    def is_ranged(self, battle: Battle, a: str, b: str) -> bool:
        called = battle.pair(a, b).called
        return called is not None and self.ranges.rule_on(called).band is Band.RANGED


def doubts(battle: Battle, *, engaged: bool) -> list[str]:
    """The enemies that the active figure may since have broken away from, or else been engaged by."""
    return [
        other
        for pair in battle.pairs
        if pair.in_doubt and pair.engaged == engaged and battle.active in pair.ids
        for other in pair.ids
        if other != battle.active
    ]


def held_by(battle: Battle) -> str | None:
    """An enemy that the active figure is engaged with beyond doubt."""
    foes = battle.engaged_with(battle.active)
    return next((foe for foe in foes if not battle.pair(battle.active, foe).in_doubt), None)


def told(battle: Battle, enemy: str, *, engaged: bool) -> Battle:
    """The players' word on whether the active figure and this enemy are engaged."""
    return battle.with_pair(replace(battle.pair(battle.active, enemy), engaged=engaged, in_doubt=False))
