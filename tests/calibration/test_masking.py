import cv2
import numpy as np
import pytest

from calibration.markers import MarkerOutline, marker_cells
from calibration.pattern import fit_pattern
from calibration.warp import SQUARE
from tests.calibration.spoiling import DICTIONARY, close_up


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["putty", "aerial", "streak"])
def test_a_blemish_does_not_drag_the_corners(kind):
    views = [close_up(seed, kind) for seed in range(25)]
    errors = [np.abs(fit.corners - view.corners).max() for view in views if (fit := view.fitted())]
    assert len(errors) > 22
    assert np.median(errors) < 0.1
    assert max(errors) < 0.5


@pytest.mark.parametrize("seed", [61, 89, 139])
def test_a_side_that_a_streak_has_eaten_is_put_back(seed):
    view = close_up(seed, "streak")
    assert view.fitted().corners == pytest.approx(view.corners, abs=0.3)


def test_sound_markers_keep_all_their_pixels():
    assert not any(close_up(seed).fitted().spoilt for seed in range(25))


def test_the_jagged_edges_of_a_picture_shrunk_without_smoothing_are_no_blemish():
    spoilt = []
    for marker in range(20):
        side_px = 26.3 + 0.37 * marker
        cells = np.pad(marker_cells(DICTIONARY, marker), 2, constant_values=1)
        steps = ((np.arange(60) - 29.8) / side_px * 6 + 5).clip(0, 9).astype(int)
        picture = cv2.convertScaleAbs(cells[np.ix_(steps, steps)], alpha=180, beta=30)
        spoilt.append(fit_pattern(picture, MarkerOutline(marker, SQUARE * side_px + 29.8), DICTIONARY).spoilt)
    assert sum(spoilt) <= 2
