"""Which part of the board is on screen, and which way up."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from companion.geometry.pose import Degrees, Point, Transform

MAX_ZOOM = 8.0
NOWHERE = (Point(0, 0),)


class Rectangle(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @staticmethod
    def around(points: Sequence[Point]) -> "Rectangle":
        xs, ys = zip(*points, strict=True)
        return Rectangle(min(xs), min(ys), max(xs), max(ys))

    @staticmethod
    def centred(centre: Point, width: float, height: float) -> "Rectangle":
        return Rectangle(
            centre.x - width / 2, centre.y - height / 2, centre.x + width / 2, centre.y + height / 2
        )

    def nearest(self, point: Point) -> Point:
        return Point(min(max(point.x, self.left), self.right), min(max(point.y, self.bottom), self.top))

    @property
    def centre(self) -> Point:
        return Point((self.left + self.right) / 2, (self.bottom + self.top) / 2)

    @property
    def corners(self) -> list[Point]:
        left, bottom, right, top = self
        return [Point(left, bottom), Point(right, bottom), Point(right, top), Point(left, top)]

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    def overlaps(self, other: "Rectangle") -> bool:
        return (
            self.left < other.right
            and other.left < self.right
            and self.bottom < other.top
            and other.bottom < self.top
        )

    def holds(self, other: "Rectangle") -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.bottom <= other.bottom and other.top <= self.top


@dataclass(frozen=True)
class Viewport:
    """At zoom 1 the whole extent fits. `pan` is how far the view's centre is from the extent's."""

    extent: tuple[Point, ...] = (Point(-48, -27), Point(48, 27))
    turn: Degrees = 0.0
    zoom: float = 1.0
    pan: Point = Point(0, 0)  # noqa: RUF009  (a tuple)

    def screen_from_board(self, screen: Rectangle) -> Transform:
        bounds = self._bounds()
        scale = self.zoom * min(max(screen.width, 1) / bounds.width, max(screen.height, 1) / bounds.height)
        x, y = (screen.centre[axis] - scale * (bounds.centre[axis] + self.pan[axis]) for axis in (0, 1))
        return Transform(x, y, self.turn, scale)

    def holding(self, board: Point, under: Point, screen: Rectangle, zoom: float) -> "Viewport":
        """Zoomed, with a point of the board as near under a point of the screen as the extent allows."""
        centred = replace(self, zoom=min(max(zoom, 1), MAX_ZOOM), pan=Point(0, 0))
        transform, bounds = centred.screen_from_board(screen), self._bounds()
        shown = transform.point(board)
        spare = (
            bounds.width - screen.width / transform.scale,
            bounds.height - screen.height / transform.scale,
        )
        limits = [max(length / 2, 0) for length in spare]
        x, y = (min(max((shown[a] - under[a]) / transform.scale, -limits[a]), limits[a]) for a in (0, 1))
        return replace(centred, pan=Point(x, y))

    @property
    def whole(self) -> "Viewport":
        return Viewport(self.extent, self.turn)

    def framing(self, points: Sequence[Point], screen: Rectangle) -> "Viewport":
        """The closest view that shows all of these points."""
        close = Viewport(tuple(points), self.turn).screen_from_board(screen)
        zoom = close.scale / self.whole.screen_from_board(screen).scale
        return self.holding(close.inverse().point(screen.centre), screen.centre, screen, zoom)

    def toward(self, goal: "Viewport", share: float) -> "Viewport":
        """The view's edges move evenly, so what is in sight at both ends never leaves it."""
        if share in (0, 1) or goal == self:
            return goal if share else self
        starts, ends = ((1 / each.zoom, *each.pan) for each in (self, goal))
        breadth, x, y = (a + (b - a) * share for a, b in zip(starts, ends, strict=True))
        return replace(goal, zoom=1 / breadth, pan=Point(x, y))

    def _bounds(self) -> Rectangle:
        bounds = Rectangle.around(
            [Transform(turn=self.turn).point(point) for point in self.extent or NOWHERE]
        )
        return Rectangle.centred(bounds.centre, max(bounds.width, 1), max(bounds.height, 1))
