"""What the active figure can do to each enemy, with the odds or the reason it cannot."""

from companion.games.questions import Option
from companion.games.transformers import odds
from companion.games.transformers.battle import Battle
from companion.games.transformers.field import Field
from companion.games.transformers.ranges import Band
from companion.games.wording import percent
from companion.geometry.pose import Inches


def signed(modifier: int) -> str:
    return f"−{-modifier}" if modifier else "0"


def shot_number(field: Field, battle: Battle, target: str) -> int:
    modifier = field.ranges.rule_on(field.gap(battle, battle.active, target).inches).modifier
    return field.fighters[battle.active].stats.fireblast + modifier


def shot_odds(field: Field, battle: Battle, target: str) -> str:
    gap = field.gap(battle, battle.active, target).inches
    modifier, number = field.ranges.rule_on(gap).modifier, shot_number(field, battle, target)
    penalty = f", {signed(modifier)}" if modifier else ""
    to_damage = odds.chance_to_damage(number, field.fighters[target].stats.courage)
    return (
        f"{_hit_on(number)}: Fireblast {number - modifier}{penalty} at {field.say_gap(gap)}. "
        f"{percent(to_damage)} to damage."
    )


def punch_odds(field: Field, battle: Battle) -> str:
    strength = field.fighters[battle.active].stats.strength
    return f"{_hit_on(strength)}: Strength {strength}, no dodge. {percent(odds.chance(strength))} to damage."


def _hit_on(number: int) -> str:
    return "Hit only on a 1" if number <= 1 else f"Hit on {odds.succeeds_on(number)} or less"


def attack_on(field: Field, battle: Battle, target: str) -> Option:
    """No gap allows both a punch and a shot, so each enemy has one option."""
    gap = field.gap(battle, battle.active, target)
    may_ask = (
        gap.least <= field.ranges.close_enough and battle.pair(battle.active, target).close_enough is None
    )
    if field.in_reach(battle, battle.active, target) or may_ask:
        return _punch(field, battle, target)
    return _shot(field, battle, target)


def _punch(field: Field, battle: Battle, target: str) -> Option:
    key, label = f"punch:{target}", f"Punch {field.name(target)}"
    gap = field.gap(battle, battle.active, target).inches
    if battle.figure(battle.active).mode == "vehicle":
        barred = (
            f"Only robots punch: transform, or back off {_up_to(field, field.ranges.foot - gap)} to fire."
        )
        return Option(key, label, barred=barred, icon="boxing-glove", target=target)
    detail = punch_odds(field, battle)
    if not field.in_reach(battle, battle.active, target):
        detail = f"At {field.say_gap(gap)}, if you agree it is close enough. {detail}"
    chance = odds.chance(field.fighters[battle.active].stats.strength)
    return Option(key, label, detail, icon="boxing-glove", chance=chance, target=target, repeats=True)


def _shot(field: Field, battle: Battle, target: str) -> Option:
    key, label = f"shoot:{target}", f"Fire at {field.name(target)}"
    if barred := _shot_barred(field, battle, target):
        return Option(key, label, barred=barred, icon="target", target=target)
    gap = field.gap(battle, battle.active, target)
    if field.ranges.is_close_call(gap):
        detail = f"A close call at {field.say_gap(gap.inches)}: you will be asked."
    else:
        detail = shot_odds(field, battle, target)
    chance = odds.chance_to_damage(shot_number(field, battle, target), field.fighters[target].stats.courage)
    return Option(key, label, detail, icon="target", chance=chance, target=target, repeats=True)


def _shot_barred(field: Field, battle: Battle, target: str) -> str:
    ranges, gap = field.ranges, field.gap(battle, battle.active, target)
    if ranges.rule_on(gap.most).band is not Band.RANGED:
        # Closing must get under the limit, not merely to it.
        back, close = _up_to(field, ranges.foot - gap.inches), _up_to(field, gap.inches - ranges.melee + 1e-6)
        return f"In the void: back off {back}, or close {close}."
    for foe in battle.engaged_with(battle.active):
        short = ranges.retreat - field.gap(battle, battle.active, foe).inches
        return f"Engaged with {field.name(foe)}: back off {_up_to(field, short)} first."
    return ""


def _up_to(field: Field, length: Inches) -> str:
    """Rounded up, so that following the advice is always enough."""
    enough = max(length, 1e-3)
    return field.units.say(field.units.rounded(enough, lambda shown: shown >= enough - 1e-9))
