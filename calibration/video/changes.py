"""Where the picture has changed. Almost nothing does between frames, so almost nothing is searched."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from calibration.arrays import GREEN, Picture
from calibration.markers import grey, halved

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
GLANCE_STRIDE_DOTS, GLANCE_MARGIN = 2, 3  # one pixel is this many times as noisy as a dot
GAIN_STRIDE_DOTS, BAND_STRIDE_DOTS = 7, 3
NEARBY = np.ones((5, 5), np.uint8)  # cells; the middle of a moving arm looks still


class PixelBox(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @staticmethod
    def around(points: np.ndarray, margin: float) -> "PixelBox":
        x, y = points.T.tolist()
        left, top, right, bottom = min(x) - margin, min(y) - margin, max(x) + margin + 1, max(y) + margin + 1
        return PixelBox(max(int(left), 0), max(int(top), 0), max(int(right), 0), max(int(bottom), 0))

    def of(self, pixels: Picture) -> Picture:
        return pixels[self.top : self.bottom, self.left : self.right]

    def grown(self, margin: float) -> "PixelBox":
        return PixelBox.around(np.reshape(self, (2, 2)), margin)

    def holds(self, point: np.ndarray) -> bool:
        return bool(self.left <= point[0] < self.right and self.top <= point[1] < self.bottom)


class ChangeFinder:
    """Compares a thumbnail with how each cell of it looked when it last changed, so slow changes add up."""

    def __init__(self, pixels: Picture) -> None:
        self._cell_px = CELL_DOTS * (LARGE_DOT_PX if max(pixels.shape) > LARGE_PICTURE_PX else SMALL_DOT_PX)
        self._cells = (math.ceil(pixels.shape[1] / self._cell_px), math.ceil(pixels.shape[0] / self._cell_px))
        self._px_per_cell = (pixels.shape[1] / self._cells[0], pixels.shape[0] / self._cells[1])
        self._glanced = self._glance(pixels)
        self._reference = self.thumbnail(pixels)
        self._latest = self._reference.copy()
        self._searched = self._reference.copy()  # each cell as it was when last searched with care
        self._changed_s = np.full(self._cells[::-1], math.inf)  # infinite once it has been
        self._gain = self._searched_gain = 1.0
        self._threshold = float(LEAST_CHANGE)
        self.stirring = np.zeros(self._cells[::-1], bool)  # the cells that changed in this frame
        self.stirred_s = -math.inf  # when any last did
        self.relit = False  # the light changed notably in this frame
        self.banded_s = -math.inf  # when bands were last seen to roll
        self.count = 0  # of the frames that differed from those before
        self.brightness = float(self._reference.mean())

    @property
    def quiet(self) -> bool:
        """Whether everything that changed has since kept still."""
        return bool(self._changed_s.min() == math.inf)

    def catches_the_eye(self, pixels: Picture) -> bool:
        """Whether a sparse sample of pixels has changed much since the last call. It can miss a change."""
        before, self._glanced = self._glanced, self._glance(pixels)
        return bool(cv2.norm(before, self._glanced, cv2.NORM_INF) > GLANCE_MARGIN * self._threshold)

    def is_blank(self, thumbnail: np.ndarray) -> bool:
        """Whether a picture is all one colour, or ends in one as a frame does that was cut short."""
        darkest, lightest, *_ = cv2.minMaxLoc(thumbnail)
        if lightest - darkest < BLANK_RANGE:
            return True
        foot = np.s_[-math.ceil(TORN_SHARE * len(thumbnail)) :]
        darkest, lightest, *_ = cv2.minMaxLoc(thumbnail[foot])
        return lightest - darkest <= 1 and bool(np.ptp(self._reference[foot]) > BLANK_RANGE)

    def compare(self, thumbnail: np.ndarray, time_s: float) -> bool:
        self._latest = thumbnail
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
        stirred, self.relit = self.stirring.any(), abs(math.log(self._gain)) > NOTABLE_GAIN
        if stirred:
            cv2.copyTo(thumbnail, _dots(self.stirring), self._reference)
            self._changed_s[self.stirring] = self.stirred_s = time_s
        if self._searched_gain > REVEALING_GAIN:
            self.search_again(time_s)
        if stirred or self.relit:
            self.count += 1
            self._gain, self.brightness = 1.0, cv2.mean(thumbnail)[0]
        self._searched_gain = max(self._searched_gain, 1.0)
        return bool(stirred or self.relit)

    def stir(self, box: PixelBox, time_s: float) -> None:
        """Counts a part as changed, although the thumbnail may not show it."""
        part = self._cells_of(box)
        self.stirring[part], self._changed_s[part] = True, time_s

    def any_within(self, cells: np.ndarray, box: PixelBox) -> bool:
        return bool(np.count_nonzero(cells[self._cells_of(box)]))

    def search_again(self, time_s: float) -> None:
        """Counts the whole picture as new."""
        self._searched_gain, self._searched[:], self._changed_s[:] = 1.0, UNSEARCHED, time_s

    def calmed(self, time_s: float) -> np.ndarray:
        """The cells that changed and now keep still, apart from those that look as they did before."""
        calm = self._changed_s <= time_s - CALM_S
        if calm.any():
            # The middle of a moving arm looks calm, so the cells round about must be too.
            clear = ~with_nearby(np.isfinite(self._changed_s) & ~calm)
            calm &= clear
            self._changed_s[calm] = math.inf
        if calm.any():
            # What passed has left cells nearly changed, and noise would tip them over one by one.
            cv2.copyTo(self._latest, _dots(with_nearby(calm) & clear), self._reference)
            calm &= self._differing(self._reference, self._searched, NEW_THING_SHARE)
        if calm.any():
            cv2.copyTo(self._reference, _dots(calm), self._searched)
        return calm

    def boxes(self, cells: np.ndarray, margin_px: float) -> list[PixelBox]:
        reach = 2 * math.ceil(margin_px / self._cell_px) + 1
        return boxes_round(cells.view(np.uint8), reach, self._px_per_cell)

    def _cells_of(self, box: PixelBox) -> tuple[slice, slice]:
        across, down = self._px_per_cell
        return (
            slice(int(box.top / down), int(box.bottom / down) + 1),
            slice(int(box.left / across), int(box.right / across) + 1),
        )

    def _differing(self, one: np.ndarray, other: np.ndarray, share: float) -> np.ndarray:
        change = cv2.absdiff(one, other)
        dots = np.flatnonzero(change > self._threshold)
        rows, columns = np.divmod(dots[change.take(dots) > share * one.take(dots)], one.shape[1])
        cells = np.zeros_like(self.stirring)
        cells[rows // CELL_DOTS, columns // CELL_DOTS] = True
        return cells

    def _glance(self, pixels: Picture) -> Picture:
        stride = GLANCE_STRIDE_DOTS * self._cell_px // CELL_DOTS
        return pixels[::stride, ::stride, GREEN].copy()

    def thumbnail(self, pixels: Picture) -> np.ndarray:
        # Two rows of each dot are enough to notice a marker. Fetching them is most of the cost.
        columns, rows = (cells * CELL_DOTS for cells in self._cells)
        stride = self._cell_px // CELL_DOTS // 2
        sampled = grey(pixels[min(stride // 2, len(pixels) - 1) :: stride])
        return cv2.resize(halved(sampled), (columns, rows)).astype(np.float32)


def with_nearby(cells: np.ndarray) -> np.ndarray:
    return np.asarray(cv2.dilate(cells.view(np.uint8), NEARBY) > 0)


def boxes_round(
    mask: np.ndarray, reach: int, scale: tuple[float, float], origin: tuple[int, ...] = (0, 0)
) -> list[PixelBox]:
    """One for each part of a mask, once it is grown by a square of side `reach`. `scale` makes it pixels."""
    if not cv2.countNonZero(mask):
        return []
    grown = cv2.dilate(mask, np.ones((reach, reach), np.uint8))
    contours = cv2.findContours(grown, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    spans = [tuple(cv2.boundingRect(contour)) for contour in contours]
    if sum(width * height for *_, width, height in spans) > mask.size:
        spans = [(0, 0, *mask.shape[::-1])]
    (left, top), (across, down) = origin, scale
    edges = (
        (x * across, y * down, (x + width) * across, (y + height) * down) for x, y, width, height in spans
    )
    return [
        PixelBox(left + round(a), top + round(b), left + round(c), top + round(d)) for a, b, c, d in edges
    ]


def _dots(cells: np.ndarray) -> np.ndarray:
    return cells.view(np.uint8).repeat(CELL_DOTS, axis=1).repeat(CELL_DOTS, axis=0)


def _median(values: np.ndarray) -> float:
    return float(np.partition(values, len(values) // 2)[len(values) // 2])
