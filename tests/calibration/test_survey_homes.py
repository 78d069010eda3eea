"""The fit under the faults that homes have. An error may grow, but only as far as its bar says."""

import itertools
import math
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from calibration import Fault, MarkerSpec, Survey, SurveyError, survey_picture
from companion.geometry.pose import Pose
from companion.planning.wish import WEBCAM, Mount, PlayArea, Support, SurfaceKind, Wish
from companion.tracking.tracker import layout_of
from companion.virtual import random_tables
from companion.virtual.random_faults import Faults
from companion.virtual.render import render
from tests.planning.rooms import proposal, scenes_of
from tests.tiers import slow
from tests.tracking.truth import small_scene

AT_HOME = Faults(curl=0.12, crooked=14, sag=0.15, denoising=True)
ROOMS = {
    "curled": {"faults": AT_HOME},
    "carpet": {"faults": replace(AT_HOME, pile=0.15)},
    "shelf": {"faults": replace(AT_HOME, pile=0.15), "tilt": (42, 48), "marker_size": 2},
    "hills": {"faults": replace(AT_HOME, on_boxes=0.75), "anchors": (4, 4)},
    "squeezed": {"faults": Faults(stretch=(3 / 4, 1))},
    "cropped": {"faults": Faults(crop=0.7)},
    "boxed": {"faults": Faults(bars=0.25)},
}


def errors_and_bars(survey, scene):
    rows, results = {marker: 3 * row for row, marker in enumerate(survey.places)}, []
    for a, b in itertools.combinations([f for f in scene.figures if f.marker in rows], 2):
        one, other = survey.places[a.marker], survey.places[b.marker]
        span = np.array([one.x - other.x, one.y - other.y])
        along = np.append(span, -span) / math.hypot(*span)
        both = [rows[a.marker], rows[a.marker] + 1, rows[b.marker], rows[b.marker] + 1]
        bar = 1.96 * math.sqrt(along @ survey.covariance[np.ix_(both, both)] @ along)
        results.append((abs(math.hypot(*span) - a.marker_pose.distance_to(b.marker_pose)), bar))
    return np.transpose(results)


def faults_of(survey):
    return {problem.fault for problem in survey.problems}


@cache
def surveyed(room):
    scenes = [small_scene(seed, figures=5, **ROOMS[room]) for seed in range(3)]
    surveys = [survey_picture(render(each, seed), layout_of(each.table)) for seed, each in enumerate(scenes)]
    return set().union(*map(faults_of, surveys)), np.hstack([*map(errors_and_bars, surveys, scenes)])


@pytest.mark.slow
@pytest.mark.parametrize("room", [room if room in ("shelf", "squeezed") else slow(room) for room in ROOMS])
def test_distances_stay_good_with_no_nagging(room):
    faults, (errors, bars) = surveyed(room)
    assert faults <= ({Fault.HEIGHT_DROPPED} if room == "hills" else set())
    assert len(errors) == 30
    assert errors.max() < 0.125 and np.median(bars) < 0.1
    assert (errors < 1.5 * bars).all()  # three sigmas


@pytest.mark.slow
def test_95_in_100_lie_inside_their_bars():
    """Over all the rooms, since the errors on one table rise and fall together."""
    errors, bars = np.hstack([surveyed(room)[1] for room in ROOMS])
    assert np.mean(errors < bars) >= 0.95


def test_a_height_that_is_given_up_leaves_a_wider_bar():
    scene = small_scene(faults=AT_HOME)
    outermost = max(scene.figures, key=lambda figure: math.hypot(*figure.centre.point)).marker
    spreads = []
    for lift in (0.0, 2.0):
        survey = survey_picture(render(scene.with_figure(outermost, lift=lift)), layout_of(scene.table))
        row = 3 * list(survey.places).index(outermost)
        spreads.append(math.sqrt(survey.covariance.diagonal()[row : row + 2].sum()))
        assert (Fault.HEIGHT_DROPPED in faults_of(survey)) == bool(lift)
    assert spreads[1] > 1.2 * spreads[0]


def test_an_anchor_that_is_far_from_flat_is_named():
    scene = small_scene()
    scene = replace(scene, anchors=(replace(scene.anchors[0], curl=0.6), *scene.anchors[1:]))
    survey = survey_picture(render(scene), layout_of(scene.table))
    assert [(p.fault, p.markers) for p in survey.problems] == [(Fault.ANCHOR_CURLED, (90,))]
    errors, bars = errors_and_bars(survey, scene)
    assert (errors < bars).all()


