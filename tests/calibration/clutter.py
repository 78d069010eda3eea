"""Seeded pictures of things that are not the kit's markers, but are black, white and square."""

import string
from dataclasses import replace

import cv2
import numpy as np

from calibration.markers import FAMILIES, marker_cells
from companion.virtual.random_tables import random_scene
from companion.virtual.render import render
from tests.calibration.spoiling import BLACK, DICTIONARY, WHITE, developed
from tests.tracking.truth import SMALL_ROOM

SHEET_PX, PICTURE_PX = 1200, 480


def chequerboard(rng):
    return _enlarged(np.indices((int(rng.integers(12, 110)),) * 2).sum(axis=0) % 2)


def tiles(rng):
    """Light and dark at random, in white grout."""
    count, grout = int(rng.integers(10, 60)), int(rng.integers(0, 3))
    tile = np.pad(np.ones((10, 10)), (0, grout))
    return _enlarged(1 - np.kron(rng.random((count, count)) < rng.uniform(0.3, 0.8), tile))


def text(rng):
    sheet, scale = np.full((SHEET_PX,) * 2, 255, np.uint8), rng.uniform(1, 4)
    for baseline in range(0, SHEET_PX, round(34 * scale)):
        line = "".join(rng.choice(list(string.ascii_letters + string.digits + "#@&  "), 80))
        cv2.putText(sheet, line, (0, baseline), int(rng.integers(5)), scale, 0, round(3 * scale))
    return sheet / 255


def keyboard(rng):
    """White letters on black keys, which is as near to a marker as a home comes."""
    keys = np.zeros((144, 72, 72), np.uint8)
    for key in keys:
        letter = rng.choice(list(string.ascii_uppercase + string.digits + "#+="))
        cv2.putText(key, letter, (16, 54), cv2.FONT_HERSHEY_SIMPLEX, 1.8, 255, int(rng.integers(3, 10)))
    return _laid_out(keys / 255, rng)


def noise(rng):
    grain = cv2.GaussianBlur(rng.normal(size=(SHEET_PX,) * 2), (0, 0), rng.uniform(2, 9))
    return (0.5 + grain / grain.std() * rng.uniform(0.3, 3)).clip(0, 1)


def other_dictionaries(rng):
    family = str(rng.choice(FAMILIES[1:]))
    count = len(cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, family)).bytesList)
    return _laid_out([marker_cells(family, int(marker)) for marker in rng.integers(count, size=64)], rng)


def higher_numbers(rng):
    """From the same family as the kit's, and some only two cells from one of its codes."""
    return _laid_out([marker_cells(FAMILIES[0], int(marker)) for marker in rng.integers(100, 1000, 64)], rng)


def white_on_black(rng):
    return 1 - _laid_out(
        [marker_cells(DICTIONARY, int(marker)) for marker in rng.integers(100, size=64)], rng
    )


PRINTS = (chequerboard, tiles, text, keyboard, noise, other_dictionaries, higher_numbers, white_on_black)
KINDS = (*(each.__name__ for each in PRINTS), "toys")


def clutter(kind, seed):
    if kind == "toys":
        scene = random_scene(seed, replace(SMALL_ROOM, figures=12))
        bare = tuple(replace(figure, marked=False) for figure in scene.figures)
        return render(replace(scene, anchors=(), figures=bare), seed)
    rng = np.random.default_rng(seed)
    sheet = (BLACK + (WHITE - BLACK) * PRINTS[KINDS.index(kind)](rng)).astype(np.float32)
    view = cv2.getRotationMatrix2D((SHEET_PX / 2,) * 2, rng.uniform(0, 360), 1)
    view[1] *= rng.uniform(0.7, 1)
    light = cv2.warpAffine(sheet, view, sheet.shape, borderValue=0.3)
    light = cv2.resize(light, (PICTURE_PX,) * 2, interpolation=cv2.INTER_AREA)
    return developed(cv2.GaussianBlur(light, (0, 0), rng.uniform(0.5, 1.2)) * rng.uniform(0.4, 1.6), rng)


def _laid_out(squares, rng):
    """In a grid, with white between them."""
    margin, across = int(rng.integers(6, 40)), int(len(squares) ** 0.5)
    cards = [np.pad(_enlarged(each, 72), margin, constant_values=1) for each in squares]
    return _enlarged(np.block([cards[row * across : (row + 1) * across] for row in range(across)]))


def _enlarged(shades, side_px=SHEET_PX):
    return cv2.resize(shades.astype(np.float32), (side_px,) * 2, interpolation=cv2.INTER_NEAREST_EXACT)
