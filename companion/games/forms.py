"""Things to fill in: a tank's points, a pilot's name, a game's house options."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

Value: TypeAlias = bool | int | float | str
MAX_NAME_LENGTH = 60
MAX_NAMES_LENGTH = 600

T = TypeVar("T")


@dataclass(frozen=True)
class Number:
    key: str
    label: str
    default: float
    least: float
    most: float
    step: float = 1  # a whole step allows only whole numbers
    detail: str = ""
    is_length: bool = False  # in inches, and shown in the players' units
    zero: str = "0"  # how that is shown

    def allows(self, value: Value) -> bool:
        if isinstance(value, bool | str):
            return False
        return self.least <= value <= self.most and (self.step % 1 != 0 or value % 1 == 0)


@dataclass(frozen=True)
class Pick:
    key: str
    label: str
    default: str
    choices: tuple[tuple[str, str], ...]  # value, label
    detail: str = ""

    def allows(self, value: Value) -> bool:
        return value in dict(self.choices)


@dataclass(frozen=True)
class Switch:
    key: str
    label: str
    default: bool
    detail: str = ""

    def allows(self, value: Value) -> bool:
        return isinstance(value, bool)


@dataclass(frozen=True)
class Name:
    key: str
    label: str
    default: str
    detail: str = ""

    def allows(self, value: Value) -> bool:
        return isinstance(value, str) and 0 < len(value.strip()) <= MAX_NAME_LENGTH


@dataclass(frozen=True)
class Names:
    """A list of toys, players or sides, with commas between. It may be empty."""

    key: str
    label: str
    default: str = ""
    detail: str = ""
    also: str = ""  # the key of a list of house rules, whose entries may be named too

    def allows(self, value: Value) -> bool:
        return isinstance(value, str) and len(value) <= MAX_NAMES_LENGTH


Field: TypeAlias = Number | Pick | Switch | Name | Names


def filled_in(fields: Sequence[Field], values: Mapping[str, Value]) -> dict[str, Value]:
    """A value for every field: the given one where the field allows it, else the default."""
    return {
        f.key: values[f.key] if f.key in values and f.allows(values[f.key]) else f.default for f in fields
    }


def record_of(kind: Callable[..., T], fields: Sequence[Field], values: Mapping[str, Value]) -> T:
    """Filled in, as a record with an attribute for each field. A whole number is an int."""
    whole = {f.key for f in fields if isinstance(f, Number) and f.step % 1 == 0}
    return kind(**{k: int(v) if k in whole else v for k, v in filled_in(fields, values).items()})
