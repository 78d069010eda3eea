"""The battlefield: who is whose enemy, how far apart they stand, and who is engaged."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache, partial

from companion.games.answers import ErrorBar
from companion.games.lineup import Lineup
from companion.games.transformers.battle import Battle, Figure, Pair
from companion.games.transformers.house_rules.in_force import InForce
from companion.games.transformers.house_rules.traits import Trait
from companion.geometry.footprint import Placed
from companion.geometry.gaps import Gap
from companion.geometry.lengths import Units
from companion.geometry.pose import Inches, Pose

LEAST_STRIDE: Inches = 0.5
GRACE: Inches = 0.25
NUDGE: Inches = 1.0


def gap_between(a: Placed, b: Placed) -> Inches:
    # Rounded, so that a gap of exactly a foot is not lost to the last bit of a float.
    return round(a.gap_to(b), 6)


_gap = lru_cache(maxsize=8192)(gap_between)


def bars_to(piece: str, error_bars: Iterable[ErrorBar]) -> dict[str, Inches]:
    """By the figure at the other end."""
    return {bar.b if bar.a == piece else bar.a: bar.inches for bar in error_bars if piece in (bar.a, bar.b)}


class Field:
    def __init__(self, lineup: Lineup, units: Units) -> None:
        self.lineup = lineup
        self.units = units
        self.entrants = {entrant.id: entrant for entrant in lineup.entrants}
        self.house_rules = InForce(lineup)
        self.constants, self.ranges = self.house_rules.constants, self.house_rules.ranges
        self.fighters = {entrant.id: self.house_rules.fighter(entrant) for entrant in lineup.entrants}

    def name(self, piece: str) -> str:
        return self.entrants[piece].name

    def side(self, piece: str) -> int:
        return self.entrants[piece].side or 0

    def enemies(self, battle: Battle, piece: str) -> list[Figure]:
        return [f for f in battle.figures if f.standing and self.side(f.id) != self.side(piece)]

    def sides_standing(self, battle: Battle) -> set[int]:
        return {self.side(figure.id) for figure in battle.figures if figure.standing}

    def is_over(self, battle: Battle) -> bool:
        return bool(battle.decided_by) or len(self.sides_standing(battle)) < 2

    def traits(self, figure: Figure) -> tuple[Trait, ...]:
        return self.house_rules.traits[figure.id, figure.mode]

    def placed(self, figure: Figure) -> Placed:
        """Where its toy rests, nudged or not."""
        return Placed(self.entrants[figure.id].footprint_in(figure.toy_mode), figure.rests_at)

    def gap(self, battle: Battle, a: str, b: str) -> Gap:
        pair = battle.pair(a, b)
        if pair.called is not None:
            return Gap(pair.called)
        return Gap(_gap(*(self.placed(battle.figure(piece)) for piece in pair.ids)), pair.uncertainty)

    def gap_with_error(self, battle: Battle, a: str, b: str) -> Gap:
        """For a house rule's own limits. `gap` has an error bar only where that straddles a range band."""
        gap, called = self.gap(battle, a, b), battle.pair(a, b).called is not None
        return gap if called or gap.uncertainty else Gap(gap.inches, battle.error_bar)

    def in_reach(self, battle: Battle, a: str, b: str) -> bool:
        return bool(battle.pair(a, b).close_enough) or self.gap(battle, a, b).most < self.ranges.melee

    def stride(self, figure: Figure) -> Inches:
        """How far one action takes it."""
        inches = self.fighters[figure.id].stats.speed if figure.mode == "vehicle" else self.constants.walk
        extra = sum(trait.extra_move for trait in self.traits(figure))
        return max(inches + extra, LEAST_STRIDE) * self.ranges.factor

    def reach(self, figure: Figure, actions: int) -> Inches:
        return actions * self.stride(figure) + GRACE * self.ranges.factor

    def cost(self, figure: Figure, length: Inches) -> int:
        return max(math.ceil(round((length - GRACE * self.ranges.factor) / self.stride(figure), 6)), 1)

    def say_scaled(self, full_size: Inches) -> str:
        """A length in the rules, as it is on this table."""
        return self.units.say(full_size * self.ranges.factor)

    def say_gap(self, gap: Inches) -> str:
        """As closely as the app knows it."""
        return self.say_exactly(gap)

    def say_exactly(self, gap: Inches) -> str:
        """So that 11.97 in, which is in the void, does not read as a foot."""
        ranges = self.ranges

        def rulings(inches: Inches) -> object:
            return ranges.rule_on(inches), inches <= ranges.close_enough, inches < ranges.retreat

        return self.units.say(self.units.rounded(gap, rulings))

    def say_band(self, modifier: int) -> str:
        """Rounding up leaves a single gap with no penalty."""
        near, far, say = self.ranges.near_edge(modifier), self.ranges.far_edge(modifier), self.units.say
        return f"{say(near)} to {say(far)}" if far > near else f"exactly {say(near)}"

    def say_move(self, figure: Figure, length: Inches) -> str:
        return self.units.say(self.units.rounded(length, partial(self.cost, figure)))

    def moved(self, battle: Battle, piece: str, pose: Pose, error_bars: Iterable[ErrorBar] = ()) -> Battle:
        """Sets a figure down, and works out afresh how it stands with each enemy."""
        battle = battle.with_figure(battle.figure(piece).set_down(pose))
        if not battle.figure(piece).standing:
            return battle
        errors = bars_to(piece, error_bars)
        for enemy in self.enemies(battle, piece):
            old = battle.pair(piece, enemy.id)
            battle = self.settled(battle, Pair(old.ids, old.engaged, errors.get(enemy.id, 0.0)))
        return battle

    def settled(self, battle: Battle, pair: Pair) -> Battle:
        return battle.with_pair(self.ruled_on(pair, self.gap(battle.with_pair(pair), *pair.ids)))

    def ruled_on(self, pair: Pair, gap: Gap) -> Pair:
        """Engages or frees a pair, where their gap leaves no doubt."""
        engaged = gap.least < self.ranges.retreat if pair.engaged else gap.most < self.ranges.melee
        doubtful = self.ranges.is_close_call(gap) or (engaged and gap.most >= self.ranges.retreat)
        return replace(pair.with_engaged(engaged), uncertainty=gap.uncertainty if doubtful else 0.0)

    def disputed(self, battle: Battle) -> Pair | None:
        """A pair who may or may not be engaged. That cannot wait, as other close calls can, for an attack."""
        for pair in battle.pairs:
            if pair.uncertainty:
                gap = self.gap(battle, *pair.ids)
                if gap.least < (self.ranges.retreat if pair.engaged else self.ranges.melee) <= gap.most:
                    return pair
        return None
