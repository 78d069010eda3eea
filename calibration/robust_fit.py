"""The fit itself: Gauss-Newton steps, between which each prior is weighed against the picture."""

from dataclasses import replace

import numpy as np

from calibration.adjustment import HEIGHT, Adjustment, Reference, distance_to_table
from calibration.arrays import Floats
from calibration.mixture import Gaussians, Verdict
from calibration.priors import Priors
from calibration.schur import Linearised, Posterior

MOST_STEPS, MOST_ROUNDS, MOST_HALVINGS = 25, 8, 8
SWEEPS = 3  # of the priors, in a round
DAMPING = 0.7  # the share of its change that a site takes in one sweep
SETTLED = 0.5  # chi-squared; a smaller step is lost in the noise


class RobustFit:
    """Every prior starts as wide as its whole mixture, so that none misleads the fit before it is tested."""

    def __init__(self, adjustment: Adjustment, priors: Priors, start: Floats) -> None:
        self.adjustment, self.priors, self.params = adjustment, priors, start
        self.verdicts: dict[str, Verdict] = {}
        nothing = np.zeros(adjustment.row_count + len(priors.sums))
        self._sites = self._matched(Gaussians(nothing, nothing))
        self._descend(MOST_STEPS)

    def settle(self) -> None:
        for _ in range(MOST_ROUNDS):
            before = self.posterior
            for _ in range(SWEEPS):
                self._sweep()
            change = self.posterior.means - before.means
            self._descend(MOST_STEPS)
            if (
                change**2 @ self._sites.precision < SETTLED
                and np.abs(np.log(self.posterior.variances / before.variances)).max() < 0.3
            ):
                break

    def cautious(self) -> Posterior:
        """With the doubt about which alternative of each prior holds."""
        precisions = self._sites.precision.copy()
        for name, mixture in self.priors.mixtures.items():
            precisions[mixture.rows] = self.verdicts[name].cautious
        return Posterior(self._rows, self._rows.values, precisions)

    @property
    def cost(self) -> float:
        """Minus twice the logarithm of the evidence, by which fits of the same rows are compared."""
        return self._misfit(self.posterior.means) - self.posterior.log_volume

    @property
    def heights(self) -> Floats:
        """Of each marker over the surface, in inches. An anchor's is that of its lowest point."""
        nominal = self.posterior.means[self.adjustment.own_rows[:, HEIGHT]]
        return nominal * float(distance_to_table(self.params)) / self.adjustment.nominal_distance

    @property
    def noise(self) -> Floats:
        """How many times worse each sighting is than it says."""
        return np.asarray(self._sites.precision[self.adjustment.shape_rows].mean(axis=1) ** -0.5)

    def _descend(self, most_steps: int) -> None:
        for _ in range(most_steps):
            reference = self.adjustment.reference(self.params)
            rows, self.poses = self.adjustment.linearise(self.params, reference)
            self._rows = self._with_sums(rows)
            self._solve()
            misfit = self._misfit(self._rows.values)
            if not misfit - self._misfit(self.posterior.means) > SETTLED or not self._advance(
                reference, misfit
            ):
                return

    def _advance(self, reference: Reference, misfit: float) -> bool:
        """Takes as much of the step as does any good."""
        for share in 0.5 ** np.arange(MOST_HALVINGS):
            params = self.params + share * self.posterior.step
            values = self.adjustment.values(params, reference)
            if self._misfit(np.append(values, self.priors.sums @ values)) < misfit:
                self.params = params
                return True
        return False

    def _sweep(self) -> None:
        precision = 1 / self.posterior.variances
        cavities = Gaussians(
            np.maximum(precision - self._sites.precision, 0),
            self.posterior.means * precision - self._sites.shift,
        )
        self._sites = Gaussians(
            *(
                old + DAMPING * (new - old)
                for old, new in zip(self._sites, self._matched(cavities), strict=True)
            )
        )
        self._solve()

    def _matched(self, cavities: Gaussians) -> Gaussians:
        sites = Gaussians(*np.zeros((2, len(cavities.shift))))
        for name, mixture in self.priors.mixtures.items():
            verdict = self.verdicts[name] = mixture.match(cavities)
            sites.precision[mixture.rows], sites.shift[mixture.rows] = verdict.sites
        return sites

    def _solve(self) -> None:
        self.posterior = Posterior(
            self._rows, self._sites.shift / self._sites.precision, self._sites.precision
        )

    def _misfit(self, values: Floats) -> float:
        return float((values - self._sites.shift / self._sites.precision) ** 2 @ self._sites.precision)

    def _with_sums(self, rows: Linearised) -> Linearised:
        sums = self.priors.sums
        return replace(
            rows,
            values=np.append(rows.values, sums @ rows.values),
            by_global=np.vstack([rows.by_global, sums @ rows.by_global]),
        )
