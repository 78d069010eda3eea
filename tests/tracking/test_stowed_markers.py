"""A toy with a topper for each mode, through the real tracker."""

from dataclasses import replace

import pytest

from companion.geometry.footprint import Footprint
from companion.geometry.pose import Pose
from companion.geometry.table import Shape, Table, Toy
from companion.setup.enrolment import with_spares
from companion.tracking.tracker import Tracker
from companion.virtual.clips import Clip
from companion.virtual.scene import MarkerCard, SimulatedFigure
from tests.tiers import slow
from tests.tracking.kits import laid_out

ROBOT, VEHICLE = Shape(101, 1.5, 5.0, Footprint(2.5, 3.5)), Shape(201, 1.5, 2.0, Footprint(6, 3))
TABLE = Table(dictionary="DICT_4X4_250", toys=(Toy("a", "Ace", ROBOT, {"vehicle": VEHICLE}),))


def standing(shape, *loose):
    scene = laid_out(4, 1.5)
    figures = (SimulatedFigure(shape, Pose(0, 0)),)
    return replace(scene, table=TABLE, anchors=(*scene.anchors, *loose), figures=figures)


def last_of(clip):
    tracker = Tracker(TABLE)
    return [tracker.step(frame) for frame in clip.frames()][-1]


@pytest.mark.parametrize(("height", "lean"), [(1.5, 45), slow(0.2, 0)])
def test_the_topper_that_has_tipped_or_sunk_away_is_no_fallen_toy(height, lean):
    stowed = MarkerCard(101, 1.5, Pose(-5, 0), height, (0, lean))
    snapshot = last_of(Clip(standing(ROBOT)).wait(0.5).cut_to(standing(VEHICLE, stowed)).wait(2.5))
    assert 101 in snapshot.outlines
    assert (list(snapshot.readings), snapshot.advice, snapshot.covariance.shape) == ([201], (), (3, 3))


@pytest.mark.slow
def test_two_toppers_that_both_look_level_are_both_given():
    barely_tipped = MarkerCard(101, 1.5, Pose(-5, 0), 1.5, (0, 25))
    snapshot = last_of(Clip(standing(ROBOT)).wait(0.5).cut_to(standing(VEHICLE, barely_tipped)).wait(1))
    assert sorted(snapshot.readings) == [101, 201]


@pytest.mark.slow
def test_a_covered_toy_stays_in_the_mode_that_it_last_showed():
    clip = Clip(standing(VEHICLE)).wait(0.5).cut_to(standing(ROBOT)).wait(1).cut_to(standing(VEHICLE)).wait(1)
    snapshot = last_of(clip.cut_to(replace(standing(VEHICLE), figures=())).wait(1))
    assert [(marker, each.seen) for marker, each in snapshot.readings.items()] == [(201, False)]


@pytest.mark.slow
def test_a_paired_toy_that_falls_is_still_named():
    snapshot = last_of(Clip(standing(ROBOT)).wait(0.5).topple(101, 40).wait(2.5))
    assert [advice.kind for advice in snapshot.advice] == ["fallen"]


@pytest.mark.slow
def test_listening_for_the_wider_kit_keeps_the_frame_and_the_places():
    old = Table(toys=(Toy("b", "Bee", Shape(1)),))
    scene = standing(VEHICLE)
    scene = replace(scene, figures=(*scene.figures, laid_out(4, 1.5).figure(1)))
    tracker = Tracker(old)
    frames = list(Clip(scene).wait(1.2).carry(201, Pose(8, 4), 0.2).wait(1.2).frames())
    before = [tracker.step(frame) for frame in frames[:10]][-1]
    tracker.use_table(with_spares(old, 1.5))
    after = [tracker.step(frame) for frame in frames[10:-4]][-1]
    assert (list(before.readings), sorted(after.readings)) == ([1], [1, 201])
    tracker.use_table(old)
    again = [tracker.step(frame) for frame in frames[-4:]][-1]
    assert list(again.readings) == [1] and again.frame_id == after.frame_id == before.frame_id
    assert after.readings[1].pose.distance_to(before.readings[1].pose) < 0.02
