"""Text, icons, boxes and buttons."""

from collections.abc import Callable, Iterable
from math import ceil
from typing import Any

from kivy.base import EventLoop
from kivy.effects.scroll import ScrollEffect
from kivy.lang import Builder
from kivy.metrics import dp
from kivy.properties import (
    BooleanProperty,
    ColorProperty,
    NumericProperty,
    ObjectProperty,
    OptionProperty,
    StringProperty,
)
from kivy.uix.behaviors import ButtonBehavior
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.label import Label
from kivy.uix.scrollview import ScrollView
from kivy.uix.stacklayout import StackLayout
from kivy.uix.widget import Widget

from companion.ui import theme
from companion.ui.layouts import load_layout

OVERTAKEN_BY = "overtaken_by"  # in the `ud` of a touch: what another tapped while it was down


class Text(Label):
    """Wraps to its width, and is as tall as it needs."""

    points = NumericProperty(theme.BODY)
    ink = ColorProperty(theme.TEXT)


class OneLine(Text):
    """Ends in an ellipsis where it would wrap."""


class Icon(Label):
    icon = StringProperty()
    points = NumericProperty(24)
    room = NumericProperty(1)  # its box over its glyph
    ink = ColorProperty(theme.TEXT)


class Box(BoxLayout):
    def __init__(self, *children: Widget, **properties: Any) -> None:
        super().__init__(**properties)
        for name in properties.keys() & self.properties():  # again after the .kv rules, so that these win
            Builder.unbind_property(self, name)
            setattr(self, name, properties[name])
        for child in children:
            self.add_widget(child)

    def show(self, children: Iterable[Widget]) -> None:
        self.clear_widgets()
        for child in children:
            self.add_widget(child)


class Column(Box):
    """As tall as its children."""


class Row(Box):
    """As tall as its tallest child."""

    def do_layout(self, *args: object) -> None:
        _level(self.children)
        super().do_layout(*args)


class Card(Column):
    fill = ColorProperty(theme.SURFACE)


class Flow(StackLayout):
    """Children side by side, wrapping, as many to a line as fit at `least_dp` wide."""

    least_dp = NumericProperty(260)
    even = BooleanProperty(False)  # six in lines of three, and not of five and one

    def show(self, children: Iterable[Widget]) -> None:
        self.clear_widgets()
        for child in children:
            self.add_widget(child)

    def do_layout(self, *args: object) -> None:
        gap = self.spacing[0]
        room = self.width - self.padding[0] - self.padding[2] + gap
        across = max(min(int(room / (dp(self.least_dp) + gap)), len(self.children)), 1)
        if self.even and self.children:
            across = ceil(len(self.children) / ceil(len(self.children) / across))
        for child in self.children:
            child.size_hint_x, child.width = None, int(room / across - gap)
        for first in range(0, len(self.children), across):
            _level(self.children[::-1][first : first + across])
        super().do_layout(*args)


def _level(row: Iterable[Widget]) -> None:
    """Buttons side by side are all as tall as the one with most words."""
    buttons = [each for each in row if isinstance(each, PushButton)]
    for button in buttons:
        button.row_height = max(each.own_height for each in buttons)


def flow(children: Iterable[Widget], least_dp: float) -> Flow:
    result = Flow(least_dp=least_dp)
    result.show(children)
    return result


class Scroll(ScrollView):
    def __init__(self, **properties: Any) -> None:
        # No bounce: it would keep the screen redrawing.
        super().__init__(effect_cls=ScrollEffect, always_overscroll=False, **properties)
        self.bind(size=self._make_room_for_bar, viewport_size=self._make_room_for_bar)

    def _do_touch_up(self, *_: object) -> None:
        """Kivy would end a tap a fifth of a second late. Without this, the button ends it at once."""

    def _bind_inactive_bar_color(self, *_: object) -> None:
        """Kivy would fade the bar after every layout, and redraw the screen for half a second to do it."""

    def _make_room_for_bar(self, *_: object) -> None:
        if self.do_scroll_y and self.children:
            overflows = self.viewport_size[1] > self.height
            self.children[0].size_hint_x = 1 - overflows * dp(10) / max(self.width, dp(20))


class Bar(Widget):
    share = NumericProperty(1)
    ink = ColorProperty(theme.ACCENT)


class Tappable(ButtonBehavior):
    action: Callable[[], object] | None = ObjectProperty(None, allownone=True)
    label = StringProperty()  # what it does, in words, even where only an icon shows

    def on_release(self) -> None:
        """Of fingers that are down together, the first to lift counts. The rest aimed at what has changed."""
        first = self.last_touch.ud.get(OVERTAKEN_BY)
        typing = first is not self and isinstance(first, Key) and isinstance(self, Key)  # with two thumbs
        if first and not typing:
            return
        for touch in EventLoop.touches:
            touch.ud[OVERTAKEN_BY] = self
        self.tapped()

    def tapped(self) -> None:
        if self.action:
            self.action()


class PushButton(Tappable, BoxLayout):
    """A label, with an optional icon and a line of detail. Disabled, the detail says why."""

    detail = StringProperty()
    icon = StringProperty()
    note = StringProperty()  # at the right-hand end
    style = OptionProperty("plain", options=["primary", "plain", "quiet", "chosen"])
    centred = BooleanProperty(False)
    small = BooleanProperty(False)  # for a crowded place: its label keeps to one line above any detail
    tint = ColorProperty(theme.ACCENT)
    ink = ColorProperty(theme.TEXT)
    own_height = NumericProperty(0)
    row_height = NumericProperty(0)

    def __init__(
        self, label: str = "", action: Callable[[], object] | None = None, **properties: Any
    ) -> None:
        super().__init__(label=label, action=action, **properties)

    def on_own_height(self, *_: object) -> None:
        self.row_height = 0  # so that its row, which then lays itself out again, can shrink

    on_parent = on_own_height


class IconButton(Tappable, Label):
    icon = StringProperty()
    fill = ColorProperty(theme.RAISED)
    inset = NumericProperty(0)  # as a key's


class Key(Tappable, Label):
    """A button that is all label: a face of the pad, a segment, a key."""

    chosen = BooleanProperty(False)
    marked = BooleanProperty(False)
    inset = NumericProperty(0)  # at each side: the gap between close keys, which still takes a tap


class Note(Box):
    """A message with an icon: advice, a warning, a failure."""

    text = StringProperty()
    icon = StringProperty("information-outline")
    ink = ColorProperty(theme.WARNING)


load_layout(__file__)
