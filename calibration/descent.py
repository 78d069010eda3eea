"""Levenberg-Marquardt on the normal equations.

The fits here are small, well scaled and usually start near their answer, so this is as accurate as SciPy's
`least_squares` and cheaper. docs/measuring.md has the comparison.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from calibration.arrays import Floats


class Descent(NamedTuple):
    terms: Floats
    residuals: Floats
    slopes: Floats  # one row for each residual
    normal: Floats


def descend(
    evaluate: Callable[[Floats], tuple[Floats, Floats]], start: Floats, *, enough: float, most_steps: int
) -> Descent:
    """Stops when a step would gain less than `enough` times the mean squared residual."""
    terms, damping = start, 1e-9
    residuals, slopes = evaluate(terms)
    normal = (slopes.T @ slopes).astype(float)
    for _ in range(most_steps):
        cost, downhill = float(residuals @ residuals), -(residuals @ slopes)
        step = np.linalg.solve(normal + damping * np.diag(np.diag(normal)), downhill)
        if not step @ downhill > enough * cost / len(residuals):
            break
        new_residuals, new_slopes = evaluate(terms + step)
        if new_residuals @ new_residuals < cost:
            terms, residuals, slopes = terms + step, new_residuals, new_slopes
            normal, damping = (slopes.T @ slopes).astype(float), damping / 8
        else:
            # Enough damping to about halve the step, however ill-conditioned its direction.
            damping = max(3 * damping, float(step @ downhill / (step**2 @ np.diag(normal))))
    return Descent(terms, residuals, slopes, normal)
