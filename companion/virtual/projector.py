"""A projector over a virtual table, and the light that it lays on whatever the camera sees."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.geometry.pose import Degrees, Inches
from companion.tracking.frames import Pixels
from companion.virtual.camera import CoarseGrid, Floats, PixelRect, SimulatedCamera, SimulatedLens
from companion.virtual.sprites import PlacedCard, PlacedModel, Sprite

LATTICE_PX = 12
TILE_PX = 32
GRAZING: Inches = 0.25  # a thing must be this much higher than a surface to shade it
_STEPS_AN_INCH = 8  # of heights, which are kept as bytes


@dataclass(frozen=True)
class SimulatedProjector:
    """A camera run backwards. Its lens's `off_centre_px` is the offset with which it throws upward."""

    optics: SimulatedCamera
    brightness: float = 1.5  # of white at the table's origin, where the room's usual light is 1
    black: float = 0.01  # the share of that which it leaks
    gamma: float = 2.2
    blur_px: float = 0.6
    delay_s: float = 0.2  # from the app to the camera's picture
    mirrored: bool = False  # as when it shines by way of a mirror

    @property
    def size_px(self) -> tuple[int, int]:
        return self.optics.lens.size_px

    def pixels(self, points: Floats) -> Floats:
        """Those of its picture that light these places, given as x, y and height."""
        return self._flipped(self.optics.project(points))

    def on_table(self, pixels: Floats) -> Floats:
        return self.optics.on_table(self._flipped(pixels))

    def knocked(self, turn: Degrees) -> "SimulatedProjector":
        optics = self.optics
        return replace(self, optics=replace(optics, tilt=optics.tilt + turn, roll=optics.roll + turn))

    def _flipped(self, pixels: Floats) -> Floats:
        return pixels * (-1, 1) + (self.size_px[0] - 1, 0) if self.mirrored else pixels


def random_projector(
    seed: int, camera: SimulatedCamera, width: Inches, size_px: tuple[int, int] = (1280, 720)
) -> SimulatedProjector:
    """From any side, with its picture about that wide and lying roughly as the camera's does."""
    rng = np.random.default_rng([seed, 5])
    throw, barrel, offset = rng.uniform(0.8, 1.6), rng.uniform(-0.08, 0.08), rng.uniform(0, 0.55)
    view = 2 * math.degrees(math.atan(0.5 / throw))
    lens = SimulatedLens(size_px, view, (barrel, 0.0), off_centre_px=(0.0, offset * size_px[1]))
    tilt, side = rng.uniform(0, 35), rng.uniform(0, 360)
    height = width * rng.uniform(0.9, 1.1) * throw * math.cos(math.radians(tilt))
    roll = side - camera.bearing + rng.normal(0, 4) + 180 * int(rng.integers(2))
    optics = SimulatedCamera.aimed(lens, height, tilt, side, roll)
    # It is the middle of its picture that is aimed at the table, and not its lens's axis.
    x, y = optics.position[:2] - optics.on_table(np.array([size_px]) / 2)[0]
    return SimulatedProjector(
        replace(optics, position=(float(x), float(y), height)),
        brightness=float(np.exp(rng.uniform(math.log(0.5), math.log(4)))),
        gamma=rng.uniform(1.8, 2.6),
        blur_px=rng.uniform(0.5, 1.2),
        delay_s=rng.uniform(0.1, 0.7),
    )


@dataclass(frozen=True, eq=False)
class Beam:
    projector: SimulatedProjector
    picture: Pixels  # of the projector's size

    @cached_property
    def light(self) -> Pixels:
        """Linear, and as soft as its focus."""
        curve = np.round(255 * (np.arange(256) / 255) ** self.projector.gamma).astype(np.uint8)
        return np.asarray(
            cv2.GaussianBlur(cv2.LUT(self.picture, curve), (0, 0), self.projector.blur_px), np.uint8
        )


@dataclass(frozen=True, eq=False)
class ShadowCaster:
    """Something in the beam. It is lit as if it were all at its `top`, as a level marker is."""

    sprite: Sprite
    top: Inches
    hulls: tuple[Floats, ...]  # the corners of each convex part, which cast its shadow

    @staticmethod
    def of_card(sheet: PlacedCard, sprite: Sprite | None) -> "ShadowCaster | None":
        if sprite is None or sheet.on_the_table:
            return None
        return ShadowCaster(sprite, float(sheet.placement.origin[2]), (sheet.corners(margin_cells=1),))

    @staticmethod
    def of_model(body: PlacedModel, sprite: Sprite | None) -> "ShadowCaster | None":
        corners = body.corners
        hulls = tuple(corners[block] for block in body.model.blocks)
        return ShadowCaster(sprite, float(corners[:, 2].max()), hulls) if sprite else None


