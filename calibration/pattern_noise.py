"""How far out a fitted pattern may be: the covariance of its warp."""

import numpy as np

from calibration.appearance import SHIFT, SIZE
from calibration.arrays import Floats
from calibration.masking import MaskedFit
from calibration.patch import MarkerPatch
from calibration.warp import WARP_PARAMS

# Demosaicing and compression make neighbouring pixels err together, which a fit cannot see.
NOISE_ALLOWANCE = 1.3
# The broad margin blooms further than a small cell does, so a burnt marker's size is this much in doubt.
BLOOM_PX = 0.12
LEAST_INFORMATION = 0.02  # as a share of the longest line's; the warp absorbs a shift that leaves less
LEAST_UNBURNT_SHARE = 0.1


def warp_covariance(patch: MarkerPatch, fit: MaskedFit) -> Floats:
    # A burnt pixel leaves no residual, however noisy the picture is.
    burnt = patch.burnt_share
    variance = (NOISE_ALLOWANCE * fit.misfit) ** 2 / max(1 - burnt, LEAST_UNBURNT_SHARE)
    inverse = np.linalg.inv(fit.minimum.normal)
    covariance = variance * inverse
    if not fit.kept.all():  # some of the damage may have been followed instead of left out
        covariance += _from_stray_lines(patch, fit, inverse, variance)
    growth = np.zeros(WARP_PARAMS)
    growth[SIZE] = BLOOM_PX * burnt / patch.outline.side_px
    return np.asarray(covariance[:WARP_PARAMS, :WARP_PARAMS] + np.outer(growth, growth))


def _from_stray_lines(patch: MarkerPatch, fit: MaskedFit, inverse: Floats, variance: float) -> Floats:
    """A streak shifts a whole line of the grid, which no count of pixels averages out. Each line's shift is
    taken as a random effect, whose variance comes from the shifts that the warp could not absorb.
    """
    params, residuals, jacobian, _ = fit.minimum
    count = fit.kept.sum()
    on_line = patch.cells_from_lines(params)[..., fit.kept] < 0.5
    by_line = (on_line * jacobian[:count, SHIFT].T[:, None]).reshape(-1, count)
    shared = by_line @ jacobian[:count]
    absorbed = inverse @ shared.T
    alone = by_line @ by_line.T
    information, modes = np.linalg.eigh(alone - shared @ absorbed)
    telling = information > LEAST_INFORMATION * alone.max()
    scores = (by_line @ residuals[:count] - (residuals @ jacobian) @ absorbed) @ modes[:, telling]
    excess = np.sum(scores**2 / information[telling] - variance)
    return np.asarray(absorbed @ absorbed.T * (excess / information[telling].sum() if excess > 0 else 0))
