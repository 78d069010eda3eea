"""A figurine's model, and its two pictures."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from PIL import Image

from companion.games.looks import Look
from companion.virtual.camera import Floats
from companion.virtual.figurines import creatures, robots, vehicles
from companion.virtual.figurines.livery import Livery
from companion.virtual.figurines.parts import Part, points_of
from companion.virtual.figurines.studio import direction, painted, rasterise, seen_from
from companion.virtual.scene import Figurine

PORTRAIT_PX = 256
TOKEN_PX = 160  # the longer side
SAMPLES = 2  # a pixel, each way
BUST = 0.74  # of a standing figurine's height is in its portrait

_BUILDERS: dict[Look, Callable[[Livery], list[Part]]] = {
    Look.PAWN: creatures.pawn,
    Look.ROBOT: robots.robot,
    Look.WINGED_ROBOT: robots.winged_robot,
    Look.JET: vehicles.jet,
    Look.CAR: vehicles.car,
    Look.TRUCK: vehicles.truck,
    Look.TANK: vehicles.tank,
    Look.RACER: vehicles.racer,
    Look.MARINE: creatures.marine,
    Look.BRUTE: creatures.brute,
    Look.IMP: creatures.imp,
    Look.HOUND: creatures.hound,
    Look.BLOB: creatures.blob,
}
VEHICLES = frozenset({Look.JET, Look.CAR, Look.TRUCK, Look.TANK, Look.RACER})
_BUSTS = frozenset({Look.ROBOT, Look.WINGED_ROBOT, Look.MARINE, Look.BRUTE, Look.IMP})


def parts_of(figurine: Figurine) -> list[Part]:
    return _BUILDERS[figurine.look](Livery(figurine.colour, figurine.toy))


@lru_cache(maxsize=128)
def portrait(figurine: Figurine) -> Image.Image:
    """Square, on nothing. Do not alter it."""
    parts, bust = parts_of(figurine), figurine.look in _BUSTS
    view = seen_from(-22, 12) if bust else seen_from(-38, 30)
    least, most = _bounds(parts, view)
    if bust:
        side = BUST * float(most[1] - least[1])
        centre = np.array([0, least[1] + 0.45 * side, 0])
    else:
        side, centre = 1.08 * float((most - least)[:2].max()), (least + most) / 2
    return _picture(parts, view, centre, np.array([side, side]), PORTRAIT_PX, direction(10, 48))


@lru_cache(maxsize=128)
def token(figurine: Figurine) -> Image.Image:
    """For the table, cropped close. Do not alter it.

    A vehicle is seen from above, with its nose at the bottom. Anything else would be only a head and
    shoulders from there, so it is seen from in front, turned a little to the right.
    """
    parts = parts_of(figurine)
    view = seen_from(0, 90) if figurine.look in VEHICLES else seen_from(-24, 24)
    least, most = _bounds(parts, view)
    sides = (most - least)[:2]
    return _picture(parts, view, (least + most) / 2, sides + 0.05 * sides.max(), TOKEN_PX, direction(10, 58))


def _bounds(parts: list[Part], view: Floats) -> tuple[Floats, Floats]:
    points = points_of(parts) @ view.T
    return points.min(axis=0), points.max(axis=0)


def _picture(
    parts: list[Part], view: Floats, centre: Floats, sides: Floats, longer_px: int, lamp: Floats
) -> Image.Image:
    scale = SAMPLES * longer_px / sides.max()
    width, height = (SAMPLES * round(side * scale / SAMPLES) for side in sides)
    raster = rasterise(parts, view * scale, (width / 2, height / 2, 0) - centre * scale, (width, height))
    pixels = painted(parts, raster, lamp, outline_px=3 * SAMPLES)
    return Image.frombytes("RGBa", (width, height), pixels.tobytes()).reduce(SAMPLES).convert("RGBA")
