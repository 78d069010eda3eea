"""A frame boiled down to what tells whether the camera has moved."""

import cv2
import numpy as np

from companion.tracking.frames import Pixels

COLUMNS, ROWS, TILE_PX = 8, 6, 10
SAMPLES = 6  # each way, for one pixel of the thumbnail; averaging every pixel of 4K would cost a frame's time
LEAST_CONTRAST = 3.0  # grey levels, as a standard deviation within a tile
LEAST_TEXTURED_TILES = 4
LEAST_CORRELATION = 0.7
NOISE_BLUR_PX, SHADING_BLUR_PX = 0.7, TILE_PX / 3


class Thumbnail:
    """Compared by tiles, so that an arm spoils only a few, and by correlation, which ignores a lamp."""

    def __init__(self, pixels: Pixels) -> None:
        width, height = COLUMNS * TILE_PX, ROWS * TILE_PX
        samples = cv2.resize(pixels, (width * SAMPLES, height * SAMPLES), interpolation=cv2.INTER_NEAREST)
        grey = cv2.resize(
            cv2.cvtColor(samples, cv2.COLOR_BGR2GRAY), (width, height), interpolation=cv2.INTER_AREA
        )
        levels = grey.astype(np.float32)
        # Without its broad shading, which a lens carries with it wherever it points.
        detail = cv2.GaussianBlur(levels, (0, 0), NOISE_BLUR_PX) - cv2.GaussianBlur(
            levels, (0, 0), SHADING_BLUR_PX
        )
        tiles = detail.reshape(ROWS, TILE_PX, COLUMNS, TILE_PX).swapaxes(1, 2).reshape(ROWS * COLUMNS, -1)
        contrast = tiles.std(axis=1, keepdims=True)
        self._textured = contrast[:, 0] >= LEAST_CONTRAST
        self._tiles = (tiles - tiles.mean(axis=1, keepdims=True)) / np.maximum(contrast, 1e-3)

    @property
    def blank(self) -> bool:
        """Whether it has nothing to focus on, as in the dark."""
        return int(self._textured.sum()) < LEAST_TEXTURED_TILES

    def share_kept_in(self, later: "Thumbnail") -> float:
        """The share of this one's textured tiles that a later one still shows."""
        alike = (self._tiles * later._tiles).mean(axis=1) >= LEAST_CORRELATION
        return float((alike & self._textured).sum() / max(self._textured.sum(), 1))
