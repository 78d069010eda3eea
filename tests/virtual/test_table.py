import threading
from dataclasses import replace

import numpy as np
import pytest

from companion.geometry.footprint import Footprint
from companion.geometry.mats import tank_token
from companion.geometry.pose import Point, Pose
from companion.geometry.table import Shape, Table, Toy
from companion.virtual.scene import ModelKind
from companion.virtual.table import VirtualTable
from tests.virtual.looking import markers_in

ROBOT = Toy("r", "Robot", Shape(1, 2, 7.0, Footprint(4, 5)), {"vehicle": Shape(2, 2, 2.0, Footprint(6, 3))})
TABLE = Table(toys=(ROBOT,))


def seen_at(virtual, corners, height):
    return Point(*virtual.scene().camera.on_table(corners, height).mean(axis=0))


@pytest.mark.parametrize(
    ("width", "depth", "anchor_size", "shape"),
    [
        (96, 54, 4, ROBOT.shape),
        (30, 20, 2, Shape(0, 0.7, 1.2, Footprint(diameter=1))),
        (30, 20, 2, tank_token(0)),
        (20, 30, 2, Shape(0, 0.7, 0.6, Footprint(2, 1))),
    ],
)
def test_the_anchors_and_a_toy_in_each_corner_are_seen_where_they_are(width, depth, anchor_size, shape):
    toys = tuple(Toy(str(n), "", replace(shape, marker=n)) for n in range(4))
    virtual = VirtualTable(Table(anchor_size=anchor_size, toys=toys), width, depth)
    reach = shape.footprint.reach
    places = [Pose(x * (width / 2 - reach), y * (depth / 2 - reach), 20) for x in (-1, 1) for y in (-1, 1)]
    for toy, place in zip(toys, places, strict=True):
        virtual.place(toy.id, place)
    found = markers_in(virtual.camera(paced=False).read().pixels)
    for marker, place in enumerate(places):
        assert seen_at(virtual, found[marker], shape.height).distance_to(place.point) < 0.05
    assert len(virtual.anchor_poses) == 6
    for marker, place in virtual.anchor_poses.items():
        assert seen_at(virtual, found[marker], 0).distance_to(place.point) < 0.05


def test_a_low_toy_in_melee_behind_a_tall_one_is_still_seen_in_the_corners():
    shapes = [
        Shape(n, 2, *((2.0, Footprint(5.5, 3)) if n % 2 else (6.5, Footprint(3.5, 4.5)))) for n in range(8)
    ]
    virtual = VirtualTable(Table(toys=tuple(Toy(str(s.marker), "", s) for s in shapes)), 102, 54)
    for pair, (x, y) in enumerate([(44, 22), (-44, 22), (-44, -22), (44, -22)]):
        tall = Pose(x, y, Point(0, 0).bearing_to(Point(x, y)))
        virtual.place(str(2 * pair), tall)
        virtual.place(str(2 * pair + 1), replace(tall.ahead(3.5), heading=tall.heading + 90))
    assert markers_in(virtual.camera(paced=False).read().pixels).keys() >= set(range(8))


def test_toys_come_change_and_go():
    virtual = VirtualTable(TABLE, 60, 36)
    camera = virtual.camera(paced=False)

    def toys_seen():
        return markers_in(camera.read().pixels).keys() - TABLE.anchors

    virtual.place("r", Pose(0, 0))
    virtual.place("new", Pose(10, 0))
    assert toys_seen() == {1}
    virtual.place("r", Pose(0, 0), "vehicle")
    virtual.use_table(replace(TABLE, toys=(ROBOT, Toy("new", "", Shape(5)))))
    assert toys_seen() == {2, 5}
    assert virtual.scene().figure(2).look is ModelKind.VEHICLE
    virtual.remove("r")
    virtual.remove("never there")
    assert toys_seen() == {5}


def test_at_rest_time_passes_and_nothing_is_drawn():
    virtual = VirtualTable(TABLE, 60, 36)
    camera = virtual.camera(paced=False)
    virtual.place("r", Pose(1, 2))
    first = camera.read()
    virtual.place("r", Pose(1, 2))
    later = [camera.read() for _ in range(15)]
    assert all(frame.pixels is first.pixels for frame in later)
    assert (first.time_s, later[-1].time_s) == pytest.approx((0, 1))


def test_a_paced_camera_never_runs_faster_than_its_frame_rate():
    camera = VirtualTable(TABLE, 60, 36).camera()
    assert camera.live
    assert np.diff([camera.read().time_s for _ in range(4)]).min() >= 1 / 15 - 1e-9


@pytest.mark.parametrize(("offset", "heights"), [(0, (3, 8)), (4, (0, 0))])
def test_an_unstated_height_is_on_top_of_the_toy_or_on_its_tab(offset, heights):
    virtual = VirtualTable(Table(toys=(Toy("a", "", Shape(1, 2, None, Footprint(4, 4), offset)),)), 60, 36)
    virtual.place("a", Pose(0, 0))
    assert heights[0] <= virtual.scene().figure(1).marker_height <= heights[1]


def test_a_drag_on_another_thread_ends_where_the_finger_did():
    virtual = VirtualTable(TABLE, 60, 36)
    camera = virtual.camera(paced=False)
    drag = threading.Thread(
        target=lambda: [virtual.place("r", Pose(step / 2000, 0)) for step in range(20_001)]
    )
    drag.start()
    while drag.is_alive():
        camera.read()
    assert seen_at(virtual, markers_in(camera.read().pixels)[1], 7).distance_to(Point(10, 0)) < 0.05
