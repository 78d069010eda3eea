"""How a marker's printed square lies in the picture: a homography, and a bend that curl and the lens add.

In a marker's own frame its side is 1, x runs right and y runs down.
"""

import cv2
import numpy as np

from calibration.arrays import Floats

SQUARE = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])
# Together these twelve parameters can make any small quadratic warp.
PERSPECTIVE, BEND, WARP_PARAMS = slice(0, 8), slice(8, 12), 12


def homography(sources: Floats, targets: Floats) -> Floats:
    # OpenCV takes single precision here, which is plenty once the points are centred.
    centre = sources.mean(axis=0)
    matrix = cv2.getPerspectiveTransform((sources - centre).astype(np.float32), targets.astype(np.float32))
    return np.asarray(matrix @ [[1, 0, -centre[0]], [0, 1, -centre[1]], [0, 0, 1]])


def warp(matrix: Floats, points: Floats) -> Floats:
    return np.asarray(cv2.perspectiveTransform(points[None], matrix)[0])


def bend_offsets(bend: Floats, points: Floats) -> Floats:
    """How far a bend moves points, whose x and y are the first axis. It leaves the corners where they are."""
    return bend.reshape(2, 2) @ (points * points - 0.25)


def warp_jacobian(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """How a point's x and y move with each parameter of a warp near the identity."""
    one, zero = np.ones_like(x), np.zeros_like(x)
    across, down = x * x - 0.25, y * y - 0.25
    return (
        np.array([x, y, one, zero, zero, zero, -x * x, -x * y, across, down, zero, zero]),
        np.array([zero, zero, zero, x, y, one, -y * x, -y * y, zero, zero, across, down]),
    )
