"""The root widget: a stack of screens, with room for a sheet, a passing message and the keyboard."""

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from kivy.clock import Clock
from kivy.input import MotionEvent
from kivy.metrics import Metrics
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.scrollview import ScrollView
from kivy.uix.widget import Widget

from companion.storage.errors import FileProblem
from companion.ui import theme
from companion.ui.double_tap import BOUNCE_S, TapDebouncer
from companion.ui.layouts import load_layout
from companion.ui.services import Services
from companion.ui.widgets.basics import Column, Note, PushButton, Row, Tappable, Text
from companion.ui.widgets.fields import TextField
from companion.ui.widgets.keyboard import Keyboard
from companion.ui.widgets.sheet import Sheet

# Layouts that hug wrapped text take a pass for each level of nesting, and Kivy allows only 20 a frame.
Clock.max_iteration = 60

TOAST_S = 3.0  # and the time that it takes to read
READ_CHARACTERS_A_SECOND = 12
PICTURE_AGE_S = "picture_age_s"  # in the `ud` of a touch from a tablet whose picture is behind
# At the usual size of text, a screen's shorter side is kept between these, in dp. The least shrinks a
# phone's buttons by a tenth, which leaves half of its screen for the table.
LEAST_DP, MOST_DP = 440, 800
# Larger text may squeeze its sides down to these, which is the least that the layouts are made for.
SQUEEZED_SHORT_DP, SQUEEZED_LONG_DP = 390, 640

Choice: TypeAlias = tuple[str, Callable[[], object]]  # a button's label and action


class Screen(BoxLayout):
    """Sizes itself from its own width and height, never from the window."""

    portrait = BooleanProperty(False)
    compact = BooleanProperty(False)  # a small screen, such as 800x480

    def __init__(self, shell: "Shell", **properties: Any) -> None:
        self.shell, self.services = shell, shell.services
        super().__init__(**properties)

    def refresh(self) -> None:
        """Builds what the screen shows: when it comes to the top, and when the scale changes."""

    def tick(self, now_s: float) -> None:
        """Many times a second while it is on top. It must draw nothing unless something has changed."""

    def unsaved(self) -> str:
        """What going back now would discard, as a sentence. Empty if nothing."""
        return ""

    def under_toasts(self) -> Widget:
        """The part of the screen that a passing message lies over: its picture, if it has one."""
        return self

    def leave(self) -> None:
        """It is off the stack for good."""


class Page(Screen):
    """A screen with margins, which builds itself again when it is turned."""

    def __init__(self, shell: "Shell", **properties: Any) -> None:
        super().__init__(shell, **properties)
        self.bind(portrait=self._reshaped, compact=self._reshaped)

    def _reshaped(self, *_: object) -> None:
        if self.parent:
            self.shell.rebuild(self)


class TitleBar(Row):
    title = StringProperty()
    back = ObjectProperty()


class Toast(Note):
    """No wider than its words, so that it covers as little as it can."""


class ToastHolder(Column):
    over = ObjectProperty(rebind=True)


