"""The tracker over clips of play."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration.video import track_set
from companion.geometry.pose import Pose
from companion.geometry.table import Shape, Tape, Toy
from companion.tracking.frames import Frame
from companion.tracking.tracker import Tracker
from companion.virtual.clips import Clip
from companion.virtual.render import render
from companion.virtual.scene import MarkerCard
from tests.tracking.truth import advice_kinds, small_scene, worst_error

HALF_A_SECOND = 8  # frames
A, B, C = 3, 7, 11


@pytest.fixture(scope="module")
def scene():
    """Three toys in a row across the middle, with room to move."""
    drawn = small_scene()
    figures = tuple(
        replace(figure, shape=replace(figure.shape, marker=marker), centre=Pose(x, 0, 90))
        for figure, marker, x in zip(drawn.figures, (A, B, C), (-8, 0, 8), strict=True)
    )
    toys = tuple(Toy(str(f.marker), f"Toy {f.marker}", f.shape) for f in figures)
    return replace(drawn, figures=figures, table=replace(drawn.table, toys=toys))


def begun(scene):
    return Clip(scene).wait(0.4)


def track(clip, table=None):
    """The snapshots from the last frame of the opening wait onward."""
    tracker = Tracker(table or clip.scenes[0].table)
    return [tracker.step(frame) for frame in clip.frames()][5:]


def assert_unmoved(snapshots, markers=(A, B, C), within=0.05):
    for snapshot in snapshots:
        for marker in markers:
            first, now = snapshots[0].readings[marker], snapshot.readings[marker]
            assert now.pose.distance_to(first.pose) <= within
            assert now.rests == first.rests


def test_a_reading_at_rest_does_not_flicker(scene):
    noisy = replace(scene, sensor=replace(scene.sensor, noise=5))
    snapshots = track(begun(noisy).wait(1))
    assert all(snapshot.readings == snapshots[0].readings for snapshot in snapshots)
    assert all(reading.seen and reading.at_rest for reading in snapshots[0].readings.values())
    assert not snapshots[-1].advice


@pytest.mark.parametrize("hidden", [False, True])
def test_a_carried_toy_gains_one_rest_of_the_right_length(scene, hidden):
    clip = begun(scene).carry(B, Pose(3, 4, 130), 0.7, hidden).wait(0.5)
    snapshots = track(clip)
    start, end = snapshots[-1].readings[B].rests
    assert end.number > start.number
    assert start.pose.distance_to(end.pose) == pytest.approx(5, abs=0.06)
    assert start.pose.turn_to(end.pose) == pytest.approx(40, abs=1)
    assert snapshots[-1].readings[B].at_rest
    assert_unmoved(snapshots, (A, C))
    midway = snapshots[6].readings[B]
    if hidden:
        assert not midway.seen
        assert midway.pose == snapshots[0].readings[B].pose
    else:
        assert midway.seen and not midway.at_rest
        travelled = clip.scenes[11].figure(B).centre.distance_to(scene.figure(B).centre)
        assert midway.pose.distance_to(start.pose) == pytest.approx(travelled, abs=0.3)


def test_a_nudge_is_measured_but_is_no_move(scene):
    nudged = scene.with_figure(B, centre=Pose(0.1, 0, 90))
    first, *_, last = track(begun(scene).cut_to(nudged).wait(0.5))
    assert last.readings[B].pose.distance_to(first.readings[B].pose) == pytest.approx(0.1, abs=0.02)
    assert len(last.readings[B].rests) == 1


def test_a_covered_toy_keeps_its_place(scene):
    snapshots = track(begun(scene).cover(B, seconds=0.6).wait(0.1))
    assert not snapshots[5].readings[B].seen
    assert snapshots[-1].readings[B].seen
    assert_unmoved(snapshots, within=0.01)


@pytest.mark.parametrize("turn", [0.05, 1.5])
def test_a_knock_moves_nothing_and_the_next_move_is_true(scene, turn):
    clip = begun(scene).knock(turn, turn / 3).wait(0.5).carry(B, Pose(0, 4, 90), 0.1, hidden=True).wait(0.5)
    snapshots = track(clip)
    assert_unmoved(snapshots[: HALF_A_SECOND + 1])
    assert all(
        reading.at_rest for each in snapshots[: HALF_A_SECOND + 1] for reading in each.readings.values()
    )
    assert all(reading.seen for reading in snapshots[HALF_A_SECOND].readings.values())
    start, end = snapshots[-1].readings[B].rests
    assert start.pose.distance_to(end.pose) == pytest.approx(4, abs=0.06)


def test_a_toy_hidden_through_a_knock_has_not_moved(scene):
    clip = begun(scene).cover(B, seconds=0.2).knock().cover(B, seconds=0.5).wait(0.5)
    snapshots = track(clip)
    assert_unmoved(snapshots)
    assert snapshots[-1].readings[B].seen


def test_a_toy_moved_during_a_knock_is_still_a_move(scene):
    clip = begun(scene).cut_to(scene.with_figure(B, centre=Pose(0, 4, 90))).knock().wait(0.5)
    snapshots = track(clip)
    assert_unmoved(snapshots, (A, C))
    start, end = snapshots[-1].readings[B].rests
    assert start.pose.distance_to(end.pose) == pytest.approx(4, abs=0.06)


@pytest.mark.slow
def test_a_picture_that_drifts_as_the_camera_warms_moves_nothing(scene):
    tracker, pixels = Tracker(scene.table), render(scene)
    snapshots = []
    for step in range(40):
        drift = cv2.getRotationMatrix2D((100, 100), 0.005 * step, 1 + 0.00005 * step)  # 3 px in all
        drifted = cv2.warpAffine(pixels, drift, pixels.shape[1::-1], flags=cv2.INTER_LANCZOS4)
        snapshots.append(tracker.step(Frame(drifted, step)))
    assert_unmoved(snapshots, within=0.08)
    assert not any("anchor_moved" in advice_kinds(snapshot) for snapshot in snapshots)


def test_a_change_of_light_moves_and_hides_nothing(scene):
    snapshots = track(begun(scene).dim(0.2).wait(0.5).dim(5).wait(0.3))
    assert_unmoved(snapshots, within=0.02)
    assert all(reading.seen for snapshot in snapshots for reading in snapshot.readings.values())


def test_play_goes_on_with_most_anchors_covered(scene):
    bare = replace(scene, anchors=scene.anchors[:1])
    clip = begun(scene).cut_to(bare.with_figure(B, centre=Pose(0, 4, 90))).wait(0.5)
    last = track(clip)[-1]
    start, end = last.readings[B].rests
    assert start.pose.distance_to(end.pose) == pytest.approx(4, abs=0.06)
    assert sum(anchor.seen for anchor in last.anchors.values()) == 1


def test_a_blacked_out_camera_says_so_and_recovers(scene):
    tracker, pixels = Tracker(scene.table), render(scene)
    first = tracker.step(Frame(pixels, 0))
    *_, dark = (tracker.step(Frame(pixels * 0, time_s)) for time_s in (1, 2, 3))
    assert advice_kinds(dark) == {"camera_lost", "dark"}
    after = tracker.step(Frame(pixels, 4))
    assert_unmoved([first, dark, after])
    assert not after.advice


def test_a_pushed_anchor_is_surveyed_again_and_the_frame_stays_put(scene):
    anchor = scene.anchors[0]
    to = Pose(anchor.pose.x * 0.9, anchor.pose.y * 0.9, anchor.pose.heading + 20)
    ends = (anchor.marker, scene.anchors[2].marker)
    taped = replace(scene.table, tapes=(Tape(ends, anchor.pose.distance_to(scene.anchors[2].pose)),))
    snapshots = track(begun(scene).push_anchor(anchor.marker, to).wait(0.5), taped)
    assert_unmoved(snapshots)
    before, after = (snapshots[at].anchors[anchor.marker].pose for at in (0, -1))
    assert before.distance_to(after) == pytest.approx(anchor.pose.distance_to(to), abs=0.06)
    assert [(a.kind, a.markers) for a in snapshots[-1].advice] == [("anchor_moved", (anchor.marker,))]
    assert snapshots[-1].print_scale == pytest.approx(1, abs=0.002)


def test_a_new_picture_size_keeps_the_frame(scene):
    tracker = Tracker(scene.table)
    first = tracker.step(Frame(render(scene), 0))
    lens = scene.camera.lens
    larger = replace(scene, camera=replace(scene.camera, lens=replace(lens, size_px=(1280, 720)), roll=3))
    assert_unmoved([first, *(tracker.step(Frame(render(larger), time_s)) for time_s in (1, 2))], within=0.08)
    assert tracker.view.camera.lens.width_px == 1280


@pytest.mark.first_case_quick
@pytest.mark.parametrize("angle", [28, 85])
def test_a_toy_that_falls_over_has_not_moved(scene, angle):
    snapshots = track(begun(scene).topple(B, angle, 0.5).wait(1.7))
    assert_unmoved([snapshots[0], snapshots[-1]])
    assert snapshots[-1].readings[B].fallen
    assert "fallen" in advice_kinds(snapshots[-1])


def test_a_marker_that_has_always_looked_low_has_not_come_off(scene):
    """Its toy is so low, and it is printed so small, that by its size it lies on the table."""
    low = 0.018 * scene.camera.position[2]
    shape = replace(scene.figures[1].shape, height=low)
    stated = replace(scene.table, toys=(Toy(str(B), "Toy", shape),))
    small = replace(scene.figures[1], shape=replace(shape, size=0.989 * shape.size))
    before = replace(scene, figures=(small,), table=stated)
    after = replace(before, figures=(replace(small, centre=Pose(4, 2, 90)),))
    snapshots = track(begun(before).cut_to(after).wait(1))
    assert not snapshots[-1].readings[B].fallen
    assert snapshots[-1].readings[B].pose.distance_to(snapshots[0].readings[B].pose) > 4


def test_a_marker_that_comes_off_has_not_moved_and_can_be_put_back(scene):
    snapshots = track(begun(scene).drop_marker(B, Pose(3, -4, 10)).wait(0.5).cut_to(scene).wait(0.5))
    assert_unmoved(snapshots)
    assert snapshots[HALF_A_SECOND].readings[B].fallen
    assert not snapshots[-1].readings[B].fallen


def test_a_transformed_toy_changes_height_and_not_place(scene):
    robot = scene.figure(A).shape
    vehicle = replace(robot, height=1.0)
    table = replace(scene.table, toys=(Toy("a", "A", robot, {"vehicle": vehicle}), *scene.table.toys[1:]))
    snapshots = track(begun(scene).cut_to(scene.with_figure(A, shape=vehicle)).wait(0.5), table)
    assert_unmoved([snapshots[0], snapshots[-1]])
    assert snapshots[-1].readings[A].height == pytest.approx(1.0, abs=0.1)
    assert not snapshots[-1].advice


def test_a_second_copy_of_a_marker_is_named_and_is_no_move(scene):
    doubled = replace(scene, strays=(MarkerCard(B, 1.5, Pose(4, -5)),))
    snapshots = track(begun(scene).cut_to(doubled).wait(0.6).cut_to(scene).wait(0.3))
    assert_unmoved(snapshots)
    assert [(a.kind, a.markers) for a in snapshots[9].advice] == [("duplicate", (B,))]
    assert not snapshots[-1].advice


def test_anchors_laid_one_by_one_are_surveyed_as_they_come(scene):
    clip = Clip(replace(scene, anchors=scene.anchors[:2])).wait(0.4)
    clip.cut_to(replace(scene, anchors=scene.anchors[:3])).wait(0.5).cut_to(scene).wait(0.5)
    snapshots = track(clip)
    assert snapshots[0].advice[0].blocking
    assert snapshots[0].outlines.keys() == {90, 91, A, B, C}
    assert len(snapshots[HALF_A_SECOND].anchors) == 3
    assert len(snapshots[-1].anchors) == 5
    assert all(len(reading.rests) == 1 for reading in snapshots[-1].readings.values())
    assert worst_error(snapshots[-1], scene) < 0.06


def test_listing_every_kit_marker_finds_the_toys_at_once_and_keeps_the_frame(scene):
    tracker, frame = Tracker(replace(scene.table, toys=scene.table.toys[:1])), Frame(render(scene), 0)
    first = tracker.step(frame)
    tracker.use_table(replace(scene.table, toys=tuple(Toy(str(m), str(m), Shape(m)) for m in range(90))))
    second = tracker.step(frame)
    assert worst_error(second, scene) < 0.1
    assert_unmoved([first, second], (A,), within=0.1)
    tracker.use_table(replace(scene.table, toys=scene.table.toys[1:]))
    assert tracker.step(frame).readings.keys() == {B, C}


def test_a_toy_struck_off_and_listed_again_between_frames_is_found(scene):
    tracker, frame = Tracker(scene.table), Frame(render(scene), 0)
    tracker.step(frame)
    tracker.use_table(replace(scene.table, toys=scene.table.toys[1:]))
    tracker.use_table(scene.table)
    assert worst_error(tracker.step(frame), scene) < 0.06


def test_a_table_that_cannot_be_fitted_again_says_so_and_loses_no_move(scene):
    tracker, moved = Tracker(scene.table), scene.with_figure(B, centre=Pose(0, 4, 90))
    tracker.step(Frame(render(scene), 0))
    tracker.use_table(replace(scene.table, anchors=(90, 91, 99)))
    *_, stuck = (tracker.step(frame) for frame in Clip(moved).wait(0.5).frames())
    assert [advice.kind for advice in stuck.advice if advice.blocking] == ["too_few_anchors"]
    tracker.use_table(scene.table)
    cured = tracker.step(Frame(render(moved), 1))
    start, end = cured.readings[B].rests
    assert start.pose.distance_to(end.pose) == pytest.approx(4, abs=0.06)
    assert not cured.advice


def test_a_crowd_is_named_and_thinning_it_brings_in_those_left_out(scene, monkeypatch):
    monkeypatch.setattr(track_set, "MOST_IN_VIEW", 7)
    a, b, c = scene.figures
    clip = begun(replace(scene, figures=(a, b))).cut_to(scene).wait(0.5)
    snapshots = track(clip.cut_to(replace(scene, figures=(b, c))).wait(0.5))
    assert advice_kinds(snapshots[HALF_A_SECOND]) == {"crowded"}
    assert snapshots[-1].readings[C].seen
    assert not snapshots[-1].advice


def test_a_new_toy_is_found_where_the_picture_never_calms(scene):
    tracker, pixels = Tracker(scene.table), render(scene)
    tracker.step(Frame(render(replace(scene, figures=scene.figures[:2])), 0))
    x, y = scene.camera.project(np.array([[8, 0, scene.figure(C).marker_height]]))[0].astype(int)
    for step in range(1, 2 * HALF_A_SECOND):
        flashing = cv2.circle(pixels.copy(), (x + 34, y), 6, (255 * (step % 2),) * 3, cv2.FILLED)
        snapshot = tracker.step(Frame(flashing, step / 15))
    assert C in snapshot.readings


@pytest.mark.first_case_quick
@pytest.mark.parametrize(("gain", "glare", "within_s"), [(0.2, 0, 0.5), (0.4, 140, 0.5), (0.25, 80, 2)])
def test_a_toy_put_down_in_glare_or_deep_shade_is_found(scene, gain, glare, within_s):
    tracker, pixels = Tracker(scene.table), render(scene)
    without = render(replace(scene, figures=scene.figures[:2]))
    x, y = scene.camera.project(np.array([[8, 0, scene.figure(C).marker_height]]))[0].astype(int)
    for picture in (pixels, without):
        picture[y - 70 : y + 70, x - 70 : x + 70] = picture[y - 70 : y + 70, x - 70 : x + 70] * gain + glare
    for step in range(HALF_A_SECOND + round(15 * within_s) + 1):
        snapshot = tracker.step(Frame(without if step < HALF_A_SECOND else pixels, step / 15))
    assert worst_error(snapshot, scene) < 0.08
