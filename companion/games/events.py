"""What happened. Events are stored, so their fields are part of the match format."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from companion.geometry.pose import Inches

EventKind: TypeAlias = Literal[
    "note",
    "turn",
    "roll",
    "move",
    "hit",
    "critical",
    "miss",
    "fumble",
    "dodge",
    "repair",
    "out",
    "objective",  # of a scenario: a point is scored, or a relic changes hands
    "overrule",
    "end",
]


@dataclass(frozen=True)
class Event:
    kind: EventKind
    text: str  # a whole sentence, for the log and the report
    side: int | None = None  # who did it, or whose luck it was
    piece: str | None = None
    target: str | None = None
    amount: int | None = None  # damage done, or life restored
    chance: float | None = None  # the exact odds that the roll had of succeeding
    succeeded: bool | None = None
    measured: Inches | None = None  # the gap from piece to target, or a move's length, in board units
