import math

import numpy as np
import pytest

from calibration import Fault, LensEstimate, Problem, VideoSurvey
from companion.tracking.tracker import layout_of
from companion.virtual.clips import Clip
from companion.virtual.render import render
from tests.tracking.truth import small_scene


@pytest.fixture(scope="module")
def picture():
    return render(small_scene())


@pytest.fixture
def video():
    return VideoSurvey(layout_of(small_scene().table))


def test_nothing_is_known_before_the_first_frame(video):
    update = video.update()
    assert (update.survey, update.markers, video.camera, video.qualities()) == (None, {}, None, {})


def test_a_marker_is_carried_and_then_has_moved(video):
    figure = small_scene().figures[0]
    clip = Clip(small_scene()).wait(0.1).carry(figure.marker, figure.centre.ahead(2), 0.4).wait(0.5)
    updates = [video.update() for frame in clip.frames() if video.look(frame.pixels, frame.time_s)]
    states = [update.markers[figure.marker] for update in updates]
    first, last = states[0].place, states[-1].place
    assert math.dist((first.x, first.y), (last.x, last.y)) == pytest.approx(2, abs=0.05)
    assert any(state.carried_to for state in states)
    assert states[-1].carried_to is None
    assert [update.moved for update in updates if update.moved] == [{figure.marker}]
    assert len({update.frame_id for update in updates}) == 1


def test_a_still_picture_calls_for_no_update_once_it_has_settled(video, picture):
    called = [number for number in range(12) if video.look(picture, number / 10) and video.update()]
    assert called[0] == 0
    assert called[-1] < 6
    assert video.outlines.keys() == video.qualities().keys() == layout_of(small_scene().table).markers.keys()


def test_a_restart_gives_a_new_frame(video, picture):
    video.look(picture, 0)
    before = video.update().frame_id
    video.restart(layout_of(small_scene().table))
    assert video.look(picture, 0)
    assert video.update().frame_id not in (before, None)


def test_a_blank_picture_says_why_it_cannot_be_measured(video, picture):
    assert video.look(np.full_like(picture, 128), 0)
    assert video.update().failure == Problem(Fault.TOO_FEW_ANCHORS)


def test_a_lens_comes_back_from_its_numbers(video, picture):
    video.look(picture, 0)
    lens = video.update().survey.lens_estimate
    again = LensEstimate.from_numbers(*lens.as_numbers())
    assert again.lens.size_px == video.camera.size_px == (960, 540)
    assert np.array_equal(again.lens.params, lens.lens.params)
    assert np.array_equal(again.covariance, lens.covariance)


@pytest.mark.parametrize(
    "wrong", [None, np.zeros((9, 9), np.uint8), np.zeros((9, 9, 3)), np.zeros((0, 9, 3), np.uint8)]
)
def test_what_is_no_colour_picture_is_refused(video, wrong):
    with pytest.raises(ValueError, match="BGR"):
        video.look(wrong, 0)


@pytest.mark.parametrize("time_s", [0.5, math.nan, math.inf])
def test_a_time_that_runs_back_or_is_no_number_is_refused(video, time_s):
    blank = np.zeros((90, 90, 3), np.uint8)
    video.look(blank, 1)
    with pytest.raises(ValueError, match="time"):
        video.look(blank, time_s)
