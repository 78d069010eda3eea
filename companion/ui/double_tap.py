"""Tells the second half of a double tap from a tap that was meant."""

import math

from kivy.metrics import dp

from companion.ui import theme

BOUNCE_S = 0.25


class TapDebouncer:
    """A bounce lands where the last tap did, on something else that nobody has had time to read.

    Quick taps on one and the same control, such as a stepper, all count.
    """

    def __init__(self) -> None:
        self._at = (math.inf, math.inf)
        self._on: object = None
        self._down = False
        self._until_s: float | None = -math.inf  # None until what the tap did has been drawn

    def is_bounce(self, at: tuple[float, float], on: object, now_s: float) -> bool:
        soon = self._until_s is None or now_s < self._until_s
        if soon and on != self._on and math.dist(at, self._at) < dp(theme.TOUCH / 2):
            return True
        self._at, self._on, self._down = at, on, True
        return False

    def lifted(self) -> None:
        if self._down:
            self._until_s, self._down = None, False

    def tick(self, now_s: float) -> None:
        """Timed from here and not from the tap, as a slow computer spends all that time answering it."""
        if self._until_s is None:
            self._until_s = now_s + BOUNCE_S
