"""Levenberg-Marquardt on the normal equations.

The fits here are small, well scaled and usually start near their answer, so this is as accurate as SciPy's
`least_squares` and cheaper. docs/figures/tracking-speed.md has the comparison.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from calibration.arrays import Floats

FIRST_DAMPING = 1e-9  # as good as Gauss-Newton, until a step fails
DAMPING_FALL, LEAST_DAMPING_RISE = 8, 3


class Minimum(NamedTuple):
    params: Floats
    residuals: Floats
    jacobian: Floats  # one row for each residual
    normal: Floats


def levenberg_marquardt(
    evaluate: Callable[[Floats], tuple[Floats, Floats]], start: Floats, *, enough: float, most_steps: int
) -> Minimum:
    """Stops when a step would gain less than `enough` times the mean squared residual."""
    params, damping = start, FIRST_DAMPING
    residuals, jacobian = evaluate(params)
    normal = (jacobian.T @ jacobian).astype(float)
    for _ in range(most_steps):
        cost, downhill = float(residuals @ residuals), -(residuals @ jacobian)
        step = np.linalg.solve(normal + damping * np.diag(np.diag(normal)), downhill)
        if not step @ downhill > enough * cost / len(residuals):
            break
        new_residuals, new_jacobian = evaluate(params + step)
        if new_residuals @ new_residuals < cost:
            params, residuals, jacobian = params + step, new_residuals, new_jacobian
            normal, damping = (jacobian.T @ jacobian).astype(float), damping / DAMPING_FALL
        else:
            # Enough damping to about halve the step, however ill-conditioned its direction.
            damping = max(LEAST_DAMPING_RISE * damping, float(step @ downhill / (step**2 @ np.diag(normal))))
    return Minimum(params, residuals, jacobian, normal)
