"""The fit itself: Gauss-Newton steps, between which each prior is weighed against the picture."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from calibration.adjustment import HEIGHT, OWN, Adjustment, StepConstants, distance_to_table
from calibration.arrays import Floats
from calibration.mixture import Gaussians, MomentMatch
from calibration.pattern import RefinedDetection
from calibration.priors import Priors
from calibration.schur import Linearised, Posterior

MOST_STEPS, MOST_ROUNDS, MOST_HALVINGS = 25, 8, 8
SWEEPS = 3  # of the priors, in a round
DAMPING = 0.75  # the share of its change that a site takes in one sweep
SETTLED = 0.5  # chi-squared; a smaller step is lost in the noise
SETTLED_SWEEP = 0.15  # smaller, since sweeps creep
SETTLED_VARIANCE = 1.4  # a ratio


@dataclass(frozen=True, eq=False)
class FitStart:
    """Where a fit sets out from. What an earlier one found of the same detections makes it quick."""

    shared: Floats
    nominal_distance: float  # by which the sites of the heights are scaled
    own: Mapping[RefinedDetection, Floats] = field(default_factory=dict)
    sites: Mapping[Hashable, Floats] = field(default_factory=dict)  # precisions and shifts, as in `rows_of`
    # Sigmas about zero that stand in for some shared parameters' priors, until they are released.
    held: Mapping[int, float] = field(default_factory=dict)


class RobustFit:
    """A prior starts as wide as its whole mixture, so that it cannot mislead the fit before it is tested."""

    def __init__(self, adjustment: Adjustment, priors: Priors, start: FitStart) -> None:
        self.adjustment, self.priors = adjustment, priors
        own = [start.own.get(detection, np.zeros(OWN)) for detection in adjustment.seen.detections]
        self.params = adjustment.pack(start.shared, np.array(own))
        self.matches: dict[str, MomentMatch] = {}
        self._sites = self._matched(Gaussians(*np.zeros((2, adjustment.row_count + len(priors.sums)))))
        for key, rows in self.priors.rows_of.items():
            if key in start.sites:
                self._sites[:, rows] = start.sites[key]
        self._held = start.held
        self._hold(self._sites)
        self._descend()

    def settle(self) -> None:
        for _ in range(MOST_ROUNDS):
            settled = any(self._sweep() for _ in range(SWEEPS))
            if self._advance():
                self._descend()
            if settled:
                return

    def release(self) -> None:
        """Settles again, with the true priors in place of those that the start held."""
        self._held = {}
        self.settle()

    def cautious(self) -> Posterior:
        """With the doubt about which alternative of each prior holds."""
        precisions, targets = self.cautious_sites()
        return Posterior(self.rows, targets, precisions)

    def cautious_sites(self) -> tuple[Floats, Floats]:
        """Their precisions, and targets that pull as hard as the true sites, so the answer stays."""
        (precision, shift), means = self._sites, self.posterior.means
        cautious = precision.copy()
        for name, mixture in self.priors.mixtures.items():
            cautious[mixture.rows] = self.matches[name].cautious
        return cautious, means + (shift - precision * means) / cautious

    def as_start(self) -> FitStart:
        shared, own = self.adjustment.unpack(self.params)
        sites = {key: self._sites[:, rows] for key, rows in self.priors.rows_of.items()}
        by_detection = dict(zip(self.adjustment.seen.detections, own, strict=True))
        return FitStart(shared, self.adjustment.nominal_distance, by_detection, sites)

    @property
    def cost(self) -> float:
        """Minus twice the logarithm of the evidence, by which fits of the same rows are compared."""
        return self._misfit(self.posterior.means) - self.posterior.log_volume

    @property
    def heights(self) -> Floats:
        """Each marker's height over the surface, in inches. An anchor's is that of its lowest point."""
        nominal = self.posterior.means[self.adjustment.own_rows[:, HEIGHT]]
        return nominal * float(distance_to_table(self.params)) / self.adjustment.nominal_distance

    @property
    def noise(self) -> Floats:
        """How many times worse each detection is than it says."""
        return np.asarray(self._sites[0, self.adjustment.shape_rows].mean(axis=1) ** -0.5)

    def _descend(self) -> None:
        for steps in range(1, MOST_STEPS + 1):
            self._reference: StepConstants = self.adjustment.reference(self.params)
            rows, self.poses = self.adjustment.linearise(self.params, self._reference)
            self.rows = self._with_sums(rows)
            self._solve()
            if steps == MOST_STEPS or not self._advance():
                return

    def _advance(self) -> bool:
        """Takes as much of the step as does any good, unless it is too small to matter."""
        misfit = self._misfit(self.rows.values)
        if not misfit - self._misfit(self.posterior.means) > SETTLED:
            return False
        for share in 0.5 ** np.arange(MOST_HALVINGS):
            params = self.params + share * self.posterior.step
            values = self.adjustment.values(params, self._reference)
            if self._misfit(np.append(values, self.priors.sums @ values)) < misfit:
                self.params = params
                return True
        return False

    def _sweep(self) -> bool:
        """Weighs every prior afresh. True when that changed little."""
        before = self.posterior
        cavities = np.array([np.ones_like(before.means), before.means]) / before.variances - self._sites
        matched = self._matched(Gaussians(np.maximum(cavities[0], 0), cavities[1]))
        self._hold(matched)
        self._sites += DAMPING * (matched - self._sites)
        self._solve()
        moved = (self.posterior.means - before.means) ** 2 @ self._sites[0]
        widened = np.abs(np.log(self.posterior.variances / before.variances)).max()
        return bool(moved < SETTLED_SWEEP and widened < np.log(SETTLED_VARIANCE))

    def _hold(self, sites: Floats) -> None:
        for param, sigma in self._held.items():
            sites[:, self.adjustment.shared_rows[param]] = sigma**-2, 0

    def _matched(self, cavities: Gaussians) -> Floats:
        sites = np.zeros((2, len(cavities.shift)))
        for name, mixture in self.priors.mixtures.items():
            self.matches[name] = mixture.match(cavities)
            sites[:, mixture.rows] = self.matches[name].sites
        return sites

    def _solve(self) -> None:
        precision, shift = self._sites
        self.posterior = Posterior(self.rows, shift / precision, precision)

    def _misfit(self, values: Floats) -> float:
        precision, shift = self._sites
        return float((values - shift / precision) ** 2 @ precision)

    def _with_sums(self, rows: Linearised) -> Linearised:
        sums = self.priors.sums
        return replace(
            rows,
            values=np.append(rows.values, sums @ rows.values),
            by_global=np.vstack([rows.by_global, sums @ rows.by_global]),
        )
