"""Lengths as players read them."""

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
