"""Finds the markers that OpenCV's detector misses because something has spoilt a part of them."""

import math
from collections.abc import Collection, Iterable

import cv2
import numpy as np

from calibration.arrays import Picture
from calibration.candidates import guess_markers
from calibration.layout import Layout
from calibration.markers import MarkerOutline, grey
from calibration.pattern import RefinedDetection, fit_pattern

MOST_TRIES_AT_A_PLACE, MOST_FAILURES = 2, 20  # fits are slow, and the likeliest guesses come first
# How a marker may look beside those already found, size for size. Three of them are enough to go by.
LEAST_SCALE, MOST_SCALE, FEWEST_FOR_SCALE = 0.55, 1.8, 3


def recover_markers(
    picture: Picture,
    layout: Layout,
    found: Iterable[RefinedDetection],
    origin: tuple[int, ...] = (0, 0),
    lost: Collection[RefinedDetection] = (),
) -> list[RefinedDetection]:
    """The layout's markers that have not been found, and can be read beyond doubt: each at most once.

    The picture may be a crop of the whole, with its top left corner at `origin`. The `lost` are
    markers as earlier pictures showed them.
    """
    others, recovered, tried = list(found), [], list[MarkerOutline]()
    missing = _expected_sides_px(layout, others)
    if not missing:
        return []
    unexplained = grey(picture).copy()
    for each in others:
        cv2.fillConvexPoly(unexplained, (each.corners - origin).round().astype(np.int32), (each.black,))
    for guess in guess_markers(unexplained, layout.dictionary, dict(missing)):
        outline = MarkerOutline(guess.marker, guess.corners + origin)
        if outline.marker not in missing or any(other.overlaps(outline) for other in others):
            continue
        if sum(map(outline.overlaps, tried)) >= MOST_TRIES_AT_A_PLACE:
            continue
        tried.append(outline)
        known = [*others, *(each for each in lost if each.marker == outline.marker)]
        detection = fit_pattern(
            picture, outline, layout.dictionary, quick=True, others=known, origin=origin, unconfirmed=True
        )
        if detection:
            del missing[outline.marker]
            recovered.append(detection)
            others.append(detection)
        if not missing or len(tried) - len(recovered) >= MOST_FAILURES:
            break
    return recovered


def _expected_sides_px(layout: Layout, found: list[RefinedDetection]) -> dict[int, tuple[float, float]]:
    """The least and the most for each marker that is missing."""
    scales = [each.side_px / layout.markers[each.marker].size for each in found]
    least, most = (min(scales), max(scales)) if len(scales) >= FEWEST_FOR_SCALE else (0, math.inf)
    seen = {each.marker for each in found}
    return {
        marker: (LEAST_SCALE * least * spec.size, MOST_SCALE * most * spec.size)
        for marker, spec in layout.markers.items()
        if marker not in seen
    }
