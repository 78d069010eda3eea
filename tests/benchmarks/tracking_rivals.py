"""The usual recipes, and SciPy's solvers.

A recipe is given more than the tracker is: the anchors' true places, or the true camera.
It takes a frame and its true scene, and gives a position for every figure's marker that it found.
"""

from functools import cache

import cv2
import numpy as np
from pupil_apriltags import Detector
from scipy.optimize import least_squares

from calibration.least_squares import Minimum

DICTIONARY = "DICT_APRILTAG_36h11"  # one that AprilTag reads too
SCIPY_LEEWAY = 10  # it tests its tolerance after a step, so it ends as near with a looser one
SQUARE = np.array([[-1, 1, 0], [1, 1, 0], [1, -1, 0], [-1, -1, 0]]) / 2


def stock_detector(dictionary=DICTIONARY):
    return cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, dictionary)))


class Rivals:
    def __init__(self):
        self._stock, self._apriltag = stock_detector(), Detector(families="tag36h11", nthreads=1)
        self.all = {
            "ArucoDetector, homography": lambda pixels, scene: by_homography(self.aruco(pixels), scene),
            "ArucoDetector, solvePnP": lambda pixels, scene: by_solve_pnp(self.aruco(pixels), scene),
            "AprilTag 3, solvePnP": lambda pixels, scene: by_solve_pnp(self.apriltag(pixels), scene),
        }

    def aruco(self, pixels):
        corners, ids, _ = self._stock.detectMarkers(pixels)
        return {} if ids is None else dict(zip(np.ravel(ids), np.reshape(corners, (-1, 4, 2)), strict=True))

    def apriltag(self, pixels):
        tags = self._apriltag.detect(cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY))
        # Its corners run the other way round, and its pixel centres lie at halves.
        return {tag.tag_id: tag.corners[::-1] - 0.5 for tag in tags}


def by_homography(corners, scene):
    anchors = [card for card in scene.anchors if card.marker in corners]
    if len(anchors) < 4:
        return {}
    seen = np.array([corners[card.marker].mean(axis=0) for card in anchors])
    matrix, _ = cv2.findHomography(seen, np.array([card.pose.point for card in anchors]))
    return {m: cv2.perspectiveTransform(quad[None], matrix)[0].mean(axis=0) for m, quad in corners.items()}


def by_solve_pnp(corners, scene):
    camera, places = scene.camera, {}
    for figure in scene.figures:
        if figure.marker in corners:
            known = (SQUARE * figure.shape.size, corners[figure.marker].astype(float))
            lens = (camera.lens.matrix, camera.lens.distortion)
            centre = cv2.solvePnP(*known, *lens, flags=cv2.SOLVEPNP_IPPE_SQUARE)[2].ravel()
            places[figure.marker] = (camera.table_from_camera @ centre + camera.position)[:2]
    return places


def scipy_solver(method):
    """Stands in for ours, with the same Jacobian, no point worked out twice, and as early a stop."""

    def solve(evaluate, start, *, enough, most_steps):
        remembered = cache(lambda key: evaluate(np.frombuffer(key)))

        def at(terms):
            return remembered(terms.tobytes())

        terms = least_squares(
            lambda terms: at(terms)[0].astype(float),
            start,
            lambda terms: at(terms)[1].astype(float),
            method=method,
            x_scale="jac" if method == "lm" else 1.0,
            ftol=SCIPY_LEEWAY * enough / len(at(start)[0]),
            max_nfev=most_steps + 1,
        ).x
        residuals, slopes = at(terms)
        return Minimum(terms, residuals, slopes, (slopes.T @ slopes).astype(float))

    return solve