def test_anchors_of_another_size_than_stated_leave_the_figures_unmeasured():
    scene = small_scene()
    layout = layout_of(scene.table)
    shrunk = {marker: MarkerSpec(2.4, anchor=True) for marker in layout.anchors}
    survey = survey_picture(render(scene), replace(layout, markers={**layout.markers, **shrunk}))
    assert Fault.SIZES_DISAGREE in faults_of(survey)
    assert survey.places.keys() == layout.anchors


def test_anchors_on_several_levels_are_not_taken_for_a_table():
    scene = small_scene()
    for card, height in zip(scene.anchors, (9, 0, 5), strict=False):
        x, y = card.pose.point
        scene = scene.with_anchor(card.marker, height=height, pose=Pose(0.7 * x, 0.7 * y, card.pose.heading))
    with pytest.raises(SurveyError) as failure:
        survey_picture(render(scene), layout_of(scene.table))
    assert failure.value.problem.fault is Fault.NOT_A_TABLE


@pytest.mark.parametrize("stated_over_true", [1, 3])
def test_a_focal_length_from_exif_fixes_the_heights_and_a_wrong_one_spoils_no_distance(stated_over_true):
    scene = small_scene(heights_stated=False, tilt=(0, 0), faults=AT_HOME)
    lens = scene.camera.lens
    focal_35mm = stated_over_true * lens.focal_px / math.hypot(*lens.size_px) * math.hypot(36, 24)
    alone, told = (
        survey_picture(render(scene), layout_of(scene.table), focal_35mm=f) for f in (None, focal_35mm)
    )
    errors, bars = errors_and_bars(told, scene)
    assert (errors < bars).all()
    if stated_over_true == 1:
        assert told.lens_estimate.covariance[0, 0] < alone.lens_estimate.covariance[0, 0] / 2
        assert told.camera.position[2] == pytest.approx(scene.camera.position[2], rel=0.05)


@pytest.mark.parametrize(
    ("room", "seed"),
    [
        ("anamorphic", 18),
        slow("anamorphic", 7),
        slow("offcentre", 10),
        slow("offcentre", 13),
        slow("boxed", 6),
    ],
)
def test_tilt_and_a_long_lens_do_not_pass_for_a_squeeze_or_a_crop(room, seed):
    scene = random_tables.random_scene(seed, random_tables.ROOMS[room])
    errors, bars = errors_and_bars(survey_picture(render(scene, seed), layout_of(scene.table)), scene)
    assert errors.max() < 0.3 and (errors < 1.5 * bars).all()


def test_a_survey_can_still_be_made_from_its_six_released_parts():
    scene = small_scene()
    survey = survey_picture(render(scene), layout_of(scene.table))
    copy = Survey(survey.camera, survey.places, survey.covariance, 1.0, (), survey.fitted)
    assert copy.moved(90, np.zeros(2)).places.keys() == survey.places.keys()


@pytest.mark.parametrize("stated_over_true", [1.12, slow(0.92), slow(1.03)])
def test_an_anchor_from_another_kit_is_named_and_bends_no_lens(stated_over_true):
    scene = small_scene(figures=5, tilt=(30, 35), anchors=(6, 6), marker_size=2)
    layout = layout_of(scene.table)
    odd = min(layout.anchors)
    spec = replace(layout.markers[odd], size=layout.markers[odd].size * stated_over_true)
    survey = survey_picture(render(scene), replace(layout, markers={**layout.markers, odd: spec}))
    errors, bars = errors_and_bars(survey, scene)
    assert [(problem.fault, problem.markers) for problem in survey.problems] == [(Fault.ODD_ANCHOR, (odd,))]
    assert errors.max() < 0.125 and (errors < 1.5 * bars).all()


@pytest.mark.slow
def test_crooked_toppers_seen_from_straight_above_do_not_run_the_lens_away():
    hall = PlayArea(SurfaceKind.CARPET, 200, 95, 113, (Support(Mount.OVERHEAD, 113),))
    (scene,) = scenes_of(proposal(Wish(hall, (WEBCAM,), toy_height=5), "overhead").plan, 16)
    survey = survey_picture(render(scene, 16), layout_of(scene.table))
    assert survey.camera.position[2] == pytest.approx(scene.camera.position[2], rel=0.25)
