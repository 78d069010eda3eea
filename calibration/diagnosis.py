"""Why a picture shows too few anchors."""

import re

import cv2
import numpy as np

from calibration.arrays import Picture
from calibration.layout import Layout
from calibration.markers import FAMILIES, find_markers, first_zoom, grey
from calibration.pattern import fit_pattern
from calibration.problems import Fault, Problem
from calibration.survey import FEWEST_ANCHORS

# Every family is tried, so each search is kept small.
LONGEST_SEARCHED_PX, MOST_FITTED = 1920, 20


def flipped(picture: Picture) -> Picture:
    return np.asarray(cv2.flip(picture, 1))


def looks_mirrored(picture: Picture, layout: Layout, anchors_found: int) -> bool:
    """A few markers read either way round, so the test is which way shows more anchors."""
    found = find_markers(flipped(grey(picture)), layout.dictionary, first_zoom(picture))
    return len(layout.anchors & {outline.marker for outline in found}) > max(anchors_found, 1)


def why_no_anchors(picture: Picture, layout: Layout) -> Problem | None:
    """For a picture without the layout's anchors, if it shows a cause."""
    return white_on_black(picture, layout) or other_dictionary(picture, layout)


def white_on_black(picture: Picture, layout: Layout) -> Problem | None:
    """Anchors that read only in the negative, as when they are printed from a viewer in dark mode."""
    negative = 255 - grey(picture)
    anchors = {
        outline.marker
        for outline in find_markers(negative, layout.dictionary, first_zoom(picture))
        if outline.marker in layout.anchors and fit_pattern(negative, outline, layout.dictionary, quick=True)
    }
    return Problem(Fault.INVERTED, tuple(sorted(anchors))) if len(anchors) > 1 else None


def other_dictionary(picture: Picture, layout: Layout) -> Problem | None:
    """For a picture without the layout's anchors: the markers that it holds instead."""
    picture = grey(picture)
    zoom = min(1.0, LONGEST_SEARCHED_PX / max(picture.shape))
    readings = {
        family: sorted({
            outline.marker
            for outline in find_markers(picture, family, zoom)[:MOST_FITTED]
            if fit_pattern(picture, outline, family, quick=True)
        })
        for family in FAMILIES
    }  # fmt: skip
    best = max(readings, key=lambda family: len(readings[family]))
    if len(readings[best]) < FEWEST_ANCHORS:
        return None
    same = best.upper() == re.sub(r"_\d+$", "_1000", layout.dictionary).upper()
    fault = Fault.OTHER_MARKERS if same else Fault.WRONG_DICTIONARY
    return Problem(fault, tuple(readings[best]), dictionary=best)
