"""The pad for a real die, and the button for the app's."""

from collections.abc import Callable
from functools import partial

from kivy.metrics import dp
from kivy.uix.gridlayout import GridLayout

from companion.games.answers import Rolled
from companion.games.questions import Roll
from companion.ui import theme
from companion.ui.widgets.basics import Column, IconButton, Key, PushButton, Row, Text


class FaceKeys(Column):
    """Takes a tap for each die of a roll, under a hint that counts them."""

    def __init__(self, roll: Roll, hint: str, entered: Callable[[tuple[int, ...]], object]) -> None:
        self._count, self._first_hint, self._entered = roll.count, hint, entered
        self._values: list[int] = []
        keys = GridLayout(cols={6: 3, 12: 4}.get(roll.sides, 5), spacing=dp(4), size_hint_y=None)
        keys.bind(minimum_height=keys.setter("height"))
        for face in range(1, roll.sides + 1):
            keys.add_widget(
                Key(label=str(face), marked=face in roll.good, action=partial(self._tapped, face))
            )
        self._hint = Text(points=theme.SMALL, ink=theme.MUTED, halign="center", pos_hint={"center_y": 0.5})
        self._take_back = IconButton(icon="backspace-outline", label="Take back a die", action=self._untap)
        super().__init__(Row(self._hint, *[self._take_back] * (roll.count > 1)), keys, spacing=dp(6))
        self._tell()

    def _tapped(self, face: int) -> None:
        self._values.append(face)
        if len(self._values) == self._count:
            values, self._values = tuple(self._values), []
            self._entered(values)
        self._tell()

    def _untap(self) -> None:
        del self._values[-1:]
        self._tell()

    def _tell(self) -> None:
        self._take_back.disabled = not self._values
        so_far = f"{', '.join(map(str, self._values))}, and {self._count - len(self._values)} more"
        self._hint.text = so_far if self._values else self._first_hint


class Pad(Column):
    def __init__(
        self, roll: Roll, rolled: Callable[[Rolled], object], roll_for_me: Callable[[], object]
    ) -> None:
        dice = f"{roll.count}d{roll.sides}" if roll.count > 1 else f"the d{roll.sides}"
        self._label = f"Roll {dice}"
        self._button = PushButton(self._label, roll_for_me, icon=die_icon(roll), style="primary")
        hint = "or tap what your own " + ("die shows" if roll.count == 1 else f"{roll.count} dice show")
        keys = FaceKeys(roll, hint, lambda values: rolled(Rolled(values, "pad")))
        super().__init__(self._button, keys, spacing=dp(6))

    def cue(self, usb_die: str) -> None:
        """While a USB die waits, the brightest thing on the screen must not roll in its place."""
        self._button.label = usb_die or self._label
        self._button.detail = "Or tap here, and the app rolls" if usb_die else ""
        self._button.style = "chosen" if usb_die else "primary"


def die_icon(roll: Roll) -> str:
    return f"dice-d{roll.sides}" if roll.sides in (4, 6, 8, 10, 12, 20) else "dice-multiple"
