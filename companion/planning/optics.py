"""What a camera can read, and how sharply. Everything here works on whole arrays of cameras at once."""

import math
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from companion.geometry.pose import Degrees
from companion.planning.wish import Device

Floats: TypeAlias = NDArray[np.floating[Any]]

PICTURE_USED = 0.94  # leaves room for a camera that is aimed by eye
FLATTEST_SIGHT: Degrees = 60.0  # from straight down; beyond it markers are slivers, and toys hide each other
# Lenses up to the first keep lines straight. From the second they are taken to be fisheyes, which see less.
STRAIGHT_UP_TO: Degrees = 90.0
FISHEYE_FROM: Degrees = 120.0


class Offsets(NamedTuple):
    """Where places lie from a camera: level and ahead, level and to its left, and straight down."""

    forward: Floats
    left: Floats
    down: Floats

    @staticmethod
    def turned(x: Floats, y: Floats, down: Floats, bearing: Floats | Degrees) -> "Offsets":
        cos, sin = np.cos(np.radians(bearing)), np.sin(np.radians(bearing))
        return Offsets(*np.broadcast_arrays(x * cos + y * sin, y * cos - x * sin, down))

    @property
    def slant(self) -> Floats:
        """The tangent of the line of sight's angle from straight down."""
        return np.asarray(np.sqrt(self.forward**2 + self.left**2) / self.down)


class PlannedLens:
    """`upright` turns the picture so that its longer side runs away from the camera."""

    def __init__(self, device: Device, upright: NDArray[np.bool_] | bool) -> None:
        half_px, half_angle = math.hypot(*device.size_px) / 2, math.radians(device.field_of_view / 2)
        self.fisheye = float(np.interp(device.field_of_view, (STRAIGHT_UP_TO, FISHEYE_FROM), (0, 1)))
        self._straight_px, self._fisheye_px = half_px / math.tan(half_angle), half_px / half_angle
        long, short = (self._slope(side / 2) for side in sorted(device.size_px, reverse=True))
        # The tangents of half the picture, from side to side and from top to bottom.
        self.half_width, self.half_height = np.where(upright, short, long), np.where(upright, long, short)

    def _slope(self, radius_px: float) -> float:
        angles = math.atan(radius_px / self._straight_px), radius_px / self._fisheye_px
        return math.tan(np.interp(self.fisheye, (0, 1), angles))

    def tilt_for(self, places: Offsets) -> Floats:
        """In radians from straight down, to take in the places along the first axis if any tilt can."""
        slopes = places.forward / places.down
        near, far = np.arctan(slopes.min(axis=0)), np.arctan(slopes.max(axis=0))
        middle: Floats = (near + far) / 2
        # The near corners are the ones that fall off the sides, and looking further down brings them in.
        reach = np.arctan(PICTURE_USED * self.half_height) - 1e-4
        lowest = np.minimum(np.maximum(np.maximum(near, 0), far - reach), middle)
        ahead = places.forward * np.sin(middle) + places.down * np.cos(middle)
        fits = (np.abs(places.left) <= PICTURE_USED * self.half_width * ahead).all(axis=0)
        return np.asarray(np.where(fits, middle, lowest))

    def sharpness(self, places: Offsets, tilt: Floats | float) -> Floats:
        """Pixels an inch of a level marker, the narrow way. 0 where it is out of sight or too oblique."""
        sin, cos = np.sin(tilt), np.cos(tilt)
        ahead = np.maximum(places.forward * sin + places.down * cos, 1e-6)
        across, up = places.left / ahead, (places.forward * cos - places.down * sin) / ahead
        slant = places.slant
        seen = (
            (np.abs(across) <= PICTURE_USED * self.half_width)
            & (np.abs(up) <= PICTURE_USED * self.half_height)
            & (slant <= math.tan(math.radians(FLATTEST_SIGHT)))
        )
        # An inch each way moves the picture by [[1, shear], [0, squash]]. This is its least singular value.
        shear, squash = across * sin, cos - up * sin
        stretch = (np.sqrt((1 + squash) ** 2 + shear**2) - np.sqrt((1 - squash) ** 2 + shear**2)) / 2
        sharpness = self._straight_px * stretch / ahead
        if self.fisheye:
            by_angle = self._fisheye_px / (places.down * (1 + slant**2))
            sharpness += self.fisheye * (by_angle - sharpness)
        return np.where(seen, sharpness, 0)
