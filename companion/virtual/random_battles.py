"""Seeded wargames in mid-battle: units of painted models on a printed mat, with anchors round its edge."""

import colorsys
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from companion.geometry.bases import MM_PER_INCH, Base, BaseShape
from companion.geometry.pose import Degrees, Inches, Pose
from companion.geometry.table import KIT_ANCHOR_SIZE, KIT_ANCHORS, Table
from companion.virtual.battle_mats import GROUNDS
from companion.virtual.camera import SimulatedCamera, SimulatedLens
from companion.virtual.scene import (
    BattleMat,
    Colour,
    Landscape,
    Lighting,
    MarkerCard,
    Miniature,
    Sag,
    Sensor,
    SimulatedScene,
)

# With how often each is chosen for a unit, and the most models in one.
BASES = {
    Base.round(25): (0.22, 10),
    Base.round(28.5): (0.06, 10),
    Base.round(32): (0.22, 10),
    Base.round(40): (0.1, 5),
    Base.round(50): (0.08, 3),
    Base.oval(50, 25): (0.07, 5),
    Base.oval(50, 35): (0.05, 3),
    Base.square(25): (0.09, 10),
    Base.square(40): (0.06, 3),
    Base.square(50, 25): (0.05, 5),
}
RIMS: dict[Colour, float] = {(28, 28, 30): 0.55, (74, 52, 36): 0.2, (124, 96, 62): 0.15, (84, 112, 56): 0.1}
BASED_TO_MATCH = 0.5  # the share of units whose ground is the mat's own
BASE_TO_BASE = 0.5  # the share of units whose models touch
TRIES = 50


@dataclass(frozen=True)
class Club:
    """The kind of set-up to draw from. A pair is a range."""

    size_px: tuple[int, int] = (3840, 2160)
    tilt: tuple[Degrees, Degrees] = (0, 8)
    width: Inches = 60.0
    depth: Inches = 44.0
    models: int = 60


def random_battle(seed: int, club: Club | None = None) -> SimulatedScene:
    """Terrains come in turn, so that any five seeds in a row have them all."""
    rng, club = np.random.default_rng([seed, 3]), club or Club()
    mat = BattleMat(list(Landscape)[seed % len(Landscape)], club.width, club.depth, seed)
    x, y = club.width / 2 + 0.75 * KIT_ANCHOR_SIZE, club.depth / 2 - 0.75 * KIT_ANCHOR_SIZE
    places = [(side * x, row * y) for side in (-1, 1) for row in (-1, 0, 1)]  # off the mat, at its two ends
    anchors = tuple(
        MarkerCard(marker, KIT_ANCHOR_SIZE, Pose(*place, rng.normal(90, 4)), curl=rng.uniform(0, 0.05))
        for marker, place in zip(KIT_ANCHORS, places, strict=True)
    )
    miniatures: list[Miniature] = []
    while len(miniatures) < club.models:
        miniatures += _unit(rng, mat, miniatures)
    return SimulatedScene(
        _camera(rng, club),
        Table(),
        anchors,
        light=Lighting(rng.uniform(0.7, 1.1), rng.uniform(0, 360), rng.uniform(45, 80), 0.2, 0.3),
        sensor=Sensor(
            blur_px=rng.uniform(0.7, 1.2),
            sharpening=rng.uniform(0, 0.6),
            gamma=rng.uniform(1.9, 2.4),
            noise=rng.uniform(1.5, 4),
            jpeg_quality=int(rng.integers(75, 95)),
        ),
        sag=Sag((rng.uniform(0, 0.05), 0.0)),
        mat=mat,
        miniatures=tuple(miniatures[: club.models]),
    )


def _camera(rng: Generator, club: Club) -> SimulatedCamera:
    """As low as it can be and still see everything."""
    barrel, (off_x, off_y) = rng.uniform(-0.08, 0.03), rng.normal(0, 0.006 * club.size_px[0], 2)
    lens = SimulatedLens(club.size_px, rng.uniform(60, 80), (barrel, abs(barrel) / 3), False, (off_x, off_y))
    reach = (club.width / 2 + 1.5 * KIT_ANCHOR_SIZE, club.depth / 2 + 1, 0)
    corners = np.array([(1, 1, 0), (1, -1, 0), (-1, -1, 0), (-1, 1, 0)]) * reach
    angles = rng.uniform(*club.tilt), rng.normal(0, 1.5), rng.normal(0, 1)
    cameras = (SimulatedCamera.aimed(lens, height, *angles) for height in range(12, 400))
    return next(camera for camera in cameras if camera.sees(corners, margin_px=8))


def _unit(rng: Generator, mat: BattleMat, others: Sequence[Miniature]) -> list[Miniature]:
    shares, most = zip(*BASES.values(), strict=True)
    kind = rng.choice(len(BASES), p=shares)
    base, count = list(BASES)[kind], int(rng.integers(most[kind] // 2, most[kind], endpoint=True))
    red, green, blue = (
        round(255 * c) for c in colorsys.hsv_to_rgb(*rng.uniform((0, 0.1, 0.2), (1, 0.9, 0.85)))
    )
    terrain = mat.terrain if rng.random() < BASED_TO_MATCH else list(Landscape)[rng.integers(len(Landscape))]
    rim = list(RIMS)[rng.choice(len(RIMS), p=list(RIMS.values()))]
    height_mm = float(np.clip(rng.normal(12 + 0.7 * math.sqrt(base.length_mm * base.width_mm), 4), 25, 50))
    pattern = Miniature(base, Pose(0, 0), (red, green, blue), 0, height_mm, rim, GROUNDS[terrain])
    room = np.array([mat.width, mat.depth]) / 2 - base.footprint.reach
    for _ in range(TRIES):
        x, y = rng.uniform(-room, room).tolist()
        poses = _formation(rng, base, count, Pose(x, y, rng.uniform(0, 360)))
        unit = [replace(pattern, centre=pose, seed=int(rng.integers(2**31))) for pose in poses]
        if all(np.all(np.abs(model.centre.point) < room) and is_clear(model, others) for model in unit):
            return unit
    raise ValueError(f"More than {len(others)} models do not fit on this mat")


def is_clear(model: Miniature, others: Sequence[Miniature]) -> bool:
    reach = model.base.footprint.reach
    near = (o for o in others if o.centre.distance_to(model.centre) < reach + o.base.footprint.reach)
    return all(model.placed.gap_to(other.placed) > 0 for other in near)


def _formation(rng: Generator, base: Base, count: int, leader: Pose) -> Iterator[Pose]:
    """Two ranks, base to base or loose. Round bases close up into a honeycomb."""
    slack = 0.0 if rng.random() < BASE_TO_BASE else rng.uniform(0.3, 1.0)
    deep, wide = (side / MM_PER_INCH + slack + 0.01 for side in (base.length_mm, base.width_mm))
    staggered = base.shape == BaseShape.ROUND
    for index in range(count):
        file, rank = divmod(index, 2) if count > 3 else (index, 0)
        back, out = np.array(
            [rank * deep * (0.867 if staggered else 1), (file + staggered * rank / 2) * wide]
        )
        back, out = (back, out) + rng.uniform(-0.2, 0.2, 2) * slack
        place = leader.point.stepped(leader.heading, -back).stepped(leader.heading + 90, out)
        turn = rng.normal(0, 40) if staggered else rng.uniform(-12, 12) * slack
        yield Pose(*place, (leader.heading + turn) % 360)
