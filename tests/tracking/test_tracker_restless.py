"""The tracker under a lamp and a camera that will not keep still."""

import itertools
from dataclasses import replace

import numpy as np
import pytest

from companion.geometry.pose import Pose
from companion.tracking.frames import Frame
from companion.tracking.tracker import Tracker
from companion.virtual.clips import Clip
from companion.virtual.disturbances import KINDS, FocusHunt, RollingBands, Sway, random_disturbance
from companion.virtual.render import render
from companion.virtual.scene import Glare
from tests.benchmarks.restless import ride_out
from tests.tiers import slow
from tests.tracking.truth import advice_kinds, sheets, small_scene, worst_error

QUICK = {("banding", 0), ("blackouts", 0), ("hunting", 0)}  # following a sway takes several times as long


def track(clip):
    tracker = Tracker(clip.now.table)
    return [tracker.step(frame) for frame in clip.frames()]


def spells(snapshots, kind):
    """Whether that advice is shown, once for each spell of frames."""
    return [shown for shown, _ in itertools.groupby(kind in advice_kinds(each) for each in snapshots)]


def furthest_stray(snapshots):
    first = snapshots[0].readings
    return max(each.readings[m].pose.distance_to(first[m].pose) for each in snapshots for m in first)


def refocused(scene, zoom, blur_px):
    lens = scene.camera.lens
    camera = replace(scene.camera, lens=lens.with_focal(lens.focal_px * zoom))
    return replace(scene, camera=camera, sensor=replace(scene.sensor, blur_px=blur_px))


def shown_for(tracker, pixels, times_s):
    return [tracker.step(Frame(pixels, time_s)) for time_s in times_s]


@pytest.mark.first_case_quick
@pytest.mark.parametrize(
    ("kind", "seed"),
    [(kind, seed) if (kind, seed) in QUICK else slow(kind, seed) for kind in KINDS for seed in range(3)],
)
def test_a_disturbance_moves_nothing_says_nothing_and_hides_no_move(kind, seed):
    outcome = ride_out(small_scene(seed), random_disturbance(kind, seed))
    assert (outcome.steady, outcome.advised, outcome.false_rests) == (1, 0, 0)
    assert outcome.jump < 0.02
    assert outcome.move_error < 0.06
    assert outcome.gap_error < 0.1


@pytest.mark.first_case_quick
@pytest.mark.parametrize("disturbance", [Sway(0.3, 0.2), FocusHunt(3, 0.02, 1, 0.8), RollingBands(0.3, 7, 2)])
def test_a_disturbance_is_no_reason_to_survey_again(disturbance):
    clip = Clip(small_scene()).wait(2).disturb(disturbance, from_s=0.4)
    settled, *later = track(clip)[5:]
    assert all(each.readings == settled.readings and each.in_view is settled.in_view for each in later)


def test_outlines_follow_a_swaying_picture():
    clip = Clip(small_scene()).wait(0.6).disturb(Sway(0.4, 0.2))
    for scene, snapshot in zip(clip.scenes, track(clip), strict=True):
        for marker, sheet in sheets(scene).items():
            assert snapshot.outlines[marker] == pytest.approx(scene.camera.project(sheet.corners()), abs=0.8)


@pytest.mark.slow
def test_a_knock_that_leaves_the_arm_swinging_moves_nothing():
    scene = small_scene(2)
    snapshots = track(Clip(scene).wait(0.4).knock().wait(4.5).disturb(Sway(0.8, 0.2, fading_s=0.4), 0.4))[5:]
    assert furthest_stray(snapshots) < 0.03
    assert not any(each.advice for each in snapshots)
    assert worst_error(snapshots[-1], scene) < 0.06


@pytest.mark.slow
def test_a_sway_too_wild_to_follow_holds_the_figures_and_says_so_once():
    snapshots = track(Clip(small_scene()).wait(3.6).disturb(Sway(1.5, 1, 2.5, 1.7), 0.5, 3))[5:]
    assert furthest_stray(snapshots) < 0.03
    assert spells(snapshots, "camera_lost") == [False, True, False]
    assert spells(snapshots, "anchor_moved") == [False]


