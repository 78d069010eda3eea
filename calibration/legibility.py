"""Whether what is left of a spoilt marker can only be that marker.

No cell is ever corrected. One that shows the wrong shade may belong to a mirrored marker, or to one from a
larger dictionary, and a false marker does more harm than a missing one.
"""

import itertools
from collections.abc import Iterator

import numpy as np

from calibration.appearance import GLARE, LIGHT, blur_px, shown_contrast
from calibration.arrays import Floats
from calibration.blemish import STRONG, texel_grid
from calibration.markers import all_codes
from calibration.masking import MaskedFit
from calibration.patch import MarkerPatch
from calibration.quads import could_be_square
from calibration.warp import BEND

# With pixels left out, a pattern can be bent, blurred and shaded to fit a shape that is no marker.
WORST_NOISE, STEEPEST_LIGHT = 0.08, 0.6  # as shares of the contrast, and of it across the marker
MOST_BLUR_CELLS = 0.36
MOST_BEND = 0.12  # in the marker's own frame
MOST_SPOILT, MOST_SPOILT_MARGIN = 0.12, 0.17  # as shares of the whole, and of the margin
STRIP_WIDTH, MOST_SCATTERED = 0.2, 0.015  # as shares of the side, and of the code
# A code with fewer edges than this between its cells is more easily met by chance, and is allowed less.
USUAL_EDGES = 16

SAMPLES_CELLS = np.linspace(-0.27, 0.27, 4)  # from the middle of a cell
# Turning a cell over must make this much difference, as a share of the contrast and in units of the noise.
CLEAR_DIFFERENCE, CLEAR_DEVIATIONS = 0.3, 6
LEAST_SUPPORT = -0.1
LEAST_LEAD = 2.0  # over every other code: the sum of the support of the cells in which the two differ
LEAD_PER_CELL = 0.7  # asked instead, where a dictionary's codes are too alike for that
# A marker that was only just legible would come and go with the noise, so less is asked a second time.
LEAD_AGAIN = 0.75  # as a share
# Something dark that crosses this much of the margin could go on, unseen, to hide whole cells.
INTRUDER_CELLS, INTRUDER_SLACK_CELLS = 0.6, 0.4
LOOKALIKE_DISTINCTIVENESS = 0.5
DARK_ERROR = 0.5  # of the contrast: white margin that is nearer black
LEAST_DIFFERENCE = 0.05  # of the contrast, where blur all but hides a cell

_ANGLES = np.linspace(0, np.pi, 24, endpoint=False)
STRIP_NORMALS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


def is_legible(patch: MarkerPatch, fit: MaskedFit, read_before: bool = False) -> bool:
    params = fit.minimum.params
    noise = fit.misfit / shown_contrast(params)
    if noise > WORST_NOISE or not _is_plausible(patch, params):
        return False
    grid = texel_grid(len(patch.cells), patch.outline.side_px)
    errors = patch.errors_at(grid, params)
    if not _is_mostly_sound(patch, params, grid, errors):
        return False
    support, codes = _support(patch, params, noise), all_codes(patch.dictionary)
    differing = np.delete(codes != codes[4 * patch.outline.marker], 4 * patch.outline.marker, axis=0)
    needed = np.minimum(LEAD_PER_CELL * differing.sum(axis=1), LEAST_LEAD) * (
        LEAD_AGAIN if read_before else 1
    )
    return bool(
        support.min() > LEAST_SUPPORT
        and np.all(differing @ support >= needed)
        and all((differing @ ~hidden.T).all() for hidden in _hidden_cells(patch.cells, grid, errors))
    )


def is_lookalike(patch: MarkerPatch, fit: MaskedFit) -> bool:
    """The detector takes any light blot in a dark patch for the plainest code, however misshapen."""
    return _distinctiveness(patch.cells) < LOOKALIKE_DISTINCTIVENESS and not _is_plausible(
        patch, fit.minimum.params
    )


def _is_plausible(patch: MarkerPatch, params: Floats) -> bool:
    """Whether a camera could see a printed square so."""
    return bool(
        could_be_square(patch.corners(params)[None])[0]
        and blur_px(params) < MOST_BLUR_CELLS * patch.outline.side_px / len(patch.cells)
        and np.abs([params[GLARE], params[LIGHT]]).max() < STEEPEST_LIGHT
    )


