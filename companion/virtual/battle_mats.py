"""The prints of battle mats. They are busy on purpose, with rings and squares as large as a model's base."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from companion.virtual.camera import Floats
from companion.virtual.scene import Colour, Landscape

Print: TypeAlias = NDArray[np.uint8]  # red, green and blue

TEXELS_AN_INCH = 48
SIDE = 24 * TEXELS_AN_INCH  # after which the print is mirrored
# The ground of each terrain, and what covers it in patches.
GROUNDS: dict[Landscape, tuple[Colour, Colour]] = {
    Landscape.MEADOW: ((88, 116, 56), (118, 94, 62)),
    Landscape.DESERT: ((196, 164, 112), (156, 116, 78)),
    Landscape.CITY: ((128, 126, 122), (92, 88, 80)),
    Landscape.FOUNDRY: ((72, 76, 84), (104, 68, 44)),
    Landscape.TUNDRA: ((208, 214, 222), (104, 98, 92)),
}


@lru_cache(maxsize=4)
def mat_print(terrain: Landscape, seed: int) -> Print:
    rng = np.random.default_rng([seed, list(Landscape).index(terrain)])
    ground, patches = (np.array(colour, np.float32) for colour in GROUNDS[terrain])
    cover = _clouds(rng, (170, 1), (50, 0.6), (12, 0.4), (4, 0.3))
    printed = (ground + (patches - ground) * (1.6 * cover - 0.5).clip(0, 1)).astype(np.uint8)
    for feature in _FEATURES[terrain]:
        feature(rng, printed)
    _stones(rng, printed)
    grain = 1 + _clouds(rng, (60, 0.07), (14, 0.06), (5, 0.07), (2, 0.07))
    return np.asarray((printed * grain).clip(0, 255), np.uint8)


def _clouds(rng: Generator, *octaves: tuple[int, float]) -> Floats:
    """Noise, from the size in texels and the strength of each octave."""
    total = np.zeros((SIDE, SIDE), np.float32)
    for size, strength in octaves:
        coarse = rng.standard_normal((SIDE // size + 2,) * 2, np.float32)
        total += strength * cv2.resize(coarse, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)
    return total[..., None]


def _tint(printed: Print, x: int, y: int, gain: float) -> list[float]:
    return [min(gain * level, 255) for level in printed[y % SIDE, x % SIDE].tolist()]


def _stones(rng: Generator, printed: Print) -> None:
    for x, y in rng.integers(SIDE, size=(900, 2)).tolist():
        axes, turn = (1 + rng.exponential(2.2, 2)).astype(int).tolist(), rng.uniform(0, 180)
        lit = _tint(printed, x, y, rng.uniform(0.7, 1.4))
        cv2.ellipse(printed, (x + 2, y + 2), axes, turn, 0, 360, _tint(printed, x, y, 0.45), -1, cv2.LINE_AA)
        cv2.ellipse(printed, (x, y), axes, turn, 0, 360, lit, -1, cv2.LINE_AA)


def _craters(rng: Generator, printed: Print) -> None:
    for x, y in rng.integers(SIDE, size=(45, 2)).tolist():
        radius = int(rng.uniform(0.3, 1.3) * TEXELS_AN_INCH)
        lip, wall, floor = (_tint(printed, x, y, gain) for gain in (1.2, 0.45, 0.75))
        for shift, size, colour in ((0, radius + 4, lip), (0, radius, wall), (2, radius - 4, floor)):
            cv2.circle(printed, (x + shift, y + shift), size, colour, -1, cv2.LINE_AA)


def _cracks(rng: Generator, printed: Print) -> None:
    for x, y in rng.integers(SIDE, size=(110, 2)).tolist():
        bearings = rng.uniform(0, math.tau) + rng.normal(0, 0.5, 16).cumsum()
        path = (x, y) + 9 * np.column_stack([np.cos(bearings), np.sin(bearings)]).cumsum(axis=0)
        dark, width = _tint(printed, x, y, 0.4), int(rng.integers(1, 3))
        cv2.polylines(printed, [path.astype(np.int32)], False, dark, width, cv2.LINE_AA)


def _slabs(rng: Generator, printed: Print) -> None:
    """Blocks of paving, each with slabs of its own size."""
    block = SIDE // 4
    for top, left in np.ndindex(4, 4):
        part = printed[top * block :, left * block :][:block, :block]
        step = int(rng.uniform(0.6, 2.2) * TEXELS_AN_INCH)
        slab, within = np.divmod(np.arange(block), step)
        gains = rng.uniform(0.8, 1.2, (slab[-1] + 1,) * 2)[np.ix_(slab, slab)]
        gains[within < 2] = gains[:, within < 2] = 0.42
        part[:] = (part * gains[..., None]).clip(0, 255)


def _hatches(rng: Generator, printed: Print) -> None:
    for x, y in rng.integers(SIDE, size=(25, 2)).tolist():
        radius = int(rng.uniform(0.4, 1.0) * TEXELS_AN_INCH)
        cv2.circle(printed, (x, y), radius, _tint(printed, x, y, 0.8), -1, cv2.LINE_AA)
        for size in (radius, radius // 2):
            cv2.circle(printed, (x, y), size, (40, 38, 38), 2, cv2.LINE_AA)


def _road_paint(rng: Generator, printed: Print) -> None:
    for at in rng.integers(SIDE, size=3).tolist():
        for along in range(0, SIDE, 2 * TEXELS_AN_INCH):
            printed[at : at + 7, along : along + TEXELS_AN_INCH] = (206, 176, 70)


_FEATURES: dict[Landscape, tuple[Callable[[Generator, Print], None], ...]] = {
    Landscape.MEADOW: (_craters,),
    Landscape.DESERT: (_cracks, _craters),
    Landscape.CITY: (_slabs, _road_paint, _hatches, _cracks),
    Landscape.FOUNDRY: (_slabs, _road_paint, _hatches),
    Landscape.TUNDRA: (_cracks, _craters),
}
