"""Where a marker could be. Finding dark patches in light surroundings costs far less than reading them."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np

from calibration.arrays import Picture
from calibration.markers import MarkerOutline, grey, halved
from calibration.video.changes import PixelBox, boxes_round

SHRUNK_SIDE_PX = 14  # the smallest marker keeps at least this many, so that its cells are still distinct
WINDOW_SIDES, MARGIN_SIDES = 0.5, 0.55  # of the largest
# Some square of this side, as a share of the smallest marker's, holds at least this share of black.
PATCH_SIDES, LEAST_BLACK_SHARE = 0.6, 0.5
# Below this share of the usual white, the contrast is taken to fall with the light, down to this grey level.
SHADED_SHARE, DARKEST_WHITE = 0.7, 30
SHEET_SIDES = 1.3  # a marker and its white margin


class Ink(NamedTuple):
    """What the markers that are sought would show."""

    contrast: float  # in grey levels, at the least
    white: float  # where it has that contrast
    least_side_px: float
    most_side_px: float


def inked_parts(pixels: Picture, box: PixelBox, ink: Ink, found: Iterable[MarkerOutline]) -> list[PixelBox]:
    """The parts of a box that hold such ink, apart from that of the markers which have been found."""
    stride = int(ink.least_side_px / SHRUNK_SIDE_PX / 2)
    shrunk, shrink = _shrunk(box.of(pixels), stride), max(2 * stride, 1)
    # A black top-hat: how much darker each pixel is than whatever encloses it. A plain edge gives nothing.
    window = np.ones((_odd(WINDOW_SIDES * ink.most_side_px / shrink),) * 2, np.uint8)
    enclosing = cv2.morphologyEx(shrunk, cv2.MORPH_CLOSE, window)
    shaded = max(round(SHADED_SHARE * min(ink.white, 255)), DARKEST_WHITE)
    depths = cv2.divide(enclosing - shrunk, enclosing.clip(DARKEST_WHITE, shaded), scale=shaded)
    nearby = box.grown(ink.most_side_px)
    for outline in found:
        if nearby.holds(outline.centre):
            sheet = outline.centre + (outline.corners - outline.centre) * SHEET_SIDES
            cv2.fillConvexPoly(depths, ((sheet - box[:2]) / shrink).round().astype(np.int32), (0,))
    patches = cv2.blur(depths, (_odd(PATCH_SIDES * ink.least_side_px / shrink),) * 2)
    inked = cv2.threshold(patches, LEAST_BLACK_SHARE * ink.contrast, 1, cv2.THRESH_BINARY)[1]
    return boxes_round(inked, _odd(2 * MARGIN_SIDES * ink.most_side_px / shrink), (shrink, shrink), box[:2])


def _shrunk(crop: Picture, stride: int) -> Picture:
    """Shrinks it by twice the stride, if there is one, without reading most of its pixels."""
    if stride <= 1:
        return halved(grey(crop)) if stride else grey(crop)
    return halved(grey(crop[::stride])[:, ::stride])


def _odd(length: float) -> int:
    return 2 * math.ceil(length / 2) + 1
