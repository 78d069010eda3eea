"""Paper sizes, and what can go wrong before anything is printed."""

from enum import StrEnum
from typing import NamedTuple

from companion.geometry.pose import Inches


class PrintProblem(ValueError):
    """What was asked for cannot be printed. The message says why, and what can."""


class PaperRect(NamedTuple):
    left: Inches
    bottom: Inches
    width: Inches
    height: Inches

    @property
    def right(self) -> Inches:
        return self.left + self.width

    @property
    def top(self) -> Inches:
        return self.bottom + self.height

    def grown(self, margin: Inches) -> "PaperRect":
        return PaperRect(
            self.left - margin, self.bottom - margin, self.width + 2 * margin, self.height + 2 * margin
        )

    @staticmethod
    def centred(width: Inches, height: Inches, x: Inches = 0.0, y: Inches = 0.0) -> "PaperRect":
        return PaperRect(x - width / 2, y - height / 2, width, height)


class Paper(StrEnum):
    LETTER = "letter"
    A4 = "a4"

    @property
    def size(self) -> tuple[Inches, Inches]:
        return (8.5, 11.0) if self is Paper.LETTER else (210 / 25.4, 297 / 25.4)

    @property
    def usable(self) -> PaperRect:
        """Inside the rim that home printers leave blank, and clear of the check rulers."""
        width, height = self.size
        return PaperRect(0.66, 0.85, width - 0.96, height - 1.15)
