import math
from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.geometry.footprint import Footprint
from companion.geometry.lengths import Units
from companion.geometry.pose import Pose
from companion.geometry.table import Shape, Table
from companion.printing.kit import kit_pdf
from companion.printing.paper import Paper
from companion.printing.planner import LARGEST_ANCHOR, LARGEST_MARKER, Mount, Wish, plan
from companion.virtual.camera import SimulatedCamera, SimulatedLens
from companion.virtual.render import render
from companion.virtual.scene import MarkerCard, SimulatedFigure, SimulatedScene

wishes = st.builds(
    Wish,
    st.floats(20, 200),
    st.floats(14, 120),
    st.floats(30, 120),
    st.sampled_from(Mount),
    st.floats(55, 110),
    st.sampled_from([(1280, 720), (1920, 1080), (1600, 1200), (3840, 2160)]),
)


def camera_of(planned):
    wish = planned.wish
    across = math.tan(math.radians(wish.field_of_view / 2)) * wish.size_px[0] / math.hypot(*wish.size_px)
    lens = SimulatedLens(wish.size_px, 2 * math.degrees(math.atan(across)))
    return SimulatedCamera(lens, (*planned.camera, planned.camera_height), planned.tilt)


def corners(planned, height):
    return np.array(
        [(x * planned.width / 2, y * planned.depth / 2, height) for x in (-1, 1) for y in (-1, 1)]
    )


@settings(derandomize=True, deadline=None, max_examples=60)
@given(wishes)
def test_the_virtual_camera_sees_what_was_promised_as_sharply_as_promised(wish):
    planned = plan(wish)
    camera = camera_of(planned)
    places = np.vstack([corners(planned, 0), corners(planned, wish.toy_height)])
    assert planned.camera_height <= wish.headroom
    assert camera.sees(places, margin_px=10)
    steps = [camera.project(places + 0.001 * axis) - camera.project(places) for axis in np.eye(3)[:2]]
    narrowest = np.linalg.svd(np.stack(steps, axis=-1) / 0.001, compute_uv=False).min()
    assert planned.pixels_an_inch == pytest.approx(narrowest, rel=0.001)
    near_edge = camera.project(np.array([(*point, 0) for point in planned.view[:2]])) + 0.5
    assert near_edge == pytest.approx(np.array([(0, wish.size_px[1]), wish.size_px]), abs=0.01)


@pytest.mark.parametrize(
    "wish",
    [
        Wish(),
        Wish(120, 60, 96),
        Wish(30, 20, 40, size_px=(1280, 720), toy_height=1.5),
        Wish(mount=Mount.SHELF),
        Wish(60, 36, 50, Mount.TRIPOD),
    ],
)
def test_markers_of_the_advised_size_are_found_in_every_corner(wish):
    planned = plan(wish)
    shape = Shape(0, planned.marker_size, wish.toy_height / 3, Footprint(diameter=2))
    inside = corners(planned, 0)[:, :2] - np.sign(corners(planned, 0)[:, :2]) * 1.5
    figures = tuple(
        SimulatedFigure(replace(shape, marker=n + 1), Pose(*xy, 25 * n)) for n, xy in enumerate(inside)
    )
    anchor = MarkerCard(90, planned.anchor_size, Pose(0, planned.depth / 2 - planned.anchor_size, 10))
    picture = render(SimulatedScene(camera_of(planned), anchors=(anchor,), figures=figures))
    detector = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_100))
    assert planned.sharp_enough
    assert sorted(detector.detectMarkers(picture)[1].ravel()) == [1, 2, 3, 4, 90]


def test_the_usual_table_and_webcam_need_no_more_than_the_usual_kit():
    planned = plan(Wish())
    assert (planned.fits, planned.tilt, planned.camera) == (True, 0, (0, 0))
    assert planned.marker_size <= 1.5
    assert planned.anchor_size <= 4


def test_when_ten_feet_will_not_fit_it_offers_the_factor():
    low, high = plan(Wish(120, 60, 60)), plan(Wish(120, 60, 100))
    assert (high.fits, high.small_table_factor) == (True, 1)
    assert not low.fits
    assert 120 * low.small_table_factor <= low.width < 120 * (low.small_table_factor + 0.05)
    assert not plan(Wish(low.width + 3, low.depth + 2, 60)).fits
    assert "raise it" in " ".join(low.advice())


def test_a_blunt_camera_over_a_large_floor_is_warned_of_in_the_players_units():
    advice = " ".join(plan(Wish(200, 110, 200, size_px=(640, 480))).advice(Units.CENTIMETRES))
    assert "sharper camera" in advice
    assert "markers of 7.6 cm" in advice


@pytest.mark.parametrize("paper", Paper)
def test_the_largest_sizes_that_it_advises_can_be_printed(paper):
    assert kit_pdf(Table(anchor_size=LARGEST_ANCHOR), paper, marker_size=LARGEST_MARKER).startswith(b"%PDF")


@pytest.mark.parametrize(
    "mistake", [{"width": 0}, {"depth": math.nan}, {"headroom": 5}, {"field_of_view": 180}]
)
def test_impossible_wishes_are_refused_with_the_range(mistake):
    with pytest.raises(ValueError, match="must be from"):
        Wish(**mistake)
