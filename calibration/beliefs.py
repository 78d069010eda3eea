"""What the fit takes for granted, and how it gives up whatever the picture contradicts."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.special import chdtri

from calibration.adjustment import (
    FISHEYE,
    FOCAL,
    HEIGHT,
    LEAN,
    SCALE,
    SHARED,
    STRETCH,
    Adjustment,
    Beliefs,
    Solution,
    own_part,
)
from calibration.arrays import Floats
from calibration.layout import MarkerSpec

# Each is a usual value and its sigma, in the order of the adjustment's shared terms.
SHARED_BELIEFS = (
    (0.25, 0.25),  # log focal length in half-diagonals: most webcams see 50 to 100 degrees
    (0, 0.02),  # principal point
    (0, 0.02),
    (0, 0.4),  # fisheye
    (0, 0.08),  # radial terms
    (0, 0.03),
    (0, 0.01),
    (0, 1),  # tilt
    (0, 1),
    (3.5, 10),  # range
    (0, 0.0001),  # log print scale
    (0, 0.0003),  # stretch of the print
    (0, 0.01),  # bleed
)
WIDE_LENS = (-0.15, 0.7)  # the usual log focal length and fisheye term of the other kind of lens
# Height in inches, and lean as a slope.
ANCHOR_SIGMAS = (0.015, 0.005, 0.005)
CURLED_SIGMAS = (0.3, 0.08, 0.08)
UNKNOWN_HEIGHT, FIGURE_SIGMAS = 3.0, (30.0, 0.06, 0.06)
TAB_SIGMAS = (30.0, 0.012, 0.012)
STATED_HEIGHT_SIGMA = 0.05
ASKEW_LEAN_SIGMA = 0.25
STORED_SCALE_SIGMA, TAPED_SCALE_SIGMA = 0.0005, 0.2
STRETCHED_SIGMA = 0.05

CONTRADICTION_SIGMAS, CERTAINTY_SIGMAS = 3.3, 5.5
THIN_BOOK = 0.75  # inches
ODD_SHAPE_CHANCE = 1e-4
MOST_ROUNDS = 8


def usual_beliefs(specs: Sequence[MarkerSpec], print_scale: float | None, *, wide: bool) -> Beliefs:
    """Anchors lie flat, and no figure's height is known yet."""
    usual, sigma = np.array(SHARED_BELIEFS, float).T
    if wide:
        usual[[FOCAL, FISHEYE]] = WIDE_LENS
    if print_scale is not None:
        usual[SCALE], sigma[SCALE] = math.log(print_scale), STORED_SCALE_SIGMA
    return Beliefs(
        np.append(usual, [(0 if spec.anchor else UNKNOWN_HEIGHT, 0, 0) for spec in specs]),
        np.append(sigma, [_own_sigmas(spec) for spec in specs]),
        np.ones(len(specs)),
    )


def _own_sigmas(spec: MarkerSpec) -> tuple[float, float, float]:
    return ANCHOR_SIGMAS if spec.anchor else TAB_SIGMAS if spec.heights == (0,) else FIGURE_SIGMAS


