"""A marker's patch of the picture, to be found again nearby even when it is too blurred to read."""

import math
from functools import cached_property

import cv2
import numpy as np

from calibration.arrays import Floats, Picture
from calibration.markers import MarkerOutline, grey
from calibration.video.changes import PixelBox

MATCHED_SIDE_PX = 30  # a larger marker is shrunk to about this before it is matched
LEAST_CORRELATION = 0.6
GRADIENT_BLUR_PX = 0.7  # what the Sobel filter adds
MARGIN_SIDES = 0.08
LEAST_SHARPNESS = 0.1  # as a share


class PatchLocator:
    def __init__(self, pixels: Picture, outline: MarkerOutline) -> None:
        self._box = PixelBox.around(outline.corners, MARGIN_SIDES * outline.side_px)
        self._patch = grey(self._box.of(pixels)).copy()
        self._shrink = max(round(outline.side_px / MATCHED_SIDE_PX), 1)

    def shift_in(self, pixels: Picture, expected: Floats, reach_px: float) -> Floats | None:
        """How far it has moved, in pixels right and down, if that is within reach of what is expected."""
        template, shrink = self._template, self._shrink
        margin = math.ceil(reach_px / shrink) * shrink
        start = np.round(expected).astype(int) - margin
        window = _shrunk(self._cut(pixels, start, 2 * margin), shrink)
        scores = cv2.matchTemplate(window, template, cv2.TM_CCOEFF_NORMED)
        _, best, _, (x, y) = cv2.minMaxLoc(scores)
        if best < LEAST_CORRELATION or not (0 < x < scores.shape[1] - 1 and 0 < y < scores.shape[0] - 1):
            return None
        return np.asarray(start + np.add((x, y), _summit(scores[y - 1 : y + 2, x - 1 : x + 2])) * shrink)

    def sharpness_in(self, pixels: Picture, shift: Floats) -> float:
        """How steep its edges are there, as a share of how steep they were."""
        return _steepness(self._cut(pixels, np.round(shift).astype(int), 0)) / self._steepness

    def _cut(self, pixels: Picture, shift: np.ndarray, spare_px: int) -> Picture:
        """Its own box, moved, and grown to the right and down. The picture's edge is repeated to fill it."""
        height, width = np.add(self._patch.shape, spare_px).tolist()
        left, top = (shift + self._box[:2]).tolist()
        if 0 <= left <= pixels.shape[1] - width and 0 <= top <= pixels.shape[0] - height:
            return grey(pixels[top : top + height, left : left + width])
        middle = (left + (width - 1) / 2, top + (height - 1) / 2)
        return grey(np.asarray(cv2.getRectSubPix(pixels, (width, height), middle), np.uint8))

    @cached_property
    def _template(self) -> Picture:
        return _shrunk(self._patch, self._shrink)

    @cached_property
    def _steepness(self) -> float:
        return _steepness(self._patch)


def softened_px(blur_px: float, sharpness: float) -> float:
    """The blur that leaves edges that share of the steepness which they had with `blur_px`."""
    return math.sqrt(
        (blur_px**2 + GRADIENT_BLUR_PX**2) / max(sharpness, LEAST_SHARPNESS) ** 2 - GRADIENT_BLUR_PX**2
    )


def _shrunk(patch: Picture, factor: int) -> Picture:
    rows, columns = (max(side // factor, 1) for side in patch.shape)
    whole = patch[: rows * factor, : columns * factor]
    return np.asarray(cv2.resize(whole, (columns, rows), interpolation=cv2.INTER_AREA), np.uint8)


def _summit(scores: np.ndarray) -> Floats:
    """From the middle of three by three scores to the top of the quadratic through them."""
    (a, up, b), (left, middle, right), (c, down, d) = scores.tolist()
    across, along, mixed = left + right - 2 * middle, up + down - 2 * middle, (a + d - b - c) / 4
    x, y, determinant = (right - left) / 2, (down - up) / 2, across * along - mixed**2
    if determinant <= 0:
        return np.zeros(2)
    return np.asarray(np.clip(np.array([mixed * y - along * x, mixed * x - across * y]) / determinant, -1, 1))


def _steepness(patch: Picture) -> float:
    """The gradient at its edges over its brightness. Weighting by the gradient leaves the noise out."""
    across, down = (each.astype(np.float32).ravel() for each in cv2.spatialGradient(patch))
    squares = across * across + down * down + 1e-3
    return math.sqrt(float(squares @ squares) / float(squares.sum())) / (cv2.mean(patch)[0] + 1)
