"""A plus and a minus for the roll. Whichever has been used shows the total so far."""

from collections.abc import Callable
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.games.answers import Modified
from companion.games.questions import Roll
from companion.games.wording import signed
from companion.ui import theme
from companion.ui.widgets.basics import Key

SIGNS = {-1: ("Minus one", "−"), 1: ("Plus one", "+")}


class ModifierKeys:
    def __init__(self, reply: Callable[[Modified], object]) -> None:
        self._reply = reply
        self._keys = {by: Key(label=label) for by, (label, _) in SIGNS.items()}

    def for_roll(self, roll: Roll) -> list[Widget]:
        """The minus first."""
        for by, key in self._keys.items():
            key.size_hint_x, key.width = None, dp(theme.TOUCH)
            key.action = partial(self._reply, Modified(roll.key, by))
            key.chosen = roll.modifier * by > 0
            key.text = signed(roll.modifier) if key.chosen else SIGNS[by][1]
            key.font_size = dp(theme.LARGE + 1 if key.chosen else theme.HEADING + 2)
        return list(self._keys.values())
