"""Something that a figure always has, such as flight."""

from dataclasses import dataclass

from companion.games.forms import Name, Names, Number, Switch, record_of
from companion.games.house_rules import Row, RuleList, SayLength
from companion.games.transformers.house_rules.who import MODE, InMode, say_who
from companion.games.wording import signed
from companion.geometry.pose import Inches

FIELDS = (
    Name("name", "Name", "New trait"),
    Names("who", "Who has it", detail="Toys, players or sides. Pick none for everybody."),
    MODE,
    Switch("crosses_scenery", "Crosses scenery", False, "It need not go round, and may land on top"),
    Switch("sees_over", "Sees over things", False, "And is seen over them, as on a hill"),
    Number("extra_move", "Extra move", 0, -12, 24, 0.5, "For each action", is_length=True),
    Number("attacks", "On its attacks", 0, -10, 10),
    Number("dodges", "On its dodges", 0, -10, 10),
    Number("shots_at_it", "On shots at it", 0, -10, 10),
)
FLIGHT: Row = {
    "name": "Flying",
    "who": "Starscream, Dreadwing",
    "mode": "vehicle",
    "crosses_scenery": True,
    "sees_over": True,
    "shots_at_it": -1,
}


@dataclass(frozen=True)
class Trait:
    name: str
    who: str
    mode: InMode
    crosses_scenery: bool
    sees_over: bool
    extra_move: Inches
    attacks: int
    dodges: int
    shots_at_it: int


def trait_of(row: Row) -> Trait:
    return record_of(Trait, FIELDS, row)


def _describe(row: Row, say: SayLength) -> str:
    trait = trait_of(row)
    stride = f"{say(abs(trait.extra_move))} {'more' if trait.extra_move > 0 else 'less'} an action"
    parts = {
        "crosses scenery": trait.crosses_scenery,
        "sees over things": trait.sees_over,
        f"moves {stride}": trait.extra_move,
        f"{signed(trait.attacks)} on its attacks": trait.attacks,
        f"{signed(trait.dodges)} on its dodges": trait.dodges,
        f"{signed(trait.shots_at_it)} on shots at it": trait.shots_at_it,
    }
    effects = ", ".join(part for part, has in parts.items() if has)
    return f"{say_who(trait.who, trait.mode)}: {effects or 'only a name, for actions to ask for'}."


TRAITS = RuleList(
    "trait", "Traits", "airplane", "What some toys always have, such as flight.", FIELDS, _describe, (FLIGHT,)
)
