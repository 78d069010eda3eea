"""Guesses which marker each proposed quad is, cheaply and leniently. A fit of the pattern then decides."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import cv2
import numpy as np

from calibration.appearance import BURNT_LEVEL
from calibration.arrays import Floats, Picture
from calibration.markers import MarkerOutline, all_codes, marker_cells
from calibration.quads import (
    LEAST_STEP,
    LONGEST_SIDE_PX,
    SHORTEST_SIDE_PX,
    areas_px,
    propose_quads,
    read_cells,
)
from calibration.warp import SQUARE, homography, warp

# The mean difference of the border and margin from black and white, plus that of the other cells from a code.
WORST_ERROR = 0.2
WORST_CELL = 0.5  # at the best of these places in it
PLACES = ((0.5, 0.5), (0.27, 0.27), (0.73, 0.27), (0.73, 0.73), (0.27, 0.73))
# A streak or a flood of white can pass for a side of the marker, which then lies this many cells further out.
GROWTHS = np.array([[0] * 4, [0.2] * 4, *(0.4 * np.eye(4)), *(0.8 * np.eye(4))], np.float32)
BURNT_SHARE = 0.002
# A quad is a piece of one that is this much larger, has a ring nearly as good, and runs by its corners.
WHOLE_AREA, WHOLE_RING, ON_BORDER = 1.18, 0.03, 0.06
NEAR_SIDES_SQUARED, SHARED_CORNERS = 3, 3  # how near that larger one is, and how many corners it runs by
SMALLEST_PICTURE_PX = 1.5 * SHORTEST_SIDE_PX  # a marker and its margin
FULL_SHADE_SLACK = 0.25  # blur leaves a lone cell short of its shade, so anything this near counts in full
BURNT_STRIDE_PX = 4


class Candidates(NamedTuple):
    """Quads with a marker's border and margin. Each is turned to match the code that it is nearest to."""

    quads: Floats
    markers: np.ndarray
    ring_errors: Floats
    code_errors: Floats  # infinite if a cell contradicts the code


def guess_markers(
    picture: Picture, dictionary: str, sides_px: Mapping[int, tuple[float, float]]
) -> Iterator[MarkerOutline]:
    """Whatever looks like one of those markers, between its least and its most size, the likeliest first."""
    least_px, most_px = np.min(list(sides_px.values())), np.max(list(sides_px.values()))
    batches = [
        _candidates(level, shrink, quads, dictionary)
        for level, shrink in _pyramid(picture, least_px, most_px)
        if len(quads := propose_quads(level, len(marker_cells(dictionary, 0)), least_px / shrink))
    ]
    if not batches:
        return
    every = Candidates(*map(np.concatenate, zip(*batches, strict=True)))
    errors = every.ring_errors + every.code_errors
    likely = np.flatnonzero((errors < WORST_ERROR) & np.isin(every.markers, list(sides_px)))
    for index in likely[np.argsort(errors[likely], kind="stable")]:
        outline = MarkerOutline(int(every.markers[index]), every.quads[index])
        least_px, most_px = sides_px[outline.marker]
        if least_px < outline.side_px < most_px and not _is_piece(every, index):
            yield outline


def _pyramid(picture: Picture, least_px: float, most_px: float) -> Iterator[tuple[Picture, int]]:
    """The picture at each size at which such markers can be proposed, and how many times smaller that is."""
    shrink = 1
    while min(picture.shape) > SMALLEST_PICTURE_PX:
        if least_px / shrink < LONGEST_SIDE_PX / 2:
            yield picture, shrink
            if np.mean(picture[::BURNT_STRIDE_PX, ::BURNT_STRIDE_PX] >= BURNT_LEVEL) > BURNT_SHARE:
                # This gives the black back what the white has eaten.
                yield np.asarray(cv2.erode(picture, np.ones((3, 3), np.uint8)), np.uint8), shrink
            if most_px / shrink < LONGEST_SIDE_PX:
                return
        picture, shrink = np.asarray(cv2.pyrDown(picture), np.uint8), 2 * shrink


def _candidates(picture: Picture, shrink: int, quads: Floats, dictionary: str) -> Candidates:
    """Takes the best growth of each quad."""
    cells, codes = len(marker_cells(dictionary, 0)), all_codes(dictionary)
    grown = _grown(quads, cells)
    levels = np.stack([read_cells(picture, grown, cells, place) for place in PLACES], axis=1)
    shades = _shades(levels)
    margin, border = (shades[:, 0, _ring(cells + 2, depth)] for depth in (0, 1))
    ring_errors = np.hstack([1 - margin, border]).mean(axis=1)
    ringed = np.flatnonzero(ring_errors < WORST_ERROR)
    inner = shades[ringed, :, 2:-2, 2:-2].reshape(-1, len(PLACES), codes.shape[1])
    nearest = (inner.mean(axis=1) @ (1 - 2 * codes.T) + codes.sum(axis=1)).argmin(axis=1)
    errors = np.abs(inner - codes[nearest, None])
    code_errors = np.where(errors.min(axis=1).max(axis=1) < WORST_CELL, errors.mean(axis=(1, 2)), np.inf)
    order = np.lexsort((ring_errors[ringed], code_errors + ring_errors[ringed]))
    best = order[np.unique(ringed[order] // len(GROWTHS), return_index=True)[1]]
    markers, turns = np.divmod(nearest[best], 4)
    turned = grown[ringed[best, None], (np.arange(4) - turns[:, None]) % 4]
    return Candidates(shrink * turned.astype(float), markers, ring_errors[ringed[best]], code_errors[best])


def _is_piece(every: Candidates, index: int) -> bool:
    """Whether it is a part of a larger marker, such as one that is not listed, and shares its border."""
    quad, areas = every.quads[index], areas_px(every.quads)
    near = np.sum((every.quads[:, 0] - quad[0]) ** 2, axis=1) < NEAR_SIDES_SQUARED * areas
    larger = near & (areas > WHOLE_AREA * areas[index])
    for whole in every.quads[larger & (every.ring_errors < every.ring_errors[index] + WHOLE_RING)]:
        outward = np.abs(warp(homography(whole, SQUARE), quad)).max(axis=1)
        if np.sum(np.abs(outward - 0.5) < ON_BORDER) >= SHARED_CORNERS:
            return True
    return False


def _grown(quads: Floats, cells: int) -> Floats:
    """Each quad with its sides moved out by each of the growths."""
    along = (np.roll(quads, -1, axis=1) - quads)[:, None] / cells
    moved = np.roll(along, 1, axis=2) * GROWTHS[..., None] - along * np.roll(GROWTHS, 1, axis=1)[..., None]
    return np.asarray(quads[:, None] + moved).reshape(-1, 4, 2)


def _shades(levels: Floats) -> Floats:
    """From 0 at the border's level to 1 at the margin's: by quad, place, row and column."""
    size = levels.shape[-1]
    black, white = (
        np.median(levels[:, 0, _ring(size, depth)], axis=1).reshape(-1, 1, 1, 1) for depth in (1, 0)
    )
    gain = (1 + 2 * FULL_SHADE_SLACK) / np.maximum(white - black, LEAST_STEP)
    return np.asarray((levels - black) * gain - FULL_SHADE_SLACK).clip(0, 1)


def _ring(size: int, depth: int) -> np.ndarray:
    from_edge = np.minimum(np.arange(size), np.arange(size)[::-1])
    return np.asarray(np.minimum.outer(from_edge, from_edge) == depth)
