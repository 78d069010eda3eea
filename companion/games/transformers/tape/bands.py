"""The ranges that the players pick from: one for each ruling that could make a difference."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.games.transformers.battle import OTHER_MODE, Battle
from companion.games.transformers.tape.field import TapeField, held_by
from companion.games.wording import signed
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
    """From there on both figures hit only on a 1, or not at all, so nobody need measure further.

    A range is remembered, so this allows for help that has yet to come.
    """
    figures = battle.active, battle.target
    best = max(
        field.fighters[figure].stats.fireblast
        + sum(max(by, 0) for by in _helps(field, battle, figure, other))
        for figure, other in (figures, figures[::-1])
    )
    return best - field.constants.one_always_hits


def _helps(field: TapeField, battle: Battle, shooter: str, target: str) -> Iterator[int]:
    """Each modifier that its shots may have, in either mode."""
    house = field.house_rules
    ours, theirs = (
        {t for mode in OTHER_MODE for t in house.traits[piece, mode]} for piece in (shooter, target)
    )
    yield from (trait.attacks for trait in ours)
    yield from (trait.shots_at_it for trait in theirs)
    yield from (handicap.rolls for handicap in house.handicaps[shooter])
    yield from (action.modifier for action in house.actions if action.modifies != "dodges")
    yield dict(battle.modifiers).get(f"shoot:{target}", 0)


def _close(field: TapeField, battle: Battle) -> dict[str, RangeBand]:
    ranges, say = field.ranges, field.units.say
    melee, retreat, foot = say(ranges.melee), say(ranges.retreat), say(ranges.void_edge)
    close = {"range:melee": RangeBand("Melee", f"under {melee}", ranges.melee / 2)}
    if held_by(battle):
        return close
    engaged = battle.pair(battle.active, battle.target).engaged
    if engaged and ranges.retreat > ranges.close_enough:
        too_far_to_punch = (ranges.close_enough + ranges.retreat) / 2
        close["range:engaged"] = RangeBand("Engaged", f"{melee} to {retreat}", too_far_to_punch)
    if ranges.void_edge > (ranges.retreat if engaged else ranges.close_enough):
        span = f"{retreat if engaged else melee} to {foot}"
        nearest = ranges.retreat if ranges.retreat < ranges.void_edge else ranges.close_enough
        close["range:void"] = RangeBand("The void", span, (nearest + ranges.void_edge) / 2)
    return close


def _ranged(field: TapeField, battle: Battle, penalty: int) -> RangeBand:
    near, far, say = field.ranges.near_edge(-penalty), field.ranges.far_edge(-penalty), field.units.say
    span = f"{say(near)} or more" if penalty == worst_penalty(field, battle) else field.say_band(-penalty)
    return RangeBand(signed(-penalty) if penalty else "No penalty", span, (near + far) / 2)
