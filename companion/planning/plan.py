"""A plan: the play area, each camera and each anchor.

Places are from the middle of the space, with x along its longer side.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from companion.geometry.pose import Degrees, Inches, Point
from companion.planning.optics import FLATTEST_SIGHT, Offsets, PlannedLens
from companion.planning.sizes import ANCHOR_REACH, LEAST_ANCHOR_PX, marker_size
from companion.planning.wish import Device, Mount, Wish

NEAR_THE_HORIZON: Degrees = 80.0


class Area(NamedTuple):
    left: Inches
    bottom: Inches
    right: Inches
    top: Inches

    @property
    def length(self) -> Inches:
        return round(self.right - self.left, 6)

    @property
    def width(self) -> Inches:
        return round(self.top - self.bottom, 6)

    @property
    def centre(self) -> Point:
        return Point((self.left + self.right) / 2, (self.bottom + self.top) / 2)

    @property
    def corners(self) -> list[Point]:
        left, bottom, right, top = self
        return [Point(left, bottom), Point(right, bottom), Point(right, top), Point(left, top)]


@dataclass(frozen=True)
class PlannedCamera:
    device: Device
    mount: Mount
    place: Point  # straight below its lens
    height: Inches
    bearing: Degrees
    tilt: Degrees  # from straight down, toward its bearing
    upright: bool  # the picture's longer side lies along its bearing
    part: Area  # of the play area, in which it reads any toy's marker
    pixels_an_inch: float  # at the worst corner of that, the narrow way

    @property
    def aim(self) -> Point:
        """What is in the middle of its picture."""
        return self.place.stepped(self.bearing, self.height * math.tan(math.radians(self.tilt)))

    @property
    def flattest_sight(self) -> Degrees:
        """From straight down, to the furthest corner of its part."""
        return math.degrees(math.atan2(max(map(self.place.distance_to, self.part.corners)), self.height))

    def view(self) -> BaseGeometry:
        """What it sees of an endless floor, as far as a marker is not too oblique."""
        lens, tilt = PlannedLens(self.device, self.upright), math.radians(self.tilt)
        edges = []
        for edge in (-math.atan(lens.half_height), math.atan(lens.half_height)):
            angle = min(tilt + edge, math.radians(NEAR_THE_HORIZON))
            half = float(lens.half_width) * self.height / math.cos(angle) * math.cos(angle - tilt)
            middle = self.place.stepped(self.bearing, self.height * math.tan(angle))
            edges.append([middle.stepped(self.bearing + 90, way * half) for way in (1, -1)])
        reach = shapely.Point(self.place).buffer(self.height * math.tan(math.radians(FLATTEST_SIGHT)))
        return shapely.Polygon([*edges[0], *reversed(edges[1])]).intersection(reach)

    def reads_anchor(self, place: Point, size: Inches) -> bool:
        """Whether it can read an anchor there, with its white margin, whichever way that is turned."""
        x, y = (size * ANCHOR_REACH * np.array([(1, 1), (1, -1), (-1, -1), (-1, 1)]) + place - self.place).T
        corners = Offsets.turned(x, y, np.array(self.height), self.bearing)
        sharpness = PlannedLens(self.device, self.upright).sharpness(corners, math.radians(self.tilt))
        return bool(sharpness.min() * size >= LEAST_ANCHOR_PX)


@dataclass(frozen=True)
class PlannedAnchor:
    place: Point
    seen_by: frozenset[int]  # by their order in the plan's cameras


@dataclass(frozen=True)
class Plan:
    wish: Wish
    area: Area
    cameras: tuple[PlannedCamera, ...]
    anchors: tuple[PlannedAnchor, ...]
    anchor_size: Inches

    @property
    def pixels_an_inch(self) -> float:
        return min(camera.pixels_an_inch for camera in self.cameras)

    @property
    def marker_size(self) -> Inches:
        return marker_size(self.pixels_an_inch)

    @property
    def covers_all(self) -> bool:
        length, width = self.wish.space.usable
        return math.isclose(self.area.length * self.area.width, length * width, rel_tol=1e-4)

    @property
    def flattest_sight(self) -> Degrees:
        return max(camera.flattest_sight for camera in self.cameras)
