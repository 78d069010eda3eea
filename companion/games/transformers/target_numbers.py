"""What a figure must roll, and where that number comes from. Whatever is house is kept apart and says so."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal, NamedTuple

from companion.games.transformers import odds
from companion.games.transformers.battle import Battle, Figure
from companion.games.transformers.field import Field
from companion.games.transformers.house_rules.constants import AUTHORS
from companion.games.transformers.sightlines import sight_of
from companion.games.transformers.terrain import hill_under
from companion.games.wording import signed

Kind = Literal["attacks", "dodges", "rolls"]


class Modifier(NamedTuple):
    by: int
    reason: str


@dataclass(frozen=True)
class TargetNumber:
    key: str  # by which the players give it a plus or a minus
    basis: str  # the author's part: "Fireblast 8, −2 at 3 ft"
    base: int
    house: tuple[Modifier, ...] = ()
    notes: tuple[str, ...] = ()  # other house rules that bear on the roll
    one_always_works: bool = True

    @property
    def number(self) -> int:
        return self.base + sum(modifier.by for modifier in self.house)

    @property
    def succeeds_on(self) -> int:
        """0 if nothing does."""
        number = self.number
        return odds.succeeds_on(number) if number > 0 or self.one_always_works else 0

    @property
    def chance(self) -> Fraction:
        return Fraction(self.succeeds_on, odds.DIE)

    @property
    def good(self) -> frozenset[int]:
        return frozenset(range(1, self.succeeds_on + 1))

    @property
    def explained(self) -> str:
        house = [*(f"{signed(by)} {reason}" for by, reason in self.house), *self.notes]
        return f"{self.basis}; house: {', '.join(house)}" if house else self.basis


def to_shoot(field: Field, battle: Battle, target: str) -> TargetNumber:
    shooter, enemy, constants = battle.figure(battle.active), battle.figure(target), field.constants
    fireblast, gap = field.fighters[shooter.id].stats.fireblast, field.gap(battle, shooter.id, target).inches
    penalty, key = field.ranges.rule_on(gap).modifier, f"shoot:{target}"
    basis = f"Fireblast {fireblast}{f', {signed(penalty)}' if penalty else ''} at {field.say_gap(gap)}"
    sight = sight_of(field, battle, shooter.id, target)
    house = [Modifier(-sight.cover, f"for {sight.behind}"), *downhill(field, battle, shooter, enemy)]
    house += [Modifier(trait.shots_at_it, f"at {trait.name}") for trait in field.traits(enemy)]
    house += modifiers(field, battle, shooter, "attacks", key)
    notes = [*_range_notes(field), *_attack_notes(field, constants.shot_damage)]
    return _attack(field, _made(key, basis, fireblast + penalty, house, notes))


def to_punch(field: Field, battle: Battle, target: str) -> TargetNumber:
    figure, key, constants = battle.figure(battle.active), f"punch:{target}", field.constants
    strength, house = (
        field.fighters[figure.id].stats.strength,
        modifiers(field, battle, figure, "attacks", key),
    )
    notes = list(_attack_notes(field, constants.punch_damage))
    return _attack(field, _made(key, f"Strength {strength}, no dodge", strength, house, notes))


def to_dodge(field: Field, battle: Battle, target: str) -> TargetNumber:
    courage, key = field.fighters[target].stats.courage, f"dodge:{target}"
    house = modifiers(field, battle, battle.figure(target), "dodges", key)
    notes = ["a 20 loses the next turn"] * field.constants.dodge_fumbles
    return _made(key, f"Courage {courage}", courage, house, notes)


def to_transform(field: Field, battle: Battle) -> TargetNumber:
    figure = battle.figure(battle.active)
    skill, house = (
        field.fighters[figure.id].stats.skill,
        modifiers(field, battle, figure, "rolls", "transform"),
    )
    return _made("transform", f"Skill {skill}", skill, house, _fumble_notes(field))


def to_use(field: Field, battle: Battle, number: int, target: str) -> TargetNumber:
    figure, action = battle.figure(battle.active), field.house_rules.actions[number]
    stat, key = getattr(field.fighters[figure.id].stats, action.stat), f"named:{number}:{target}"
    house = modifiers(field, battle, figure, "attacks" if action.target == "enemy" else "rolls", key)
    effects = action.say_effects(field.say_scaled)
    house.insert(0, Modifier(action.easier_by, f"for {action.name}"))
    return _made(key, f"{action.stat.title()} {stat}", stat, house, [effects, *_fumble_notes(field)])


def downhill(field: Field, battle: Battle, shooter: Figure, target: Figure) -> list[Modifier]:
    hill = hill_under(battle, shooter)
    above = hill and not hill_under(battle, target)
    return [Modifier(field.constants.hill_bonus, f"from {hill.name}")] if hill and above else []


def modifiers(field: Field, battle: Battle, figure: Figure, kind: Kind, key: str = "") -> list[Modifier]:
    """Those that go with the figure, wherever it stands, and the players' own."""
    found = [Modifier(each.rolls, "handicap") for each in field.house_rules.handicaps[figure.id]]
    if kind != "rolls":
        found += [Modifier(getattr(trait, kind), f"for {trait.name}") for trait in field.traits(figure)]
    found += [Modifier(each.by, f"for {each.name}") for each in figure.boosts if each.on in (kind, "rolls")]
    return found + [Modifier(by, "by the players") for roll, by in battle.modifiers if roll == key]


def _made(key: str, basis: str, base: int, house: list[Modifier], notes: list[str]) -> TargetNumber:
    return TargetNumber(key, basis, base, tuple(m for m in house if m.by), tuple(notes))


def _attack(field: Field, needed: TargetNumber) -> TargetNumber:
    if not field.constants.one_always_hits:
        return replace(needed, one_always_works=False)
    return replace(needed, notes=(*needed.notes, "a 1 still hits")) if needed.number < 1 else needed


def _range_notes(field: Field) -> Iterator[str]:
    constants, ranges, say = field.constants, field.ranges, field.units.say
    if (constants.void_edge, constants.range_step) != (AUTHORS.void_edge, AUTHORS.range_step):
        yield f"−1 each {say(ranges.step)} beyond {say(ranges.void_edge)}"
    if constants.rounding != AUTHORS.rounding:
        yield f"range rounded {constants.rounding}"


def _attack_notes(field: Field, damage: int) -> Iterator[str]:
    constants = field.constants
    if damage != AUTHORS.shot_damage:
        yield f"{damage} damage"
    if constants.critical_damage != AUTHORS.critical_damage:
        yield f"a critical adds {constants.critical_damage}" if constants.critical_damage else "no criticals"
    if constants.critical_range and constants.critical_damage:
        yield f"criticals {'likelier' if constants.critical_range > 0 else 'rarer'}"
    yield from _fumble_notes(field)


def _fumble_notes(field: Field) -> list[str]:
    return [] if field.constants.fumbles else ["no fumbles"]
