"""The faults that homes have, drawn at random for the things on a random table."""

import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from companion.geometry.pose import Degrees, Inches
from companion.virtual.camera import PixelRect, SimulatedCamera
from companion.virtual.paper import CORNERS
from companion.virtual.scene import (
    Blemish,
    MarkerCard,
    Sag,
    SceneryBox,
    SimulatedFigure,
    SimulatedScene,
    Surface,
    Warp,
)
from companion.virtual.sprites import PAPER
from companion.virtual.toys import extent

CARPET = Surface("carpet", (128, 120, 104))
BOX_HEIGHT = (1.0, 5.0)
PILE_TILT: Degrees = 0.7  # the spread about each axis
DOMED = 0.2  # the share of sheets that curl downward
DOG_EARED = 0.25
BLEMISHED = 0.5  # the share of markers, in a room that has blemishes


@dataclass(frozen=True)
class Faults:
    """A single length or angle is the most that is drawn."""

    curl: Inches = 0.0  # of an anchor's edge; a toy's marker curls less, as it is smaller
    pile: Inches = 0.0  # carpet, which holds anchors up and tilts them
    crooked: Degrees = 0.0  # toppers
    sag: Inches = 0.0
    on_boxes: float = 0.0  # the share of toys with toppers; their stated heights leave the box out
    blemish: Literal["putty", "aerial", "streak"] | None = None
    denoising: bool = False
    overexposure: tuple[float, float] | None = None  # a range of gains, with bloom
    crop: float = 1.0  # the share of the lens's picture that is kept each way, toward one corner
    stretch: tuple[float, float] = (1.0, 1.0)  # of the captured picture, across and down
    bars: float = 0.0  # the share of the picture's width and of its height that is black, unevenly


