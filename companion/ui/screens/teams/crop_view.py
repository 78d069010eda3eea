"""A picture, with a square to drag over the part that becomes the portrait."""

from collections.abc import Callable
from typing import Any

from kivy.input import MotionEvent

from companion.geometry.pose import Point
from companion.setup.portrait_crop import Crop
from companion.ui import theme
from companion.ui.screens.setup.pictures import CameraPicture
from companion.ui.table import pen
from companion.ui.table.viewport import Rectangle


class CropView(CameraPicture):
    """A drag from inside the square slides it. A touch elsewhere brings it there."""

    def __init__(self, moved: Callable[[Crop], object], **properties: Any) -> None:
        super().__init__("camera-plus-outline", **properties)
        self._moved = moved
        self._crop: Crop | None = None
        self._grip = Point(0, 0)  # the square's centre from the finger, in the picture's pixels

    def show_crop(self, crop: Crop | None) -> None:
        self._crop = crop
        self.show(crop.pixels if crop else None)
        self.redraw()

    def on_touch_down(self, touch: MotionEvent) -> bool:
        crop = self._crop
        if crop is None or touch.is_mouse_scrolling or not self.collide_point(*touch.pos):
            return False
        touch.grab(self)
        at = self._under(touch, crop)
        grip = Point(crop.centre.x - at.x, crop.centre.y - at.y)
        self._grip = grip if max(map(abs, grip)) <= crop.side_px / 2 else Point(0, 0)
        self._follow(touch, crop)
        return True

    def on_touch_move(self, touch: MotionEvent) -> bool:
        if touch.grab_current is not self or self._crop is None:
            return False
        self._follow(touch, self._crop)
        return True

    def on_touch_up(self, touch: MotionEvent) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        return True

    def paint(self) -> None:
        super().paint()
        if self._crop is None:
            return
        frame = self._frame()
        left, top, right, bottom = (px * frame.width / self._crop.pixels.shape[1] for px in self._crop.box)
        square = Rectangle(frame.left + left, frame.top - bottom, frame.left + right, frame.top - top)
        outside = (
            frame._replace(right=square.left),
            frame._replace(left=square.right),
            square._replace(bottom=square.top, top=frame.top),
            square._replace(bottom=frame.bottom, top=square.bottom),
        )
        pen.fill([part.corners for part in outside], theme.faded(theme.BACKGROUND, 0.6))
        pen.stroke(square.corners, theme.ACCENT, 2.5, closed=True)

    def _under(self, touch: MotionEvent, crop: Crop) -> Point:
        frame = self._frame()
        scale = crop.pixels.shape[1] / frame.width
        return Point((touch.x - frame.left) * scale, (frame.top - touch.y) * scale)

    def _follow(self, touch: MotionEvent, crop: Crop) -> None:
        at = self._under(touch, crop)
        self._moved(crop.at(Point(at.x + self._grip.x, at.y + self._grip.y), crop.side_px))
