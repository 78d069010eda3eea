"""The ranges that the players pick from: one for each ruling that could make a difference."""

from typing import NamedTuple

from companion.games.transformers.attacks import signed
from companion.games.transformers.battle import Battle
from companion.games.transformers.tape.field import TapeField, held_by
from companion.geometry.pose import Inches

NEAR_PENALTIES = 10  # out to 10 ft, the longest start. Any beyond are behind "Further".


class RangeBand(NamedTuple):
    label: str
    span: str  # as it reads on the tape
    gap: Inches  # one that lies in it


def bands(field: TapeField, battle: Battle) -> dict[str, RangeBand]:
    """From the active figure to its target, by the key of each one's option."""
    penalties = {f"range:{n}": _ranged(field, battle, n) for n in range(worst_penalty(field, battle) + 1)}
    if battle.step == "ask_far_range":
        return dict(list(penalties.items())[NEAR_PENALTIES:])
    near = {} if held_by(battle) else dict(list(penalties.items())[:NEAR_PENALTIES])
    return _close(field, battle) | near


def worst_penalty(field: TapeField, battle: Battle) -> int:
    """From there on both figures hit only on a 1, so nobody need measure further."""
    return max(field.fighters[piece].stats.fireblast for piece in (battle.active, battle.target)) - 1


def _close(field: TapeField, battle: Battle) -> dict[str, RangeBand]:
    ranges, say = field.ranges, field.units.say
    melee, retreat, foot = say(ranges.melee), say(ranges.retreat), say(ranges.foot)
    close = {"range:melee": RangeBand("Melee", f"under {melee}", ranges.melee / 2)}
    if held_by(battle):
        return close
    engaged = battle.pair(battle.active, battle.target).engaged
    if engaged:
        too_far_to_punch = (ranges.close_enough + ranges.retreat) / 2
        close["range:engaged"] = RangeBand("Engaged", f"{melee} to {retreat}", too_far_to_punch)
    span = f"{retreat if engaged else melee} to {foot}"
    return close | {"range:void": RangeBand("The void", span, (ranges.retreat + ranges.foot) / 2)}


def _ranged(field: TapeField, battle: Battle, penalty: int) -> RangeBand:
    near, far, say = field.ranges.near_edge(-penalty), field.ranges.far_edge(-penalty), field.units.say
    span = f"{say(near)} or more" if penalty == worst_penalty(field, battle) else field.say_band(-penalty)
    return RangeBand(signed(-penalty) if penalty else "No penalty", span, (near + far) / 2)
