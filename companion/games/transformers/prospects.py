"""What one figure can expect to do to another, and how long each side would last at that rate."""

from bisect import bisect
from collections.abc import Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

from companion.games.transformers import odds
from companion.games.transformers.battle import Battle, Figure
from companion.games.transformers.cover import exchange
from companion.games.transformers.field import Field
from companion.games.transformers.fighter import Fighter
from companion.games.transformers.house_rules.constants import Constants
from companion.games.transformers.ranges import Ranges
from companion.games.transformers.stations import nearest, nearest_enemies, rough_gap
from companion.games.transformers.target_numbers import modifiers
from companion.geometry.pose import Inches

KEEPS_GOING = 1 - 1 / odds.DIE  # the chance that a roll is no fumble
MOST_ALLIES = 3
NEARER_FIRST = 1e-6  # of a chance, for each inch: between two equal targets, an enemy takes the nearer


def unfumbled(actions: float) -> float:
    """How many of these attacks are made, on average, before a fumble ends the turn."""
    return float((1 - KEEPS_GOING**actions) / (1 - KEEPS_GOING))


class Blow(NamedTuple):
    chance: float  # that it does damage
    toll: float  # the share of the target's remaining life that it takes, on average


class Terms(NamedTuple):
    """What house rules make of one figure's attacks on another."""

    to_punch: int  # added to the stat
    to_shoot: int
    constants: Constants


class Duel:
    def __init__(self, attacker: Fighter, courage: int, life: int, ranges: Ranges, terms: Terms) -> None:
        stats, rules = attacker.stats, terms.constants
        self.ranges, self.rank, self.attacks = ranges, stats.rank, unfumbled(stats.rank)
        self.to_transform = odds.DIE / odds.succeeds_on(stats.skill)  # actions, on average
        blow = partial(_blow, attacker.critical_on, rules.critical_damage, life)
        self.punch = blow(stats.strength + terms.to_punch, None, rules.punch_damage)
        self._fireblast, self._one_hits = stats.fireblast + terms.to_shoot, rules.one_always_hits
        # With no penalty, with −1, and so on, out to where only a 1 hits.
        self.shots = [blow(n, courage, rules.shot_damage) for n in range(max(self._fireblast, 1), 0, -1)]
        self.edges = [ranges.far_edge(-penalty) for penalty in range(len(self.shots) - 1)]

    def blow(self, gap: Inches, cover: int = 0) -> Blow:
        """In the void, the shot that is a step away."""
        if gap < self.ranges.melee:
            return self.punch
        penalty = bisect(self.edges, gap)
        return self.shots[min(max(penalty + cover, 0), len(self.edges)) if cover else penalty]

    def can_hit(self, gap: Inches, cover: int) -> bool:
        return self._one_hits or self._fireblast + self.ranges.rule_on(gap).modifier > cover


duel = lru_cache(maxsize=1024)(Duel)


@cache
def _blow(
    critical_on: int, critical_adds: int, life: int, number: int, courage: int | None, damage: int
) -> Blow:
    """Damage beyond the last point of life is wasted, so this counts the hits that it takes."""
    critical = min(critical_on / odds.succeeds_on(number), 1)
    hits = [0.0]  # on average, by the life that there is
    for left in range(1, life + 1):
        after_hit, after_critical = (hits[max(left - lost, 0)] for lost in (damage, damage + critical_adds))
        hits.append(1 + (1 - critical) * after_hit + critical * after_critical)
    chance = float(odds.chance_to_damage(number, courage))
    return Blow(chance, chance / hits[life])


class Exposure(NamedTuple):
    """What a figure can expect from the enemies' turns."""

    tolls: list[float]  # one for each enemy
    lure: float  # they are expected to pick on whoever has most

    def mixed(self, other: "Exposure", share: float) -> "Exposure":
        """With this share of the turns ending in the other."""
        tolls = [own + share * (theirs - own) for own, theirs in zip(self.tolls, other.tolls, strict=True)]
        return Exposure(tolls, other.lure if share > 0.5 else self.lure)


class Staying(NamedTuple):
    """How many rounds each side would last. Each figure counts by its share of its side's fire."""

    ours: float
    theirs: float
    worths: list[float]  # for each enemy: the share of `theirs` that its whole life stands for


