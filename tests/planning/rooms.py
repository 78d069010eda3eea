"""Seeded rooms to plan for, and a plan as the virtual camera would see it set up in a home."""

import math
from dataclasses import replace

import numpy as np
import shapely

from companion.geometry.footprint import Footprint
from companion.geometry.pose import Pose
from companion.geometry.table import Shape, Table, Toy
from companion.planning.optics import PlannedLens
from companion.planning.proposals import propose
from companion.planning.wish import PHONE, Device, DeviceKind, Mount, PlayArea, Support, SurfaceKind, Wish
from companion.tracking.sources.picture_sizes import NAMED_SIZES
from companion.virtual.camera import SimulatedCamera, SimulatedLens
from companion.virtual.random_faults import FaultSampler
from companion.virtual.random_tables import FIRST_ANCHOR, HOME_ROOMS, Room, _Layout, random_scene
from companion.virtual.scene import MarkerCard, SimulatedFigure
from companion.virtual.toys import usual_look

CURL = 0.04  # of an anchor's side, as in the virtual camera's homes
PRINTER_SIGMA = 0.0005
AIM_SIGMA = 0.3  # degrees
LAID_WITHIN = 0.5  # inches of its planned place
TOYS = 10
BASE_CARDS = 0.25

SHELVES = (Support(Mount.SHELF, 72), Support(Mount.CORNER, 78))
ON_SHELVES = PlayArea(SurfaceKind.CARPET, 144, 120, 96, SHELVES)
LIVING_ROOM = replace(ON_SHELVES, supports=(Support(Mount.OVERHEAD, 96), *SHELVES))
TABLE = PlayArea(SurfaceKind.TABLE, 72, 40, 66, (Support(Mount.OVERHEAD, 66),))


def proposal(wish, key):
    return {each.key: each for each in propose(wish)}[key]


def random_wish(seed, cameras=1):
    """A room or a table that a home might have."""
    rng = np.random.default_rng([seed, 7])
    surface = (SurfaceKind.CARPET, SurfaceKind.FLOOR, SurfaceKind.CARPET, SurfaceKind.TABLE)[seed % 4]
    if surface is SurfaceKind.TABLE:
        length, width, headroom = rng.integers((40, 28, 36), (110, 54, 76)).tolist()
    else:
        length, width, headroom = rng.integers((108, 84, 88), (230, 170, 122)).tolist()
    mounts = [list(Mount)[at] for at in sorted(rng.choice(len(Mount), rng.integers(1, 4), replace=False))]
    supports = tuple(
        Support(mount, headroom if mount is Mount.OVERHEAD else round(headroom * rng.uniform(0.55, 0.92)))
        for mount in mounts
    )

    def device():
        picture = ("720p", "1080p", "1080p", "1080p", "1440p")[rng.integers(5)]
        webcam = Device(DeviceKind.WEBCAM, NAMED_SIZES[picture], int(rng.choice((66, 78, 78, 90, 100, 120))))
        return PHONE if rng.random() < 0.35 else webcam

    space = PlayArea(surface, length, width, headroom, supports)
    return Wish(space, tuple(device() for _ in range(cameras)), int(rng.integers(4, 9)))


def camera_of(planned):
    """With a perfect lens, aimed exactly. A wide one bends lines, by tan(κθ) / κ."""
    size_px, half = planned.device.size_px, math.radians(planned.device.field_of_view / 2)
    straight = 1 - PlannedLens(planned.device, planned.upright).fisheye
    if straight == 1:
        lens, radius = SimulatedLens(size_px), math.tan(half)
    else:
        k1, k2 = straight / 3, 2 * straight**2 / 15
        lens = SimulatedLens(size_px, radial=(k1, k2), fisheye=True)
        radius = half * (1 + k1 * half**2 + k2 * half**4)
    lens = lens.with_focal(math.hypot(*size_px) / 2 / radius)
    position = (*planned.place, planned.height)
    return SimulatedCamera(lens, position, planned.tilt, planned.bearing - 90, 90 * planned.upright)


