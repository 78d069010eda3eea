"""The shell, drawn off screen at a tablet's size. The native window letterboxes it, and takes taps."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np
from kivy.graphics import (
    Canvas,
    ClearBuffers,
    ClearColor,
    Color,
    Fbo,
    PopMatrix,
    PushMatrix,
    Rectangle,
    Scale,
    Translate,
)
from kivy.input import MotionEvent
from kivy.uix.stencilview import StencilView
from kivy.uix.widget import Widget

from companion.link.messages import ScreenSize
from companion.link.patches import Screenshot, padded
from companion.ui import theme
from companion.ui.shell import Shell

TABLET_DEVICE = "tablet"

Control = TypeVar("Control", bound=Widget)


class OffscreenShell(Widget):
    """Takes the shell's place in the window until `give_back`."""

    canvas: Canvas

    def __init__(self, shell: Shell, screen_size: ScreenSize) -> None:
        super().__init__()
        self.shell, self.screen_size = shell, screen_size
        self.unread = True  # it has been drawn since the last `picture`
        self._window = shell.parent
        self._native = shell.size_hint[:], shell.size[:], shell.device_density, shell.own_keyboard
        self._scale, self._corner = 1.0, (0.0, 0.0)
        with self.canvas:
            self._fbo = Fbo(size=[padded(side) for side in screen_size.size_px], with_stencilbuffer=True)
            Color()
            self._shown = Rectangle()
        with self._fbo.before:
            ClearColor(*theme.BACKGROUND)
            ClearBuffers()
            PushMatrix()
            Scale(1, -1, 1)  # so that the top row is read first
            self._drop = Translate()
        with self._fbo.after:
            PopMatrix()
        self._window.remove_widget(shell)
        self._window.add_widget(self)
        self._through_fbo(self.add_widget)
        shell.size_hint, shell.own_keyboard = (None, None), False
        self.bind(size=self._letterbox)
        self._window.bind(on_motion=self._aim)
        self.fit(screen_size)

    def fit(self, screen_size: ScreenSize) -> None:
        self.screen_size, (width, height) = screen_size, screen_size.size_px
        self._fbo.size = padded(width), padded(height)
        self._drop.y = -height
        self._shown.texture = self._fbo.texture.get_region(0, 0, width, height)
        self._shown.texture.flip_vertical()
        self._shown.tex_coords = self._shown.texture.tex_coords
        self.shell.size, self.shell.device_density = (width, height), width / screen_size.width
        self._letterbox()

    def give_back(self) -> None:
        shell = self.shell
        self._through_fbo(self.remove_widget)
        self._window.unbind(on_motion=self._aim)
        self._window.remove_widget(self)
        shell.size_hint, shell.size, shell.device_density, shell.own_keyboard = self._native
        self._window.add_widget(shell)

    def draw(self) -> None:
        if self._fbo.needs_redraw:
            self._fbo.draw()
            self.unread = True

    def picture(self) -> Screenshot:
        self.unread = False
        width, height = self._fbo.size
        return Screenshot(
            np.frombuffer(self._fbo.pixels, np.uint32).reshape(height, width), self.screen_size.size_px
        )

    def reachable(self, kind: type[Control]) -> list[Control]:
        """Those that a finger can reach."""
        top = self.shell.sheet or self.shell
        return [w for w in top.walk(restrict=True) if isinstance(w, kind) and not w.disabled]

    def visible_box(self, widget: Widget) -> list[float] | None:
        """Left, top, right and bottom as shares of the picture, less whatever has scrolled out of sight."""
        boxes, holder = [self._box(widget)], widget
        while holder is not self.shell:
            holder = holder.parent
            if holder is self.shell or isinstance(holder, StencilView):
                boxes.append(self._box(holder))
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        left, top, right, bottom = max(lefts), max(tops), min(rights), min(bottoms)
        box = [round(float(edge), 4) for edge in (left, top, right, bottom)]
        return box if left < right and top < bottom else None

    def _aim(self, _: object, kind: str, touch: MotionEvent) -> None:
        """Moves the computer's own touches into the shell's pixels for good. A parent's transform would
        hold only while a touch is dispatched, and a pinch looks at the other finger in between."""

        def in_shell(x: float, y: float, width: float, height: float, _: int) -> tuple[float, float]:
            return (x * width - self._corner[0]) / self._scale, (y * height - self._corner[1]) / self._scale

        if kind == "begin" and touch.device != TABLET_DEVICE:
            touch.to_absolute_pos = in_shell

    def _box(self, widget: Widget) -> list[float]:
        corners = (widget.to_window(widget.x, widget.top), widget.to_window(widget.right, widget.y))
        return [share for x, y in corners for share in (x / self.shell.width, 1 - y / self.shell.height)]

    def _letterbox(self, *_: object) -> None:
        width, height = self.shell.size
        self._scale = max(min(self.width / width, self.height / height), 1e-3)
        self._corner = (self.width - width * self._scale) / 2, (self.height - height * self._scale) / 2
        self._shown.pos, self._shown.size = self._corner, (width * self._scale, height * self._scale)

    def _through_fbo(self, add_or_remove: Callable[[Widget], None]) -> None:
        """Kivy puts a child's canvas in its parent's `canvas`, whichever that is at the time."""
        own, self.canvas = self.canvas, self._fbo
        add_or_remove(self.shell)
        self.canvas = own
