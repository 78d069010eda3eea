"""Where the picture has changed. Almost nothing does between frames, so almost nothing is searched."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from calibration.arrays import Picture

CELL_DOTS = 4  # a cell is this many dots of the thumbnail each way
LEAST_CHANGE = 9  # grey levels
STIRRING_SHARE, NEW_THING_SHARE = 0.1, 0.22  # of the brightness there
NOISE_MARGIN = 8  # times the median change, which is the sensor's noise
NOTABLE_GAIN = 0.1
REVEALING_GAIN = 1.5  # this much more light may show a marker that could not be read before
UNSEARCHED = -1000
CALM_S = 0.12
BLANK_RANGE = 12  # grey levels between a picture's darkest dot and its lightest
TORN_SHARE = 0.05  # of the rows
BANDED_SHARE = 0.1  # of the cells: when so many change at once, it may be the lamp's flicker
BANDED_SPREAD = 0.03  # of the rows' gains
SMALL_DOT_PX, LARGE_DOT_PX, LARGE_PICTURE_PX = 4, 8, 1000
MOST_NOISE = 3  # grey levels; a larger median change is something in the picture
LEAST_GAIN = 0.02
GAIN_STRIDE_DOTS, BAND_STRIDE_DOTS = 7, 3
NEARBY = np.ones((5, 5), np.uint8)  # cells; the middle of a moving arm looks still


class PixelBox(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @staticmethod
    def around(points: np.ndarray, margin: float) -> "PixelBox":
        (left, top), (right, bottom) = points.min(axis=0) - margin, points.max(axis=0) + margin + 1
        return PixelBox(max(int(left), 0), max(int(top), 0), max(int(right), 0), max(int(bottom), 0))

    def of(self, pixels: Picture) -> Picture:
        return pixels[self.top : self.bottom, self.left : self.right]

    def holds(self, point: np.ndarray) -> bool:
        return bool(self.left <= point[0] < self.right and self.top <= point[1] < self.bottom)


class ChangeFinder:
    """Compares a thumbnail with how each cell of it looked when it last changed, so slow changes add up."""

    def __init__(self, pixels: Picture) -> None:
        self._cell_px = CELL_DOTS * (LARGE_DOT_PX if max(pixels.shape) > LARGE_PICTURE_PX else SMALL_DOT_PX)
        self._cells = (math.ceil(pixels.shape[1] / self._cell_px), math.ceil(pixels.shape[0] / self._cell_px))
        self._px_per_cell = np.divide(pixels.shape[1::-1], self._cells)
        self._reference = self.thumbnail(pixels)
        self._searched = self._reference.copy()  # each cell as it was when last searched with care
        self._changed_s = np.full(self._cells[::-1], math.inf)  # infinite once it has been
        self._gain = self._searched_gain = 1.0
        self._threshold = float(LEAST_CHANGE)
        self.stirring = np.zeros(self._cells[::-1], bool)  # the cells that changed in this frame
        self.banded_s = -math.inf  # when bands were last seen to roll
        self.count = 0  # of the frames that differed from those before
        self.brightness = float(self._reference.mean())

    def is_blank(self, thumbnail: np.ndarray) -> bool:
        """Whether a picture is all one colour, or ends in one as a frame does that was cut short."""
        darkest, lightest, *_ = cv2.minMaxLoc(thumbnail)
        if lightest - darkest < BLANK_RANGE:
            return True
        foot = np.s_[-math.ceil(TORN_SHARE * len(thumbnail)) :]
        darkest, lightest, *_ = cv2.minMaxLoc(thumbnail[foot])
        return lightest - darkest <= 1 and bool(np.ptp(self._reference[foot]) > BLANK_RANGE)

    def compare(self, thumbnail: np.ndarray, time_s: float) -> bool:
        sample = np.s_[::GAIN_STRIDE_DOTS, ::GAIN_STRIDE_DOTS]
        now, before = thumbnail[sample].ravel(), self._reference[sample].ravel()
        gain = _median((now + 1) / (before + 1))
        self._threshold = max(LEAST_CHANGE, NOISE_MARGIN * min(_median(abs(now - gain * before)), MOST_NOISE))
        if abs(gain - 1) > LEAST_GAIN:  # the lamp or the exposure, which moves no marker
            self._reference *= gain
            self._searched *= gain
            self._gain *= gain
            self._searched_gain *= gain
        self.stirring = self._differing(thumbnail, self._reference, STIRRING_SHARE)
        if np.count_nonzero(self.stirring) > BANDED_SHARE * self.stirring.size:
            # A rolling shutter turns flicker into a gain for each row.
            columns = np.s_[:, ::BAND_STRIDE_DOTS]
            gains = np.median(
                (thumbnail[columns] + 1) / (self._reference[columns] + 1), axis=1, keepdims=True
            )
            if gains.std() > BANDED_SPREAD * gains.mean():
                self.banded_s = time_s
            self._reference *= gains
            self._searched *= gains
            self.stirring = self._differing(thumbnail, self._reference, STIRRING_SHARE)
        stirred, relit = self.stirring.any(), abs(math.log(self._gain)) > NOTABLE_GAIN
        if stirred:
            np.copyto(self._reference, thumbnail, where=_dots(self.stirring))
            self._changed_s[self.stirring] = time_s
        if self._searched_gain > REVEALING_GAIN:
            self.search_again(time_s)
        if stirred or relit:
            self.count += 1
            self._gain, self.brightness = 1.0, float(thumbnail.mean())
        self._searched_gain = max(self._searched_gain, 1.0)
        return bool(stirred or relit)

    def stir(self, box: PixelBox, time_s: float) -> None:
        """Counts a part as changed, although the thumbnail may not show it."""
        (left, top), (right, bottom) = (np.reshape(box, (2, 2)) / self._px_per_cell).astype(int)
        part = np.s_[top : bottom + 1, left : right + 1]
        self.stirring[part], self._changed_s[part] = True, time_s

    def search_again(self, time_s: float) -> None:
        """Counts the whole picture as new."""
        self._searched_gain, self._searched[:], self._changed_s[:] = 1.0, UNSEARCHED, time_s

    def calmed(self, time_s: float) -> np.ndarray:
        """The cells that have come to rest looking new. A hand's wake looks as it did, and is left out."""
        calm = self._changed_s <= time_s - CALM_S
        if calm.any():
            # The middle of a moving arm looks calm, so the cells round about must be too.
            busy = np.isfinite(self._changed_s) & ~calm
            calm &= cv2.dilate(busy.view(np.uint8), NEARBY) == 0
            self._changed_s[calm] = math.inf
        if calm.any():
            calm &= self._differing(self._reference, self._searched, NEW_THING_SHARE)
        if calm.any():
            np.copyto(self._searched, self._reference, where=_dots(calm))
        return calm

    def boxes(self, cells: np.ndarray, margin_px: float) -> list[PixelBox]:
        if not cells.any():
            return []
        reach = 2 * math.ceil(margin_px / self._cell_px) + 1
        grown = cv2.dilate(cells.astype(np.uint8), np.ones((reach, reach), np.uint8))
        spans = cv2.connectedComponentsWithStats(grown)[2][1:, :4]
        if (spans[:, 2] * spans[:, 3]).sum() > grown.size:
            spans = np.array([[0, 0, *self._cells]])
        corners = np.hstack([spans[:, :2], spans[:, :2] + spans[:, 2:]]) * np.tile(self._px_per_cell, 2)
        return [PixelBox(*box) for box in corners.round().astype(int).tolist()]

    def _differing(self, one: np.ndarray, other: np.ndarray, share: float) -> np.ndarray:
        dots = (cv2.absdiff(one, other) > np.maximum(one * share, self._threshold)).view(np.uint8)
        cell = np.ones((CELL_DOTS, CELL_DOTS), np.uint8)
        return np.asarray(cv2.dilate(dots, cell, anchor=(0, 0))[::CELL_DOTS, ::CELL_DOTS] > 0)

    def thumbnail(self, pixels: Picture) -> np.ndarray:
        # Reading a quarter of the pixels is enough to notice a marker, and is most of the cost at rest.
        columns, rows = (cells * CELL_DOTS for cells in self._cells)
        sampled = cv2.cvtColor(cv2.resize(pixels, (2 * columns, 2 * rows)), cv2.COLOR_BGR2GRAY)
        return cv2.resize(sampled, (columns, rows), interpolation=cv2.INTER_AREA).astype(np.float32)


def _dots(cells: np.ndarray) -> np.ndarray:
    return cells.repeat(CELL_DOTS, axis=0).repeat(CELL_DOTS, axis=1)


def _median(values: np.ndarray) -> float:
    return float(np.partition(values, len(values) // 2)[len(values) // 2])
