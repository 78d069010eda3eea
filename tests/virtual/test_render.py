import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.geometry.footprint import Footprint
from companion.geometry.pose import Point, Pose
from companion.geometry.table import Shape
from companion.virtual.camera import SimulatedCamera, SimulatedLens
from companion.virtual.render import Renderer, render
from companion.virtual.scene import (
    Glare,
    Hand,
    Lighting,
    MarkerCard,
    ModelKind,
    Sensor,
    SimulatedFigure,
    SimulatedScene,
    Surface,
)
from companion.virtual.sprites import INK, PAPER, PlacedCard, draw_card
from tests.virtual.looking import markers_in

LENS = SimulatedLens((640, 480), 60)
LENSES = [
    LENS,
    SimulatedLens((640, 480), 75, (-0.12, 0.04), False, (7, -5)),
    SimulatedLens((640, 480), 110, (0.02, 0), True),
]
TOY = SimulatedFigure(Shape(3, 1.5, 4.0, Footprint(3, 4)), Pose(4, 2, 30))
SCENE = SimulatedScene(
    SimulatedCamera.aimed(LENS, 30, 8), anchors=(MarkerCard(90, 4, Pose(-9, -5, 10)),), figures=(TOY,)
)


def test_straight_down_is_plain_proportion_with_y_up_the_picture():
    pixels = SimulatedCamera(LENS, (0, 0, 50)).project(np.array([(0, 0, 0), (10, 5, 0), (10, 5, 10.0)]))
    focal = 320 / math.tan(math.radians(30))
    assert pixels - (319.5, 239.5) == pytest.approx(np.outer([0, focal / 50, focal / 40], [10, -5]))


@pytest.mark.parametrize("lens", LENSES)
def test_pixels_go_to_the_table_and_back(lens):
    camera = SimulatedCamera.aimed(lens, 40, 15, 70, 3)
    pixels = np.random.default_rng(0).uniform((0, 0), (639, 479), (200, 2))
    places = np.column_stack([camera.on_table(pixels, 5), np.full(200, 5)])
    assert camera.project(places) == pytest.approx(pixels, abs=0.001)


@pytest.mark.parametrize("lens", LENSES)
@pytest.mark.parametrize("heading", [0, 37, 90, 200])
def test_a_markers_ink_lies_where_it_projects_to_a_fiftieth_of_a_pixel(lens, heading):
    camera = SimulatedCamera.aimed(lens, 30, 20 * (heading % 90 > 0))
    sheet = PlacedCard.lying(MarkerCard(7, 3, Pose(6.13, -3.4, heading), 4, (3, -2)), "DICT_4X4_100", 1.0)
    sprite = draw_card(sheet, camera)
    ink = (PAPER * (1 - sprite.through[..., 0]) - sprite.light[..., 0]) / (PAPER - INK)
    drawn = cv2.moments(ink)

    area, moment = 0.0, np.zeros(2)
    pattern = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_100).generateImageMarker(7, 6)
    for row, column in np.argwhere(np.kron(pattern == 0, np.ones((3, 3)))):
        square = [(9 - row - down, 9 - column - along, 0) for down, along in ((0, 0), (0, 1), (1, 1), (1, 0))]
        part = cv2.moments(camera.project(sheet.placement.carry(np.array(square) / 6)).astype(np.float32))
        area, moment = area + part["m00"], moment + np.array([part["m10"], part["m01"]])
    assert drawn["m00"] == pytest.approx(area, rel=0.002)
    centre = np.array([drawn["m10"], drawn["m01"]]) / drawn["m00"] + sprite.patch[:2]
    assert centre == pytest.approx(moment / area, abs=0.02)


@pytest.mark.parametrize("look", ModelKind)
def test_opencv_finds_a_toys_marker_at_its_height_with_its_top_edge_forward(look):
    corners = markers_in(render(SCENE.with_figure(3, look=look)))[3]
    places = SCENE.camera.on_table(corners, 4.0)
    centre = Point(*places.mean(axis=0))
    assert centre.distance_to(TOY.centre.point) < 0.05
    assert centre.bearing_to(Point(*places[:2].mean(axis=0))) == pytest.approx(30, abs=2)


def test_a_shrunken_print_is_smaller():
    sizes = [cv2.arcLength(markers_in(render(replace(SCENE, print_scale=s)))[90], True) for s in (1, 0.9)]
    assert sizes[1] / sizes[0] == pytest.approx(0.9, abs=0.01)


def test_a_curled_anchor_is_seen_where_its_lifted_corners_project():
    scene = SCENE.with_anchor(90, curl=0.5)
    flat, curled = (
        s.camera.project(PlacedCard.lying(s.anchor(90), "DICT_4X4_100", 1).corners()) for s in (SCENE, scene)
    )
    assert np.abs(markers_in(render(scene))[90] - curled).max() < 1.2 < np.abs(flat - curled).max() / 2


def test_a_tall_toy_hides_a_tab_behind_it_unless_markers_are_kept_on_top():
    behind = SimulatedFigure(Shape(4, 1.5, 0.0, Footprint(2, 2), offset=3), Pose(0, 7, 90))
    tall = replace(TOY, centre=Pose(0, 0, 90), shape=replace(TOY.shape, height=9.0))
    scene = SimulatedScene(SimulatedCamera.aimed(LENS, 22, 35), figures=(tall, behind))
    assert markers_in(render(scene)).keys() == {3}
    assert markers_in(render(replace(scene, markers_on_top=True))).keys() == {3, 4}


@pytest.mark.parametrize(
    "changed",
    [
        SCENE.with_figure(3, centre=Pose(4.3, 2, 45)),
        SCENE.with_figure(3, centre=Pose(-9, -3, 0)),
        SCENE.with_figure(3, centre=Pose(15, 0, 0)),
        SCENE.with_figure(3, centre=Pose(500, -500, 0)),
        SCENE.with_figure(3, tipped=90),
        replace(SCENE, figures=()),
        replace(SCENE, hands=(Hand(Pose(2, 2, 50)),)),
        replace(SCENE, light=Lighting(0.4, 10, glare=(Glare(Point(0, 0)),), shadow_edge=Pose(1, 1, 0))),
        replace(SCENE, camera=SimulatedCamera.aimed(LENS, 31, 9)),
        replace(SCENE, surface=Surface("carpet")),
        replace(SCENE, sensor=Sensor(1.5, 0.5)),
    ],
)
def test_redrawing_patches_gives_the_same_picture_as_drawing_afresh(changed):
    renderer = Renderer()
    before = renderer.draw(SCENE)
    kept = before.copy()
    after = renderer.draw(changed)
    assert cv2.absdiff(after, Renderer().draw(changed)).max() <= 1
    assert cv2.absdiff(after, before).max() > 10
    assert np.array_equal(before, kept)


def test_noise_has_its_stated_spread_is_fresh_each_frame_and_follows_the_seed():
    scene = replace(SCENE, sensor=Sensor(noise=3, jpeg_quality=None))
    renderer = Renderer(5)
    first, second = renderer.photograph(scene), renderer.photograph(scene)
    assert (first.astype(float) - second).std() == pytest.approx(3 * math.sqrt(2), rel=0.05)
    assert np.array_equal(first, render(scene, 5))


def test_a_mirrored_picture_reads_only_when_flipped_back():
    picture = render(replace(SCENE, sensor=Sensor(mirrored=True)))
    assert not markers_in(picture)
    assert markers_in(cv2.flip(picture, 1)).keys() == {3, 90}
