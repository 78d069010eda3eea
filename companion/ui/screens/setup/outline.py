"""A toy in close-up, with an outline to drag over it."""

from collections.abc import Callable, Sequence
from typing import Any

from kivy.graphics.texture import Texture
from kivy.input import MotionEvent
from kivy.metrics import dp

from companion.geometry.lengths import Units
from companion.geometry.pose import Inches, Point, Pose, Transform
from companion.geometry.table import Shape
from companion.setup import fitting
from companion.tracking.frames import Frame
from companion.ui import theme
from companion.ui.screens.setup.pictures import texture_of
from companion.ui.table import pen
from companion.ui.table.viewport import Rectangle
from companion.ui.widgets.drawing import Drawing

LEAST_SPAN: Inches = 9.0
ROOM = 1.45  # the view's span over the outline's
SLOP_DP = 5
LEAST_DP = 110  # below it, as when the keyboard is up, there is no room to drag


class OutlineView(Drawing):
    """A drag from inside slides the outline fore or aft. From a corner, or outside, it stretches it."""

    def __init__(
        self, shape: Shape, units: Units, fitted: Callable[[Shape], object], **properties: Any
    ) -> None:
        super().__init__(**properties)
        self.shape, self._units, self._fitted = shape, units, fitted
        self._seen: tuple[Frame, Sequence[Point], float] | None = None
        self._texture: Texture | None = None
        self._developed: object = None
        self._ahead, self._span = 0.0, LEAST_SPAN
        self._grip: tuple[Shape, Point, Point | None] | None = None  # as it was, the finger, and any corner
        self.show(shape)

    @property
    def screen_from_marker(self) -> Transform:
        scale, (x, y) = max(min(self.size), 1) / self._span, self.bounds.centre
        return Transform(x, y - self._ahead * scale, 0, scale)

    def show(self, shape: Shape) -> None:
        """Frames it afresh, with its marker."""
        self._seen = self._seen if shape.marker == self.shape.marker else None
        self.shape, (length, width) = shape, fitting.sides(shape.footprint)
        back, front = (
            min(shape.offset - length / 2, -shape.size / 2),
            max(shape.offset + length / 2, shape.size / 2),
        )
        self._ahead, self._span = (back + front) / 2, max(ROOM * max(front - back, width), LEAST_SPAN)
        self.redraw()

    def see(self, frame: Frame, outline: Sequence[Point], print_scale: float) -> None:
        if self._seen != (frame, outline, print_scale) and not self._grip:
            self._seen = frame, outline, print_scale
            self.redraw()

    def corners(self) -> list[Point]:
        length, width = fitting.sides(self.shape.footprint)
        return [Point(x * width / 2, self.shape.offset + y * length / 2) for x in (-1, 1) for y in (-1, 1)]

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if (
            self._grip
            or touch.is_mouse_scrolling
            or self.height < dp(LEAST_DP)
            or not self.collide_point(*touch.pos)
        ):
            return False
        touch.grab(self)
        at, box = self._under(touch), Rectangle.around(self.corners())
        corner = min(self.corners(), key=at.distance_to)
        reach = min(dp(theme.TOUCH / 2) / self.screen_from_marker.scale, corner.distance_to(box.centre) / 2)
        inside = box.holds(Rectangle.centred(at, 0, 0)) and at.distance_to(corner) > reach
        self._grip = self.shape, at, None if inside else corner
        return True

    def on_touch_move(self, touch: MotionEvent) -> bool:
        if touch.grab_current is not self or self._grip is None:
            return False
        (was, start, corner), at = self._grip, self._under(touch)
        if self.shape is was and Point(*touch.pos).distance_to(Point(*touch.opos)) < dp(SLOP_DP):
            return True
        if corner is None:
            self.shape = fitting.slid(was, at.y - start.y)
        else:
            to = Point(corner.x + at.x - start.x, corner.y + at.y - start.y)
            self.shape = fitting.stretched(was, to, at_front=corner.y > was.offset)
        self.redraw()
        return True

    def on_touch_up(self, touch: MotionEvent) -> bool:
        if touch.grab_current is not self or self._grip is None:
            return False
        touch.ungrab(self)
        was, self._grip = self._grip[0], None
        if self.shape != was:
            self._fitted(self.shape)
        return True

    def paint(self) -> None:
        to_screen = self.screen_from_marker.point
        if self._seen:
            self.plate(self.bounds, (1, 1, 1, 1), self._close_up(*self._seen))
        else:
            self.plate(self.bounds, theme.SURFACE)
            marker_dp = self.shape.size * self.screen_from_marker.scale / dp(1)
            self.symbol("qrcode", to_screen(Point(0, 0)), marker_dp * 1.3, theme.MUTED)
        if self.height < dp(LEAST_DP):
            return
        outline = [to_screen(point) for point in self.shape.placed(Pose(0, 0, 90)).outline()]
        pen.fill([outline], theme.faded(theme.ACCENT, 0.12))
        pen.stroke(outline, theme.BACKGROUND, 5, closed=True)
        pen.stroke(outline, theme.ACCENT, 2.5, closed=True)
        box = Rectangle.around([to_screen(corner) for corner in self.corners()])
        nose = [Point(box.centre.x + dp(x), box.top + dp(y)) for x, y in ((-9, 0), (9, 0), (0, 12))]
        pen.fill([nose], theme.ACCENT)
        for corner in map(to_screen, self.corners()):
            pen.dot(corner, 14, theme.BACKGROUND)
            pen.dot(corner, 12, theme.ACCENT)
            rising = (corner.x > box.centre.x) == (corner.y > box.centre.y)
            icon = "arrow-top-right-bottom-left" if rising else "arrow-top-left-bottom-right"
            self.symbol(icon, corner, 16, theme.ON_ACCENT)
        length, width = fitting.sides(self.shape.footprint)
        self.caption("Front", Point(box.centre.x, box.top + dp(28)), theme.ACCENT)
        self.caption(self._units.say(width), Point(box.centre.x, box.bottom - dp(22)), points=theme.BODY)
        self.caption(self._units.say(length), Point(box.right + dp(46), box.centre.y), points=theme.BODY)

    def _under(self, touch: MotionEvent) -> Point:
        return self.screen_from_marker.inverse().point(Point(*touch.pos))

    def _close_up(self, frame: Frame, outline: Sequence[Point], print_scale: float) -> Texture:
        framing = self.shape.size * print_scale, self._ahead, self._span, self.width / self.height
        if self._developed != (frame, outline, framing):
            self._developed = frame, outline, framing
            self._texture = texture_of(fitting.close_up(frame.pixels, outline, *framing), self._texture)
        return self._texture
