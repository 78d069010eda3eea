import numpy as np
import pytest

from calibration import Layout, MarkerSpec
from calibration.recovery import recover_markers
from calibration.search import detect_markers
from tests.calibration.clutter import KINDS, clutter
from tests.calibration.spoiling import DICTIONARY, EVERY_MARKER, close_up


def recovered(picture, layout=EVERY_MARKER):
    return recover_markers(picture, layout, [])


@pytest.mark.first_case_quick
@pytest.mark.parametrize("kind", ["putty", "aerial", "streak", "burnt"])
def test_most_of_what_the_detector_misses_is_recovered(kind):
    views = (close_up(seed, kind) for seed in range(40))
    missed = [view for view in views if not detect_markers(view.picture, EVERY_MARKER)]
    found = [(view, each) for view in missed for each in recovered(view.picture)]
    assert len(found) >= 0.7 * len(missed) > 3
    for view, each in found:
        assert each.marker == view.marker
        assert each.spoilt
        assert np.abs(each.corners - view.corners).max() < 1


@pytest.mark.first_case_quick
@pytest.mark.parametrize("kind", KINDS)
def test_clutter_gives_no_marker(kind):
    assert [each.marker for seed in range(3) for each in recovered(clutter(kind, seed))] == []


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["finger", "mirrored"])
def test_a_marker_is_never_given_another_number(kind):
    for view in (close_up(seed, kind) for seed in range(60)):
        assert {each.marker for each in recovered(view.picture)} <= {view.marker}


def test_a_marker_under_a_hand_stays_hidden():
    assert not any(recovered(close_up(seed, "hand").picture) for seed in range(30))


def test_only_what_is_listed_and_still_missing_is_given():
    view = close_up(0, "aerial")
    found = recovered(view.picture)
    assert [each.marker for each in found] == [view.marker]
    assert recover_markers(view.picture, EVERY_MARKER, found) == []
    others = {marker: MarkerSpec(1) for marker in range(100) if marker != view.marker}
    assert recovered(view.picture, Layout(others, DICTIONARY)) == []


def test_a_crop_gives_the_corners_in_the_whole_picture():
    view = close_up(0, "aerial")
    (found,) = recover_markers(view.picture[5:, 3:], EVERY_MARKER, [], origin=(3, 5))
    assert found.corners == pytest.approx(view.corners, abs=0.3)


def test_a_very_large_marker_is_recovered():
    view = close_up(0, "streak", sides_px=(300, 301))
    assert [each.marker for each in recovered(view.picture)] == [view.marker]


@pytest.mark.parametrize("size", [(0, 0), (1, 1), (3, 900), (40, 40)])
def test_a_sliver_of_a_picture_gives_nothing(size):
    assert recovered(np.random.default_rng(0).integers(0, 256, size, np.uint8)) == []
