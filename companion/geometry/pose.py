"""Places on the table. Seen from above, y is 90 degrees anticlockwise from x, and so are headings."""

import cmath
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple, TypeAlias

Inches: TypeAlias = float
Degrees: TypeAlias = float


class Point(NamedTuple):
    x: Inches
    y: Inches

    def distance_to(self, other: "Point") -> Inches:
        return math.dist(self, other)

    def bearing_to(self, other: "Point") -> Degrees:
        return math.degrees(math.atan2(other.y - self.y, other.x - self.x)) % 360

    def stepped(self, bearing: Degrees, distance: Inches) -> "Point":
        step = cmath.rect(distance, math.radians(bearing))
        return Point(self.x + step.real, self.y + step.imag)


@dataclass(frozen=True)
class Pose:
    x: Inches
    y: Inches
    heading: Degrees = 0.0

    @property
    def point(self) -> Point:
        return Point(self.x, self.y)

    def ahead(self, distance: Inches) -> "Pose":
        return Pose(*self.point.stepped(self.heading, distance), self.heading)

    def distance_to(self, other: "Pose") -> Inches:
        return self.point.distance_to(other.point)

    def turn_to(self, other: "Pose") -> Degrees:
        """The shorter way round, from -180 to 180."""
        return (other.heading - self.heading + 180) % 360 - 180


def path_length(path: Sequence[Point | Pose]) -> Inches:
    return sum(math.dist((start.x, start.y), (end.x, end.y)) for start, end in pairwise(path))


def mean_point(points: Iterable[Point]) -> Point:
    return Point(*map(fmean, zip(*points, strict=True)))


@dataclass(frozen=True)
class Transform:
    """Scales, turns, then shifts. Name each one for its direction: `board_from_table`."""

    x: Inches = 0.0
    y: Inches = 0.0
    turn: Degrees = 0.0
    scale: float = 1.0

    def point(self, point: Point) -> Point:
        moved = complex(*point) * cmath.rect(self.scale, math.radians(self.turn))
        return Point(moved.real + self.x, moved.imag + self.y)

    def points(self, points: Iterable[Point]) -> list[Point]:
        cos, sin = Point(0, 0).stepped(self.turn, self.scale)
        return [Point(self.x + x * cos - y * sin, self.y + x * sin + y * cos) for x, y in points]

    def pose(self, pose: Pose) -> Pose:
        return Pose(*self.point(pose.point), (pose.heading + self.turn) % 360)

    def inverse(self) -> "Transform":
        back = Transform(turn=-self.turn, scale=1 / self.scale)
        return Transform(*back.point(Point(-self.x, -self.y)), back.turn, back.scale)

    def after(self, first: "Transform") -> "Transform":
        return Transform(
            *self.point(Point(first.x, first.y)), self.turn + first.turn, self.scale * first.scale
        )

    @staticmethod
    def carrying(source: Pose, target: Pose) -> "Transform":
        """The rigid motion that puts one pose on another."""
        turn = source.turn_to(target)
        turned = Transform(turn=turn).point(source.point)
        return Transform(target.x - turned.x, target.y - turned.y, turn)