def _is_mostly_sound(patch: MarkerPatch, params: Floats, grid: Floats, errors: Floats) -> bool:
    """Any more spoilt and it counts as covered. A piece of a larger marker has black in its margin."""
    cells, allowance = len(patch.cells), _distinctiveness(patch.cells)
    outward = np.abs(grid).max(axis=-1)
    spoilt, in_code = np.abs(errors) > STRONG, outward < 0.5 - 1 / cells
    return bool(
        np.abs(params[BEND]).max() < MOST_BEND * allowance
        and np.mean(spoilt) < MOST_SPOILT * allowance
        and np.mean(errors[outward > 0.5] > STRONG) < MOST_SPOILT_MARGIN * allowance
        and _count_off_strip(grid[spoilt & in_code]) <= MOST_SCATTERED * in_code.sum()
    )


def _hidden_cells(cells: Floats, grid: Floats, errors: Floats) -> Iterator[np.ndarray]:
    """For each side that something dark and broad comes in by: the black cells that may be a part of that
    thing, by its direction and by cell.
    """
    count, black = len(cells), cells[1:-1, 1:-1].ravel() == 0
    steps = np.arange(1, count - 1) + 0.5 - count / 2
    middles = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    for side in (np.s_[0], np.s_[-1], np.s_[:, 0], np.s_[:, -1]):
        entry = count * grid[side][errors[side] > DARK_ERROR]
        width_cells = len(entry) * (count + 1) / len(grid)
        # Putty on a corner is far from the code, and is not held against it.
        if width_cells >= INTRUDER_CELLS and np.abs(entry.mean(axis=0)).min() < count / 2 - 1:
            aside = np.abs(STRIP_NORMALS @ (middles - entry.mean(axis=0)).T)
            yield black & (aside < width_cells / 2 + INTRUDER_SLACK_CELLS)


def _distinctiveness(cells: Floats) -> float:
    """1 for most codes, and less for one so plain that other things look like it."""
    edges = np.abs(np.diff(cells, axis=0)).sum() + np.abs(np.diff(cells, axis=1)).sum()
    return float(min(edges / USUAL_EDGES, 1) ** 2)


def _count_off_strip(points: Floats) -> int:
    """How many lie outside the fullest strip. Damage is in one place; a wrong pattern errs all over."""
    offsets = np.sort(STRIP_NORMALS @ points.T)
    held = (np.searchsorted(row, row + STRIP_WIDTH) - np.arange(len(row)) for row in offsets)
    return len(points) - int(max(each.max(initial=0) for each in held))


def _support(patch: MarkerPatch, params: Floats, noise: float) -> Floats:
    """For each cell of the code: 1 if it looks as printed, -1 if it looks turned over, 0 if one cannot tell.

    The better half of a cell speaks for it, so that a thin line across it does not.
    """
    count = len(patch.cells)
    middles = np.arange(1, count - 1) + 0.5 - count / 2
    y, x, down, across = np.meshgrid(middles, middles, SAMPLES_CELLS, SAMPLES_CELLS, indexing="ij")
    own = np.stack([x + across, y + down], axis=-1).reshape(count - 2, count - 2, -1, 2) / count
    errors = patch.errors_at(own, params)
    change = np.zeros_like(errors)
    # Cells that are two apart do not blur into each other, so a quarter of them are turned over at a time.
    for row, column in itertools.product((0, 1), repeat=2):
        part, cells = np.s_[row::2, column::2], patch.cells.copy()
        cells[1:-1, 1:-1][part] = 1 - cells[1:-1, 1:-1][part]
        change[part] = errors[part] - patch.errors_at(own[part], params, cells)
    change *= (toward_white := 2 * patch.cells[1:-1, 1:-1, None] - 1)
    turned = np.sort((toward_white * errors / np.maximum(change, LEAST_DIFFERENCE)).clip(0, 1))
    clarity = change.mean(axis=-1) / max(CLEAR_DIFFERENCE, CLEAR_DEVIATIONS * noise)
    return np.ravel((1 - 2 * turned[..., : turned.shape[-1] // 2].mean(axis=-1)) * clarity.clip(0, 1))
