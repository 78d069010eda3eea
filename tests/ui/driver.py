"""Plays the part of a finger. Touches enter through Kivy's event loop, and time is stepped."""

import gc
from itertools import count
from random import Random

import companion.ui  # noqa: F401  (sets Kivy up, so it comes first)

# isort: split
from kivy.animation import Animation
from kivy.base import EventLoop
from kivy.clock import Clock
from kivy.config import Config
from kivy.graphics.opengl import glFinish
from kivy.input import MotionEvent
from kivy.lang import Builder
from kivy.uix.label import Label
from kivy.uix.scrollview import ScrollView

from companion.geometry.pose import Point
from companion.network.addresses import LOOPBACK, Address
from companion.storage.folder import DataFolder
from tests.tracking.stepped_watcher import SteppedWatcher

FRAME_S = 1 / 15
LANDSCAPE, PORTRAIT, SMALL = (1280, 800), (800, 1280), (800, 480)

# The offscreen surface cannot grow, so it starts large enough for every size. The shell takes a corner of it.
Config.set("graphics", "width", "1280")
Config.set("graphics", "height", "1280")
Clock._max_fps = 0

from kivy.core.window import Window  # noqa: E402

from companion.ui.app import start_at_home  # noqa: E402
from companion.ui.double_tap import BOUNCE_S  # noqa: E402
from companion.ui.screens import playing  # noqa: E402
from companion.ui.screens.play.screen import PlayScreen  # noqa: E402
from companion.ui.services import Services  # noqa: E402
from companion.ui.shell import Shell  # noqa: E402
from companion.ui.widgets.basics import Tappable  # noqa: E402
from companion.ui.widgets.fields import TextField  # noqa: E402


class Finger(MotionEvent):
    numbers = count()

    def __init__(self, at):
        super().__init__("finger", next(self.numbers), at, is_touch=True, type_id="touch")

    def depack(self, at):
        self.sx, self.sy = at[0] / (Window.width - 1), at[1] / (Window.height - 1)
        self.profile = ["pos"]
        super().depack(at)


class KeptFiles:
    def __init__(self):
        self.offered = {}

    def offer(self, name, data):
        self.offered[name] = data
        return f"Saved as {name}"


