"""The rectangle that counts as "the table", for a program that wants places as shares of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from uuid import UUID

from companion.geometry.pose import Inches, Point, Pose, Transform
from companion.geometry.snapshot import TableSnapshot

LEAST_SIDE: Inches = 1.0  # anchors may lie in a line
ANCHOR_MOVED: Inches = 2.0  # further than a knock, or a better survey, would move it


@dataclass(frozen=True)
class Surface:
    centre: Pose  # heading along its width
    width: float
    height: float

    @staticmethod
    def around(points: Sequence[Point]) -> "Surface":
        """The smallest, turned by no more than 45 degrees. One side runs through two of the points."""
        turns = {(a.bearing_to(b) + 45) % 90 - 45 for a, b in combinations(points, 2)}
        boxes = (_box(points, turn) for turn in sorted({0.0, *turns}, key=abs))
        return min(boxes, key=lambda box: round(box.width * box.height, 6))

    @property
    def corners(self) -> list[Point]:
        """Clockwise from the top left."""
        x, y = self.width / 2, self.height / 2
        return self._placing.points((Point(-x, y), Point(x, y), Point(x, -y), Point(-x, -y)))

    def shares(self, point: Point) -> tuple[float, float]:
        """Right and down from the top left. A point beyond an edge is on it."""
        x, y = self._placing.inverse().point(point)
        return min(max(0.5 + x / self.width, 0.0), 1.0), min(max(0.5 - y / self.height, 0.0), 1.0)

    def moved(self, transform: Transform) -> "Surface":
        scale = transform.scale
        return Surface(transform.pose(self.centre), self.width * scale, self.height * scale)

    @property
    def _placing(self) -> Transform:
        return Transform(self.centre.x, self.centre.y, self.centre.heading)


class AnchoredSurface:
    """The rectangle round the anchors' centres. It stays as it is until one is added or moved."""

    def __init__(self) -> None:
        self._frame_id: UUID | None = None
        self._anchors: dict[int, Point] = {}
        self._surface: Surface | None = None

    def of(self, snapshot: TableSnapshot) -> Surface | None:
        if snapshot.frame_id != self._frame_id:
            self._frame_id, self._anchors, self._surface = snapshot.frame_id, {}, None
        if changed := {
            marker: reading.pose.point
            for marker, reading in snapshot.anchors.items()
            if reading.at_rest and not self._holds(marker, reading.pose.point)
        }:
            self._anchors |= changed
            self._surface = Surface.around(list(self._anchors.values()))
        return self._surface

    def _holds(self, marker: int, point: Point) -> bool:
        return marker in self._anchors and self._anchors[marker].distance_to(point) < ANCHOR_MOVED


def _box(points: Sequence[Point], turn: float) -> Surface:
    xs, ys = zip(*Transform(turn=-turn).points(points), strict=True)
    centre = Transform(turn=turn).point(Point((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2))
    return Surface(
        Pose(*centre, turn), max(max(xs) - min(xs), LEAST_SIDE), max(max(ys) - min(ys), LEAST_SIDE)
    )
