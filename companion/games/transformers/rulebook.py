"""The rules on one page, with a match's own distances."""

from companion.games.lineup import Lineup
from companion.games.referee import DRAW_RULE
from companion.games.rulebook import Section
from companion.games.transformers.attacks import signed
from companion.games.transformers.field import GRACE, ROBOT_STRIDE, Field
from companion.games.transformers.house import House
from companion.geometry.lengths import Units

PENALTIES_LISTED = 2


def rulebook(lineup: Lineup, house: House, units: Units) -> tuple[Section, ...]:
    field = Field(lineup, units)
    ranges, say = field.ranges, units.say
    turn = (
        "A figure has as many actions as its Rank. It spends them on moving, firing, punching and "
        "transforming, and may stop early.",
        "Roll the d20 at or under the stat. A 1 always works and a 20 never does.",
        "A 20 on an attack or a transformation is a fumble, and ends the turn.",
    )
    attacks = (
        "A punch needs Strength. Only robots punch, and nobody dodges one.",
        "A shot needs Fireblast, less the penalty for range. The target may dodge it with Courage.",
        "A hit does 1 damage. It does 2 on a roll of 1 plus a quarter of Intelligence, rounded up, or less.",
    )
    engaged = (
        f"Enemies who come under {say(ranges.melee)} are engaged until they are {say(ranges.retreat)} apart.",
        "An engaged figure cannot fire at anyone, though others may fire at it.",
        f"A punch from up to {say(ranges.close_enough)} counts if both players agree, and engages the two.",
    )
    winning = ("At 0 life a figure is out. The last side with a figure standing wins.", DRAW_RULE)
    return (
        Section("A turn", "dice-d20", turn),
        _moving(field),
        _range(field),
        Section("Attacking", "target", attacks),
        Section("Engaged", "sword-cross", engaged),
        Section("Winning", "trophy", winning),
    )


def _moving(field: Field) -> Section:
    factor, say = field.ranges.factor, field.units.say
    rules = [
        f"For each action a robot walks {say(ROBOT_STRIDE * factor)}, and a vehicle goes "
        f"{say(factor)} for each point of Speed.",
        "Measure with the tape, move the toy, and tap the actions that it took."
        if field.lineup.tape_only
        else f"A move runs from centre to centre, with {field.units.say_finely(GRACE * factor)} of grace. "
        "To go round something, set the toy down on the way.",
        "Transforming takes an action and a Skill roll. The toy goes back where it stood.",
    ]
    return Section("Moving", "car-sports", tuple(rules))


def _range(field: Field) -> Section:
    ranges, say = field.ranges, field.units.say
    rows = [
        (f"Under {say(ranges.melee)}", "Melee: punch"),
        (f"{say(ranges.melee)} to {say(ranges.foot)}", "The void: no attack"),
    ]
    for modifier in range(0, -PENALTIES_LISTED - 1, -1):
        span = field.say_band(modifier)
        rows.append((span[0].upper() + span[1:], f"Fire at {signed(modifier)}" if modifier else "Fire"))
    rows.append((f"Each {say(ranges.foot)} more", "Another −1"))
    rules = ["Measure the gap from edge to edge."]
    if ranges.factor != 1:
        rules.append(f"This is a small table, so every distance here is {ranges.factor:.0%} of the usual.")
    return Section("Range", "tape-measure", tuple(rules), tuple(rows))