def scenes_of(plan, seed):
    """One for each camera, of the same table: curled paper, crooked toppers, sag, and any carpet.

    Toys are written down as set-up does it, so a topper's height is left to the camera.
    """
    rng, area = np.random.default_rng([seed, 8]), plan.area
    home = HOME_ROOMS["carpet" if plan.wish.space.surface is SurfaceKind.CARPET else "curled"]
    sampler = FaultSampler(replace(home.faults, curl=CURL * plan.anchor_size), seed)
    above = SimulatedCamera(SimulatedLens(field_of_view=90), (*area.centre, 0.55 * area.length))
    sag, print_scale = sampler.sag(above), rng.normal(1, PRINTER_SIGMA)
    layouts = [_Layout(_as_set_up(each, rng), print_scale, sag) for each in plan.cameras]

    anchors = []
    for number, anchor in enumerate(plan.anchors, FIRST_ANCHOR):
        x, y = (anchor.place + rng.uniform(-LAID_WITHIN, LAID_WITHIN, 2)).tolist()
        anchors.append(sampler.anchor(MarkerCard(number, plan.anchor_size, Pose(x, y, rng.uniform(0, 360)))))
        for layout in layouts:
            layout.admit(anchors[-1])
    figures = []
    for marker in rng.choice(FIRST_ANCHOR, TOYS, replace=False).tolist():
        figures += _stood(sampler.figure(_toy(plan, marker, rng)), plan, layouts, figures, rng)
    toys = tuple(
        Toy(str(f.marker), str(f.marker), replace(f.shape, height=None if f.shape.height else 0.0))
        for f in figures
    )
    shared = {
        "table": Table(tuple(anchor.marker for anchor in anchors), plan.anchor_size, toys),
        "anchors": tuple(anchors),
        "figures": tuple(figures),
        "print_scale": print_scale,
        "sag": sag,
    }
    lit = random_scene(seed, Room(figures=0))  # for its surface, lamp and sensor
    return [sampler.filmed(replace(lit, camera=layout.camera, **shared)) for layout in layouts]


def _as_set_up(planned, rng):
    camera = camera_of(planned)
    lens, barrel = camera.lens, rng.uniform(-0.1, 0.02)
    radial = lens.radial if lens.fisheye else (barrel, abs(barrel) * rng.uniform(0.1, 0.5))
    off_centre = tuple(rng.normal(0, 0.003 * lens.size_px[0], 2).tolist())
    tilt, bearing, roll = rng.normal((camera.tilt, camera.bearing, camera.roll), AIM_SIGMA).tolist()
    return SimulatedCamera(
        replace(lens, radial=radial, off_centre_px=off_centre), camera.position, tilt, bearing, roll
    )


def _toy(plan, marker, rng):
    length = rng.uniform(1.5, 2.5) * plan.marker_size + 0.5
    height = plan.wish.toy_height * rng.uniform(0.4, 1)
    shape = Shape(marker, plan.marker_size, height, Footprint(length, length * rng.uniform(0.55, 0.9)))
    if rng.random() < BASE_CARDS:
        shape = replace(shape, height=0.0, offset=length / 2 + 0.9 * plan.marker_size)
    return SimulatedFigure(shape, Pose(0, 0, 0), tuple(rng.integers(30, 220, 3).tolist()), usual_look(shape))


def _stood(toy, plan, layouts, others, rng):
    """Anywhere in the play area that it hides nothing from its own camera. Empty if there is no room."""
    inside = shapely.box(*plan.area).buffer(-plan.marker_size)
    for _ in range(100):
        x, y = rng.uniform(plan.area[:2], plan.area[2:]).tolist()
        figure = replace(toy, centre=Pose(x, y, rng.uniform(0, 360)))
        marker = figure.marker_pose.point
        own = min(range(len(layouts)), key=lambda at: plan.cameras[at].part.centre.distance_to(marker))
        clear = all(figure.placed.gap_to(other.placed) > 2 * plan.marker_size for other in others)
        if inside.contains(shapely.Point(marker)) and clear and layouts[own].admit(figure):
            for layout in layouts[:own] + layouts[own + 1 :]:
                layout.admit(figure)
            return [figure]
    return []
