"""Where one marker is, judged alone by a camera that is already known."""

import math
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from calibration.arrays import as_complex
from calibration.camera import Camera
from calibration.markers import MarkerOutline
from calibration.problems import Fault
from calibration.warp import SQUARE

STEEPEST_LEAN_DEGREES = 32
# Heights at which a marker may plausibly stand, as shares of the camera's.
LOWEST, HIGHEST = -0.08, 0.5


@dataclass(frozen=True)
class Place:
    """The point of the table under a marker's centre. Its top edge faces `heading`, in degrees."""

    x: float
    y: float
    heading: float
    height: float


@dataclass(frozen=True)
class MarkerPose:
    height: float  # by its apparent size
    lean_degrees: float
    fault: Fault | None  # why it cannot be a marker that stands on this table


@lru_cache(maxsize=256)  # a marker at rest is asked about at every update, and one in hand several times
def estimate_pose(camera: Camera, outline: MarkerOutline, size: float) -> MarkerPose:
    square = np.column_stack([SQUARE * [size, -size], np.zeros(4)])
    seen = np.ascontiguousarray(camera.lens.straightened(outline.corners))
    _, turns, centres, _ = cv2.solvePnPGeneric(square, seen, np.eye(3), None, flags=cv2.SOLVEPNP_IPPE_SQUARE)
    if not turns:  # through a lens that was fitted to nonsense
        return MarkerPose(0.0, 0.0, Fault.WRONG_SIZE)
    # One square has two poses that look alike. A toy stands up, so the more level one is meant.
    upward = camera.table_from_camera[2]
    level = [float(upward @ cv2.Rodrigues(turn)[0][:, 2]) for turn in turns]
    best = int(np.argmax(level))
    height = float(camera.position[2] + upward @ centres[best].ravel())
    lean = math.degrees(math.acos(min(max(level[best], -1), 1)))
    if not LOWEST < height / camera.position[2] < HIGHEST:
        return MarkerPose(height, lean, Fault.WRONG_SIZE)
    return MarkerPose(height, lean, None if lean < STEEPEST_LEAN_DEGREES else Fault.TIPPED)


def place_at(camera: Camera, outline: MarkerOutline, height: float) -> Place:
    """Where a level marker is, if it stands at that height."""
    corners = as_complex(camera.to_table(outline.corners, height))
    centre, turn = corners.mean(), np.angle(corners @ as_complex(SQUARE), deg=True)
    return Place(float(centre.real), float(centre.imag), float(turn + 90) % 360, height)
