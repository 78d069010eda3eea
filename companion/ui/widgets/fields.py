"""Controls for filling things in."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from kivy.metrics import dp
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.textinput import TextInput
from kivy.uix.widget import Widget

from companion.games.forms import (
    MAX_NAME_LENGTH,
    MAX_NAMES_LENGTH,
    Field,
    Name,
    Names,
    Number,
    Pick,
    Switch,
    Value,
    filled_in,
)
from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.widgets.basics import Column, Flow, Key, Tappable, Text


class Caption(Column):
    label = StringProperty()
    detail = StringProperty()


class Stepper(BoxLayout):
    label = StringProperty()
    detail = StringProperty()
    value = NumericProperty(0)
    least = NumericProperty(0)
    most = NumericProperty(99)
    step = NumericProperty(1)
    zero = StringProperty("0")  # how it reads

    def nudge(self, steps: int) -> None:
        value = round(min(max(self.value + steps * self.step, self.least), self.most), 6)
        self.value = int(value) if value % 1 == 0 else value


class Toggle(Tappable, BoxLayout):
    detail = StringProperty()
    value = BooleanProperty(False)

    def tapped(self) -> None:
        self.value = not self.value


class Segments(Column):
    """One of a few choices, all in sight."""

    value = ObjectProperty()

    def __init__(self, label: str, choices: Sequence[tuple[Any, str]], value: Any, detail: str = "") -> None:
        self._keys = {
            choice: Key(label=text, action=partial(setattr, self, "value", choice))
            for choice, text in choices
        }
        keys = Flow(least_dp=max(theme.TOUCH, 9 * max(len(text) for _, text in choices) + 12), even=True)
        keys.show(self._keys.values())
        super().__init__(*([Caption(label=label, detail=detail)] if label else []), keys)
        self.value = value

    def on_value(self, *_: object) -> None:
        for choice, key in self._keys.items():
            key.chosen = choice == self.value


class TextField(TextInput):
    """One line of text. The shell raises its own keyboard for it."""

    most_characters = NumericProperty(MAX_NAME_LENGTH)
    numeric = BooleanProperty(False)  # a length: digits, fractions and units
    two_sides = BooleanProperty(False)  # two lengths, as in 50 x 100

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        self._refresh_text(self.text)  # Kivy waits a frame, in which a tap raises and a key is lost

    def enter(self) -> None:
        """As a real keyboard's Enter does."""
        if self.text_validate_unfocus:
            self.focus = False
        self.dispatch("on_text_validate")

    def insert_text(self, substring: str, from_undo: bool = False) -> None:
        room = self.most_characters - len(self.text)
        super().insert_text("".join(filter(str.isprintable, substring))[: max(room, 0)], from_undo)

    def on_focus(self, *_: object) -> None:
        widget = self.parent
        while isinstance(widget, Widget) and not hasattr(widget, "typing_in"):
            widget = widget.parent
        if isinstance(widget, Widget) and (self.focus or widget.typing_in is self):
            widget.typing_in = self if self.focus else None


class LabelledText(Column):
    value = StringProperty()

    def __init__(self, label: str, value: str, most_characters: int) -> None:
        box = TextField(text=value, hint_text=label, most_characters=most_characters)
        super().__init__(Text(text=label, bold=True), box, value=value)
        box.bind(text=self.setter("value"))


def control_for(field: Field, value: Value) -> Widget:
    """Whatever the field, its control has a `value` to bind to."""
    match field:
        case Name():
            return LabelledText(field.label, str(value), MAX_NAME_LENGTH)
        case Names():
            return LabelledText(field.label, str(value), MAX_NAMES_LENGTH)
        case Number(_, label, _, least, most, step, detail):
            return Stepper(
                label=label, detail=detail, value=value, least=least, most=most, step=step, zero=field.zero
            )
        case Pick():
            return Segments(field.label, field.choices, value, field.detail)
        case Switch():
            return Toggle(label=field.label, detail=field.detail, value=value)


class FormView(Column):
    """Any list of fields. `changed` hears of every edit, with all the values."""

    def __init__(
        self,
        fields: Sequence[Field],
        values: Mapping[str, Value],
        changed: Callable[[dict[str, Value]], object],
    ) -> None:
        self.values = filled_in(fields, values)
        self._changed = changed
        super().__init__(*(self._control(field) for field in fields), spacing=dp(theme.GAP))

    def _control(self, field: Field) -> Widget:
        control = control_for(field, self.values[field.key])
        control.bind(value=partial(self._edited, field.key))
        return control

    def _edited(self, key: str, _: Widget, value: Value) -> None:
        self.values[key] = value.strip() if isinstance(value, str) else value
        self._changed(dict(self.values))


load_layout(__file__)
