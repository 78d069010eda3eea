"""A moment of a game as a picture: its table from an angle, with shadows, and a shot in the air."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from companion.games.view import Mark, Tone, View
from companion.geometry.grids import Cell, Grid
from companion.geometry.pose import Point, Pose
from companion.virtual.camera import Floats, turning
from companion.virtual.figurines.figurine import VEHICLES, parts_of
from companion.virtual.figurines.livery import FLAME, LAMP
from companion.virtual.figurines.parts import Paint, Part, Xyz, ball, points_of, rod, slab
from companion.virtual.figurines.studio import Raster, direction, painted, rasterise, seen_from
from companion.virtual.scene import Colour, Figurine

SIZE_PX = 720
SAMPLES = 3
BEARING, ELEVATION = -68, 34  # of the eye
SUN = -118
SHADOW = (0.5, 0.52, 0.66)
PLANK_INCHES = 3.2
WOOD = Paint((186, 140, 96))
# A cell's colour and its height, by what it means.
TERRAIN: Mapping[Tone, tuple[Colour, float]] = {
    Tone.WALL: ((150, 160, 178), 0.55),
    Tone.COVER: ((190, 150, 92), 0.36),
    Tone.GOOD: ((90, 200, 150), 0.03),
    Tone.WARNING: ((226, 186, 104), 0.03),
    Tone.BAD: ((170, 70, 56), 0.03),
}


class Actor(NamedTuple):
    figurine: Figurine
    pose: Pose
    size: float  # its length, or else its breadth


def diorama(view: View, cast: Sequence[Actor], span: float, floor: Colour) -> Image.Image:
    """Square, and `span` board units across. The first of the cast has just hit the second."""
    attacker, target, *_ = bodies = [_body(actor) for actor in cast]
    focus = (points_of(attacker).mean(axis=0) + points_of(target).mean(axis=0)) / 2
    ground = _mat(view.grid, view.marks, floor) if view.grid else _planks(Point(*focus[:2]), span)
    solids = [*ground, *(part for body in bodies for part in body)]
    return _photograph(solids, _fire(_muzzle(attacker, cast[0].pose), target, span), focus, span)


def _body(actor: Actor) -> list[Part]:
    parts = parts_of(actor.figurine)
    length, width, _ = np.ptp(points_of(parts), axis=0)
    scale = actor.size / (length if actor.figurine.look in VEHICLES else max(length, 0.85 * width, 7.5))
    return [part.moved(turning(z=actor.pose.heading) * scale, (*actor.pose.point, 0)) for part in parts]


def _mat(grid: Grid, marks: tuple[Mark, ...], floor: Colour) -> Iterator[Part]:
    tones: dict[Cell, Tone] = {mark.cell: mark.tone for mark in marks if mark.tone in TERRAIN}
    yield slab(WOOD, (-20, grid.size.x + 20), (-20, grid.size.y + 20), (-2, -0.12), bevel=0.01)
    rng = Random(0)
    for cell in grid:
        colour, height = TERRAIN[tones[cell]] if cell in tones else (floor, 0.0)
        middle, corners = np.array(grid.centre(cell)), np.array(grid.corners(cell))
        rings = (
            ((1.0, -0.12), (1.0, -0.03), (0.94, 0.0))
            if height < 0.1
            else ((0.98, -0.12), (0.96, height - 0.08), (0.82, height))
        )
        points = [(*(middle + (corner - middle) * inset), z) for inset, z in rings for corner in corners]
        yield Part(np.array(points), Paint(colour).mixed((0, 0, 0), rng.uniform(0, 0.14)))


def _planks(centre: Point, span: float) -> Iterator[Part]:
    rng, count = Random(0), round(1.5 * span / PLANK_INCHES)
    for row in range(-count, count):
        y, joint = centre.y + row * PLANK_INCHES, centre.x + rng.uniform(-span, span)
        for way in (-1, 1):
            paint = WOOD.mixed((70, 40, 26), rng.uniform(0, 0.35))
            yield slab(paint, (joint, joint + way * 3 * span), (y, y + PLANK_INCHES), (-1, 0), bevel=0.06)


def _muzzle(body: list[Part], pose: Pose) -> Floats:
    points = points_of(body)
    ahead = points @ direction(pose.heading, 0)
    return np.asarray(points[ahead > ahead.max() - 0.02 * np.ptp(ahead)].mean(axis=0))


def _fire(start: Floats, target: list[Part], span: float) -> list[Part]:
    end = points_of(target).mean(axis=0)
    along, unit, rng = (end - start) / np.linalg.norm(end - start), span / 100, np.random.default_rng(3)
    impact = end + along * 0.7 * ((points_of(target) - end) @ along).min()
    rays = rng.standard_normal((22, 3))
    rays *= rng.uniform(4, 8.5, (22, 1)) * unit / np.linalg.norm(rays, axis=1, keepdims=True)
    return [
        rod(LAMP, _xyz(start), _xyz(impact), 0.45 * unit, 0.8 * unit),
        ball(LAMP, _xyz(start), 1.5 * unit),
        ball(LAMP, _xyz(impact), 2.6 * unit),
        *(rod(FLAME, _xyz(impact), _xyz(impact + ray), 1.3 * unit, 0.05 * unit, sides=4) for ray in rays),
    ]


def _photograph(solids: list[Part], fire: list[Part], focus: Floats, span: float) -> Image.Image:
    side, parts = SIZE_PX * SAMPLES, [*solids, *fire]
    middle = np.array([side / 2, side / 2, 0])
    eye, sun = seen_from(BEARING, ELEVATION) * side / span, seen_from(SUN, 52) * side / span / 2.2
    seen = rasterise(parts, eye, middle - eye @ focus, (side, side))
    lit = rasterise(solids, sun, middle - sun @ focus, (side, side))
    picture = painted(parts, seen, direction(SUN, 52), outline_px=0)[..., :3].astype(np.float32)

    glows = np.array([False, *(part.paint.glows for part in parts)])[seen.owners][seen.face]
    shade = cv2.GaussianBlur(_in_shadow(seen, lit, sun @ np.linalg.inv(eye), middle), (0, 0), side / 700)
    picture *= 1 - (shade * ~glows)[..., None] * (1 - np.array(SHADOW, np.float32))
    small, light = (
        cv2.resize(each, (SIZE_PX, SIZE_PX), interpolation=cv2.INTER_AREA)
        for each in (picture, picture * glows[..., None])
    )
    outward = np.hypot(*np.meshgrid(*[np.linspace(-1, 1, SIZE_PX)] * 2))[..., None]
    halo = sum(cv2.GaussianBlur(light, (0, 0), SIZE_PX / share) for share in (25, 110)) * np.array(
        [1, 0.7, 0.35]
    )
    return Image.fromarray((small * (1.08 - 0.3 * outward**2) + halo).clip(0, 255).astype(np.uint8))


def _in_shadow(seen: Raster, lit: Raster, sun_from_eye: Floats, middle: Floats) -> Floats:
    """1 where something else is nearer the sun."""
    rows, columns = np.indices(seen.depth.shape)
    points = ((np.dstack([columns, rows, seen.depth]) - middle) @ sun_from_eye.T + middle).astype(np.float32)
    nearest = cv2.remap(
        lit.depth, points[..., 0], points[..., 1], cv2.INTER_NEAREST, None, cv2.BORDER_REPLICATE
    )
    return np.asarray(nearest > points[..., 2] + 9, np.float32)


def _xyz(point: Floats) -> Xyz:
    x, y, z = point.tolist()
    return x, y, z
