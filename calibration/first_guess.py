"""A rough camera from the anchors alone, for the full fit to set out from."""

import math

import numpy as np

from calibration.adjustment import RANGE, SCALE, SHARED, Adjustment, Observations, distance_to_table
from calibration.lens import ASPECT, FISHEYE, FOCAL, PRINCIPAL_POINT
from calibration.priors import ASPECTS, LENSES, PRINCIPAL_POINTS, CameraHints, Priors
from calibration.robust_fit import FitStart, RobustFit

# A crop or a squeeze is rare, but tilt and a long lens can mimic either, and a fit that has taken that way
# does not come back. So every fit sets out as if they were likely.
CROPPED = dict.fromkeys(range(SHARED)[PRINCIPAL_POINT], PRINCIPAL_POINTS[-1, 1])
SQUEEZED = {**CROPPED, ASPECT: ASPECTS[-1, 1]}
# Leaving the aspect free loosens the focal length, so a slight one is tried as square first.
SQUARE, PLAIN_SQUEEZE = {**CROPPED, ASPECT: ASPECTS[0, 1]}, 0.06


def first_guess(anchors: Observations, hints: CameraHints) -> FitStart:
    """The shared parameters. It tries a camera straight overhead with each kind of lens."""
    inches_per_px = np.mean(
        [spec.size / each.side_px for spec, each in zip(anchors.specs, anchors.detections, strict=True)]
    )
    shared = np.zeros(SHARED)
    shared[RANGE] = math.log(inches_per_px * math.hypot(*anchors.picture_size) / 2)
    shared[SCALE] = math.log(anchors.print_scale or 1)
    adjustment = Adjustment(anchors, math.exp(shared[RANGE] + LENSES[0, 1]))
    priors, fits = Priors(adjustment, hints), []
    for _, shared[FOCAL], _, shared[FISHEYE], _ in LENSES:
        fits.append(
            RobustFit(adjustment, priors, FitStart(shared, adjustment.nominal_distance, held=SQUEEZED))
        )
    best = min(fits, key=lambda fit: np.nan_to_num(fit.cost, nan=math.inf)).params[:SHARED]
    held = SQUEEZED if abs(best[ASPECT]) > PLAIN_SQUEEZE else SQUARE
    return FitStart(best, float(distance_to_table(best)), held=held)
