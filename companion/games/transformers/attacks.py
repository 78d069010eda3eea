"""What the active figure can do to each enemy, with the odds or the reason it cannot."""

from dataclasses import replace
from fractions import Fraction

from companion.games.questions import Option
from companion.games.transformers import sightlines
from companion.games.transformers.battle import Battle
from companion.games.transformers.field import Field
from companion.games.transformers.ranges import Band
from companion.games.transformers.target_numbers import TargetNumber, to_dodge, to_punch, to_shoot
from companion.games.wording import percent
from companion.geometry.pose import Inches

BLOCKED = "Blocked"
HOPELESS = "No roll can hit"


def to_damage(field: Field, battle: Battle, target: str, needed: TargetNumber) -> Fraction:
    """The chance that a shot hits, and is not dodged."""
    return needed.chance * (1 - to_dodge(field, battle, target).chance)


def say_odds(needed: TargetNumber, damaging: Fraction) -> str:
    hit_on = "Hit only on a 1" if needed.succeeds_on == 1 else f"Hit on {needed.succeeds_on} or less"
    return f"{hit_on}: {needed.explained}. {percent(damaging)} to damage."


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
        back = _up_to(field, field.ranges.void_edge - gap)
        barred = f"Only robots punch: transform, or back off {back} to fire."
        return Option(key, label, barred=barred, icon="boxing-glove", target=target)
    needed = to_punch(field, battle, target)
    if not needed.succeeds_on:
        return Option(key, label, barred=_hopeless(needed), icon="boxing-glove", target=target)
    detail = say_odds(needed, needed.chance)
    if not field.in_reach(battle, battle.active, target):
        detail = f"At {field.say_gap(gap)}, if you agree it is close enough. {detail}"
    return _open(key, label, detail, "boxing-glove", needed.chance, target)


def _shot(field: Field, battle: Battle, target: str) -> Option:
    key, label = f"shoot:{target}", f"Fire at {field.name(target)}"
    if barred := _shot_barred(field, battle, target):
        return Option(key, label, barred=barred, icon="target", target=target)
    gap, needed = field.gap(battle, battle.active, target), to_shoot(field, battle, target)
    chance, sights = (
        to_damage(field, battle, target, needed),
        sightlines.readings(field, battle, battle.active, target),
    )
    if sights == ("blocked",):
        barred = f"{BLOCKED} by {sightlines.sight_of(field, battle, battle.active, target).behind}."
        return Option(key, label, barred=barred, icon="target", target=target)
    if field.ranges.is_close_call(gap):
        detail = f"A close call at {field.say_gap(gap.inches)}: you will be asked."
    elif len(sights) > 1:
        detail = "A close call on sight: you will be asked."
    elif not needed.succeeds_on:
        return Option(key, label, barred=_hopeless(needed), icon="target", target=target)
    else:
        detail = say_odds(needed, chance)
    return _open(key, label, detail, "target", chance, target)


def _open(key: str, label: str, detail: str, icon: str, chance: Fraction, target: str) -> Option:
    return Option(key, label, detail, icon=icon, chance=chance, target=target, repeats=True, modifiable=True)


def _hopeless(needed: TargetNumber) -> str:
    return f"{HOPELESS}: {needed.explained}."


def with_advice(field: Field, battle: Battle, attack: Option) -> Option:
    """Kept apart from `attack_on`, which runs in every frame of a move: finding the step takes a while."""
    if not (attack.target and attack.barred.startswith(BLOCKED)):
        return attack
    return replace(
        attack, barred=f"{attack.barred} {_sidestep(field, battle, attack.target) or 'Go round it.'}"
    )


def advice_on_cover(field: Field, battle: Battle, target: str) -> str:
    covered = sightlines.sight_of(field, battle, battle.active, target).cover
    return _sidestep(field, battle, target) if covered else ""


def _sidestep(field: Field, battle: Battle, target: str) -> str:
    step = sightlines.sidestep(field, battle, target)
    return f"Step {_up_to(field, step[0])} {step[1]} for a clear shot." if step else ""


def _shot_barred(field: Field, battle: Battle, target: str) -> str:
    ranges, gap = field.ranges, field.gap(battle, battle.active, target)
    if ranges.rule_on(gap.most).band is not Band.RANGED:
        # Closing must get under the limit, not merely to it.
        back, close = (
            _up_to(field, ranges.void_edge - gap.inches),
            _up_to(field, gap.inches - ranges.melee + 1e-6),
        )
        return f"In the void: back off {back}, or close {close}."
    for foe in battle.engaged_with(battle.active):
        short = ranges.retreat - field.gap(battle, battle.active, foe).inches
        return f"Engaged with {field.name(foe)}: back off {_up_to(field, short)} first."
    return ""


def _up_to(field: Field, length: Inches) -> str:
    """Rounded up, so that following the advice is always enough."""
    enough = max(length, 1e-3)
    return field.units.say(field.units.rounded(enough, lambda shown: shown >= enough - 1e-9))
