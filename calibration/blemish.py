"""What a fitted pattern fails to explain: putty, an aerial, a printer's streak or a fingertip.

It is mapped on a square grid of texels, which covers the marker and half a cell of its margin.
"""

import cv2
import numpy as np

from calibration.arrays import Floats

# Differences from the pattern, as shares of the contrast. A blemish has a strong core, and a faint rim.
STRONG, FAINT = 0.25, 0.1
STRONG_DEVIATIONS, FAINT_DEVIATIONS = 5, 2.5
DEVIATIONS_PER_MEDIAN = 1.48
LEAST_CORE_TEXELS = 3
CLEARANCE_PX = 1.0
COARSE_TEXELS, FINE_TEXELS, FINE_FROM_CELL_PX = 4, 6, 4.5  # across a cell, by how large that is


def texel_grid(cells: int, side_px: float) -> Floats:
    """The middle of each texel in the marker's own frame, by row, column and axis."""
    texels = COARSE_TEXELS if side_px < FINE_FROM_CELL_PX * cells else FINE_TEXELS
    steps = (np.arange((cells + 1) * texels) + 0.5) / texels - (cells + 1) / 2
    return np.stack(np.meshgrid(steps, steps), axis=-1) / cells


class BlemishMap:
    """Takes each texel's difference from the pattern, as a share of the contrast."""

    def __init__(self, errors: Floats, cells: int, side_px: float) -> None:
        errors = np.abs(errors)
        self._texels_per_side = len(errors) / (cells + 1) * cells
        deviation = DEVIATIONS_PER_MEDIAN * float(np.median(errors))
        strong = errors > max(STRONG, STRONG_DEVIATIONS * deviation)
        faint = errors > max(FAINT, FAINT_DEVIATIONS * deviation)
        count, patches = cv2.connectedComponents(faint.view(np.uint8))
        spoilt = (np.bincount(patches[strong], minlength=count) >= LEAST_CORE_TEXELS)[patches.astype(int)]
        reach = max(round(CLEARANCE_PX * self._texels_per_side / side_px), 1)
        disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * reach + 1,) * 2)
        self._avoided = cv2.dilate(spoilt.view(np.uint8), disc) > 0

    def touches(self, own: Floats) -> np.ndarray:
        """Whether each of those points of the marker's own frame is on or beside a blemish."""
        size = len(self._avoided)
        column, row = (own.T * self._texels_per_side + size / 2).clip(0, size - 1).astype(int)
        return np.asarray(self._avoided[row, column])
