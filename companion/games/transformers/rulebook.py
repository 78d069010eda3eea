"""The rules on one page, with a match's own distances."""

from collections.abc import Iterator

from companion.games.forms import Field as Option
from companion.games.forms import Number, Pick, Value, filled_in
from companion.games.house_rules import SayLength
from companion.games.limits import MINUTES
from companion.games.lineup import Lineup
from companion.games.referee import DRAW_RULE
from companion.games.rulebook import Section
from companion.games.transformers.endings import AT_THE_LIMIT
from companion.games.transformers.field import GRACE, Field
from companion.games.transformers.house import House
from companion.games.transformers.house_rules import constants
from companion.games.transformers.house_rules.spec import HOUSE_RULES
from companion.games.transformers.scenarios.choice import scenario_of
from companion.games.wording import signed
from companion.geometry.lengths import Units

PENALTIES_LISTED = 2
SCENERY = (
    "Sight runs from whichever corner of the shooter has the best view. If it sees none of the target, "
    "there is no shot. If it sees only part, the shot is harder by the cover of what is in the way.",
    "A figure fires freely over low cover that it touches. On a hill, it sees over all but other hills.",
    "A move past anything solid costs the shortest way round.",
)


def rulebook(lineup: Lineup, house: House, units: Units) -> tuple[Section, ...]:
    field = Field(lineup, units)
    ranges, say, scenario = field.ranges, units.say, scenario_of(field)
    engaged = (
        f"Enemies who come under {say(ranges.melee)} are engaged until they are {say(ranges.retreat)} apart.",
        "An engaged figure cannot fire at anyone, though others may fire at it.",
        f"A punch from up to {say(ranges.close_enough)} counts if both players agree, and engages the two.",
    )
    sections = (
        Section(f"{scenario.title} (house)", scenario.icon, scenario.rules()),
        _house_rules(field),
        Section("A turn", "dice-d20", tuple(_turn(field))),
        _moving(field),
        _range(field),
        Section("Attacking", "target", tuple(_attacking(field))),
        Section("Engaged", "sword-cross", engaged),
        Section("Winning", "trophy", tuple(_winning(field))),
        Section("Scenery (house)", "pine-tree", () if lineup.tape_only else SCENERY),
    )
    return tuple(section for section in sections if section.rules or section.table)


def _turn(field: Field) -> Iterator[str]:
    yield (
        "A figure has as many actions as its Rank. It spends them on moving, firing, punching and "
        "transforming, and may stop early."
    )
    yield "Roll the d20 at or under the stat. A 20 never works."
    if field.constants.one_always_hits:
        yield "A 1 always works, even if the number needed is 0 or less (house)."
    if field.constants.fumbles:
        yield "A 20 on an attack or a transformation is a fumble, and ends the turn."
    if field.constants.dodge_fumbles:
        yield "A figure that rolls 20 to dodge loses its next turn (house)."


def _attacking(field: Field) -> Iterator[str]:
    shot, punch, more = (
        field.constants.shot_damage,
        field.constants.punch_damage,
        field.constants.critical_damage,
    )
    yield "A punch needs Strength. Only robots punch, and nobody dodges one."
    yield "A shot needs Fireblast, less the penalty for range. The target may dodge it with Courage."
    yield (
        f"A hit does {shot} damage." if shot == punch else f"A shot does {shot} damage, and a punch {punch}."
    )
    if more:
        lowest = f"{1 + field.constants.critical_range}".replace("-", "−")
        yield f"It does {more} more on {lowest} plus a quarter of Intelligence, rounded up, or less."


def _winning(field: Field) -> Iterator[str]:
    yield "At 0 life a figure is out. The last side with a figure standing wins."
    rounds, minutes = field.house_rules.round_limit, field.lineup.options.get(MINUTES.key, 0)
    limits = [f"round {rounds}"] * bool(rounds) + [f"the round in which {minutes:g} minutes are up"] * bool(
        minutes
    )
    if limits:
        first = " The objective counts first." * bool(scenario_of(field).rules())
        yield f"The battle ends with {', or '.join(limits)} (house). {AT_THE_LIMIT}{first}"
    yield DRAW_RULE


def _house_rules(field: Field) -> Section:
    lineup, say = field.lineup, field.say_scaled
    values = filled_in(constants.FIELDS, lineup.options)
    changed = (option for option in constants.FIELDS if values[option.key] != option.default)
    table = tuple((option.label, _say(option, values[option.key], say)) for option in changed)
    entries = (
        (f"{row['name']}. " if "name" in row else "Handicap. ") + kind.describe(row, say)
        for kind in HOUSE_RULES.lists
        for row in (filled_in(kind.fields, each) for each in lineup.rule_lists.get(kind.key, ()))
    )
    title = f"House rules: {lineup.rules_name}" if lineup.rules_name else "House rules"
    return Section(title, "home-edit", tuple(entries), table)


def _say(option: Option, value: Value, say: SayLength) -> str:
    if isinstance(option, Number):
        return say(float(value)) if option.is_length else f"{value:g}"
    return dict(option.choices)[str(value)] if isinstance(option, Pick) else "On" if value else "Off"


def _moving(field: Field) -> Section:
    factor, say = field.ranges.factor, field.units.say
    rules = [
        f"For each action a robot walks {say(field.constants.walk * factor)}, and a vehicle goes "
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
        (f"{say(ranges.melee)} to {say(ranges.void_edge)}", "The void: no attack"),
    ]
    for modifier in range(0, -PENALTIES_LISTED - 1, -1):
        span = field.say_band(modifier)
        rows.append((span[0].upper() + span[1:], f"Fire at {signed(modifier)}" if modifier else "Fire"))
    rows.append((f"Each {say(ranges.step)} more", "Another −1"))
    rules = ["Measure the gap from edge to edge."]
    if ranges.factor != 1:
        rules.append(f"This is a small table, so every distance here is {ranges.factor:.0%} of the usual.")
    return Section("Range", "tape-measure", tuple(rules), tuple(rows))
