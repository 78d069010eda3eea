"""What a gap means: melee, the void, or a shot with its modifier."""

import math
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from companion.geometry.gaps import Gap
from companion.geometry.lengths import INCHES_PER_FOOT
from companion.geometry.pose import Inches


class Band(StrEnum):
    MELEE = "melee"
    VOID = "void"
    RANGED = "ranged"


class RangeRuling(NamedTuple):
    band: Band
    modifier: int = 0


class Rounding(StrEnum):
    NEAREST = "nearest"
    DOWN = "down"
    UP = "up"


@dataclass(frozen=True)
class Ranges:
    """The distances in the rules. A small table scales them all by one factor."""

    factor: float = 1.0
    rounding: Rounding = Rounding.NEAREST
    # On a full-size table.
    full_melee: Inches = 1.0
    full_retreat: Inches = 6.0
    full_void_edge: Inches = 12.0
    full_step: Inches = 12.0

    @cached_property
    def melee(self) -> Inches:
        return self.scaled(self.full_melee)

    @cached_property
    def close_enough(self) -> Inches:
        return 2 * self.melee

    @cached_property
    def retreat(self) -> Inches:
        return self.scaled(self.full_retreat)

    @cached_property
    def void_edge(self) -> Inches:
        return self.scaled(self.full_void_edge)

    @cached_property
    def step(self) -> Inches:
        """The range that adds one point of penalty."""
        return self.scaled(self.full_step)

    @cached_property
    def foot(self) -> Inches:
        return self.scaled(INCHES_PER_FOOT)

    def scaled(self, length: Inches) -> Inches:
        return round(length * self.factor, 9)  # or a typed 6.6 in would fall short of 0.55 of a foot

    def rule_on(self, gap: Inches) -> RangeRuling:
        if round(gap, 9) < self.void_edge:
            return RangeRuling(Band.MELEE if gap < self.melee else Band.VOID)
        steps = round(
            (gap - self.void_edge) / self.step, 9
        )  # so that 0.7 of 18 in is still exactly half a step
        whole = {
            Rounding.NEAREST: math.floor(steps + 0.5),
            Rounding.DOWN: math.floor(steps),
            Rounding.UP: math.ceil(steps),
        }
        return RangeRuling(Band.RANGED, -whole[self.rounding])

    def is_close_call(self, gap: Gap) -> bool:
        return self.rule_on(gap.least) != self.rule_on(gap.most)

    def near_edge(self, modifier: int) -> Inches:
        return max(self.far_edge(modifier + 1), self.void_edge)

    def far_edge(self, modifier: int) -> Inches:
        """Where shots with this modifier end and the next worse begins."""
        past = {Rounding.NEAREST: 0.5, Rounding.DOWN: 1, Rounding.UP: 0}
        return self.void_edge + (past[self.rounding] - modifier) * self.step


rule_on = Ranges().rule_on
is_close_call = Ranges().is_close_call
