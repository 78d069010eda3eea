import pytest

from calibration.markers import MarkerOutline
from calibration.pattern import fit_pattern
from tests.calibration.spoiling import DICTIONARY, close_up


def passes_for(view, markers):
    outlines = (
        MarkerOutline(marker, view.corners[[*range(turn, 4), *range(turn)]]) for marker, turn in markers
    )
    fits = (fit_pattern(view.picture, each, DICTIONARY, quick=True, unconfirmed=True) for each in outlines)
    return [fit.marker for fit in fits if fit]


@pytest.mark.first_case_quick
@pytest.mark.parametrize("kind", ["putty", "aerial", "streak"])
def test_a_spoilt_marker_passes_for_itself_alone(kind):
    view = close_up(0, kind, markers=[61])  # which is only three cells from 90
    near = [(marker, turn) for marker in (*range(55, 65), 90) for turn in range(4)]
    assert passes_for(view, near) == [61]


@pytest.mark.parametrize(("seed", "lookalike"), [(136, 56), (737, 66), (944, 91)])
def test_a_dark_finger_that_makes_one_code_of_another_is_not_believed(seed, lookalike):
    assert passes_for(close_up(seed, "finger"), [(lookalike, turn) for turn in range(4)]) == []
