"""A camera above the table. All projection is OpenCV's own, pinhole or fisheye."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.geometry.pose import Degrees, Inches

Floats: TypeAlias = NDArray[np.floating[Any]]

_NO_MOTION = np.zeros(3)
_UNTIL_EXACT = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 40, 1e-5)
# OpenCV 5 folded this into undistortPoints.
_undistort = getattr(cv2, "undistortPointsIter", cv2.undistortPoints)


class PixelRect(NamedTuple):
    """A rectangle of pixels; `right` and `bottom` lie just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @staticmethod
    def around(pixels: Floats, margin: int) -> "PixelRect":
        (left, top), (right, bottom) = np.floor(pixels.min(axis=0)), np.ceil(pixels.max(axis=0)) + 1
        return PixelRect(int(left), int(top), int(right), int(bottom)).grown(margin)

    @property
    def size(self) -> tuple[int, int]:
        return self.right - self.left, self.bottom - self.top

    def grown(self, margin: int) -> "PixelRect":
        return PixelRect(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def overlap(self, other: "PixelRect") -> "PixelRect | None":
        shared = PixelRect(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))
        return shared if min(shared.size) > 0 else None

    def joined(self, other: "PixelRect") -> "PixelRect":
        return PixelRect(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def within(self, outer: "PixelRect") -> tuple[slice, slice]:
        """Its rows and columns in an array that covers `outer`."""
        return (
            slice(self.top - outer.top, self.bottom - outer.top),
            slice(self.left - outer.left, self.right - outer.left),
        )


@dataclass(frozen=True)
class SimulatedLens:
    size_px: tuple[int, int] = (1920, 1080)
    field_of_view: Degrees = 70.0  # from side to side, before distortion
    radial: tuple[float, float] = (0.0, 0.0)  # OpenCV's k1 and k2
    fisheye: bool = False
    off_centre_px: tuple[float, float] = (0.0, 0.0)
    pixel_aspect: float = 1.0  # a pixel's width over its height: above 1, the picture looks squeezed

    @property
    def focal_px(self) -> float:
        half = math.radians(self.field_of_view / 2)
        return self.size_px[0] / 2 / (half if self.fisheye else math.tan(half))

    def with_focal(self, focal_px: float) -> "SimulatedLens":
        slope = self.size_px[0] / 2 / focal_px
        return replace(self, field_of_view=2 * math.degrees(slope if self.fisheye else math.atan(slope)))

    def cropped(self, kept: PixelRect) -> "SimulatedLens":
        """The same lens, as seen in a part of its picture. A patch that overhangs the picture pads it."""
        x, y = self.matrix[:2, 2] - kept[:2] - (np.array(kept.size) - 1) / 2
        return replace(self, size_px=kept.size, off_centre_px=(float(x), float(y))).with_focal(self.focal_px)

    def resized(self, size_px: tuple[int, int]) -> "SimulatedLens":
        """The same view, stretched to another size."""
        across, down = (new / old for new, old in zip(size_px, self.size_px, strict=True))
        x, y = self.off_centre_px
        aspect = self.pixel_aspect * down / across
        return replace(self, size_px=size_px, off_centre_px=(x * across, y * down), pixel_aspect=aspect)

    @cached_property
    def matrix(self) -> Floats:
        x, y = (np.array(self.size_px) - 1) / 2 + self.off_centre_px
        return np.array([[self.focal_px, 0, x], [0, self.focal_px * self.pixel_aspect, y], [0, 0, 1]])

    @cached_property
    def distortion(self) -> Floats:
        return np.array([*self.radial, 0.0, 0.0])

    @cached_property
    def _widest_slope(self) -> float:
        corners = np.array([[0, 0], [1, 0], [0, 1], [1, 1]]) * self.size_px
        return 1.15 * float(np.linalg.norm(self.rays(corners)[:, :2], axis=1).max())

    def project(self, points: Floats) -> Floats:
        """From the camera's own axes (right, down, ahead) to pixels."""
        slopes = points[:, :2] / np.maximum(points[:, 2:], 1e-3)
        # Far outside the picture a distortion polynomial folds back into it.
        slopes /= np.maximum(np.linalg.norm(slopes, axis=1, keepdims=True) / self._widest_slope, 1)
        ahead = np.column_stack([slopes, np.ones(len(slopes))])[:, None]
        model = cv2.fisheye.projectPoints if self.fisheye else cv2.projectPoints
        pixels = model(ahead, _NO_MOTION, _NO_MOTION, self.matrix, self.distortion)[0]
        return np.asarray(pixels, dtype=float).reshape(-1, 2)

    def rays(self, pixels: Floats) -> Floats:
        points = np.ascontiguousarray(pixels, dtype=float).reshape(-1, 1, 2)
        if self.fisheye:
            slopes = cv2.fisheye.undistortPoints(points, self.matrix, self.distortion)
        else:
            slopes = _undistort(
                points, self.matrix, self.distortion, R=np.eye(3), P=np.eye(3), criteria=_UNTIL_EXACT
            )
        return np.column_stack([slopes.reshape(-1, 2), np.ones(len(points))])


@dataclass(frozen=True)
class SimulatedCamera:
    """With no tilt or bearing it looks straight down, with x to the right and y up the picture."""

    lens: SimulatedLens = SimulatedLens()
    position: tuple[Inches, Inches, Inches] = (0.0, 0.0, 60.0)
    tilt: Degrees = 0.0  # from straight down, toward the top of the picture
    bearing: Degrees = 0.0  # about the vertical, anticlockwise
    roll: Degrees = 0.0

    @staticmethod
    def aimed(
        lens: SimulatedLens, height: Inches, tilt: Degrees = 0.0, bearing: Degrees = 0.0, roll: Degrees = 0.0
    ) -> "SimulatedCamera":
        """With the table's origin in the middle of the picture."""
        x, y, _ = turning(z=bearing) @ (0, -height * math.tan(math.radians(tilt)), 0)
        return SimulatedCamera(lens, (float(x), float(y), height), tilt, bearing, roll)

    @cached_property
    def table_from_camera(self) -> Floats:
        return turning(z=self.bearing) @ turning(x=180 + self.tilt) @ turning(z=self.roll)

    @property
    def whole_picture(self) -> PixelRect:
        return PixelRect(0, 0, *self.lens.size_px)

    def project(self, points: Floats) -> Floats:
        """From x, y and height on the table to pixels, whose centres are whole numbers."""
        return self.lens.project((points - self.position) @ self.table_from_camera)

    def rays(self, pixels: Floats) -> Floats:
        return self.lens.rays(pixels) @ self.table_from_camera.T

    def on_table(self, pixels: Floats, height: Inches = 0.0) -> Floats:
        """The x and y that pixels show. Those above the horizon land a long way off."""
        rays = self.rays(pixels)
        drop = self.position[2] - height
        return np.asarray(self.position[:2] + rays[:, :2] * drop / np.maximum(-rays[:, 2:], 0.02))

    def sees(self, points: Floats, margin_px: float = 0.0) -> bool:
        pixels = self.project(points)
        return bool(np.all((pixels >= margin_px) & (pixels <= np.array(self.lens.size_px) - 1 - margin_px)))


def turning(x: Degrees = 0.0, y: Degrees = 0.0, z: Degrees = 0.0) -> Floats:
    """The rotation about the axis (x, y, z), by that vector's length."""
    return np.asarray(cv2.Rodrigues(np.radians([x, y, z]))[0], dtype=float)


@dataclass(frozen=True)
class CoarseGrid:
    """Every few pixels of a patch. Whatever varies smoothly is worked out here and then spread."""

    patch: PixelRect
    step: int

    @cached_property
    def pixels(self) -> Floats:
        """As rows and columns of x and y, with a spare ring so that spreading never runs out."""
        x, y = (
            start - 0.5 + (np.arange(-1, -(-length // self.step) + 1) + 0.5) * self.step
            for start, length in zip(self.patch[:2], self.patch.size, strict=True)
        )
        return np.stack(np.meshgrid(x, y), axis=-1)

    def spread(self, values: Floats, samples: int = 1) -> Floats:
        """From one value a point to `samples` by `samples` values a pixel."""
        zoom = self.step * samples
        coarse = values.astype(np.float32).reshape(self.pixels.shape[:2])
        fine = cv2.resize(coarse, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_LINEAR)
        width, height = self.patch.size
        return np.asarray(fine[zoom : zoom + height * samples, zoom : zoom + width * samples], np.float32)
