"""Lengths as players read them."""

import math
import re
from collections.abc import Callable, Iterable
from enum import StrEnum

from companion.geometry.pose import Inches

CM_PER_INCH = 2.54
INCHES_PER_FOOT = 12
EIGHTHS = ("", "⅛", "¼", "⅜", "½", "⅝", "¾", "⅞")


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

    def say_size(self, size: Inches) -> str:
        """A printed size, which comes in quarters of an inch: "1.25 in", "3.2 cm"."""
        return f"{size:g} in" if self is Units.INCHES else self.say(size)

    def say_roughly(self, length: Inches) -> str:
        """To a whole unit, for places in a room."""
        return self.say(self.rounded(length, lambda _: None, decimals=0))

    def say_finely(self, length: Inches) -> str:
        """To a hundredth, for error bars and close calls."""
        return f"{length * CM_PER_INCH:.2f} cm" if self is Units.CENTIMETRES else f"{length:.2f} in"

    def rounded(self, length: Inches, ruling: Callable[[Inches], object], decimals: int = 1) -> Inches:
        """Rounds to what will be shown, but never across a limit at which the ruling changes."""
        steps_an_inch = 10.0**decimals * (CM_PER_INCH if self is Units.CENTIMETRES else 1)
        steps = round(length * steps_an_inch, 6)
        near = [way(steps) / steps_an_inch for way in (round, math.floor, math.ceil)]
        return next((each for each in near if ruling(each) == ruling(length)), length)


class Notation(StrEnum):
    """How the ruler writes a length. Wargames count inches past twelve, so feet are only one choice."""

    INCHES = "inches"
    EIGHTHS = "eighths"
    FEET = "feet"
    CENTIMETRES = "centimetres"

    @property
    def units(self) -> Units:
        return Units.CENTIMETRES if self is Notation.CENTIMETRES else Units.INCHES

    def say(self, length: Inches) -> str:
        """Of a length that is not negative: "31.1 in", "31⅛ in", "2 ft 7.1 in", "79 cm"."""
        if self is Notation.INCHES:
            return f"{round(length, 1):zg} in"
        if self is Notation.EIGHTHS:
            whole, eighths = divmod(round(length * 8), 8)
            return f"{whole if whole or not eighths else ''}{EIGHTHS[eighths]} in"
        return self.units.say(length)

    def say_exactly(self, length: Inches) -> str:
        """A length that the players chose, such as 2.25 in, which must not be rounded to another."""
        if self is Notation.CENTIMETRES:
            return f"{round(length * CM_PER_INCH, 2):g} cm"
        on_a_step = round(length * (8 if self is Notation.EIGHTHS else 10), 4) % 1 == 0
        return self.say(length) if on_a_step else f"{round(length, 3):g} in"

    def say_beside(self, length: Inches, limits: Iterable[Inches]) -> str:
        """More finely where rounding would put it on the other side of a limit."""
        unit = CM_PER_INCH if self is Notation.CENTIMETRES else 1
        shown = round(length * 8) / 8 if self is Notation.EIGHTHS else round(length * unit, 1) / unit
        for limit in limits:
            over = length > limit + 1e-6
            # A limit that was typed in other units is stored a hair off what is shown of it.
            if over != (shown > limit + 1e-3):
                hundredths = round(length * unit * 100, 4)
                return self.units.say_finely((math.ceil if over else math.floor)(hundredths) / unit / 100)
        return self.say(length)


def in_both_units(length: Inches) -> str:
    """For a limit or a warning that is worded where the players' units are not known."""
    return f"{round(length, 2):g} in ({Units.CENTIMETRES.say(length)})"


def unbroken(text: str) -> str:
    """Keeps a number on the same line as its unit."""
    return re.sub(r"(?<=\d) (?=(in|ft|cm)\b)|(?<=ft) (?=\d)", "\N{NO-BREAK SPACE}", text)
