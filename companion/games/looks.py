"""What a piece looks like where there is no toy to photograph."""

from collections.abc import Callable
from enum import StrEnum, auto
from typing import TypeAlias

from companion.games.lineup import Entrant


class Look(StrEnum):
    PAWN = auto()
    ROBOT = auto()
    WINGED_ROBOT = auto()
    JET = auto()
    CAR = auto()
    TRUCK = auto()
    TANK = auto()
    RACER = auto()
    MARINE = auto()
    BRUTE = auto()
    IMP = auto()
    HOUND = auto()
    BLOB = auto()


# Given an entrant and its toy's mode, which is "" for the one that it starts in.
LookOf: TypeAlias = Callable[[Entrant, str], Look]


def always(look: Look) -> LookOf:
    return lambda entrant, mode: look


PAWNS = always(Look.PAWN)
