"""The controls that house rules need beyond a plain form's."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeAlias

from kivy.metrics import dp
from kivy.properties import NumericProperty, StringProperty
from kivy.uix.widget import Widget

from companion.games.forms import MAX_NAMES_LENGTH, Names, Number
from companion.games.names import name_key, names_in
from companion.geometry.lengths import CM_PER_INCH, Units
from companion.geometry.pose import Inches
from companion.storage.typed_values import DECIMALS
from companion.ui import theme
from companion.ui.screens.house_rules.wording import say_value
from companion.ui.shell import Shell
from companion.ui.widgets.basics import Column, IconButton, Key, PushButton, Row, Scroll, Text, flow
from companion.ui.widgets.fields import Caption, TextField
from companion.ui.widgets.typed_length import ask_length

NameGroups: TypeAlias = Mapping[str, Sequence[str]]  # by heading

MOST_CHIPS = 18  # in each group; typing finds the others


class SteadyScroll(Scroll):
    """Kivy keeps a share of the way down, so a note that appears would move a stepper from the finger."""

    scroll_y: float
    _hidden_px = 0.0

    def __init__(self, **properties: object) -> None:
        super().__init__(**properties)
        self.bind(height=self._keep_the_top, viewport_size=self._keep_the_top)

    def _keep_the_top(self, *_: object) -> None:
        above_px = (1 - self.scroll_y) * self._hidden_px
        self._hidden_px = max(self.viewport_size[1] - self.height, 0)
        self.scroll_y = max(1 - above_px / self._hidden_px, 0) if self._hidden_px else 1


class LengthStepper(Row):
    """Steps in the players' own units. A tap on the length lets them type one."""

    value = NumericProperty(math.inf)

    def __init__(self, shell: Shell, field: Number, value: Inches) -> None:
        self._field, self._units = field, shell.services.settings.units
        self._less = IconButton(icon="minus", label=f"Less {field.label}", action=partial(self._nudge, -1))
        self._more = IconButton(icon="plus", label=f"More {field.label}", action=partial(self._nudge, 1))
        self._shown = Key(
            label=f"Type {field.label}",
            action=partial(ask_length, shell, field.label, self._span, self._take),
            size_hint_x=None,
            width=dp(100),
            pos_hint={"center_y": 0.5},
        )
        caption = Caption(label=field.label, detail=field.detail)
        super().__init__(caption, self._less, self._shown, self._more, spacing=dp(4))
        self.value = value

    def on_value(self, *_: object) -> None:
        self._shown.text = say_value(self._field, self.value, self._units)
        self._less.disabled = self.value <= self._field.least
        self._more.disabled = self.value >= self._field.most

    @property
    def _span(self) -> str:
        least, most = (
            say_value(self._field, end, self._units) for end in (self._field.least, self._field.most)
        )
        return f"From {least} to {most}."

    def _nudge(self, way: int) -> None:
        """Steps to the next round length, stopping at the usual one on the way."""
        field = self._field
        step = 1 / CM_PER_INCH if self._units is Units.CENTIMETRES and field.step % 1 else field.step
        rounded = way * (math.floor(round(way * self.value / step, 3)) + 1) * step
        stops = (
            stop
            for stop in (rounded, field.default, field.least, field.most)
            if way * (stop - self.value) > 0
        )
        self.value = round(min(stops, key=lambda stop: way * stop), DECIMALS)

    def _take(self, typed: Inches) -> None:
        if not self._field.allows(length := round(typed, DECIMALS)):
            raise ValueError(f"That is out of range. {self._span}")
        self.value = length


class NamesPicker(Column):
    """Names are tapped in a sheet, or typed there."""

    value = StringProperty()

    def __init__(self, shell: Shell, field: Names, value: str, groups: Callable[[], NameGroups]) -> None:
        self._shell, self._field, self._groups = shell, field, groups
        self._button = PushButton(field.label, self._open, icon="account-multiple")
        super().__init__(self._button)
        self.value = value
        self.on_value()

    def on_value(self, *_: object) -> None:
        self._button.detail = self.value or "Everybody"

    def _open(self) -> None:
        self._offered = self._groups()
        self._typed = TextField(hint_text="Find, or type a name", unfocus_on_touch=False)
        self._typed.bind(text=lambda *_: self._show_chips(), on_text_validate=lambda _: self._add_typed())
        self._chips = Column()
        self._show_chips()
        done = PushButton("Use these", self._done, style="primary", centred=True)
        hint = Text(text=self._field.detail, ink=theme.MUTED, points=theme.SMALL)
        self._shell.open_sheet(self._field.label, hint, self._typed, self._chips, footer=[done])

    def _done(self) -> None:
        self._add_typed()
        self._shell.close_sheet()

    def _show_chips(self) -> None:
        picked = {name_key(name) for name in names_in(self.value)}
        known = {name_key(name) for names in self._offered.values() for name in names}
        others = [name for name in names_in(self.value) if name_key(name) not in known]
        wanted, parts = name_key(self._typed.text), list[Widget]()
        for heading, names in {**self._offered, "Typed in": others}.items():
            found = [name for name in names if wanted in name_key(name)]
            shown = [name for n, name in enumerate(found) if n < MOST_CHIPS or name_key(name) in picked]
            if shown:
                more = f" · type to find {len(found) - len(shown)} more" * (len(found) > len(shown))
                parts.append(Text(text=heading + more, ink=theme.MUTED, points=theme.SMALL))
                parts.append(flow((self._chip(name, name_key(name) in picked) for name in shown), 175))
        if wanted and wanted not in known:
            parts.append(PushButton(f"Add “{self._typed.text.strip()}”", self._add_typed, icon="plus"))
        self._chips.show(parts)

    def _chip(self, name: str, picked: bool) -> Widget:
        return PushButton(
            name,
            partial(self._toggle, name),
            icon="checkbox-marked" if picked else "checkbox-blank-outline",
            style="chosen" if picked else "plain",
            small=True,
        )

    def _toggle(self, name: str) -> None:
        names = names_in(self.value)
        others = [each for each in names if name_key(each) != name_key(name)]
        self._pick(others if others != names else [*names, name])

    def _add_typed(self) -> None:
        names = {name_key(name): name for name in names_in(f"{self.value},{self._typed.text}")}
        self._pick([*names.values()])

    def _pick(self, names: Sequence[str]) -> None:
        if self._field.allows(value := ", ".join(names)):
            self.value = value
        else:
            self._shell.toast(
                f"The names may take {MAX_NAMES_LENGTH} characters in all. Try a side, or a trait."
            )
        self._typed.text = ""
        self._show_chips()
