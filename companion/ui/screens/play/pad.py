"""The pad for a real die, with keys for the app’s. It is kept from roll to roll, so nothing on it moves."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.metrics import dp
from kivy.uix.layout import Layout
from kivy.uix.widget import Widget

from companion.core.commands import Reply, Request
from companion.games.answers import Rolled
from companion.games.questions import Roll
from companion.ui import theme
from companion.ui.widgets.basics import Column, IconButton, Key, Row, Text

KEY_GAP_DP = 4
LEAST_CELLS = 2  # for a key with words on it


class KeyGrid(Layout):
    """Square keys in rows. The wide ones share what is left of the last row, or have a row of their own."""

    def __init__(self, columns: int, keys: Sequence[Widget], wide: Sequence[Widget]) -> None:
        super().__init__(size_hint_y=None)
        spare = -len(keys) % columns
        first, room = (len(keys), spare) if spare >= LEAST_CELLS * len(wide) else (len(keys) + spare, columns)
        self._columns = columns
        self._cells: list[tuple[Widget, float, float]] = [(key, n, 1) for n, key in enumerate(keys)]
        self._cells += [(key, first + n * room / len(wide), room / len(wide)) for n, key in enumerate(wide)]
        self.height = (self._cells[-1][1] // columns + 1) * dp(theme.TOUCH + KEY_GAP_DP) - dp(KEY_GAP_DP)
        for key, _, _ in self._cells:
            self.add_widget(key)
        self.bind(pos=self._trigger_layout, size=self._trigger_layout)

    def do_layout(self, *_: object) -> None:
        gap, height = dp(KEY_GAP_DP), dp(theme.TOUCH)
        pitch = (self.width + gap) / self._columns
        inset = gap / 2 if pitch - gap < height else 0  # narrow keys take taps in the gaps too
        for key, cell, span in self._cells:
            row, column = divmod(cell, self._columns)
            key.size, key.inset = (span * pitch - gap + 2 * inset, height), inset
            key.pos = self.x - inset + column * pitch, self.top - height - row * (height + gap)


class FaceKeys(Column):
    """Takes a tap for each die of a roll, under a hint that counts them."""

    def __init__(
        self,
        roll: Roll,
        hint: str,
        entered: Callable[[tuple[int, ...]], object],
        columns: int = 0,
        wide: Sequence[Widget] = (),
    ) -> None:
        self._count, self._first_hint, self._entered = roll.count, hint, entered
        self._values: list[int] = []
        faces = range(1, roll.sides + 1)
        self._keys = [Key(label=str(face), action=partial(self._tapped, face)) for face in faces]
        grid = KeyGrid(columns or {6: 3, 12: 4}.get(roll.sides, 5), self._keys, wide)
        self._hint = Text(points=theme.SMALL, ink=theme.MUTED, halign="center", pos_hint={"center_y": 0.5})
        self._take_back = IconButton(icon="backspace-outline", label="Take back a die", action=self._untap)
        heading = [Row(self._hint, *[self._take_back] * (roll.count > 1))] if hint else []
        super().__init__(*heading, grid, spacing=dp(KEY_GAP_DP))
        self.start(roll)

    def start(self, roll: Roll) -> None:
        """Clears the pad for another roll of the same dice."""
        self._values = []
        for face, key in enumerate(self._keys, start=1):
            key.marked = face in roll.good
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


class Pad(FaceKeys):
    def __init__(
        self, roll: Roll, columns: int, reply: Callable[[Reply], object], stop: Callable[[], object]
    ) -> None:
        dice = f"{roll.count}d{roll.sides}" if roll.count > 1 else f"the d{roll.sides}"
        self._roll = WordKey(label=f"Roll {dice}", action=partial(reply, Request.ROLL_FOR_ME))
        self._all = WordKey()
        self._roll_on, self._stop = partial(reply, Request.ROLL_THEM_ALL), stop
        hint = f"Tap what your {roll.count} dice show" if roll.count > 1 else ""
        columns = min(columns, roll.sides)
        super().__init__(
            roll, hint, lambda values: reply(Rolled(values, "pad")), columns, (self._roll, self._all)
        )

    def cue(self, *, usb_die: bool, rolling_on: bool) -> None:
        """While a USB die waits, the brightest thing on the screen must not roll in its place."""
        self._roll.chosen, self._all.chosen = not (usb_die or rolling_on), rolling_on
        self._all.label = "Stop rolling" if rolling_on else "Roll them all"
        self._all.action = self._stop if rolling_on else self._roll_on


class WordKey(Key):
    """A key with a few words on it, on two lines if need be."""


def die_icon(roll: Roll) -> str:
    return f"dice-d{roll.sides}" if roll.sides in (4, 6, 8, 10, 12, 20) else "dice-multiple"
