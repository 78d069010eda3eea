"""Weighted least squares in which most unknowns belong to one marker each.

Those are eliminated marker by marker (the Schur complement), so the work grows gently with their number.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from calibration.arrays import Floats, block_diag


@dataclass(frozen=True, eq=False)
class Linearised:
    """Quantities, and their Jacobian by the global and the local parameters.

    The first rows come in equal blocks, one for each marker. The rest depend on no local parameter.
    """

    values: Floats
    by_global: Floats  # by row and parameter
    by_local: Floats  # by marker, row and parameter


class Posterior:
    """The Gaussian over all parameters when each quantity is pulled toward a target with a precision."""

    def __init__(self, rows: Linearised, targets: Floats, precisions: Floats) -> None:
        self._rows = rows
        markers, each, _ = rows.by_local.shape
        system = np.column_stack([rows.by_global, rows.values - targets])
        blocks = system[: markers * each].reshape(markers, each, -1)
        weighted = rows.by_local.mT * precisions[: markers * each].reshape(markers, 1, each)
        self._local_covariance = np.linalg.inv(weighted @ rows.by_local)
        self._absorbed = self._local_covariance @ weighted @ blocks
        blocks -= rows.by_local @ self._absorbed
        self._reduced = system[:, :-1]
        normal = (self._reduced.T * precisions) @ system
        self.covariance: Floats = np.linalg.inv(normal[:, :-1])  # of the global parameters
        step = np.append(-self.covariance @ normal[:, -1], 1)
        self.step: Floats = np.append(step[:-1], -self._absorbed @ step)
        self.means: Floats = system @ step + targets  # of the quantities

    @cached_property
    def variances(self) -> Floats:
        """The variance of each fitted quantity."""
        by_local = self._rows.by_local
        variances = ((self._reduced @ self.covariance) * self._reduced).sum(axis=1)
        local = ((by_local @ self._local_covariance) * by_local).sum(axis=2).ravel()
        variances[: len(local)] += local
        return np.asarray(variances)

    @property
    def log_volume(self) -> float:
        """The logarithm of the determinant of the covariance of all the parameters."""
        return float(
            np.linalg.slogdet(self.covariance)[1] + np.linalg.slogdet(self._local_covariance)[1].sum()
        )

    def means_of(self, others: Linearised) -> Floats:
        """For quantities that took no part in the fit."""
        by_global, by_local = np.split(self.step, [len(self.covariance)])
        local = (others.by_local @ by_local.reshape(len(others.by_local), -1, 1)).ravel()
        means = others.values + others.by_global @ by_global
        means[: len(local)] += local
        return np.asarray(means)

    def covariance_of(self, others: Linearised) -> Floats:
        """For quantities that took no part in the fit."""
        absorbed = (others.by_local @ self._absorbed[..., :-1]).reshape(-1, len(self.covariance))
        reduced, in_blocks = others.by_global.copy(), slice(len(absorbed))
        reduced[in_blocks] -= absorbed
        covariance = reduced @ self.covariance @ reduced.T
        covariance[in_blocks, in_blocks] += block_diag(
            *others.by_local @ self._local_covariance @ others.by_local.mT
        )
        return np.asarray(covariance)