class FaultSampler:
    """Draws from a stream of its own, so a room's faults do not change its camera or its toys."""

    def __init__(self, faults: Faults, seed: int) -> None:
        self._faults, self._rng = faults, np.random.default_rng([seed, 1])
        self._anchor_size: Inches = math.inf

    def cropped(self, camera: SimulatedCamera) -> SimulatedCamera:
        """As wide a view as before, cut from near a corner of a larger picture."""
        if self._faults.crop == 1:
            return camera
        lens, size = camera.lens, np.array(camera.lens.size_px)
        toward = self._rng.choice((-1, 1), 2) * self._rng.uniform(0.6, 1, 2)
        left, top = np.round(toward * size * (1 / self._faults.crop - 1) / 2).astype(int).tolist()
        return replace(
            camera, lens=lens.cropped(PixelRect(left, top, left + lens.size_px[0], top + lens.size_px[1]))
        )

    def sag(self, camera: SimulatedCamera) -> Sag:
        if not self._faults.sag:
            return Sag()
        between = self._rng.uniform
        edges = camera.on_table(np.array([(0, 0.5), (1, 0.5)]) * camera.lens.size_px)
        length, (x, y) = math.dist(*edges), edges.mean(axis=0) + between(-5, 5, 2)
        # A table only ever dips, but a floor may have a hump.
        depth = self._faults.sag * between(-1 if self._faults.pile else 0.2, 1)
        across = between(0, 0.3)
        return Sag(
            (depth * (1 - across), depth * across),
            (length * between(0.85, 1.2), length * between(0.55, 0.8)),
            (float(x), float(y)),
            camera.bearing + between(-15, 15),
        )

    def anchor(self, card: MarkerCard) -> MarkerCard:
        faults, rng = self._faults, self._rng
        self._anchor_size = card.size
        if faults.curl:
            # Paper bends one way far more readily than two, so the cup and the twist are the smaller.
            cup, twist = (faults.curl * rng.uniform(-0.2, 0.2, 2)).tolist()
            dog_ear = faults.curl * rng.uniform(0.3, 1) * (rng.random() < DOG_EARED)
            warp = Warp(cup, twist, dog_ear, int(rng.integers(4)))
            card = replace(card, curl=self._curl(card.size), curl_axis=rng.uniform(0, 180), warp=warp)
        if faults.pile:
            lean = (rng.normal(0, PILE_TILT), rng.normal(0, PILE_TILT))
            card = replace(card, height=faults.pile * rng.uniform(0.1, 1), lean=lean)
        return replace(card, blemishes=() if faults.blemish == "aerial" else self._blemishes())

    def figure(self, figure: SimulatedFigure) -> SimulatedFigure:
        faults, rng = self._faults, self._rng
        if faults.curl:
            figure = replace(figure, curl=self._curl(figure.shape.size), curl_axis=rng.uniform(0, 180))
        if figure.shape.height and faults.crooked:
            angle, toward = rng.uniform(0, faults.crooked), rng.uniform(0, math.tau)
            figure = replace(figure, lean=(angle * math.cos(toward), angle * math.sin(toward)))
        if figure.shape.height and rng.random() < faults.on_boxes:
            figure = replace(figure, lift=rng.uniform(*BOX_HEIGHT))
        return replace(figure, blemishes=self._blemishes())

    def box_under(self, figure: SimulatedFigure) -> SceneryBox | None:
        if not figure.lift:
            return None
        length, width = (side + self._rng.uniform(0.3, 1.5) for side in extent(figure.shape))
        return SceneryBox(figure.centre, length, width, figure.lift)

    def filmed(self, scene: SimulatedScene) -> SimulatedScene:
        """With the faults of the whole picture. The scene's camera stays true to what comes out."""
        faults, rng = self._faults, self._rng
        lens, sensor = scene.camera.lens, scene.sensor
        if faults.pile:
            scene = replace(scene, surface=replace(CARPET, turn=scene.surface.turn))
        if faults.denoising:
            sensor = replace(sensor, denoising=rng.uniform(4, 12))
        if faults.overexposure:
            exposure = rng.uniform(*faults.overexposure) / scene.light.level
            sensor = replace(
                sensor, exposure=exposure, bloom=rng.uniform(0.03, 0.1), bloom_px=rng.uniform(2, 4)
            )
        if faults.bars:
            spare = np.round(np.array(lens.size_px) * faults.bars / (1 - faults.bars)).astype(int)
            before = np.round(spare * rng.choice((0, 0.1, 0.9, 1), 2)).astype(int)
            (left, top), (right, bottom) = before.tolist(), (spare - before).tolist()
            lens = lens.cropped(PixelRect(-left, -top, lens.size_px[0] + right, lens.size_px[1] + bottom))
            sensor = replace(sensor, bars_px=(left, top, right, bottom))
        if faults.stretch != (1, 1):
            sensor = replace(sensor, native_px=lens.size_px)
            width, height = np.round(np.multiply(lens.size_px, faults.stretch)).astype(int).tolist()
            lens = lens.resized((width, height))
            left, top, right, bottom = (
                np.round(np.multiply(sensor.bars_px, faults.stretch * 2)).astype(int).tolist()
            )
            sensor = replace(sensor, bars_px=(left, top, right, bottom))
        return replace(scene, camera=replace(scene.camera, lens=lens), sensor=sensor)

    def _curl(self, size: Inches) -> Inches:
        """One pack of paper takes one range of curvatures, so the lift goes with the square of the size."""
        most = self._faults.curl * min(size / self._anchor_size, 1) ** 2
        # A dome's own weight presses it flatter.
        return most * self._rng.uniform(0.1, 1) * (-0.5 if self._rng.random() < DOMED else 1)

    def _blemishes(self) -> tuple[Blemish, ...]:
        kind, between = self._faults.blemish, self._rng.uniform
        if kind is None or self._rng.random() >= BLEMISHED:
            return ()
        if kind == "putty":
            start, end = CORNERS[self._rng.integers(4)] / 2 + between(-0.04, 0.04, (2, 2))
            width, reflectance = between(0.16, 0.3), between(0.35, 0.75)
        elif kind == "aerial":  # chrome or black, from over the pattern out across an edge
            start, end = np.array([(between(0.1, 0.35), between(-0.3, 0.3)), (0.65, between(-0.4, 0.4))])
            start, end = np.array([start, end]) * self._rng.choice((-1, 1))
            width, reflectance = between(0.03, 0.07), float(self._rng.choice((0.04, 0.5, 0.7)))
        else:  # a blocked nozzle misses one line, straight across the print
            place = between(-0.45, 0.45)
            start, end = np.array([(place, -0.55), (place, 0.55)])
            width, reflectance = between(0.015, 0.05), PAPER
        step = int(self._rng.choice((-1, 1)))  # swaps forward and left
        (a, b), (c, d) = start[::step].tolist(), end[::step].tolist()
        return (Blemish((a, b), (c, d), width, reflectance),)
