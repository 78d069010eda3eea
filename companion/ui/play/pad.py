"""The pad for a real die, and the button for the app's."""

from collections.abc import Callable
from functools import partial

from kivy.metrics import dp
from kivy.uix.gridlayout import GridLayout

from companion.games.answers import Rolled
from companion.games.questions import Roll
from companion.ui import theme
from companion.ui.widgets.basics import Column, IconButton, Key, PushButton, Row, Text


class Pad(Column):
    def __init__(
        self, roll: Roll, rolled: Callable[[Rolled], object], roll_for_me: Callable[[], object]
    ) -> None:
        self._roll, self._rolled = roll, rolled
        self._values: list[int] = []
        dice = f"{roll.count}d{roll.sides}" if roll.count > 1 else f"the d{roll.sides}"
        icon = f"dice-d{roll.sides}" if roll.sides in (4, 6, 8, 10, 12, 20) else "dice-multiple"
        keys = GridLayout(cols={6: 3, 12: 4}.get(roll.sides, 5), spacing=dp(4), size_hint_y=None)
        keys.bind(minimum_height=keys.setter("height"))
        for face in range(1, roll.sides + 1):
            keys.add_widget(
                Key(label=str(face), marked=face in roll.good, action=partial(self._tapped, face))
            )
        self._hint = Text(points=theme.SMALL, ink=theme.MUTED, halign="center", pos_hint={"center_y": 0.5})
        self._take_back = IconButton(icon="backspace-outline", label="Take back a die", action=self._untap)
        so_far = Row(self._hint, *[self._take_back] * (roll.count > 1))
        self._label = f"Roll {dice}"
        self._button = PushButton(self._label, roll_for_me, icon=icon, style="primary")
        super().__init__(self._button, so_far, keys, spacing=dp(6))
        self._tell()

    def cue(self, usb_die: str) -> None:
        """While a USB die waits, the brightest thing on the screen must not roll in its place."""
        self._button.label = usb_die or self._label
        self._button.detail = "Or tap here, and the app rolls" if usb_die else ""
        self._button.style = "chosen" if usb_die else "primary"

    def _tapped(self, face: int) -> None:
        self._values.append(face)
        if len(self._values) == self._roll.count:
            values, self._values = tuple(self._values), []
            self._rolled(Rolled(values, "pad"))
        self._tell()

    def _untap(self) -> None:
        del self._values[-1:]
        self._tell()

    def _tell(self) -> None:
        self._take_back.disabled = not self._values
        left = self._roll.count - len(self._values)
        if self._values:
            self._hint.text = f"{', '.join(map(str, self._values))}, and {left} more"
        else:
            self._hint.text = "or tap what your own " + ("die shows" if left == 1 else f"{left} dice show")
