"""A small part of a picture, straightened onto a level plane."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration import Camera
from companion.geometry.bases import MM_PER_INCH
from companion.geometry.pose import Inches, Point
from companion.tracking.bases.steadiness import steady_pictures
from companion.tracking.frames import Frame
from companion.tracking.output import TrackerOutput

Floats: TypeAlias = NDArray[np.floating[Any]]
Complexes: TypeAlias = NDArray[np.complexfloating[Any, Any]]  # places and directions, as x + iy

# In logarithms a shadow or a dimmer lamp adds a constant. The offset keeps the noise in blacks small.
LOG_LIGHT = np.log(np.arange(256, dtype=np.float32) + 16)
# From blue, green and red to lightness, red against green, and yellow against blue.
OPPONENTS = np.array([(0.2, 0.5, 0.3), (0, -1.2, 1.2), (-0.8, 0.4, 0.4)], np.float32)
LEAST_PX_PER_MM = 0.15  # below it the smallest base is a speck
_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], np.float32)


@dataclass(frozen=True, eq=False)
class CameraSight:
    """One camera's sight of one place."""

    frame: Frame
    camera: Camera
    place: Point
    height: Inches

    @cached_property
    def lean(self) -> complex:
        """How far a point seems to move over the table, for each unit that it rises."""
        x, y, z = self.camera.position.tolist()
        return complex(self.place.x - x, self.place.y - y) / float(z - self.height)

    @property
    def pixel(self) -> Floats:
        return np.asarray(self._corners_px.mean(axis=0))

    @property
    def in_picture(self) -> bool:
        (x, y), (width, height) = self.pixel.tolist(), self.frame.size_px
        return bool(0 <= x < width and 0 <= y < height) and self.px_per_mm > LEAST_PX_PER_MM

    @cached_property
    def px_per_mm(self) -> float:
        return float(np.sqrt(cv2.contourArea(self._corners_px))) / (2 * MM_PER_INCH)

    def patch(self, reach_px: int, px_per_mm: float) -> Floats:
        """Opponent colours, with the place in the middle. Columns run along x, and rows along y."""
        samples = max(round(self.px_per_mm / px_per_mm), 1)  # each way, so that fine detail is averaged
        side = (2 * reach_px + 1) * samples
        corners = (_CORNERS * MM_PER_INCH * px_per_mm * samples + (side - 1) / 2).astype(np.float32)
        homography = cv2.getPerspectiveTransform(corners, self._corners_px)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        seen = cv2.warpPerspective(
            self.frame.pixels, homography, (side, side), None, flags, cv2.BORDER_REPLICATE
        )
        seen = cv2.resize(seen, (side // samples,) * 2, interpolation=cv2.INTER_AREA)
        return np.asarray(cv2.transform(cv2.LUT(seen, LOG_LIGHT), OPPONENTS), np.float32)

    @cached_property
    def _corners_px(self) -> Floats:
        """The corners of a 2 in square, across which the lens's distortion is too small to matter."""
        return np.asarray(self.camera.to_pixels(_CORNERS + self.place, self.height), np.float32)


def views_of(tracked: TrackerOutput, place: Point, height: Inches) -> list[CameraSight]:
    """From each camera that sees the place, the most detailed first."""
    views = (CameraSight(frame, camera, place, height) for frame, camera in steady_pictures(tracked))
    return sorted((view for view in views if view.in_picture), key=lambda view: -view.px_per_mm)


def sampled(image: Floats, places_px: Complexes) -> Floats:
    """The image's values at a grid of places, which are measured from its middle."""
    x, y = ((axis + len(image) // 2).astype(np.float32) for axis in (places_px.real, places_px.imag))
    return np.asarray(cv2.remap(image, x, y, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE), np.float32)


def blurred(image: Floats, sigma_px: float) -> Floats:
    return np.asarray(cv2.GaussianBlur(image, (0, 0), sigma_px), np.float32)


def squared(colours: Floats) -> Floats:
    """The squared length of each colour."""
    return np.asarray(np.einsum("...c,...c->...", colours, colours))


def offsets_px(reach_px: int) -> Complexes:
    """The offset of each pixel of a patch from its middle."""
    along = np.arange(-reach_px, reach_px + 1)
    return np.asarray(along + 1j * along[:, None])
