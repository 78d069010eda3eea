"""A help or a hindrance for one toy or a whole side."""

from dataclasses import dataclass

from companion.games.forms import Names, Number, record_of
from companion.games.house_rules import Row, RuleList, SayLength
from companion.games.transformers.house_rules.who import say_who
from companion.games.wording import signed

FIELDS = (
    Names("who", "Who", detail="Toys, players or sides. Pick none for everybody."),
    Number("life", "Life", 0, -50, 50, detail="Never below 1"),
    Number("actions", "Actions a turn", 0, -20, 20, detail="Never below 1"),
    Number("rolls", "On every roll", 0, -10, 10, detail="Plus makes it easier"),
)


@dataclass(frozen=True)
class Handicap:
    who: str
    life: int
    actions: int
    rolls: int


def handicap_of(row: Row) -> Handicap:
    return record_of(Handicap, FIELDS, row)


def _describe(row: Row, say: SayLength) -> str:
    handicap = handicap_of(row)
    parts = {"life": handicap.life, "to actions": handicap.actions, "on every roll": handicap.rolls}
    changes = ", ".join(f"{signed(by)} {what}" for what, by in parts.items() if by)
    return f"{say_who(handicap.who)}: {changes or 'no change'}."


HANDICAPS = RuleList(
    "handicap",
    "Handicaps",
    "scale-unbalanced",
    "Even up a toy, a side or a younger player.",
    FIELDS,
    _describe,
)
