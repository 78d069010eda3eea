"""Pictures of the warning that a phone's browser gives about the table's certificate, and of what to tap."""

from dataclasses import dataclass
from typing import Any

from kivy.graphics import Color, SmoothRoundedRectangle
from kivy.metrics import dp

from companion.geometry.pose import Point
from companion.ui import theme
from companion.ui.table import pen
from companion.ui.table.viewport import Rectangle
from companion.ui.theme import Colour
from companion.ui.widgets.drawing import Drawing

# The browsers' colours, not the app's.
PAPER: Colour = (0.98, 0.98, 0.99, 1)
VEILED: Colour = (0.62, 0.64, 0.68, 1)
PRINT: Colour = (0.11, 0.12, 0.14, 1)
SMALL_PRINT: Colour = (0.80, 0.82, 0.85, 1)
ALARM: Colour = (0.80, 0.16, 0.13, 1)
LINK: Colour = (0.04, 0.38, 0.84, 1)
WIDTH, HEIGHT = 100, 124  # of a picture, in the units that it is drawn in


@dataclass(frozen=True)
class BrowserStep:
    heading: tuple[str, str]
    tap: str
    icon: str = ""  # a page has one, and a dialog none
    not_this: str = ""  # the other button, which looks the likelier
    small_print: int = 2  # lines


_SAFARI, _CHROME = ("This Connection", "Is Not Private"), ("Your connection", "is not private")
STEPS = {
    "iPhone": (
        BrowserStep(_SAFARI, "Show Details", "lock-off", "Go Back"),
        BrowserStep(_SAFARI, "visit this website", "lock-off", small_print=4),
        BrowserStep(("Are you sure you", "want to visit…?"), "Visit Website", not_this="Cancel"),
        BrowserStep(("… would like to", "access the camera"), "Allow", not_this="Cancel"),
    ),
    "Android": (
        BrowserStep(_CHROME, "Advanced", "alert", "Back to safety"),
        BrowserStep(_CHROME, "Proceed to …", "alert", small_print=4),
        BrowserStep(("… wants to use", "your camera"), "Allow", not_this="Block"),
    ),
}


class StepPicture(Drawing):
    """The top of a phone, with the thing to tap ringed."""

    def __init__(self, number: int, step: BrowserStep, **properties: Any) -> None:
        super().__init__(**properties)
        self.number, self.step = number, step

    def paint(self) -> None:
        step = self.step
        self._block(2, 1, 98, 140, theme.EDGE, 15)
        self._block(5, 4, 95, 140, PAPER if step.icon else VEILED, 12)
        self._block(39, 7, 61, 12, PRINT, 2.5)
        if step.icon:
            glyph = pen.lettering(theme.glyph(step.icon), round(17 * self._unit), theme.ICON_FONT)
            pen.stamp(glyph, self._at(50, 24), ALARM)
        else:
            self._block(9, 28, 91, 119, PAPER, 8)
        for row, line in enumerate(step.heading):
            self._write(line, 40 + 11 * row, PRINT)
        for row in range(step.small_print):
            last = row == step.small_print - 1
            self._block(17, 61 + 7 * row, 62 if last else 83, 64 + 7 * row, SMALL_PRINT, 1.5)
        self._write(step.not_this, 83, theme.mixed(PAPER, PRINT, 0.6))
        self._block(10.5, 93, 89.5, 113, theme.WARNING, 10)
        self._block(12.7, 95.2, 87.3, 110.8, PAPER, 7.8)
        self._write(step.tap, 103, LINK)
        self._badge()

    @property
    def _unit(self) -> float:
        return float(min(self.width / WIDTH, self.height / HEIGHT))

    def _at(self, x: float, down: float) -> Point:
        return Point(self.center_x + (x - WIDTH / 2) * self._unit, self.y + (HEIGHT - down) * self._unit)

    def _block(self, left: float, top: float, right: float, foot: float, ink: Colour, radius: float) -> None:
        box = Rectangle.around([self._at(left, top), self._at(right, foot)])
        Color(*ink)
        SmoothRoundedRectangle(pos=box[:2], size=(box.width, box.height), radius=[radius * self._unit])

    def _write(self, text: str, down: float, ink: Colour) -> None:
        if text:
            pen.stamp(pen.lettering(text, int(8.2 * self._unit)), self._at(50, down), ink)

    def _badge(self) -> None:
        centre = self._at(11, 11)
        pen.dot(centre, 10.5 * self._unit / dp(1), theme.ACCENT)
        pen.stamp(pen.lettering(str(self.number), round(13 * self._unit)), centre, theme.ON_ACCENT)
