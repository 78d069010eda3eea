"""A camera's own picture, with the markers in it lit up."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import cv2
from kivy.graphics.texture import Texture
from kivy.input import MotionEvent
from kivy.metrics import dp

from companion.geometry.pose import Point
from companion.tracking.frames import Pixels
from companion.ui import theme
from companion.ui.table import labels, pen
from companion.ui.table.viewport import Rectangle
from companion.ui.widgets.drawing import Drawing

LONGEST_SIDE_PX = 1280
GLOW = 1.5  # a lit outline over its marker's, so that it rings the white margin


def texture_of(pixels: Pixels, reuse: Texture | None) -> Texture:
    shrink = LONGEST_SIDE_PX / max(pixels.shape)
    small = cv2.resize(pixels, None, fx=shrink, fy=shrink) if shrink < 1 else pixels
    size = small.shape[1::-1]
    if reuse is None or reuse.size != size:
        reuse = Texture.create(size=size, colorfmt="rgba")
        reuse.flip_vertical()
    reuse.blit_buffer(cv2.cvtColor(small, cv2.COLOR_BGR2RGBA).tobytes(), colorfmt="rgba")
    return reuse


@dataclass(frozen=True)
class MarkerHighlight:
    marker: int
    outline: tuple[Point, ...]  # in the picture's pixels
    label: str
    colour: theme.Colour


class CameraPicture(Drawing):
    def __init__(self, icon: str = "webcam", **properties: Any) -> None:
        super().__init__(**properties)
        self.icon = icon  # stands in until a picture comes
        self.tapped: Callable[[int], object] | None = None
        self.pixels: Pixels | None = None
        self.highlights: Sequence[MarkerHighlight] = ()
        self.name = ""
        self._joined = False
        self._texture: Texture | None = None

    def show(
        self, pixels: Pixels | None, highlights: Sequence[MarkerHighlight] = (), *, joined: bool = False
    ) -> None:
        if pixels is self.pixels and (highlights, joined) == (self.highlights, self._joined):
            return
        if pixels is not None and pixels is not self.pixels:
            self._texture = texture_of(pixels, self._texture)
        self.pixels, self.highlights, self._joined = pixels, highlights, joined
        self.redraw()

    def name_camera(self, name: str, icon: str) -> None:
        if (name, icon) != (self.name, self.icon):
            self.name, self.icon = name, icon
            self.redraw()

    def box_of(self, light: MarkerHighlight) -> Rectangle:
        return Rectangle.around(self._ring(light))

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not (self.tapped and self.highlights and self.collide_point(*touch.pos)):
            return False
        at = Point(*touch.pos)
        nearest = min(self.highlights, key=lambda light: self.box_of(light).centre.distance_to(at))
        if self.box_of(nearest).centre.distance_to(at) < dp(theme.TOUCH):
            self.tapped(nearest.marker)
        return True

    def paint(self) -> None:
        if self.pixels is None:
            self.plate(self.bounds, theme.mixed(theme.SURFACE, theme.ACCENT, 0.1))
            self.symbol(self.icon, self.bounds.centre, min(self.height / dp(2.4), 84), theme.ACCENT)
            self._paint_name()
            return
        self.plate(self.bounds, theme.SURFACE)
        self.plate(self._frame(), (1, 1, 1, 1), self._texture)
        boxes = [self.box_of(light) for light in self.highlights]
        for light in self.highlights:
            pen.fill([self._ring(light)], theme.faded(light.colour, 0.3))
            pen.stroke(self._ring(light), light.colour, 3, closed=True)
        if self._joined:
            ends = [box.centre for box in boxes]
            pen.stroke(ends, theme.WARNING, 7)
            pen.dashes(ends, theme.BACKGROUND, 2)
        space = labels.LabelSpace(self._frame(), [*boxes, *self._paint_name()], dp(3))
        for light, box in zip(self.highlights, boxes, strict=True):
            texture = pen.lettering(labels.shortened(light.label), dp(theme.BODY))
            size = texture.width + dp(18), texture.height + dp(6)
            if place := space.claim(*size, labels.beside(box, *size, dp(5))):
                pen.pill(place, light.colour)
                pen.stamp(texture, place.centre, theme.ON_ACCENT)

    def _paint_name(self) -> list[Rectangle]:
        """Gives the room that it took."""
        if not self.name:
            return []
        texture = pen.lettering(self.name, dp(theme.SMALL))
        width, height = texture.width + dp(16), texture.height + dp(6)
        place = Rectangle.centred(
            Point(self.x + dp(6) + width / 2, self.top - dp(6) - height / 2), width, height
        )
        pen.pill(place, theme.BACKGROUND)
        pen.stamp(texture, place.centre, theme.TEXT)
        return [place]

    def _frame(self) -> Rectangle:
        rows, columns = self.pixels.shape[:2] if self.pixels is not None else (1, 1)
        scale = min(self.width / columns, self.height / rows)
        return Rectangle.centred(self.bounds.centre, columns * scale, rows * scale)

    def _ring(self, light: MarkerHighlight) -> list[Point]:
        frame = self._frame()
        scale = frame.width / (self.pixels.shape[1] if self.pixels is not None else 1)
        corners = [Point(frame.left + x * scale, frame.top - y * scale) for x, y in light.outline]
        x, y = Rectangle.around(corners).centre
        return [Point(x + (corner.x - x) * GLOW, y + (corner.y - y) * GLOW) for corner in corners]