class Forecast:
    """The fight round one figure, if everybody else stays where they are and keeps attacking."""

    def __init__(self, field: Field, battle: Battle, figure: Figure) -> None:
        self.field, self.battle, self.figure = field, battle, figure
        others = [other for other in battle.figures if other.standing and other.id != figure.id]
        self.enemies = nearest_enemies(field, figure, others)
        friends = (other for other in others if field.side(other.id) == field.side(figure.id))
        allies = nearest(figure, friends, MOST_ALLIES)
        self.ours = [self.duel(figure, enemy) for enemy in self.enemies]
        self.theirs = [self.duel(enemy, figure) for enemy in self.enemies]

        self._fire_on = [0.0] * len(self.enemies)  # from the allies
        self._fire_from = [0.0] * len(self.enemies)  # on the allies
        self._allies = []
        for ally in allies:
            gaps = [rough_gap(field.placed(ally), field.placed(enemy)) for enemy in self.enemies]
            covers = [exchange(field, battle, ally, enemy) for enemy in self.enemies]
            fire = tolls([self.duel(ally, enemy) for enemy in self.enemies], gaps, [c.ours for c in covers])
            theirs = [self.duel(enemy, ally) for enemy in self.enemies]
            exposure = exposed_to(theirs, gaps, [c.theirs for c in covers])
            self._allies.append(self._member(fire, exposure))
            for n, (given, taken) in enumerate(zip(fire, exposure.tolls, strict=True)):
                self._fire_on[n] += given
                self._fire_from[n] += taken * ally.life

    def duel(self, attacker: Figure, target: Figure) -> Duel:
        field, battle = self.field, self.battle
        bonus = sum(each.by for each in modifiers(field, battle, attacker, "attacks"))
        terms = Terms(
            bonus, bonus + sum(trait.shots_at_it for trait in field.traits(target)), field.constants
        )
        dodge = field.fighters[target.id].stats.courage + sum(
            m.by for m in modifiers(field, battle, target, "dodges")
        )
        return duel(field.fighters[attacker.id], dodge, target.life, field.ranges, terms)

    def staying(self, fire: Sequence[float], exposure: Exposure) -> Staying:
        """With the figure taking these tolls of the enemies each round. This is Lanchester's square law."""
        rounds = ours = guns = 0.0
        for _, gun, lasts in sorted([*self._allies, self._member(fire, exposure)], reverse=True):
            rounds += lasts
            ours, guns = ours + gun * rounds, guns + gun

        threats = [
            f + toll * self.figure.life for f, toll in zip(self._fire_from, exposure.tolls, strict=True)
        ]
        rates = [own + allied for own, allied in zip(fire, self._fire_on, strict=True)]
        # It pays to take first the enemy whose threat is greatest for the time that it takes.
        worths, spared = [0.0] * len(rates), 0.0
        for n in sorted(range(len(rates)), key=lambda n: threats[n] * rates[n]):
            spared += threats[n]
            worths[n] = spared / rates[n]
        whole = sum(worths)
        return Staying(ours / guns, whole / spared, [worth / whole for worth in worths])

    def _member(self, fire: Sequence[float], exposure: Exposure) -> tuple[float, float, float]:
        gun = sum(toll * enemy.life for toll, enemy in zip(fire, self.enemies, strict=True))
        return exposure.lure, gun, 1 / sum(exposure.tolls)


def tolls(duels: Sequence[Duel], gaps: Sequence[Inches], covers: Sequence[int]) -> list[float]:
    """Of a whole turn, in each duel."""
    return [d.attacks * d.blow(gap, cover).toll for d, gap, cover in zip(duels, gaps, covers, strict=True)]


def exposed_to(duels: Sequence[Duel], gaps: Sequence[Inches], covers: Sequence[int]) -> Exposure:
    lures = (
        each.rank * (each.blow(gap, cover).chance - NEARER_FIRST * gap)
        for each, gap, cover in zip(duels, gaps, covers, strict=True)
    )
    return Exposure(tolls(duels, gaps, covers), sum(lures))
