"""Fits a marker's whole printed pattern to the pixels, to place its corners to a few hundredths of one.

A detector's corners lie inside the true ones, because white bleeds into black. A pattern's inner edges
face both ways, so a model of the blur and the tone curve can tell that bleeding from the marker's size.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from calibration.appearance import (
    BLACK,
    BLUR,
    CONTRAST,
    SHADOW_PARAMS,
    SIZE,
    USUAL,
    Appearance,
    blur_px,
)
from calibration.arrays import Floats, Picture
from calibration.least_squares import levenberg_marquardt
from calibration.markers import Outline, grey, marker_cells
from calibration.warp import BEND, PERSPECTIVE, SQUARE, WARP_PARAMS, bend_offsets, homography, warp

MARGIN_CELLS = 0.4  # of the white round the marker; what lies beyond the paper blurs into the rest
TEXELS = 10  # across a cell, in the mask that picks the pixels
MOST_PIXELS = 2000
DETECTOR_INSET_PX = 0.5  # it joins the centres of the outermost black pixels
WORST_MISFIT = 0.17
LEAST_CONTRAST = 10  # grey levels
BURNT = 248  # compression scatters a clipped white over the last few levels
# Demosaicing and compression make neighbouring pixels err together, which a fit cannot see.
NOISE_ALLOWANCE = 1.3


@dataclass(frozen=True, eq=False)
class Sighting(Outline):
    """An outline that has been fitted to the pixels."""

    bend: Floats
    covariance: Floats  # of the warp's parameters, in the marker's own frame
    blur_px: float
    black: float  # grey levels
    white: float
    misfit: float  # the typical difference from the evenly lit pattern, as a share of the contrast
    appearance: Floats  # the parameters from which the next fit of this marker sets out

    def at(self, corners: Floats) -> "Sighting":
        return replace(self, corners=corners)

    def pixels_of(self, printed: Floats) -> Floats:
        """Where the picture shows those points of the marker's own frame."""
        unbent = printed.T - bend_offsets(self.bend, printed.T - bend_offsets(self.bend, printed.T))
        return warp(np.linalg.inv(homography(self.corners, SQUARE)), np.ascontiguousarray(unbent.T))


def fit_pattern(
    picture: Picture,
    outline: Outline,
    dictionary: str,
    *,
    quick: bool = False,
    others: Iterable[Sighting] = (),
    origin: tuple[int, ...] = (0, 0),
) -> Sighting | None:
    """None when the pixels there do not show that marker.

    The picture may be a crop of the whole, with its top left corner at `origin`. Any `others` from the
    same camera show its blur and tone curve, which saves steps.
    """
    cells = marker_cells(dictionary, outline.marker)
    if not cv2.isContourConvex(outline.corners.astype(np.float32)):
        return None
    pixels, levels = _near_edges(picture, outline, cells, origin, MOST_PIXELS // 4 if quick else MOST_PIXELS)
    if len(pixels) < 4 * len(USUAL):
        return None
    black, white = np.sort(levels)[[len(levels) // 10, -len(levels) // 10]]
    if white - black < LEAST_CONTRAST:
        return None
    own_from_pixel = homography(outline.corners, SQUARE)
    here, *beside = (warp(own_from_pixel, pixels + step) for step in ((0, 0), (1, 0), (0, 1)))
    pixel_size = np.hypot(*(each - here for each in beside))
    shear = float(np.mean(sum((each - here).prod(axis=1) for each in beside) / pixel_size.prod(axis=1)))
    model = Appearance(cells, here, pixel_size, (levels - black) / (white - black), levels >= BURNT, shear)
    start = _start(outline, others)
    fit = levenberg_marquardt(model.evaluate, start, enough=20 if quick else 3, most_steps=6 if quick else 12)
    plain_misfit = float(np.sqrt(np.mean(fit.residuals**2)))
    # Before any shadow is allowed for, since the right shadow could make one pattern of another.
    if not model.reads_true(fit.params, fit.residuals):
        return None
    if not quick and model.allow_for_shadow(fit.residuals):
        fit = levenberg_marquardt(
            model.evaluate, np.pad(fit.params, (0, SHADOW_PARAMS)), enough=3, most_steps=8
        )
    params = fit.params
    contrast, misfit = params[CONTRAST], float(np.sqrt(np.mean(fit.residuals**2)))
    if not misfit < WORST_MISFIT * contrast or np.abs(params[:6]).max() > 0.25:
        return None
    fitted_from_own = np.eye(3) + np.append(params[PERSPECTIVE], 0).reshape(3, 3)
    covariance = np.linalg.inv(fit.normal)[:WARP_PARAMS, :WARP_PARAMS] * (NOISE_ALLOWANCE * misfit) ** 2
    darkest = black + params[BLACK] * (white - black)
    return Sighting(
        outline.marker,
        warp(np.linalg.inv(fitted_from_own @ own_from_pixel), SQUARE),
        params[BEND],
        covariance,
        blur_px=blur_px(params),
        black=float(darkest),
        white=float(darkest + contrast * (white - black)),
        misfit=float(plain_misfit / contrast),
        appearance=np.append(np.zeros(BEND.start), params[BEND.start : len(USUAL)]),
    )


def _start(outline: Outline, others: Iterable[Sighting]) -> Floats:
    if isinstance(outline, Sighting):
        return outline.appearance
    params = USUAL.copy()
    params[SIZE] = -2 * DETECTOR_INSET_PX / outline.side_px
    if clearest := min(others, key=lambda other: other.misfit, default=None):
        params[BLUR:BLACK] = clearest.appearance[BLUR:BLACK]
    return params


def _near_edges(
    picture: Picture, outline: Outline, cells: Floats, origin: tuple[int, ...], most: int
) -> tuple[Floats, Floats]:
    """The pixels to fit, which are those near enough to an edge to say where it is, and their levels."""
    corners = outline.corners - origin
    grown = corners + (outline.corners - outline.centre) * 0.22
    left, top = np.clip(grown.min(axis=0), 0, picture.shape[1::-1]).astype(int)
    right, bottom = np.clip(grown.max(axis=0) + 2, 0, picture.shape[1::-1]).astype(int)
    if right <= left or bottom <= top:
        return np.zeros((0, 2)), np.zeros(0)
    stride = max(1, round(outline.side_px / 110))
    levels = grey(picture[top:bottom, left:right])[::stride, ::stride]

    margin = round(MARGIN_CELLS * TEXELS)
    printed = np.pad(cells.astype(np.uint8).repeat(TEXELS, 0).repeat(TEXELS, 1), margin, constant_values=1)
    reach = round(TEXELS * min(max(3.0 * len(cells) / outline.side_px, 0.2), 0.5))
    edges = cv2.morphologyEx(printed, cv2.MORPH_GRADIENT, np.ones((2 * reach + 1,) * 2, np.uint8))
    square = (SQUARE + 0.5) * len(cells) * TEXELS + margin - 0.5
    texel_from_level = homography((corners - (left, top)) / stride, square)
    flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
    near = np.flatnonzero(cv2.warpPerspective(edges, texel_from_level, levels.shape[::-1], flags=flags) > 0)
    chosen = near[np.linspace(0, len(near) - 1, min(most, len(near))).astype(int)]
    rows, columns = np.divmod(chosen, levels.shape[1])
    pixels = np.column_stack([columns * stride + left, rows * stride + top]) + origin
    return pixels.astype(float), levels[rows, columns].astype(float)
