"""Seeded close-ups of one marker among clutter, with something the matter with it.

Damage is drawn in the marker's own frame, with lengths in cells, and then photographed in linear light.
"""

import math
from typing import NamedTuple

import cv2
import numpy as np

from calibration import Layout, MarkerSpec
from calibration.appearance import SIZE
from calibration.markers import MarkerOutline, marker_cells
from calibration.pattern import fit_pattern
from calibration.search import search_markers
from calibration.warp import SQUARE, homography

DICTIONARY = "DICT_4X4_100"
EVERY_MARKER = Layout({marker: MarkerSpec(1) for marker in range(100)}, DICTIONARY)
TEXELS, SURROUND_CELLS, FINE = 24, 5, 4
BLACK, WHITE = 0.04, 0.78


class CloseUp(NamedTuple):
    picture: np.ndarray
    marker: int
    corners: np.ndarray

    def fitted(self):
        """As a survey would have it, or None if it is not found."""
        found = (each for each in search_markers(self.picture, EVERY_MARKER) if each.marker == self.marker)
        return next((fit_pattern(self.picture, each, DICTIONARY) or each for each in found), None)


def size_error(detection, corners):
    """In pixels, with its stated standard deviation. Size gives a toy's height, so it matters most."""
    deviation = math.sqrt(detection.covariance[SIZE, SIZE].sum()) / 2 * detection.side_px
    return detection.side_px - MarkerOutline(detection.marker, corners).side_px, deviation


class Sheet:
    """Reflectances round a marker. Places are in cells from its centre."""

    def __init__(self, cells, rng):
        self.rng, self.half = rng, len(cells) / 2
        self.shades = np.full(((len(cells) + 2 * SURROUND_CELLS) * TEXELS,) * 2, self.any_shade(), np.float32)
        for _ in range(12):
            self.line(*rng.uniform(-9, 9, (2, 2)), rng.uniform(0.3, 4), self.any_shade())
        edge = round((SURROUND_CELLS - rng.uniform(0.8, 1.3)) * TEXELS)
        self.shades[edge:-edge, edge:-edge] = WHITE
        inner = slice(SURROUND_CELLS * TEXELS, -SURROUND_CELLS * TEXELS)
        self.shades[inner, inner] = BLACK + (WHITE - BLACK) * np.kron(cells, np.ones((TEXELS, TEXELS)))

    def any_shade(self):
        return 0.02 + 0.75 * self.rng.uniform() ** 2.2

    def line(self, start, end, width, shade):
        ends = np.round((np.array([start, end]) + self.half + SURROUND_CELLS) * TEXELS).astype(int)
        cv2.line(self.shades, *map(tuple, ends.tolist()), shade, max(round(width * TEXELS), 1))

    def any_direction(self):
        angle = self.rng.uniform(0, math.tau)
        return np.array([math.cos(angle), math.sin(angle)])


def putty(sheet):
    centre = sheet.rng.choice([-1, 1], 2) * sheet.half + sheet.rng.uniform(-0.4, 0.4, 2)
    end = centre + sheet.rng.uniform(-0.3, 0.3, 2)
    sheet.line(centre, end, sheet.rng.uniform(1.2, 2.8), sheet.any_shade())


def aerial(sheet):
    tip, width = sheet.rng.uniform(-0.7, 0.7, 2) * sheet.half, sheet.rng.uniform(0.15, 0.6)
    sheet.line(tip, tip + 12 * sheet.any_direction(), width, sheet.any_shade() ** 2)


def streak(sheet):
    across, reach = sheet.rng.uniform(-1, 1) * sheet.half, sheet.half + 0.5
    ends = np.array([[-reach, across], [reach, across]])[:, :: sheet.rng.choice([-1, 1])]
    sheet.line(*ends, sheet.rng.uniform(0.1, 0.45), WHITE * sheet.rng.uniform(0.7, 1))


