"""What a die reports to the program that uses it."""

from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True, eq=False)
class RollRequest:
    """One roll that was asked for. It equals only itself."""

    sides: int


@dataclass(frozen=True)
class DieRolled:
    sides: int
    value: int
    request: RollRequest | None = None  # None for a roll that nobody asked for: show it, never apply it


@dataclass(frozen=True)
class RollAgain:
    """A throw that settled nothing. The request stays open."""

    request: RollRequest
    reason: str


@dataclass(frozen=True)
class Replied:
    """The outcome of `set_mode` or `teach_face`."""

    command: str  # "MODE faces", "TEACH 7"
    problem: str = ""  # empty if it was done
    untaught_face: int | None = None  # the face to teach before the die can read faces


Event: TypeAlias = DieRolled | RollAgain | Replied
