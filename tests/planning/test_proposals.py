import math
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
import shapely

from companion.geometry.pose import Point
from companion.geometry.table import Table
from companion.planning.proposals import propose
from companion.planning.sizes import LARGEST_ANCHOR, LARGEST_MARKER
from companion.planning.starts import longest_start
from companion.planning.wish import PHONE, WEBCAM, Device, Mount, PlayArea, Support, SurfaceKind, Wish
from companion.printing.kit import enough_anchors, kit_pdf
from companion.printing.paper import Paper
from companion.tracking.sources.picture_sizes import NAMED_SIZES
from tests.planning.rooms import LIVING_ROOM, ON_SHELVES, TABLE, camera_of, proposal, random_wish
from tests.tiers import FULL_RUN, seeds

LEGIBLE_PX = 24


def any_wish(seed):
    """Odd seeds are homes. Even ones are anything that can be typed, however absurd."""
    rng = np.random.default_rng(seed)
    cameras = int(rng.choice((1, 1, 2, 2, 3, 4)))
    if seed % 2:
        return random_wish(seed // 2, cameras)
    length, width, headroom = np.exp(rng.uniform(np.log((6, 6, 18)), np.log((600, 600, 240)))).tolist()
    supports = tuple(Support(mount, rng.uniform(18, headroom)) for mount in Mount if rng.random() < 0.5)
    sizes = list(NAMED_SIZES.values())
    devices = (
        Device(size_px=sizes[rng.integers(4)], field_of_view=rng.uniform(30, 140)) for _ in range(cameras)
    )
    space = PlayArea(list(SurfaceKind)[rng.integers(3)], length, width, headroom, supports)
    return Wish(space, tuple(devices), rng.uniform(0, min(headroom / 2, 12)))


def pixels_an_inch(camera, places):
    """The narrow way, by the virtual camera's own projection."""
    steps = [camera.project(places + 0.001 * axis) - camera.project(places) for axis in np.eye(3)[:2]]
    return np.linalg.svd(np.stack(steps, axis=-1) / 0.001, compute_uv=False)[:, 1]


def check_the_cameras_can_go_there(plan):
    space, area = plan.wish.space, shapely.box(*plan.area)
    whole = shapely.box(*np.outer((-0.5, 0.5), space.sides).ravel())
    heights, owned = dict(space.supports), list(plan.wish.devices)
    assert whole.buffer(1e-6).contains(area)
    for camera in plan.cameras:
        owned.remove(camera.device)
        place = shapely.Point(camera.place)
        assert plan.wish.toy_height < camera.height <= heights[camera.mount] <= space.headroom
        if space.walled:
            assert whole.contains(place) and camera.height < space.headroom
        if camera.mount in (Mount.SHELF, Mount.CORNER):
            from_edges = np.abs(np.abs(camera.place) - np.divide(space.sides, 2))
            assert (from_edges.max() if camera.mount is Mount.CORNER else from_edges.min()) <= 6 + 1e-6
        if camera.mount is Mount.TRIPOD:
            assert place.distance(area if space.walled else whole) >= 12
            assert not space.walled or place.distance(whole.exterior) >= 12
        if camera.mount is Mount.ARM:
            assert place.distance((area if space.walled else whole).exterior) <= 24 + 1e-6
    assert all(a.place.distance_to(b.place) >= 3.9 for a, b in combinations(plan.cameras, 2))


def check_every_toy_can_be_read(plan):
    parts = shapely.union_all([shapely.box(*camera.part) for camera in plan.cameras])
    assert parts.area == pytest.approx(plan.area.length * plan.area.width)
    for planned in plan.cameras:
        camera, (left, bottom, right, top) = camera_of(planned), planned.part
        grid = np.meshgrid(
            np.linspace(left, right, 7), np.linspace(bottom, top, 7), (0, plan.wish.toy_height)
        )
        places = np.stack(grid, axis=-1).reshape(-1, 3)
        rays = camera.position - places
        assert camera.sees(places, margin_px=10)
        assert np.all(rays[:, 2] / np.linalg.norm(rays, axis=1) >= math.cos(math.radians(60.01)))
        sharpness = pixels_an_inch(camera, places).min()
        assert sharpness * plan.marker_size >= LEGIBLE_PX
        assert sharpness == pytest.approx(planned.pixels_an_inch, rel=0.15 if camera.lens.fisheye else 0.001)
    assert plan.marker_size <= LARGEST_MARKER


def check_the_anchors_join_the_cameras(plan):
    reach = plan.anchor_size * 2 / 3 * math.sqrt(2)
    assert 6 <= len(plan.anchors) <= 10 and plan.anchor_size <= LARGEST_ANCHOR
    assert all(a.place.distance_to(b.place) >= 2 * reach for a, b in combinations(plan.anchors, 2))
    for anchor in plan.anchors:
        assert shapely.box(*plan.area).contains(shapely.Point(anchor.place).buffer(reach))
        rim = np.array([(*anchor.place.stepped(bearing, reach), 0) for bearing in range(0, 360, 30)])
        assert anchor.seen_by
        for camera in (camera_of(plan.cameras[number]) for number in anchor.seen_by):
            assert camera.sees(rim, margin_px=10)
            assert pixels_an_inch(camera, rim).min() * plan.anchor_size >= 1.5 * LEGIBLE_PX
    for number in range(len(plan.cameras)):
        own = [anchor for anchor in plan.anchors if number in anchor.seen_by]
        assert len(own) >= 4 and shapely.MultiPoint([each.place for each in own]).convex_hull.area > 0
        shared = sum(min(anchor.seen_by) < number for anchor in own)
        assert number == 0 or shared >= (2 if len(plan.cameras) == 4 else 3)


@pytest.mark.parametrize("seed", seeds(6, 1000 if FULL_RUN else 60))
def test_it_never_advises_the_impossible(seed):
    wish = any_wish(seed)
    proposals = propose(wish)
    assert len({each.key for each in proposals}) == len(proposals)
    for each in proposals:
        assert each.plan.wish.space == wish.space
        assert set(each.plan.wish.devices) <= {*wish.devices, each.needs}
        check_the_cameras_can_go_there(each.plan)
        check_every_toy_can_be_read(each.plan)
        check_the_anchors_join_the_cameras(each.plan)


@pytest.mark.parametrize("paper", Paper)
def test_the_largest_kit_that_it_advises_can_be_printed(paper):
    table = Table(enough_anchors(Table(), 10), LARGEST_ANCHOR)
    assert kit_pdf(table, paper, marker_size=LARGEST_MARKER).startswith(b"%PDF")


def test_one_webcam_in_a_living_room_has_a_strip_of_ten_feet_by_four():
    best, strip = propose(Wish(LIVING_ROOM))[0].plan, proposal(Wish(LIVING_ROOM), "strip").plan
    assert longest_start(best.area.length) >= 84 and not best.covers_all
    assert strip.area.length == 120 and strip.area.width >= 48


def test_it_names_the_lens_that_would_do_and_no_wider():
    lens = proposal(Wish(LIVING_ROOM), "lens")
    assert lens.needs == replace(WEBCAM, field_of_view=90) and lens.plan.area.length >= 132


def test_a_phone_goes_on_the_ceiling_only_if_there_is_nowhere_else():
    def hung(space):
        cameras = (camera for each in propose(Wish(space, (WEBCAM, PHONE))) for camera in each.plan.cameras)
        return {camera.device.kind for camera in cameras if camera.mount is Mount.OVERHEAD}

    assert hung(LIVING_ROOM) == {WEBCAM.kind}
    assert PHONE.kind in hung(replace(LIVING_ROOM, supports=(Support(Mount.OVERHEAD, 96),)))


def test_a_second_phone_gives_the_game_its_whole_start():
    one, two = (propose(Wish(ON_SHELVES, (PHONE,) * count))[0].plan for count in (1, 2))
    assert 84 <= longest_start(one.area.length) < 120 == longest_start(two.area.length)
    assert proposal(Wish(ON_SHELVES, (PHONE,)), "phone").plan == two


def test_three_webcams_cover_the_whole_floor():
    assert propose(Wish(LIVING_ROOM, (WEBCAM,) * 3))[0].plan.covers_all


def test_the_usual_table_and_webcam_need_no_more_than_the_usual_kit():
    plan = propose(Wish(TABLE, (WEBCAM, WEBCAM)))[0].plan
    assert (plan.covers_all, [(camera.place, camera.tilt) for camera in plan.cameras]) == (
        True,
        [(Point(0, 0), 0)],
    )
    assert plan.marker_size <= 1.5 and plan.anchor_size <= 4


def test_a_room_is_the_same_whichever_side_is_called_its_length():
    turned = replace(LIVING_ROOM, length=120, width=144)
    assert propose(Wish(turned))[0].plan.cameras == propose(Wish(LIVING_ROOM))[0].plan.cameras


def test_the_view_that_is_drawn_is_the_virtual_cameras():
    planned = proposal(Wish(LIVING_ROOM), "strip").plan.cameras[0]
    camera, view = camera_of(planned), planned.view()
    for x, y in np.random.default_rng(0).uniform(-120, 120, (300, 2)):
        near_enough = planned.place.distance_to(Point(x, y)) < planned.height * math.tan(math.radians(60))
        if view.exterior.distance(shapely.Point(x, y)) > 0.5:
            assert view.contains(shapely.Point(x, y)) == (camera.sees(np.array([(x, y, 0)])) and near_enough)