class Inquiry:
    """One fit, repeated with fewer assumptions until it holds together."""

    def __init__(self, adjustment: Adjustment, specs: Sequence[MarkerSpec], beliefs: Beliefs, start: Floats):
        self._adjustment, self._specs, self.beliefs = adjustment, specs, beliefs
        self.solution: Solution = adjustment.solve(beliefs, start)
        self.misshapen: set[int] = set()  # rows, here and below
        self.heights_dropped: set[int] = set()
        self.stretched = False
        self.noise = 1.0

    def settle_shapes(self) -> None:
        """Finds a stretched print, markers that are bent or askew, and how noisy the rest really are."""
        for _ in range(MOST_ROUNDS):
            if not (self._free_stretch() or self._raise_noise() or self._free_odd_marker()):
                return
            self._refit()

    def settle_heights(self) -> None:
        """Takes each stated height that the rest of the table does not contradict."""
        tried: set[tuple[int, float]] = set()
        dropped = {row for row, spec in enumerate(self._specs) if spec.heights and not spec.anchor}
        usual, sigma = (own_part(each)[:, HEIGHT] for each in (self.beliefs.usual, self.beliefs.sigma))
        while fresh := {(row, self._nearest_height(row)) for row in dropped} - tried:
            tried |= fresh
            for row, height in fresh:
                usual[row], sigma[row] = height, STATED_HEIGHT_SIGMA
                dropped.remove(row)
            self._refit()
            while worst := self._contradicted_heights(sigma < FIGURE_SIGMAS[HEIGHT]):
                for row in worst:
                    if self._merely_doubtful(row):
                        sigma[row] *= 2
                        self.beliefs.noise[row] *= 2
                    else:
                        usual[row], sigma[row] = UNKNOWN_HEIGHT, FIGURE_SIGMAS[HEIGHT]
                        dropped.add(row)
                self._refit()
        self.heights_dropped = dropped

    def _refit(self) -> None:
        self.solution = self._adjustment.solve(self.beliefs, self.solution.terms)

    def _nearest_height(self, row: int) -> float:
        seen = own_part(self.solution.terms)[row, HEIGHT]
        return min(self._specs[row].heights, key=lambda stated: abs(stated - seen))

    def _contradicted_heights(self, assumed: np.ndarray) -> list[int]:
        assumed = assumed & [not spec.anchor for spec in self._specs]
        surprise = own_part(self.solution.surprise)[:, HEIGHT] * assumed
        worst_first = np.argsort(-surprise)[: 1 + int(assumed.sum()) // 12]
        limit = max(CONTRADICTION_SIGMAS, surprise.max() / 2)
        return [int(row) for row in worst_first if surprise[row] > limit]

    def _merely_doubtful(self, row: int) -> bool:
        """A slight disagreement may be the picture's fault or the ruler's, so both are trusted less."""
        fit, term = self.solution, SHARED + 3 * row + HEIGHT
        inches = abs(fit.terms[term] - self.beliefs.usual[term]) / max(fit.term_freedom[term], 1e-4)
        return bool(fit.surprise[term] < CERTAINTY_SIGMAS and inches < THIN_BOOK * self.noise)

    def _free_stretch(self) -> bool:
        surprise = self.solution.surprise[STRETCH]
        # A stretch must explain most of what is wrong, or one bent anchor would pass for it.
        if self.stretched or surprise < 5 or surprise**2 < self.solution.cost / 2:
            return False
        self.stretched, self.beliefs.sigma[STRETCH] = True, STRETCHED_SIGMA
        return True

    def _misfits(self) -> tuple[Floats, Floats]:
        """Each marker's chi-squared and its degrees of freedom."""
        fit = self.solution
        return (
            (fit.shape_errors**2).sum(axis=1) + (own_part(fit.term_errors) ** 2).sum(axis=1),
            np.maximum(fit.shape_freedom.sum(axis=1) + own_part(fit.term_freedom).sum(axis=1), 0.5),
        )

    def _raise_noise(self) -> bool:
        """When most markers fit worse than they claim, all of them are trusted less."""
        misfit, freedom = self._misfits()
        excess = math.sqrt(np.median(misfit / chdtri(freedom, 0.5)))
        if excess < 1.15 or self._stands_out(misfit / freedom):
            return False
        self.noise *= excess
        self.beliefs.noise *= excess
        own_part(self.beliefs.sigma)[[spec.anchor for spec in self._specs]] *= excess
        return True

    def _stands_out(self, misfit: Floats) -> bool:
        # One bent marker drags the others' fits with it, so it is dealt with first.
        return bool(misfit.max() > max(8 * np.median(misfit), 12)) and len(self.misshapen) < len(misfit) / 4

    def _free_odd_marker(self) -> bool:
        misfit, freedom = self._misfits()
        excess = misfit / chdtri(freedom, ODD_SHAPE_CHANCE)
        odd = [int(row) for row in np.argsort(-excess)[: 1 + len(excess) // 20] if excess[row] > 1]
        for row in odd:
            sigma = own_part(self.beliefs.sigma)[row]
            if row in self.misshapen:
                self.beliefs.noise[row] *= math.sqrt(misfit[row] / freedom[row])
            elif self._specs[row].anchor:
                sigma[:] = np.maximum(sigma, CURLED_SIGMAS)
                self.beliefs.noise[row] *= 2
            else:
                sigma[LEAN] = ASKEW_LEAN_SIGMA
            self.misshapen.add(row)
        return bool(odd)
