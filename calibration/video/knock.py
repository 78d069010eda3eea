"""Finding a camera again after it has moved, from markers that have not."""

from collections.abc import Mapping

import cv2
import numpy as np

from calibration.arrays import Floats
from calibration.camera import Camera
from calibration.markers import MarkerOutline

AGREEMENT_PX = 1.0
FEWEST_WITNESSES = 3
RANSAC_TRIALS, REFINEMENTS = 300, 2


def follow_camera(
    camera: Camera, corners: Mapping[int, Floats], outlines: Mapping[int, MarkerOutline]
) -> tuple[Camera, frozenset[int]] | None:
    """Given each marker's corners on the table, with their heights, and its outline in the picture now.

    Gives the camera and the markers that agree on it, or None when too few do. The lens is taken as it was.
    """
    markers = sorted(corners.keys() & outlines.keys())
    if len(markers) < FEWEST_WITNESSES:
        return None
    known = np.concatenate([corners[marker] for marker in markers])
    pixels = np.concatenate([outlines[marker].corners for marker in markers])
    seen = np.ascontiguousarray(camera.lens.straightened(pixels))
    found, turn, shift, agreed = cv2.solvePnPRansac(
        known,
        seen,
        np.eye(3),
        None,
        reprojectionError=2 * AGREEMENT_PX / camera.lens.focal_px,
        iterationsCount=RANSAC_TRIALS,
        flags=cv2.SOLVEPNP_SQPNP,
    )
    if not found:
        return None
    agreeing = np.isin(np.arange(len(known)), agreed).reshape(-1, 4).all(axis=1)
    for _ in range(REFINEMENTS):
        if agreeing.sum() < FEWEST_WITNESSES:
            return None
        rows = agreeing.repeat(4)
        # In pixels, because the refinement's test for having finished is an absolute one.
        focal = camera.lens.focal_px
        turn, shift = cv2.solvePnPRefineLM(
            known[rows], seen[rows] * focal, np.diag([focal, focal, 1]), np.zeros(4), turn, shift
        )
        table_from_camera = np.asarray(cv2.Rodrigues(turn)[0], float).T
        camera = Camera(camera.lens, table_from_camera, -table_from_camera @ np.ravel(shift))
        errors = np.linalg.norm(camera.to_pixels(known[:, :2], known[:, 2]) - pixels, axis=1)
        agreeing = errors.reshape(-1, 4).mean(axis=1) < AGREEMENT_PX
    witnesses = frozenset(markers[row] for row in np.flatnonzero(agreeing))
    return (camera, witnesses) if len(witnesses) >= FEWEST_WITNESSES else None
