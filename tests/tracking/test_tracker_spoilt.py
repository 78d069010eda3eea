"""The tracker with markers that OpenCV's detector cannot find."""

from dataclasses import replace
from unittest.mock import patch

import pytest

from calibration.search import detect_markers
from calibration.video import marker_search
from companion.geometry.pose import Pose
from companion.geometry.table import Toy
from companion.tracking.tracker import Tracker, layout_of
from companion.virtual.clips import Clip
from companion.virtual.render import render
from companion.virtual.scene import Blemish
from tests.tracking.truth import measured, small_scene, worst_error

SOUND, SPOILT = 3, 7
STREAK = Blemish((0.1, -0.55), (0.1, 0.55), 0.05, 0.8)
AERIAL = Blemish((0.2, 0.1), (1.0, 0.1), 0.07, 0.7)  # of chrome


def spoilt_scene(blemish=STREAK):
    drawn = small_scene()
    figures = tuple(
        replace(figure, shape=replace(figure.shape, marker=marker), centre=Pose(x, 0, 90))
        for figure, marker, x in zip(drawn.figures, (SOUND, SPOILT, 11), (-8, 0, 8), strict=True)
    )
    toys = tuple(Toy(str(f.marker), f"Toy {f.marker}", f.shape) for f in figures)
    scene = replace(drawn, figures=figures, table=replace(drawn.table, toys=toys))
    return scene.with_figure(SPOILT, blemishes=(blemish,))


def track(clip):
    tracker = Tracker(clip.now.table)
    return [tracker.step(frame) for frame in clip.frames()]


def assert_rests_where_it_is(snapshot, scene):
    assert snapshot.readings[SPOILT].seen
    assert snapshot.readings[SPOILT].at_rest
    assert worst_error(snapshot, scene) < 0.08


@pytest.mark.parametrize("blemish", [STREAK, AERIAL])
def test_one_photo_is_enough(blemish):
    scene = spoilt_scene(blemish)
    assert SPOILT not in {each.marker for each in detect_markers(render(scene), layout_of(scene.table))}
    assert_rests_where_it_is(measured(scene), scene)


@pytest.mark.first_case_quick
@pytest.mark.parametrize("hidden", [False, True])
def test_it_is_carried_and_set_down(hidden):
    clip = Clip(spoilt_scene()).wait(0.4).carry(SPOILT, Pose(3, 4, 130), 0.7, hidden).wait(0.5)
    last = track(clip)[-1]
    assert_rests_where_it_is(last, clip.now)
    start, end = last.readings[SPOILT].rests
    assert start.pose.distance_to(end.pose) == pytest.approx(5, abs=0.06)


def test_it_is_nudged_by_a_few_pixels():
    scene = spoilt_scene()
    clip = Clip(scene).wait(0.4).cut_to(scene.with_figure(SPOILT, centre=Pose(0.15, 0, 90))).wait(0.5)
    assert_rests_where_it_is(track(clip)[-1], clip.now)


def test_it_is_put_on_the_table_during_play():
    scene = spoilt_scene()
    without = replace(scene, figures=tuple(f for f in scene.figures if f.marker != SPOILT))
    assert_rests_where_it_is(track(Clip(without).wait(0.4).cut_to(scene).wait(1))[-1], scene)


def test_it_is_spoilt_as_it_is_moved():
    scene = spoilt_scene()
    sound = scene.with_figure(SPOILT, blemishes=(), centre=Pose(2, 4, 40))
    assert_rests_where_it_is(track(Clip(sound).wait(0.4).cut_to(scene).wait(1))[-1], scene)


@pytest.mark.first_case_quick
@pytest.mark.parametrize("turn", [1.3, 1.7, 2.0, 2.4, 3.0])
def test_one_that_is_only_just_legible_is_read_again_wherever_a_knock_leaves_it(turn):
    clip = Clip(spoilt_scene()).wait(0.4).knock(turn).wait(0.6)
    assert_rests_where_it_is(track(clip)[-1], clip.now)


def test_it_keeps_its_place_through_a_hand_a_knock_and_a_dimmed_lamp():
    clip = Clip(spoilt_scene()).wait(0.4).cover(SPOILT, seconds=0.4).wait(0.3).knock().wait(0.6)
    snapshots = track(clip.dim().wait(0.4))
    assert not snapshots[9].readings[SPOILT].seen
    assert_rests_where_it_is(snapshots[-1], clip.now)
    assert snapshots[-1].readings[SPOILT].rests == snapshots[5].readings[SPOILT].rests


def test_a_hand_that_passes_over_a_sound_marker_costs_no_slow_search():
    clip = Clip(spoilt_scene().with_figure(SPOILT, blemishes=())).wait(0.4).cover(SOUND, seconds=0.4).wait(1)
    with patch.object(marker_search, "recover_markers", return_value=[]) as search:
        track(clip)
    search.assert_not_called()


def test_anchors_printed_white_on_black_block_with_their_cure():
    scene = small_scene()
    frame = next(Clip(scene).wait(0.1).frames())
    advice = Tracker(scene.table).step(replace(frame, pixels=255 - frame.pixels)).advice
    assert [(each.kind, each.blocking) for each in advice] == [("inverted", True)]
    assert "white on black" in advice[0].message