def test_toys_that_slide_together_are_not_taken_for_a_sway():
    scene = small_scene(figures=6, anchors=(4, 4))
    slid = tuple(
        replace(f, centre=Pose(f.centre.x + 0.3, f.centre.y, f.centre.heading)) for f in scene.figures
    )
    first, *_, last = track(Clip(scene).wait(0.4).cut_to(replace(scene, figures=slid)).wait(0.5))[5:]
    for marker, reading in first.readings.items():
        assert reading.pose.distance_to(last.readings[marker].pose) == pytest.approx(0.3, abs=0.03)
    assert not last.advice


@pytest.mark.slow
def test_a_focus_that_stays_away_is_named_once_and_changes_no_reading():
    scene = small_scene()
    snapshots = track(
        Clip(scene).wait(0.4).cut_to(refocused(scene, 1.015, 3)).wait(3).cut_to(scene).wait(2.5)
    )
    assert spells(snapshots, "blur") == [False, True, False]
    assert furthest_stray(snapshots[5:]) < 0.01


def test_a_focus_that_never_comes_back_is_measured_through():
    scene = small_scene()
    tracker, soft = Tracker(scene.table), render(refocused(scene, 1.01, 1.7))
    shown_for(tracker, render(scene), (0, 1))
    snapshots = shown_for(tracker, soft, range(2, 26))
    assert furthest_stray(snapshots) < 0.06
    assert all(reading.seen and len(reading.rests) == 1 for reading in snapshots[-1].readings.values())
    true = refocused(scene, 1.01, 1.7).camera.project(sheets(scene)[90].corners())
    corners = np.array(snapshots[-1].outlines[90])
    assert corners == pytest.approx(true, abs=0.3)
    # The survey's camera is that of the picture again.
    place = tracker.view.camera.to_table(corners).mean(axis=0)
    assert place == pytest.approx(snapshots[-1].anchors[90].pose.point, abs=0.05)


@pytest.mark.first_case_quick
@pytest.mark.parametrize("zoom", [1, 1.015])
def test_a_survey_made_out_of_focus_is_made_again_in_focus(zoom):
    scene = small_scene()
    snapshots = track(Clip(refocused(scene, zoom, 2.4)).wait(0.4).cut_to(scene).wait(3.5))
    assert spells(snapshots, "blur") == [True, False]
    assert snapshots[-1].expected_error < snapshots[0].expected_error
    assert all(len(reading.rests) == 1 for reading in snapshots[-1].readings.values())
    assert worst_error(snapshots[-1], scene) < 0.04


@pytest.mark.parametrize(
    ("from_row", "colour"), [(0, (16, 16, 16)), (0, (0, 135, 0)), (200, (128, 128, 128))]
)
def test_a_blank_or_torn_frame_is_passed_over(from_row, colour):
    scene = small_scene()
    tracker, pixels = Tracker(scene.table), render(scene)
    before, view = shown_for(tracker, pixels, (0, 1))[-1], tracker.view
    spoilt = pixels.copy()
    spoilt[from_row:] = colour
    after = tracker.step(Frame(spoilt, 1.1))
    assert (after.readings, after.anchors, after.advice) == (before.readings, before.anchors, ())
    assert tracker.view == view


def test_a_camera_that_starts_with_black_frames_is_surveyed_when_its_picture_comes():
    scene = small_scene()
    tracker, pixels = Tracker(scene.table), render(scene)
    shown_for(tracker, pixels * 0, (0, 0.1))
    last = shown_for(tracker, pixels, np.arange(0.2, 0.7, 0.1))[-1]
    assert worst_error(last, scene) < 0.06
    assert not last.advice


@pytest.mark.parametrize(("seconds", "expected"), [(0.5, [False]), (2.5, [False, True, False])])
def test_glare_is_named_only_if_it_lasts_and_goes_when_it_is_cured(seconds, expected):
    scene = small_scene()
    glare = Glare(scene.anchor(91).pose.point, radius=4, strength=0.45)
    glaring = replace(scene, light=replace(scene.light, glare=(glare,)))
    clip = Clip(scene).wait(0.4).cut_to(glaring).wait(seconds).cut_to(scene).wait(2.5)
    assert spells(track(clip), "glare") == expected