def shadow(sheet):
    rows, columns = np.indices(sheet.shades.shape) / TEXELS - sheet.half - SURROUND_CELLS
    x, y = sheet.any_direction()
    beyond = (x * columns + y * rows - sheet.rng.uniform(-3, 3)) / sheet.rng.uniform(0.2, 1.5)
    sheet.shades *= 1 - sheet.rng.uniform(0.3, 0.65) * (0.5 + 0.5 * np.tanh(beyond))


def hand(sheet):
    """Over 40% to 70% of it."""
    way = sheet.any_direction()
    edge = sheet.rng.uniform(-0.4, 0.2) * sheet.half
    sheet.line(way * (edge + 12), way * 30, 24, sheet.any_shade())


def finger(sheet):
    """Black or white, and wide enough to turn cells over: the likeliest way to make one code of another."""
    tip, shade = sheet.rng.uniform(-0.6, 0.6, 2) * sheet.half, sheet.rng.choice([BLACK, WHITE])
    way = sheet.any_direction() if sheet.rng.uniform() < 0.5 else np.roll([1, 0], sheet.rng.integers(2))
    sheet.line(tip, tip + 12 * way, sheet.rng.uniform(0.9, 2.5), float(shade))


DAMAGE = {each.__name__: each for each in (putty, aerial, streak, shadow, hand, finger)}


def close_up(seed, *kinds, sides_px=(18, 90), markers=range(100)):
    """Each kind is a key of DAMAGE, or "burnt" or "mirrored". A seed has the same view with any of them."""
    rng = np.random.default_rng(seed)
    marker, side_px = int(rng.choice(markers)), math.exp(rng.uniform(*np.log(sides_px)))
    cells = marker_cells("DICT_4X4_250", marker)  # which begins with DICTIONARY
    sheet = Sheet(cells[:, ::-1] if "mirrored" in kinds else cells, np.random.default_rng([seed, 1]))
    for kind in kinds:
        if kind in DAMAGE:
            DAMAGE[kind](sheet)
    size = round(2.4 * side_px)
    corners = _any_view(rng) * side_px + size / 2 + rng.uniform(-1, 1, 2)
    square = (SQUARE * len(cells) + sheet.half + SURROUND_CELLS) * TEXELS - 0.5
    matrix = homography(square, (corners + 0.5) * FINE - 0.5)
    light = cv2.warpPerspective(sheet.shades, matrix, (size * FINE,) * 2, borderMode=cv2.BORDER_REPLICATE)
    light = cv2.GaussianBlur(light, (0, 0), FINE * rng.uniform(0.45, min(side_px / 22, 1.4)))
    light = cv2.resize(light, (size, size), interpolation=cv2.INTER_AREA)
    light = _overexposed(light, sheet.rng) if "burnt" in kinds else light * rng.uniform(0.35, 1.1)
    return CloseUp(developed(light, rng), marker, corners)


def _any_view(rng):
    """Up to 50 degrees from straight on."""
    spin, tilt_axis = (cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), 1)[:, :2] for _ in range(2))
    points = SQUARE @ spin * [1, math.cos(math.radians(rng.uniform(0, 50)))] @ tilt_axis
    points /= 1 + points @ rng.uniform(-0.04, 0.04, (2, 1))
    return points / np.linalg.norm(points - np.roll(points, 1, axis=0), axis=1).mean()


def _overexposed(light, rng):
    """By one to two and a half stops, with the excess spilling into the pixels round about."""
    light = light * 2 ** rng.uniform(1, 2.5)
    return light + rng.uniform(0.1, 0.5) * cv2.GaussianBlur((light - 1).clip(0), (0, 0), rng.uniform(0.8, 2))


def developed(light, rng):
    levels = 255 * light.clip(0, 1) ** (1 / 2.2)
    levels += rng.uniform(0, 0.6) * (levels - cv2.GaussianBlur(levels, (0, 0), 1.2))
    levels += rng.normal(0, rng.uniform(1, 3), levels.shape)
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(75, 96))]
    return cv2.imdecode(cv2.imencode(".jpg", levels.clip(0, 255).round().astype(np.uint8), quality)[1], 0)