class _Stamp(NamedTuple):
    sources: Floats  # for each pixel of an obstacle's sprite, the projector's pixel that lights it
    covered: NDArray[np.bool_]
    shadows: list[NDArray[np.int32]]  # outlines in the projector's picture


class BeamLight:
    """What one projector adds to each pixel of one camera. The table is taken to be flat."""

    def __init__(self, projector: SimulatedProjector, camera: SimulatedCamera) -> None:
        self.projector, self.camera = projector, camera
        lattice = CoarseGrid(camera.whole_picture, LATTICE_PX)
        self._floor = self._sources(lattice, 0.0)
        place = np.array(projector.optics.position)
        distance = np.hypot(np.linalg.norm(camera.on_table(lattice.pixels) - place[:2], axis=1), place[2])
        self._strength = lattice.spread(projector.brightness * (np.linalg.norm(place) / distance) ** 3)
        self._stamps: dict[ShadowCaster, _Stamp] = {}
        self._arrange(())
        self._beam: Beam | None = None
        self._falling: Pixels = np.zeros((*self._floor.shape[:2], 3), np.uint8)

    def shine(self, beam: Beam, obstacles: list[ShadowCaster]) -> list[PixelRect]:
        """Takes obstacles in the order of painting. Gives the patches whose light has changed."""
        if obstacles != list(self._stamps):
            self._arrange(obstacles)
        elif beam is self._beam:
            return []
        falling = np.asarray(cv2.remap(beam.light, self._lit_by, None, cv2.INTER_LINEAR), np.uint8)
        changed = cv2.absdiff(falling, self._falling)
        self._beam, self._falling = beam, falling
        return _patches_of(changed)

    def within(self, patch: PixelRect) -> Floats:
        area, black = patch.within(self.camera.whole_picture), np.float32(self.projector.black)
        shares = self._falling[area] * ((1 - black) / 255) + black
        return np.asarray(shares * self._strength[area][..., None], np.float32)

    def _arrange(self, obstacles: Iterable[ShadowCaster]) -> None:
        self._stamps = {each: self._stamps.get(each) or self._stamp(each) for each in obstacles}
        sources, heights = self._floor.copy(), np.zeros(self._floor.shape[:2], np.uint8)
        for obstacle, stamp in self._stamps.items():
            area = obstacle.sprite.patch.within(self.camera.whole_picture)
            np.copyto(sources[area], stamp.sources, where=stamp.covered[..., None])
            heights[area][stamp.covered] = _steps(obstacle.top)
        highest = np.zeros(self.projector.size_px[::-1], np.uint8)
        for obstacle in sorted(self._stamps, key=lambda each: each.top):
            for outline in self._stamps[obstacle].shadows:
                cv2.fillConvexPoly(highest, outline, (_steps(obstacle.top - GRAZING),))
        sources[cv2.remap(highest, sources, None, cv2.INTER_NEAREST) > heights] = -2
        self._lit_by = sources

    def _stamp(self, obstacle: ShadowCaster) -> _Stamp:
        outlines = (self.projector.pixels(hull).round().astype(np.int32) for hull in obstacle.hulls)
        return _Stamp(
            self._sources(CoarseGrid(obstacle.sprite.patch, LATTICE_PX), obstacle.top),
            obstacle.sprite.through[..., 0] < 0.5,
            [np.asarray(cv2.convexHull(outline), np.int32) for outline in outlines],
        )

    def _sources(self, lattice: CoarseGrid, height: Inches) -> Floats:
        places = self.camera.on_table(lattice.pixels, height)
        pixels = self.projector.pixels(np.column_stack([places, np.full(len(places), height)]))
        return np.dstack([lattice.spread(axis) for axis in pixels.T])


def _steps(height: Inches) -> int:
    return int(np.clip(height * _STEPS_AN_INCH, 0, 255))


def _patches_of(changes: cv2.typing.MatLike) -> list[PixelRect]:
    rows, columns = (np.arange(0, side, TILE_PX) for side in changes.shape[:2])
    tiles = np.array([changes[row : row + TILE_PX].max(axis=0) for row in rows]).max(axis=2)
    changed = np.maximum.reduceat(tiles, columns, axis=1) > 0
    spans = cv2.connectedComponentsWithStats(changed.view(np.uint8))[2][1:, :4] * TILE_PX
    return [PixelRect(x, y, x + width, y + height) for x, y, width, height in spans.tolist()]
