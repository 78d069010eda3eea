"""A family's own rules: plain data, and the forms that a game offers for it. Nothing in it is ever run."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from companion.games.forms import Field, Value
from companion.geometry.pose import Inches

Row: TypeAlias = Mapping[str, Value]  # one entry of a list: a value for each of its fields
Lists: TypeAlias = Mapping[str, tuple[Row, ...]]  # by the key of the `RuleList`
SayLength: TypeAlias = Callable[[Inches], str]

MAX_ROWS = 24  # in each list


@dataclass(frozen=True)
class HouseRules:
    """A named set. Whatever it leaves out is as the game's author has it."""

    name: str = ""
    options: Mapping[str, Value] = field(default_factory=dict)
    lists: Lists = field(default_factory=dict)


class Mistake(NamedTuple):
    """Values that are each allowed, and do not go together."""

    message: str
    key: str  # of the field
    list_key: str = ""  # and where it is, unless it is one of the game's options
    row: int = 0


@dataclass(frozen=True)
class RulePage:
    """Some of a game's options, which belong together on a screen."""

    title: str
    icon: str
    fields: tuple[Field, ...]


@dataclass(frozen=True)
class RuleList:
    """Like things that the players add, such as named actions."""

    key: str  # the noun for one, as a file has it: "action"
    title: str
    icon: str
    blurb: str
    fields: tuple[Field, ...]  # the first names an entry
    describe: Callable[[Row, SayLength], str]  # a filled-in entry, in a sentence or two
    examples: tuple[Row, ...] = ()  # whatever one leaves out takes its default


@dataclass(frozen=True)
class HouseRulesSpec:
    pages: tuple[RulePage, ...]
    lists: tuple[RuleList, ...]
    mistakes: Callable[[HouseRules], Iterable[Mistake]]  # of a set whose every field is filled in
