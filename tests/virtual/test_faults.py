"""Each fault of a home shows in the picture, and the scene's truth still describes that picture."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.geometry.footprint import Footprint
from companion.geometry.pose import Pose
from companion.geometry.table import Shape
from companion.virtual.camera import PixelRect, SimulatedCamera, SimulatedLens
from companion.virtual.random_tables import HOME_ROOMS, ODD_ROOMS, ROOMS, random_scene
from companion.virtual.render import Renderer, render
from companion.virtual.scene import (
    Banding,
    Blemish,
    MarkerCard,
    Sag,
    SceneryBox,
    Sensor,
    SimulatedFigure,
    SimulatedScene,
    Warp,
)
from companion.virtual.sprites import INK, PAPER, PlacedCard, draw_card
from tests.tracking.truth import sheets
from tests.virtual.looking import markers_in

LENS = SimulatedLens((640, 480), 60, (-0.08, 0.02), off_centre_px=(6, -4))
CLEAN = Sensor(noise=0, jpeg_quality=None)
TOY = SimulatedFigure(Shape(3, 2, 4.0, Footprint(3, 4)), Pose(4, 2, 30))
SCENE = SimulatedScene(
    SimulatedCamera.aimed(LENS, 30, 8),
    anchors=(MarkerCard(90, 4, Pose(-9, -5, 10)),),
    figures=(TOY,),
    sensor=CLEAN,
)


def filmed(**changes):
    return replace(SCENE, sensor=replace(CLEAN, **changes))


def greys_at(scene, marker, *places):
    """At places given in sides of the marker, forward and left of its middle."""
    sheet = sheets(scene)[marker]
    columns, rows = scene.camera.project(sheet.on_table(np.array(places) * sheet.size)).round().astype(int).T
    return render(scene)[rows, columns, 1].astype(int)


@pytest.mark.parametrize("lens", [LENS, LENS.resized((480, 480)), LENS.cropped(PixelRect(200, 0, 640, 330))])
def test_a_bent_markers_ink_lies_where_it_projects_to_a_thirtieth_of_a_pixel(lens):
    camera = SimulatedCamera.aimed(lens, 30, 40)
    card = MarkerCard(7, 3, Pose(6.13, 3.4, 25), 0.1, (1, -1), 0.15, 50, Warp(0.03, -0.04, 0.2, 1))
    sheet = PlacedCard.lying(card, "DICT_4X4_100", 1.0, Sag((0.3, 0.1)))
    sprite = draw_card(sheet, camera)
    drawn = cv2.moments((PAPER * (1 - sprite.through[..., 0]) - sprite.light[..., 0]) / (PAPER - INK))

    area, moment = 0.0, np.zeros(2)
    pattern = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_100).generateImageMarker(7, 6)
    for row, column in np.argwhere(np.kron(pattern == 0, np.ones((3, 3)))):
        square = [(9 - row - down, 9 - column - along) for down, along in ((0, 0), (0, 1), (1, 1), (1, 0))]
        part = cv2.moments(camera.project(sheet.on_table(np.array(square) / 6)).astype(np.float32))
        area, moment = area + part["m00"], moment + np.array([part["m10"], part["m01"]])
    assert drawn["m00"] == pytest.approx(area, rel=0.004)
    centre = np.array([drawn["m10"], drawn["m01"]]) / drawn["m00"] + sprite.patch[:2]
    assert centre == pytest.approx(moment / area, abs=0.033)


@pytest.mark.parametrize("lens", [LENS, replace(LENS, fisheye=True)])
def test_a_cropped_or_stretched_lens_sees_what_the_cropped_or_stretched_picture_shows(lens):
    points = np.array([(0.1, -0.2, 1), (-0.3, 0.1, 1)])
    pixels = lens.project(points)
    assert lens.cropped(PixelRect(150, -30, 640, 400)).project(points) == pytest.approx(pixels - (150, -30))
    assert lens.resized((480, 960)).project(points) == pytest.approx((pixels + 0.5) * (0.75, 2) - 0.5)


def test_things_sink_and_tilt_with_a_sagging_table():
    sag = Sag((0.5, 0.2), (30, 20), (1, 2), 25)
    scene = replace(SCENE, sag=sag)
    assert sag.height_at(1, 2) == pytest.approx(-0.7)
    for x, y, height in sheets(scene)[90].corners():
        assert height == pytest.approx(sag.height_at(x, y), abs=0.03)
    assert sheets(scene)[3].placement.origin[2] == pytest.approx(4 + sag.height_at(4, 2), abs=0.01)
    assert sheets(replace(SCENE, sag=Sag((-1, 0))))[90].on_the_table


@pytest.mark.parametrize("reflectance", [0.5, PAPER])
def test_a_blemish_covers_its_own_part_of_the_marker_and_no_other(reflectance):
    putty = (Blemish((0.45, -0.45), (0.4, -0.4), 0.25, reflectance),)
    scene = SCENE.with_anchor(90, blemishes=putty).with_figure(3, blemishes=putty)
    for marker in (3, 90):
        spoilt, *others = greys_at(scene, marker, (0.42, -0.42), (0.42, 0.42), (-0.42, -0.42), (-0.42, 0.42))
        assert spoilt > 160
        assert max(others) < 80


def test_overexposure_eats_into_the_black_and_bloom_greys_it():
    def black_px(scene):
        outline = scene.camera.project(sheets(scene)[90].corners(0.5)).round().astype(np.int32)
        inside = cv2.fillConvexPoly(np.zeros((480, 640), np.uint8), outline, 1) > 0
        return np.count_nonzero(render(scene)[inside, 1] < 160)

    assert black_px(filmed(exposure=4)) < 0.93 * black_px(SCENE)
    assert greys_at(filmed(bloom=0.2, bloom_px=6), 90, (0.42, 0)) > greys_at(SCENE, 90, (0.42, 0)) + 15


def test_a_noise_filter_smooths_noise_and_keeps_edges():
    noisy, filtered = (render(filmed(noise=4, denoising=d)) - render(SCENE).astype(float) for d in (0, 10))
    assert filtered.std() < 0.6 * noisy.std()
    steepest = [np.diff(render(filmed(denoising=d)).astype(int), axis=1).max() for d in (0, 10)]
    assert steepest[1] >= steepest[0]


def test_bands_scale_each_rows_light():
    rows = render(filmed(banding=Banding(0.3, 160, 90))).mean(axis=(1, 2)) / render(SCENE).mean(axis=(1, 2))
    assert rows**2.2 == pytest.approx(1 + 0.3 * np.cos(np.arange(480) * 2 * np.pi / 160), abs=0.03)


@pytest.mark.parametrize(
    "changed",
    [
        replace(SCENE, sag=Sag((1, 0))),
        replace(SCENE.with_figure(3, lift=2), boxes=(SceneryBox(TOY.centre, 5, 5, 2),)),
        SCENE.with_figure(3, centre=Pose(0, 5, 0)),
        SCENE.with_anchor(90, warp=Warp(dog_ear=0.4)),
    ],
)
def test_redrawing_patches_gives_the_same_picture_under_bloom_and_bands(changed):
    sensor = replace(CLEAN, bloom=0.2, bloom_px=5, banding=Banding(0.2, 100))
    renderer, changed = Renderer(), replace(changed, sensor=sensor)
    before = renderer.draw(replace(SCENE, sensor=sensor))
    assert cv2.absdiff(renderer.draw(changed), Renderer().draw(changed)).max() <= 1
    assert cv2.absdiff(renderer.draw(changed), before).max() > 10


@pytest.mark.first_case_quick
@pytest.mark.parametrize("name", [*HOME_ROOMS, *ODD_ROOMS])
def test_opencv_finds_a_rooms_markers_where_its_truth_has_them(name):
    scene = random_scene(2, ROOMS[name])
    assert scene == random_scene(2, ROOMS[name])
    picture, true = render(scene), sheets(scene)
    assert picture.shape[1::-1] == scene.camera.lens.size_px
    found = markers_in(picture)
    whole = [marker for marker, sheet in true.items() if not sheet.blemishes]
    errors = [
        np.linalg.norm((found[m] - scene.camera.project(true[m].corners())).mean(axis=0))
        for m in whole
        if m in found
    ]
    assert len(errors) >= 0.75 * len(whole)
    assert np.median(errors) < 0.3


def test_the_odd_rooms_lenses_are_odd():
    scenes = {name: random_scene(0, room) for name, room in ODD_ROOMS.items()}
    assert scenes["squeezed"].camera.lens.pixel_aspect == pytest.approx(4 / 3)
    assert scenes["anamorphic"].camera.lens.pixel_aspect == pytest.approx(3 / 4)
    assert scenes["upscaled"].sensor.native_px == (960, 540)
    assert all(abs(scenes[name].camera.lens.off_centre_px[0]) > 150 for name in ("offcentre", "boxed"))
    assert np.mean(render(scenes["boxed"]).max(axis=2) < 3) == pytest.approx(1 - 0.75**2, abs=0.01)


def test_a_toy_on_a_box_is_stated_at_its_own_height():
    scene = random_scene(0, ROOMS["hills"])
    raised = [figure for figure in scene.figures if figure.lift]
    assert raised
    assert [(box.centre, box.height) for box in scene.boxes] == [(f.centre, f.lift) for f in raised]
    for toy in scene.table.toys:
        assert toy.shape.height == pytest.approx(scene.figure(toy.shape.marker).shape.height, abs=0.25)
