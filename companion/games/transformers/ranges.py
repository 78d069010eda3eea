"""What a gap means: melee, the void, or a shot with its modifier."""

import math
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from companion.geometry.gaps import Gap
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

    @property
    def melee(self) -> Inches:
        return self.factor

    @property
    def close_enough(self) -> Inches:
        return 2 * self.factor

    @property
    def retreat(self) -> Inches:
        return round(6 * self.factor, 9)

    @property
    def foot(self) -> Inches:
        return round(12 * self.factor, 9)  # or a typed 6.6 in would fall short of 0.55 of a foot

    def rule_on(self, gap: Inches) -> RangeRuling:
        if round(gap, 9) < self.foot:
            return RangeRuling(Band.MELEE if gap < self.melee else Band.VOID)
        feet = round(gap / self.foot, 9)  # so that 0.7 of 18 in is still exactly a foot and a half
        whole = {
            Rounding.NEAREST: math.floor(feet + 0.5),
            Rounding.DOWN: math.floor(feet),
            Rounding.UP: math.ceil(feet),
        }
        return RangeRuling(Band.RANGED, 1 - whole[self.rounding])

    def is_close_call(self, gap: Gap) -> bool:
        return self.rule_on(gap.least) != self.rule_on(gap.most)

    def near_edge(self, modifier: int) -> Inches:
        return max(self.far_edge(modifier + 1), self.foot)

    def far_edge(self, modifier: int) -> Inches:
        """Where shots with this modifier end and the next worse begins."""
        past = {Rounding.NEAREST: 0.5, Rounding.DOWN: 1, Rounding.UP: 0}
        return (1 - modifier + past[self.rounding]) * self.foot


rule_on = Ranges().rule_on
is_close_call = Ranges().is_close_call
