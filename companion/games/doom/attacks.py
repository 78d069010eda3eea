"""An attack from the roll to its effect: once for the attack, once for the damage."""

from collections.abc import Sequence
from dataclasses import replace

from companion.games.doom import effects
from companion.games.doom.effects import by
from companion.games.doom.house import Does, House
from companion.games.doom.pool import Pool, hits
from companion.games.doom.state import Acting, Attack, Attacking, Creature, Skirmish
from companion.games.events import Event, EventKind
from companion.games.rules import Outcome
from companion.games.square_mat.terrain import squares_apart


def roll_pool(house: House, skirmish: Skirmish, attack: Attack, rolled: Sequence[int]) -> Outcome[Skirmish]:
    attacker, pool = replace(skirmish.active, aim=0), Pool(attack.modifier)
    usable = pool.usable(rolled)
    text = f"{attacker.name} attacks with {attack.weapon} and rolls {', '.join(map(str, rolled))}."
    event = replace(by(attacker, "roll", text), chance=float(pool.chance), succeeded=hits(usable[0]))
    skirmish = replace(skirmish.with_creature(attacker), last_attack_round=skirmish.round)
    if len(usable) > 1:
        return Outcome(skirmish.at(Attacking(attack, tuple(usable))), (event,))
    return _use(house, skirmish, attack, usable[0]).after(event)


def pick(house: House, skirmish: Skirmish, attack: Attack, result: int) -> Outcome[Skirmish]:
    event = by(skirmish.active, "note", f"{skirmish.active.name} picks the {result}.")
    return _use(house, skirmish, attack, result).after(event)


def roll_damage(
    house: House, skirmish: Skirmish, attack: Attack, result: int, rolled: Sequence[int]
) -> Outcome[Skirmish]:
    dice, row = house.weapon(attack.weapon).dice, house.row(result)
    parts = [f"{skirmish.active.name} rolls {' + '.join(map(str, rolled))} for damage"]
    parts += [f"{dice.bonus:+} for the {attack.weapon}"] * bool(dice.bonus)
    parts += [f"{row.amount:+} for the {result}"] * (row.effect is Does.DAMAGE)
    event = by(skirmish.active, "roll", f"{', '.join(parts)}.")
    return _land(house, skirmish, attack, result, dice.total(rolled)).after(event)


def _land(house: House, skirmish: Skirmish, attack: Attack, result: int, damage: int) -> Outcome[Skirmish]:
    """The weapon's damage, which is none on a miss, and then the chart."""
    row, attacker, events = house.row(result), skirmish.active, []
    damage += row.amount if row.effect is Does.DAMAGE else 0
    for target in (target for target in map(skirmish.creature, attack.targets) if target.health):
        if not damage:
            events.append(_aimed(attacker, target, "miss", f"{attacker.name} misses {target.name}."))
            continue
        text = (
            f"{attacker.name} {'hits' if hits(result) else 'misses, but grazes'} {target.name} for {damage}."
        )
        events.append(
            replace(_aimed(attacker, target, "hit" if hits(result) else "miss", text), amount=damage)
        )
        skirmish = skirmish.with_creature(replace(target, health=max(target.health - damage, 0)))
        events += [fallen(target)] * (damage >= target.health)
    return effects.carried_out(house, skirmish.at(Acting()), row, attack.targets).after(*events)


def fallen(creature: Creature) -> Event:
    return by(creature, "out", f"{creature.name} is out. Take the figure off the mat.")


def _use(house: House, skirmish: Skirmish, attack: Attack, result: int) -> Outcome[Skirmish]:
    if hits(result):
        return Outcome(skirmish.at(Attacking(attack, (result,))))
    return _land(house, skirmish, attack, result, 0)


def _aimed(attacker: Creature, target: Creature, kind: EventKind, text: str) -> Event:
    return replace(
        by(attacker, kind, text), target=target.id, measured=squares_apart(attacker.cell, target.cell)
    )
