"""Fits a pattern again without its spoilt pixels, which would drag the corners toward them."""

from typing import NamedTuple

import numpy as np

from calibration.appearance import (
    SHIFT,
    SIZE,
    SPREAD,
    SQUEEZE,
    Appearance,
    blur_px,
    shown_contrast,
    unsoftened,
)
from calibration.blemish import STRONG, BlemishMap, texel_grid
from calibration.least_squares import Minimum
from calibration.patch import FEWEST_PIXELS, MarkerPatch

FEWEST_OUTLIERS, MOST_OUTLIERS = 0.004, 0.3  # as shares of the pixels: from sound to past saving
MOST_REFITS, SAME_PIXELS = 3, 0.01
# A line of the grid along which the white has spread this far, and which explains this share of the misfit.
STREAK_PX, STREAK_EVIDENCE = 0.12, 0.1
STREAK_REACH_CELLS, EATEN_REACH_CELLS = 0.75, 0.4
LEAST_EATEN, EATEN_SIDE_COST = 0.007, 0.7  # as shares of the side, and of the cost with that side left in
EATEN_PER_SQUEEZE = 1 / 3  # of the side
SUSPECT_SQUEEZE = 0.06  # curl seldom gives so much
# A picture as sharp as this is aliased, and its sound edges may stray this far.
ALIASED_BLUR_PX, JAGGED_PX = 0.42, 0.8
MOST_MISFIT_LEFT = 0.85  # as a share; a mask that gains less is not worth having


class MaskedFit(NamedTuple):
    kept: np.ndarray  # for each of the patch's pixels
    model: Appearance
    minimum: Minimum

    @property
    def misfit(self) -> float:
        return float(np.sqrt(np.mean(self.minimum.residuals**2)))


def fit_kept(patch: MarkerPatch, kept: np.ndarray, start: np.ndarray) -> MaskedFit:
    model = patch.model(kept)
    return MaskedFit(kept, model, patch.fit(model, start))


def looks_spoilt(patch: MarkerPatch, fit: MaskedFit) -> bool:
    """A cheap test, since nearly every marker is sound."""
    errors = unsoftened(fit.minimum.residuals[: fit.kept.sum()]) / shown_contrast(fit.minimum.params)
    outliers = np.abs(errors) > STRONG
    if blur_px(fit.minimum.params) < ALIASED_BLUR_PX:
        from_lines = patch.cells_from_lines(fit.minimum.params).min(axis=(0, 1))[fit.kept]
        outliers &= from_lines * patch.outline.side_px / len(patch.cells) > JAGGED_PX
    elif outliers.mean() <= FEWEST_OUTLIERS:
        return bool(_on_streak(patch, fit).any())
    return bool(FEWEST_OUTLIERS < outliers.mean() < MOST_OUTLIERS)


def is_squeezed(patch: MarkerPatch, fit: MaskedFit, least: float = SUSPECT_SQUEEZE) -> bool:
    """Whether the fitted pattern is too narrow, as when a streak has eaten a side."""
    squeeze = np.abs(fit.minimum.params[SQUEEZE]).max()
    return bool(squeeze > least and EATEN_PER_SQUEEZE * squeeze * patch.outline.side_px > JAGGED_PX)


def beats_trimming(masked: MaskedFit, plain: MaskedFit) -> bool:
    """Whether the pixels that were left out are a blemish, and not just the worst of a jagged picture's.

    Trimming the tails of normal noise shrinks its spread by about the square of the share that is kept.
    """
    return bool(masked.misfit < plain.misfit * min(masked.kept.mean() ** 2, MOST_MISFIT_LEFT))


def without_blemishes(patch: MarkerPatch, fit: MaskedFit) -> MaskedFit | None:
    """None if too much of the marker is spoilt."""
    cells, side_px = len(patch.cells), patch.outline.side_px
    grid, fit = texel_grid(cells, side_px), _without_eaten_side(patch, fit)
    streak = ~fit.kept
    for _ in range(MOST_REFITS):
        params = fit.minimum.params
        errors = patch.errors_at(grid, params)
        clear = ~BlemishMap(errors, cells, side_px).touches(patch.printed(params))
        if not streak.any() and (streak := _on_streak(patch, fit)).any():
            clear[:] = True  # the fit was askew, so sound edges looked spoilt
        clear &= ~streak
        if np.mean(np.abs(errors) > STRONG) > MOST_OUTLIERS or clear.sum() < FEWEST_PIXELS:
            return None
        if np.mean(clear != fit.kept) < SAME_PIXELS:
            break
        fit = fit_kept(patch, clear, params)
    return fit


def _without_eaten_side(patch: MarkerPatch, fit: MaskedFit) -> MaskedFit:
    """A streak along the border moves a whole side in. The fit follows it, and squeezes the cells within by
    a bend. So where there is such a bend, each side is put back in turn, to see if the rest then fits better.
    """
    params, best, least_cost = fit.minimum.params, fit, EATEN_SIDE_COST
    axis = int(np.abs(params[SQUEEZE]).argmax())
    eaten = EATEN_PER_SQUEEZE * abs(params[SQUEEZE][axis])
    for side in (-1, 1) if eaten > LEAST_EATEN else ():
        start = params.copy()
        start[SQUEEZE][axis] = 0
        start[SIZE][axis] -= eaten
        start[SHIFT][axis] -= side * eaten / 2
        kept = side * patch.printed(params)[:, axis] < 0.5 - EATEN_REACH_CELLS / len(patch.cells)
        if kept.sum() < FEWEST_PIXELS:
            continue
        trial = fit_kept(patch, kept, start)
        before = fit.minimum.residuals[: len(kept)][kept]
        if (cost := float(np.sum(trial.minimum.residuals**2) / np.sum(before**2))) < least_cost:
            best, least_cost = trial, cost
    return best


def _on_streak(patch: MarkerPatch, fit: MaskedFit) -> np.ndarray:
    """The pixels along the line of the grid that a blank streak has eaten into, if there is one.

    Such a streak passes for the edge itself, so the fit follows it and leaves few outliers. This is a score
    test: how much of the misfit would go if the white could spread further along one line than the rest.
    """
    params, residuals, jacobian, normal = fit.minimum
    count = fit.kept.sum()
    from_lines = patch.cells_from_lines(params).reshape(-1, len(patch.pixels))
    by_line = (from_lines[:, fit.kept] < 0.5) * jacobian[:count, SPREAD]
    shared = by_line @ jacobian[:count]
    own = np.sum(by_line**2, axis=1) - np.sum(shared * np.linalg.solve(normal, shared.T).T, axis=1)
    pull = -by_line @ residuals[:count]
    spread_px = pull / np.maximum(own, 1e-6)
    explained = np.where(spread_px > STREAK_PX, pull * spread_px, 0)
    if explained.max() <= STREAK_EVIDENCE * (residuals @ residuals):
        return np.zeros(len(patch.pixels), bool)
    return np.asarray(from_lines[explained.argmax()] < STREAK_REACH_CELLS)
