"""A number typed with no unit may have been meant in another: a 38 in marker is one of 38 mm."""

import math
from dataclasses import dataclass
from typing import NamedTuple, Self

from companion.geometry.lengths import CM_PER_INCH, INCHES_PER_FOOT, Units
from companion.geometry.pose import Inches


class LengthUnit(NamedTuple):
    symbol: str
    name: str
    inches: Inches

    def write(self, number: float) -> str:
        return f"{number:.12g} {self.symbol}"


INCH = LengthUnit("in", "inches", 1)
FOOT = LengthUnit("ft", "feet", INCHES_PER_FOOT)
MILLIMETRE = LengthUnit("mm", "millimetres", 0.1 / CM_PER_INCH)
CENTIMETRE = LengthUnit("cm", "centimetres", 1 / CM_PER_INCH)
METRE = LengthUnit("m", "metres", 100 / CM_PER_INCH)
ASSUMED = {Units.INCHES: INCH, Units.CENTIMETRES: CENTIMETRE}


@dataclass(frozen=True)
class UsualRange:
    """The usual range of one kind of length. A length outside it may still be true."""

    what: str
    least: Inches
    typical: Inches
    most: Inches

    @classmethod
    def around(cls, measured: Inches) -> Self:
        """Narrow enough to tell inches from centimetres."""
        return cls("this distance", measured / 2 - 0.5, max(measured, 0.5), measured * 2 + 0.5)

    def holds(self, length: Inches) -> bool:
        return self.least <= abs(length) <= self.most

    def likelier_units(self, number: float, assumed: LengthUnit = INCH) -> list[LengthUnit]:
        """Those that make an unusual number usual, the likeliest first."""
        if not number or self.holds(number * assumed.inches):
            return []
        units = [INCH, MILLIMETRE, CENTIMETRE, METRE, *[FOOT] * (abs(number) >= 1)]  # nobody writes 0.04 ft
        return sorted(
            (unit for unit in units if self.holds(number * unit.inches)),
            key=lambda unit: abs(math.log(abs(number) * unit.inches / self.typical)),
        )

    def doubt(self, number: float) -> str:
        """A warning for a bare number in a file or a command, where it means inches. Empty if it is usual."""
        if not (units := self.likelier_units(number)[:2]):
            return ""
        names = " or ".join(unit.name for unit in units)
        spellings = " or ".join(f'"{unit.write(number)}"' for unit in units)
        return (
            f"{number:.12g} has no unit, so it means inches, which is very "
            f"{'large' if abs(number) > self.most else 'small'} for {self.what}. "
            f"It looks like {names}: write {spellings}."
        )


ANCHOR_SIZE = UsualRange("an anchor", 1, 4, 8)
MARKER_SIZE = UsualRange("a toy’s marker", 0.25, 1.5, 3.5)
TOY_HEIGHT = UsualRange("a toy’s height", 0, 4, 24)
FOOTPRINT_SIDE = UsualRange("a toy’s footprint", 0.4, 3, 24)
MARKER_OFFSET = UsualRange("an offset", 0, 3, 12)
TABLE_SPAN = UsualRange("a distance across a table", 10, 60, 240)
PLAY_AREA_SIDE = UsualRange("a play area", 12, 60, 144)
ROOM_SIDE = UsualRange("a room", 48, 144, 360)
CEILING = UsualRange("a ceiling", 60, 96, 180)
CAMERA_HEIGHT = UsualRange("a camera’s height", 18, 60, 120)
CELL_SIZE = UsualRange("a mat’s cell", 0.5, 1, 2)
