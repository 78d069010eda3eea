"""A gap whose error bar straddles a limit, put to the players."""

from itertools import count, pairwise, takewhile

from companion.games.questions import Choice, Option
from companion.games.transformers.attacks import signed
from companion.games.transformers.battle import Battle, Pair
from companion.games.transformers.field import Field
from companion.games.transformers.ranges import Band
from companion.geometry.pose import Inches

HAIR: Inches = 0.001


def readings(field: Field, battle: Battle, pair: Pair) -> dict[str, Inches]:
    """For each ruling that the error bar allows, the gap nearest the measured one that gives it."""
    ranges, gap = field.ranges, field.gap(battle, *pair.ids)
    bands = takewhile(lambda edge: edge <= gap.most, (ranges.far_edge(-penalty) for penalty in count()))
    limits = {ranges.melee, ranges.foot, *bands, *([ranges.retreat] if pair.engaged else [])}
    edges = [gap.least - HAIR, *sorted(x for x in limits if gap.least < x <= gap.most), gap.most + 3 * HAIR]
    inside = (max(min(max(gap.inches, low + HAIR), high - HAIR), 0) for low, high in pairwise(edges))
    return {f"call:{number}": inches for number, inches in enumerate(inside)}


def close_call(field: Field, battle: Battle, pair: Pair) -> Choice:
    gap, (a, b) = field.gap(battle, *pair.ids), pair.ids
    say = field.units.say_finely
    return Choice(
        side=None,
        prompt="Close call",
        why=f"{field.name(a)} to {field.name(b)} is {say(gap.inches)}, give or take {say(gap.uncertainty)}. "
        "Check with a tape, or agree.",
        options=tuple(
            Option(
                key,
                _ruling(field, pair, inches),
                "As measured" if inches == gap.inches else "",
                icon="tape-measure",
            )
            for key, inches in readings(field, battle, pair).items()
        ),
    )


def _ruling(field: Field, pair: Pair, inches: Inches) -> str:
    ranges, say = field.ranges, field.units.say
    band, modifier = ranges.rule_on(inches)
    if band is Band.MELEE:
        return f"Under {say(ranges.melee)}: melee"
    if band is Band.RANGED:
        span = f"{say(ranges.near_edge(modifier))} to {say(ranges.far_edge(modifier))}"
        return f"{span}: {f'at {signed(modifier)}' if modifier else 'no penalty'}"
    if not pair.engaged:
        return f"{say(ranges.melee)} to {say(ranges.foot)}: the void"
    retreat = say(ranges.retreat)
    return f"Under {retreat}: still engaged" if inches < ranges.retreat else f"{retreat} or more: free"
