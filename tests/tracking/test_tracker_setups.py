"""One picture of a good or a poor set-up: what is measured, and what the players are told."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration.markers import find_markers
from calibration.video import track_set
from companion.geometry.pose import Point, Pose
from companion.geometry.table import Shape, Table, Tape, Toy
from companion.tracking.frames import Frame
from companion.tracking.tracker import Tracker, layout_of
from companion.virtual.random_tables import USUAL_ROOMS
from companion.virtual.render import render
from companion.virtual.scene import Glare
from tests.benchmarks.error_bars import study
from tests.tracking.truth import advice_kinds, gap_errors, measured, small_scene, worst_error


def advice_on(snapshot, kind):
    (advice,) = (advice for advice in snapshot.advice if advice.kind == kind)
    return advice


def test_error_bars_are_true_and_tight_in_every_kind_of_room():
    results = (study([*USUAL_ROOMS][seed % len(USUAL_ROOMS)], seed) for seed in range(500, 506))
    errors, stated, found = zip(*results, strict=True)
    errors, stated = np.concatenate(errors), np.concatenate(stated)
    assert min(found) == 1
    assert np.quantile(errors, 0.95) < 0.1
    assert np.mean(errors <= stated) >= 0.92
    assert np.mean(errors <= stated / 4) < 0.7


def test_the_frame_starts_under_the_middle_of_the_picture_with_x_to_its_right():
    scene = small_scene()
    tracker = Tracker(scene.table)
    snapshot = tracker.step(Frame(render(scene), 0))
    middle, right, above = tracker.view.camera.to_table(np.array([[480, 270], [580, 270], [480, 170]]))
    assert np.linalg.norm(middle) < 1
    assert abs(Point(*middle).bearing_to(Point(*right)) - 180) > 178
    assert above[1] > middle[1]
    assert np.ptp(snapshot.in_view, axis=0)[0] == pytest.approx(46, rel=0.15)
    assert 0.005 < snapshot.expected_error < 0.1
    assert not snapshot.advice


def test_a_toy_on_a_book_is_measured_where_it_stands():
    scene = small_scene(figures=5)
    marker = max(scene.figures, key=lambda figure: abs(figure.centre.x)).marker
    scene = scene.with_figure(marker, lift=1.2)
    snapshot = measured(scene)
    assert worst_error(snapshot, scene) < 0.1
    assert advice_on(snapshot, "height_dropped").markers == (marker,)


def test_a_mirrored_camera_is_flipped_back():
    scene = small_scene()
    plain, snapshot = measured(scene), measured(replace(scene, sensor=replace(scene.sensor, mirrored=True)))
    assert advice_kinds(snapshot) == {"mirrored"}
    assert all(snapshot.readings[m].pose.distance_to(r.pose) < 0.3 for m, r in plain.readings.items())


@pytest.mark.parametrize(
    ("changes", "kind", "words"),
    [
        ({"dictionary": "DICT_5X5_100"}, "wrong_dictionary", "DICT_4X4_1000"),
        ({"anchors": (80, 81, 82)}, "other_markers", "none of the anchors 80, 81 and 82"),
        ({"anchors": (90, 91, 99)}, "too_few_anchors", "Only anchor 90 and anchor 91"),
        ({"anchors": (90,)}, "too_few_anchors", "List more"),
    ],
)
def test_a_table_file_that_does_not_match_blocks_with_its_cure(changes, kind, words):
    scene = small_scene()
    snapshot = measured(scene, replace(scene.table, toys=(), **changes))
    assert advice_on(snapshot, kind).blocking
    assert words in advice_on(snapshot, kind).message
    assert not snapshot.in_view


@pytest.mark.parametrize("size", [(1, 1), (64, 64), (64, 900), (300, 400)])
@pytest.mark.parametrize("levels", [(0, 1), (255, 256), (0, 256)])
def test_a_picture_of_nothing_gives_advice(size, levels):
    pixels = np.random.default_rng(0).integers(*levels, (*size, 3), np.uint8)
    snapshot = Tracker(small_scene().table).step(Frame(pixels, 0))
    assert advice_on(snapshot, "too_few_anchors").blocking


def test_anchors_of_different_sizes_are_not_measured_in_silence():
    scene = small_scene()
    snapshot = measured(scene.with_anchor(90, size=2.0).with_anchor(92, size=2.4))
    assert advice_kinds(snapshot) & {"not_a_table", "poor_fit"}
    errors, stated = gap_errors(snapshot, scene)
    assert np.all(errors <= 2 * stated)


def test_a_marker_of_the_wrong_size_is_left_out():
    scene = small_scene()
    toy, *others = scene.table.toys
    snapshot = measured(
        scene, replace(scene.table, toys=(replace(toy, shape=replace(toy.shape, size=4)), *others))
    )
    assert toy.shape.marker not in snapshot.readings
    assert toy.name in advice_on(snapshot, "wrong_size").message


def test_bunched_anchors_widen_the_error_bars():
    spread, bunched = small_scene(), small_scene(anchor_spread=0.2, anchors=(3, 3))
    snapshot = measured(bunched)
    errors, stated = gap_errors(snapshot, bunched)
    assert "anchors_bunched" in advice_kinds(snapshot)
    assert np.median(stated) > 1.5 * np.median(gap_errors(measured(spread), spread)[1])
    assert np.all(errors <= 1.5 * stated)


def test_a_figure_far_outside_the_anchors_is_named():
    scene = small_scene()
    places = [Pose(-17, 7), Pose(-17, -7), Pose(-5, 7), Pose(-5, -7)]
    anchors = tuple(replace(card, pose=pose) for card, pose in zip(scene.anchors, places, strict=False))
    camera = replace(scene.camera, position=(0, 0, scene.camera.position[2]), tilt=0, bearing=0)
    near, far = scene.figures[:2]
    figures = (replace(near, centre=Pose(-10, 0)), replace(far, centre=Pose(15, 2)))
    snapshot = measured(replace(scene, camera=camera, anchors=anchors, figures=figures))
    assert advice_on(snapshot, "outside_anchors").markers == (far.marker,)


def test_a_curled_anchor_is_named_and_does_no_harm():
    scene = small_scene().with_anchor(91, curl=0.25)
    snapshot = measured(scene)
    assert advice_on(snapshot, "anchor_curled").markers == (91,)
    assert worst_error(snapshot, scene) < 0.08


@pytest.mark.parametrize("slip", [1, 2.54])
def test_a_tape_corrects_a_shrunken_print_unless_it_is_a_slip(slip):
    scene = small_scene(print_scale=0.94)
    tape = Tape((90, 92), slip * scene.anchor(90).pose.distance_to(scene.anchor(92).pose))
    snapshot = measured(scene, replace(scene.table, tapes=(tape,)))
    assert snapshot.print_scale == pytest.approx(0.94 if slip == 1 else 1, abs=0.002)
    assert advice_kinds(snapshot) == (set() if slip == 1 else {"tape_contradicted"})


def test_a_stored_print_scale_is_used():
    scene = small_scene(print_scale=0.94)
    assert worst_error(measured(scene, replace(scene.table, print_scale=0.94)), scene) < 0.06


def test_glare_is_reported_where_it_falls():
    scene = small_scene()
    glare = Glare(scene.anchor(91).pose.point, radius=4, strength=0.45)
    snapshot = measured(replace(scene, light=replace(scene.light, glare=(glare,))))
    assert 91 in advice_on(snapshot, "glare").markers
    assert 93 not in advice_on(snapshot, "glare").markers


def test_an_anchor_half_in_glare_is_still_found():
    scene = small_scene()
    glare = Glare(scene.anchor(91).pose.ahead(3).point, radius=3, strength=0.2)
    scene = replace(scene, light=replace(scene.light, level=0.15, glare=(glare,)))
    assert 91 not in {outline.marker for outline in find_markers(render(scene), scene.table.dictionary)}
    assert 91 in measured(scene).anchors


def test_blur_is_reported():
    scene = small_scene()
    assert "blur" in advice_kinds(measured(replace(scene, sensor=replace(scene.sensor, blur_px=2.3))))


def test_tiny_markers_are_reported():
    scene = small_scene()
    small = cv2.resize(render(scene), None, fx=0.44, fy=0.44, interpolation=cv2.INTER_AREA)
    assert "tiny" in advice_kinds(Tracker(scene.table).step(Frame(small, 0)))


def test_markers_past_the_limit_are_left_out_but_anchors_never(monkeypatch):
    monkeypatch.setattr(track_set, "MOST_IN_VIEW", 6)
    snapshot = measured(small_scene())
    assert "crowded" in advice_kinds(snapshot)
    assert len(snapshot.anchors) == 5
    assert len(snapshot.readings) < 3


def test_a_height_left_out_for_one_mode_is_not_held_to_the_others():
    toy = Toy("a", "A", Shape(3, height=5.0), {"vehicle": Shape(3)})
    assert layout_of(Table(toys=(toy,))).markers[3].heights == ()
