"""A gap whose error bar straddles a limit, put to the players."""

from itertools import count, pairwise, takewhile

from companion.games.questions import Choice, Option
from companion.games.transformers import sightlines
from companion.games.transformers.battle import Battle, Pair
from companion.games.transformers.field import Field
from companion.games.transformers.ranges import Band
from companion.games.wording import signed
from companion.geometry.pose import Inches

HAIR: Inches = 0.001


def readings(field: Field, battle: Battle, pair: Pair) -> dict[str, Inches]:
    """For each ruling that the error bar allows, the gap nearest the measured one that gives it."""
    ranges, gap = field.ranges, field.gap(battle, *pair.ids)
    bands = takewhile(lambda edge: edge <= gap.most, (ranges.far_edge(-penalty) for penalty in count()))
    limits = {ranges.melee, ranges.void_edge, *bands, *([ranges.retreat] if pair.engaged else [])}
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


def close_call_on_sight(field: Field, battle: Battle) -> Choice:
    shooter, target = battle.active, battle.target
    measured = sightlines.sight_of(field, battle, shooter, target).seen
    options = []
    for seen in sightlines.readings(field, battle, shooter, target):
        cover = sightlines.as_if(field, battle, shooter, target, seen).cover
        label = sightlines.SEEN[seen].capitalize() + (f": at {signed(-cover)}" if cover else "")
        options.append(Option(f"sight:{seen}", label, "As measured" * (seen == measured), icon="eye"))
    why = f"How much of {field.name(target)} can {field.name(shooter)} see? Look from behind it, or agree."
    return Choice(None, "Close call", tuple(options), why)


def _ruling(field: Field, pair: Pair, inches: Inches) -> str:
    ranges, say = field.ranges, field.units.say
    band, modifier = ranges.rule_on(inches)
    if band is Band.MELEE:
        return f"Under {say(ranges.melee)}: melee"
    if band is Band.RANGED:
        span = f"{say(ranges.near_edge(modifier))} to {say(ranges.far_edge(modifier))}"
        return f"{span}: {f'at {signed(modifier)}' if modifier else 'no penalty'}"
    if not pair.engaged:
        return f"{say(ranges.melee)} to {say(ranges.void_edge)}: the void"
    retreat = say(ranges.retreat)
    return f"Under {retreat}: still engaged" if inches < ranges.retreat else f"{retreat} or more: free"