class Driver:
    """`services` are passed on to Services: camera_flag, table_flag, open_source and so on."""

    def __init__(self, folder, size=LANDSCAPE, seed=1, **services):
        gc.collect(1)  # an earlier test's widgets would otherwise follow every change of scale
        self.now_s, self.watchers, self.sounds = 0.0, [], []
        services.setdefault("speaker", self.sounds.append)
        usual = {"files": KeptFiles(), "watch": self._watch, "clock": lambda: self.now_s, "rng": Random(seed)}
        usual |= {"background": None, "phone_address": Address(LOOPBACK, 0)}
        self.services = Services(DataFolder(folder), **usual | services)
        EventLoop.ensure_window()
        EventLoop.add_event_listener(Window)
        self.shell = Shell(self.services, size_hint=(None, None))
        self.shell.size = size  # first, or the home screen would be built twice
        start_at_home(self.shell)
        playing.resume_the_last(self.shell)
        Window.add_widget(self.shell)
        self.resize(size)

    @property
    def screen(self):
        return self.shell.screen

    def close(self):
        if self.shell.parent:
            Animation.cancel_all(None)
            self.shell.close()
            Window.remove_widget(self.shell)

    def resize(self, size):
        self.shell.size = size
        self.wait(FRAME_S)

    def wait(self, seconds):
        """Each step is one frame from every open camera, and one tick of the app."""
        for _ in range(max(round(seconds / FRAME_S), 1)):
            self.now_s += FRAME_S
            for watcher in self.watchers:
                watcher.step()
            self.shell.tick()
            self.lay_out()

    def wait_until(self, condition, seconds=8):
        for _ in range(round(seconds / FRAME_S)):
            if condition():
                return
            self.wait(FRAME_S)
        assert condition(), f"Still waiting. The screen says: {self.texts()}"

    def lay_out(self):
        for _ in range(2):
            Clock.tick()
            Clock.tick_draw()
            Builder.sync()
            Clock.tick_draw()

    def widgets(self, kind=object):
        """Those that a finger can reach: an open sheet hides the screen, though not the keyboard."""
        keyboard = [child for child in self.shell.children if child is not self.shell.ids.layers.__self__]
        roots = [self.shell.sheet, *keyboard] if self.shell.sheet else [self.shell]
        return [w for root in roots for w in root.walk(restrict=True) if isinstance(w, kind)]

    def texts(self):
        return [w.text.replace("\xa0", " ") for w in self.widgets(Label) if w.text and w.font_name != "Icons"]

    def shows(self, text):
        return any(text in each for each in self.texts())

    def find(self, label):
        """The enabled control with this label or, failing that, the first whose label starts with it."""
        enabled = [w for w in self.widgets(Tappable) if not w.disabled]
        exact = [w for w in enabled if w.label == label]
        return next(iter(exact or [w for w in enabled if w.label.startswith(label)]), None)

    def tap(self, label):
        """A small screen keeps most of a turn's actions in a sheet."""
        if not self.find(label) and self.find("Something else") and self._offers(label):
            self.tap("Something else")
        self.wait_until(lambda: self.find(label) and self.has_read_the_prompt())
        self.tap_widget(self.find(label))

    def has_read_the_prompt(self):
        """A tap that comes sooner is taken to be meant for the prompt before."""
        if not isinstance(self.screen, PlayScreen) or self.shell.sheet:
            return True
        return (
            self.screen.prompts.at(self.now_s - BOUNCE_S) == self.screen.session.presentation.prompt.revision
        )

    @property
    def play(self):
        return self.services.session.play

    def tap_widget(self, widget, pause_s=0.35):
        holder = widget.parent
        while holder is not Window:
            if isinstance(holder, ScrollView) and holder.children[0].size != holder.size:
                spare = holder.children[0].height > holder.height or holder.children[0].width > holder.width
                if spare:
                    holder.scroll_to(widget, animate=False)
                    self.lay_out()
            holder = holder.parent
        self.tap_at(self.centre_of(widget), pause_s)

    def centre_of(self, widget):
        return widget.to_window(*widget.center)

    def tap_at(self, at, pause_s=0.35):
        finger = self.press(at)
        self.release(finger)
        self.wait(pause_s)

    def type(self, text, field=None):
        """On the app's own keyboard, into the field given or the one in focus."""
        if field is not None:
            self.tap_widget(field)
        assert isinstance(self.shell.typing_in, TextField)
        for character in text:
            if self.shell.own_keyboard:
                self._find_key("space" if character == " " else character)
            else:
                self.shell.typing_in.insert_text(character)

    def enter(self):
        """The keyboard's Done, or Enter where the device brings its own."""
        if self.shell.own_keyboard:
            self.tap("Done")
        else:
            self.shell.typing_in.enter()
            self.wait(0.35)

    def press(self, at):
        finger = Finger(at)
        self._dispatch("begin", finger)
        return finger

    def slide(self, finger, to):
        finger.move(to)
        self._dispatch("update", finger)

    def release(self, finger):
        finger.update_time_end()
        self._dispatch("end", finger)

    def drag(self, start, end, steps=3):
        finger = self.press(start)
        for step in range(1, steps + 1):
            self.slide(finger, [a + (b - a) * step / steps for a, b in zip(start, end, strict=True)])
            self.wait(FRAME_S)
        self.release(finger)
        self.wait(FRAME_S)

    def trace(self, *corners):
        """One stroke through these points of the board."""
        first, *rest = self.screen.table.screen_from_board.points(corners)
        finger = self.press(first)
        for at in rest:
            self.slide(finger, at)
        self.release(finger)
        self.wait(0.35)

    def drag_piece(self, piece, to):
        """To a point of the board. It goes by a detour, as a drag shorter than a fingertip is a tap."""
        table, play = self.screen.table, self.play
        start, end = (
            table.screen_from_board.point(Point(*p)) for p in (play.situation.toys[piece].pose.point, to)
        )
        finger = self.press(start)
        for at in (Point(start.x, start.y + 20), end):
            self.slide(finger, at)
            self.wait(FRAME_S)
        self.release(finger)
        self.wait(FRAME_S)

    @property
    def needs_drawing(self):
        return Window.canvas.needs_redraw

    def draw(self):
        Window.dispatch("on_draw")
        Window.dispatch("on_flip")
        glFinish()  # with no screen to wait for, frames would pile up undrawn

    def screenshot(self, path):
        self.lay_out()
        self.shell.export_as_image().save(str(path), flipped=False)

    def _offers(self, label):
        return any(each.label.startswith(label) for each in self.services.session.presentation.prompt.actions)

    def _find_key(self, label):
        for way in (None, "Shift", "123", "àé", "Shift", "abc"):
            keys = {w.label: w for w in self.shell.children[0].walk(restrict=True) if isinstance(w, Tappable)}
            if way in keys:
                self.tap_widget(keys[way])
                keys = {
                    w.label: w for w in self.shell.children[0].walk(restrict=True) if isinstance(w, Tappable)
                }
            if label in keys:
                return self.tap_widget(keys[label])
        raise AssertionError(f"The keyboard has no {label!r}")

    def _dispatch(self, kind, finger):
        EventLoop.post_dispatch_input(kind, finger)
        self.lay_out()

    def _watch(self, source, table):
        source._paced = False  # the virtual camera would otherwise sleep between frames
        watcher = SteppedWatcher(source, table)
        close = watcher.close
        watcher.close = lambda: (self.watchers.remove(watcher), close())
        self.watchers.append(watcher)
        return watcher
