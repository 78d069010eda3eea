"""Lengths as players read them."""

import math
from collections.abc import Callable
from enum import StrEnum

from companion.geometry.pose import Inches

CM_PER_INCH = 2.54
INCHES_PER_FOOT = 12


class Units(StrEnum):
    INCHES = "inches"
    CENTIMETRES = "centimetres"

    def say(self, length: Inches) -> str:
        """To a tenth of the unit: "8.6 in", "1 ft 10 in", "21.8 cm"."""
        if self is Units.CENTIMETRES:
            return f"{round(length * CM_PER_INCH, 1):zg} cm"
        feet, tenths = divmod(round(abs(length) * 10), INCHES_PER_FOOT * 10)
        parts = [f"{feet} ft"] * bool(feet) + [f"{tenths / 10:g} in"] * bool(tenths or not feet)
        return "-" * (round(length * 10) < 0) + " ".join(parts)

    def say_finely(self, length: Inches) -> str:
        """To a hundredth, for error bars and close calls."""
        return f"{length * CM_PER_INCH:.2f} cm" if self is Units.CENTIMETRES else f"{length:.2f} in"

    def rounded(self, length: Inches, ruling: Callable[[Inches], object], decimals: int = 1) -> Inches:
        """To what will be shown, but never across a limit at which the ruling on it changes."""
        steps_an_inch = 10.0**decimals * (CM_PER_INCH if self is Units.CENTIMETRES else 1)
        steps = round(length * steps_an_inch, 6)
        near = [way(steps) / steps_an_inch for way in (round, math.floor, math.ceil)]
        return next((each for each in near if ruling(each) == ruling(length)), length)


def in_both_units(length: Inches) -> str:
    """For a limit or a warning that is worded where the players' units are not known."""
    return f"{round(length, 2):g} in ({Units.CENTIMETRES.say(length)})"
