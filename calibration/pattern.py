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
    blur_px,
)
from calibration.arrays import Floats, Picture
from calibration.least_squares import levenberg_marquardt
from calibration.legibility import is_legible, is_lookalike
from calibration.markers import MarkerOutline
from calibration.masking import (
    MaskedFit,
    beats_trimming,
    fit_kept,
    is_squeezed,
    looks_spoilt,
    without_blemishes,
)
from calibration.patch import MarkerPatch
from calibration.pattern_noise import warp_covariance
from calibration.warp import BEND, SQUARE, bend_offsets, homography, warp

DETECTOR_INSET_PX = 0.5  # it joins the centres of the outermost black pixels
WORST_MISFIT = 0.17  # as a share of the contrast
# Where this share of the pixels is burnt out, the white is likely to be this many times what shows.
MOSTLY_BURNT, BURNT_CONTRAST = 0.5, 3
GROSS_SQUEEZE = 0.15  # in the marker's own frame; a later fit could not find its way back from this
LEAST_CONTRAST = 10  # grey levels
AFFINE, FURTHEST_STRAY = slice(0, 6), 0.25  # in sides; a fit that leaves its outline has found something else
SHADOW_ENOUGH, SHADOW_STEPS = 3, 8


@dataclass(frozen=True, eq=False)
class RefinedDetection(MarkerOutline):
    """An outline that has been fitted to the pixels."""

    bend: Floats
    covariance: Floats  # of the warp's parameters, in the marker's own frame
    blur_px: float
    black: float  # grey levels
    white: float
    spoilt: bool  # the detector cannot be counted on to find it again
    misfit: float  # the typical difference from the evenly lit pattern, as a share of the contrast
    appearance: Floats  # the parameters from which the next fit of this marker sets out

    def at(self, corners: Floats) -> "RefinedDetection":
        return replace(self, corners=corners)

    def pixels_of(self, printed: Floats) -> Floats:
        """Where the picture shows those points of the marker's own frame."""
        unbent = printed.T - bend_offsets(self.bend, printed.T - bend_offsets(self.bend, printed.T))
        return warp(np.linalg.inv(homography(self.corners, SQUARE)), np.ascontiguousarray(unbent.T))


def fit_pattern(
    picture: Picture,
    outline: MarkerOutline,
    dictionary: str,
    *,
    quick: bool = False,
    others: Iterable[RefinedDetection] = (),
    origin: tuple[int, ...] = (0, 0),
    unconfirmed: bool = False,
) -> RefinedDetection | None:
    """None when the pixels there do not show that marker.

    The picture may be a crop of the whole, with its top left corner at `origin`. Any `others` from the
    same camera show its blur and tone curve, which saves steps. An `unconfirmed` outline is one whose number
    is only a guess, so every cell is checked. Spoilt pixels are left out.
    """
    if not cv2.isContourConvex(outline.corners.astype(np.float32)):
        return None
    patch = MarkerPatch(picture, outline, dictionary, origin, quick)
    if patch.contrast < LEAST_CONTRAST:
        return None
    others = [outline] if isinstance(outline, RefinedDetection) else list(others)
    plain = fit_kept(patch, np.ones(len(patch.pixels), bool), _start(patch, others))
    known_spoilt = any(other.spoilt for other in others if other.marker == outline.marker)
    # Before any shadow is allowed for, since the right shadow could make one pattern of another.
    fit = (
        _masked(patch, plain, known_spoilt) if unconfirmed else _confirmed(patch, plain, known_spoilt, quick)
    )
    if fit is None:
        return None
    if not quick:
        fit = _with_shadow(patch, fit, plain)
    params = fit.minimum.params
    contrast = params[CONTRAST]
    if not fit.misfit < WORST_MISFIT * contrast or np.abs(params[AFFINE]).max() > FURTHEST_STRAY:
        return None
    darkest = patch.black + params[BLACK] * patch.contrast
    return RefinedDetection(
        outline.marker,
        patch.corners(params),
        params[BEND],
        warp_covariance(patch, fit),
        blur_px=blur_px(params),
        black=float(darkest),
        white=float(darkest + contrast * patch.contrast),
        spoilt=unconfirmed
        or not fit.kept.all()
        or (isinstance(outline, RefinedDetection) and outline.spoilt),
        misfit=float(plain.misfit / contrast),
        appearance=np.append(np.zeros(BEND.start), params[BEND.start : len(USUAL)]),
    )


def _confirmed(patch: MarkerPatch, plain: MaskedFit, known_spoilt: bool, quick: bool) -> MaskedFit | None:
    """The fit to go on with, less any spoilt pixels, if it shows that marker."""
    reads_true = plain.model.reads_true(plain.minimum.params, plain.minimum.residuals)
    whole = plain if reads_true and not is_lookalike(patch, plain) else None
    # Most of what a quick fit would find is a passing hand, so it looks only where there is reason to.
    if known_spoilt or not quick:
        suspect = is_squeezed(patch, plain) or looks_spoilt(patch, plain)
    else:
        suspect = whole is not None and is_squeezed(patch, plain, GROSS_SQUEEZE)
    masked = _masked(patch, plain, known_spoilt) if suspect else None
    return masked if masked and (known_spoilt or not whole or beats_trimming(masked, plain)) else whole


def _masked(patch: MarkerPatch, plain: MaskedFit, known_spoilt: bool) -> MaskedFit | None:
    """The fit less its spoilt pixels, if what is left can only be that marker."""
    fit = without_blemishes(patch, plain)
    return fit if fit and is_legible(patch, fit, read_before=known_spoilt) else None


def _with_shadow(patch: MarkerPatch, fit: MaskedFit, plain: MaskedFit) -> MaskedFit:
    """Allows for a shadow, if there is one. Its edge may have been taken for a blemish."""

    def shaded(fit: MaskedFit) -> MaskedFit:
        start = np.pad(fit.minimum.params, (0, SHADOW_PARAMS))
        minimum = levenberg_marquardt(
            fit.model.evaluate, start, enough=SHADOW_ENOUGH, most_steps=SHADOW_STEPS
        )
        return fit._replace(minimum=minimum)

    if not fit.model.allow_for_shadow(fit.minimum.residuals):
        return fit
    if not fit.kept.all() and plain.model.allow_for_shadow(plain.minimum.residuals):
        whole = shaded(plain)
        if not looks_spoilt(patch, whole):
            return whole
    return shaded(fit)


def _start(patch: MarkerPatch, others: Iterable[RefinedDetection]) -> Floats:
    outline = patch.outline
    if isinstance(outline, RefinedDetection):
        return outline.appearance
    params = USUAL.copy()
    params[SIZE] = -2 * DETECTOR_INSET_PX / outline.side_px
    if clearest := min(others, key=lambda other: other.misfit, default=None):
        params[BLUR:BLACK] = clearest.appearance[BLUR:BLACK]
    if patch.burnt_share > MOSTLY_BURNT:
        params[CONTRAST] = BURNT_CONTRAST
    return params