class Shell(BoxLayout):
    sheet: Sheet | None = ObjectProperty(None, allownone=True)
    typing_in = ObjectProperty(None, allownone=True)
    own_keyboard = BooleanProperty(True)  # off where the device brings its own
    device_density = NumericProperty(1)

    def __init__(self, services: Services, **properties: Any) -> None:
        self.services = services
        self.stack: list[Screen] = []
        self.when_free: Callable[[], object] | None = None  # each tick with no sheet open; it may open one
        self._toast: tuple[Note, float] | None = None
        self._keyboard: Keyboard | None = None
        self._rebuilt_under_sheet = False
        self._debouncer = TapDebouncer()
        self.looked_s = -math.inf  # when the picture was on show that the latest touch was aimed at
        super().__init__(**properties)
        self.bind(size=self.rescale, device_density=self.rescale)

    @property
    def screen(self) -> Screen:
        return self.stack[-1]

    def push(self, screen: Screen) -> None:
        self.stack.append(screen)
        self._show_top()

    def back(self) -> None:
        if len(self.stack) > 1:
            self.stack.pop().leave()
        self._show_top()

    def ask_back(self) -> None:
        """For a form's Back button."""
        if not (lost := self.screen.unsaved()):
            self.back()
            return
        self.confirm("Go back and discard?", lost, ("Discard", self.back), ("Stay here", self.close_sheet))

    def home(self, then: Callable[[], Screen] | None = None) -> None:
        """Leaves every screen but the first, and only then makes the next, which may want the same camera."""
        while len(self.stack) > 1:
            self.stack.pop().leave()
        try:
            if then:
                self.stack.append(then())
        finally:
            self._show_top()

    def open_sheet(self, title: str, *content: Widget, footer: Sequence[Widget] = ()) -> None:
        """The footer stays in sight while the content scrolls."""
        self.close_sheet()
        self.sheet = Sheet(title=title, dismiss=self.close_sheet, pos_hint={"x": 0, "y": 0})
        self.sheet.ids.body.show(content)
        self.sheet.show_footer(footer)
        self.ids.layers.add_widget(self.sheet)

    def close_sheet(self) -> None:
        self._stop_typing()
        if self.sheet:
            self.ids.layers.remove_widget(self.sheet)
        self.sheet = None

    def closing_sheet(self, action: Callable[[], object]) -> Callable[[], None]:
        def run() -> None:
            self.close_sheet()
            action()

        return run

    def tell(self, title: str, message: str, *above: Widget) -> None:
        done = PushButton("OK", self.close_sheet, style="primary", centred=True)
        self.open_sheet(title, *above, Text(text=message), footer=[done])

    def confirm(self, title: str, message: str, loss: Choice, way_out: Choice, icon: str = "delete") -> None:
        """Asks before something is lost. The way out is the bright button, and always on the right."""
        lose = PushButton(loss[0], self.closing_sheet(loss[1]), icon=icon, tint=theme.BAD)
        keep = PushButton(*way_out, style="primary", centred=True)
        self.open_sheet(title, Text(text=message), footer=[lose, keep])

    def toast(self, message: str, icon: str = "information-outline") -> None:
        self._clear_toast()
        until_s = self.services.clock() + TOAST_S + len(message) / READ_CHARACTERS_A_SECOND
        self._toast = Toast(text=message, icon=icon), until_s
        self.ids.toasts.add_widget(self._toast[0])

    def offer_file(self, name: str, data: bytes) -> bool:
        """Whether it was handed over."""
        try:
            self.toast(self.services.files.offer(name, data), "download")
        except FileProblem as problem:
            self.tell("Not saved", str(problem))
            return False
        return True

    def tick(self, *_: object) -> None:
        now_s = self.services.clock()
        self._debouncer.tick(now_s)
        if self.sheet and self.services.session:  # or the match would outrun what the sheet shows
            self.services.session.hold()
        if self._rebuilt_under_sheet and not self.sheet:
            self.rebuild(self.screen)
        self.services.tick()
        self.screen.tick(now_s)
        if self._toast and now_s > self._toast[1]:
            self._clear_toast()
        if news := self.services.projector.take_news():
            self.toast(news, "projector")
        if self.when_free and not self.sheet:
            self.when_free()
        if self.services.problems and not self.sheet:
            self.tell("A file needs your attention", self.services.problems.pop(0))

    @property
    def usual_density(self) -> float:
        """Pixels to the dp, with the size of text and buttons at 100%."""
        short = max(min(self.size), 1)
        return float(min(max(self.device_density, short / MOST_DP), short / LEAST_DP))

    @property
    def largest_scale(self) -> float:
        """The largest size of text and buttons that this screen has room for."""
        short, long = sorted(self.size)
        most_density = min(short / SQUEEZED_SHORT_DP, long / SQUEEZED_LONG_DP)
        return max(math.floor(100 * most_density / self.usual_density) / 100, 1)

    def rescale(self, *_: object) -> None:
        scale = min(self.services.settings.ui_scale, self.largest_scale)
        density = round(max(scale * self.usual_density, 0.5), 2)
        if min(self.size) > 100 and density != Metrics.density:  # a widget is 100 across until laid out
            Metrics.density = density
            if self.sheet:  # it stays, with whatever has been typed in it
                self.screen.size = self.ids.stage.size
                self.rebuild(self.screen)
            elif self.stack:
                self._show_top()

    def rebuild(self, screen: Screen) -> None:
        """And again once any sheet has closed, since that goes on changing the widgets that it came from."""
        self._rebuilt_under_sheet = self.sheet is not None
        screen.refresh()

    def close(self) -> None:
        while self.stack:
            self.stack.pop().leave()
        self.services.close()

    def on_touch_down(self, touch: MotionEvent) -> bool:
        self.looked_s = self.services.clock() - BOUNCE_S - touch.ud.get(PICTURE_AGE_S, 0)
        if not touch.is_mouse_scrolling and self._debouncer.is_bounce(
            touch.pos, self._under(touch.pos), self.services.clock()
        ):
            return True
        on_toast = self._toast and self._toast[0].collide_point(*touch.pos)  # and not on what it hides
        self._clear_toast()
        return bool(on_toast or super().on_touch_down(touch))

    def on_touch_up(self, touch: MotionEvent) -> bool:
        self._debouncer.lifted()
        return bool(super().on_touch_up(touch))

    def on_typing_in(self, _: Widget, field: TextField | None) -> None:
        if self._keyboard:
            self.remove_widget(self._keyboard)
        self._keyboard = Keyboard(field) if field and self.own_keyboard else None
        if self._keyboard:
            self.add_widget(self._keyboard)
            Clock.schedule_once(lambda _: _scroll_to(field), 0.05)

    def _under(self, at: tuple[float, float]) -> list[Widget]:
        """The layer that a touch here would reach, and its controls there. A keyboard counts as one."""
        if self._keyboard and self._keyboard.collide_point(*at):
            return [self._keyboard]
        layer = self.sheet or self.screen
        controls = (each for each in layer.walk(restrict=True) if isinstance(each, Tappable))
        return [layer, *(each for each in controls if each.collide_point(*each.to_widget(*at)))]

    def _stop_typing(self) -> None:
        if self.typing_in:
            self.typing_in.focus = False
        self.typing_in = None

    def _show_top(self) -> None:
        self.close_sheet()
        self.ids.stage.clear_widgets()
        self.ids.stage.add_widget(self.screen)
        self.ids.toasts.over = self.screen.under_toasts()
        self.screen.size = self.ids.stage.size
        self.rebuild(self.screen)

    def _clear_toast(self) -> None:
        self.ids.toasts.clear_widgets()
        self._toast = None


def _scroll_to(field: Widget) -> None:
    holder = field.parent
    while isinstance(holder, Widget) and not isinstance(holder, ScrollView):
        holder = holder.parent
    if isinstance(holder, ScrollView) and holder.viewport_size[1] > holder.height:
        holder.scroll_to(field, animate=False)


load_layout(__file__)
