"""Actions that the players invent, from a few parts: who may, at what range, which stat, and what happens."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from companion.games.forms import Name, Names, Number, Pick, Switch, record_of
from companion.games.house_rules import Mistake, Row, RuleList, SayLength
from companion.games.transformers.fighter import STAT_NAMES
from companion.games.transformers.house_rules.who import MODE, InMode, say_who
from companion.games.wording import counted, signed
from companion.geometry.pose import Inches

KEY = "action"
TARGETS = {"enemy": "An enemy", "ally": "An ally", "friend": "Itself or an ally", "self": "Itself"}
MODIFIED = {"attacks": "Its attacks", "dodges": "Its dodges", "rolls": "All its rolls"}
FIELDS = (
    Name("name", "Name", "New action"),
    Names("who", "Who may", detail="Toys, players, sides or traits. Pick none for everybody.", also="trait"),
    MODE,
    Pick("target", "On", "enemy", tuple(TARGETS.items())),
    Number("nearest", "From as near as", 0, 0, 120, 0.5, is_length=True),
    Number("farthest", "From as far as", 2, 0.5, 240, 0.5, is_length=True),
    Number("cost", "Actions that it takes", 1, 1, 20),
    Switch("once_a_turn", "Only once a turn", True),
    Pick("stat", "Rolled against", "strength", tuple((stat, stat.title()) for stat in STAT_NAMES)),
    Number("easier_by", "Easier by", 0, -10, 19, detail="Added to the stat"),
    Switch("dodgeable", "An enemy may dodge it", False),
    Number("damage", "Damage", 0, 0, 20),
    Number("repair", "Repair", 0, 0, 20, detail="Never above full life"),
    Number("push", "Push", 0, 0, 36, 0.5, "Straight back, until something is in the way", is_length=True),
    Number("modifier", "Modifier", 0, -10, 10, detail="For the target, until this figure’s next turn"),
    Pick("modifies", "It modifies", "attacks", tuple(MODIFIED.items())),
)
RAM: Row = {
    "name": "Ram",
    "mode": "vehicle",
    "farthest": 2,
    "cost": 2,
    "stat": "speed",
    "damage": 2,
    "push": 3,
}
REPAIR: Row = {
    "name": "Repair",
    "mode": "robot",
    "target": "friend",
    "farthest": 2,
    "cost": 2,
    "stat": "intelligence",
    "easier_by": 2,
    "repair": 2,
}
AIM: Row = {"name": "Take aim", "target": "self", "stat": "skill", "easier_by": 5, "modifier": 2}


@dataclass(frozen=True)
class NamedAction:
    name: str
    who: str
    mode: InMode
    target: Literal["enemy", "ally", "friend", "self"]
    nearest: Inches
    farthest: Inches
    cost: int
    once_a_turn: bool
    stat: str
    easier_by: int
    dodgeable: bool
    damage: int
    repair: int
    push: Inches
    modifier: int
    modifies: Literal["attacks", "dodges", "rolls"]

    def say_effects(self, say: SayLength) -> str:
        parts = {
            f"{self.damage} damage": self.damage,
            f"repairs {self.repair}": self.repair,
            f"pushes {say(self.push)}": self.push,
            f"gives {signed(self.modifier)} on {self.modifies} until the next turn": self.modifier,
        }
        return ", ".join(part for part, has in parts.items() if has)


def action_of(row: Row) -> NamedAction:
    return record_of(NamedAction, FIELDS, row)


def mistakes_in(rows: Sequence[Row]) -> Iterator[Mistake]:
    for number, action in enumerate(map(action_of, rows)):
        if action.nearest >= action.farthest:
            yield Mistake("Its farthest range must be beyond its nearest.", "farthest", KEY, number)
        if not (action.damage or action.repair or action.push or action.modifier):
            message = "It does nothing: give it damage, a repair, a push or a modifier."
            yield Mistake(message, "damage", KEY, number)
        if action.push and action.target in ("self", "friend"):
            yield Mistake("A figure cannot push itself.", "push", KEY, number)


def _describe(row: Row, say: SayLength) -> str:
    action = action_of(row)
    span = f"{say(action.nearest)} to " if action.nearest else "within "
    reach = "" if action.target == "self" else f" {span}{say(action.farthest)}"
    number = action.stat.title() + (f" {signed(action.easier_by)}" if action.easier_by else "")
    price = counted(action.cost, "action") + ", once a turn" * action.once_a_turn
    return (
        f"{say_who(action.who, action.mode)}, on {TARGETS[action.target].lower()}{reach}, for {price}. "
        f"Roll {number}: {action.say_effects(say) or 'nothing happens'}."
        + " It can be dodged."
        * (action.dodgeable and action.target == "enemy")
    )


ACTIONS = RuleList(
    KEY, "Actions", "flash", "Ramming, repair, or one of your own.", FIELDS, _describe, (RAM, REPAIR, AIM)
)
