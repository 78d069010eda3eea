"""From a scene to the picture that its camera would take."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.tracking.frames import Pixels
from companion.virtual.backdrop import Backdrop, palette
from companion.virtual.camera import Floats, PixelRect
from companion.virtual.layers import OrderedSprite, Thing, sprites_of
from companion.virtual.projector import Beam, BeamLight
from companion.virtual.scene import (
    Sensor,
    SimulatedScene,
)
from companion.virtual.sprites import (
    LINEAR_LIGHT,
)

STRIP_ROWS = 192  # a whole picture is developed in strips, which keeps 4K small in memory
NOISE_SLACK_PX = 64


def render(scene: SimulatedScene, seed: int = 0) -> Pixels:
    """One photo. For several of the same table, a Renderer is much quicker."""
    return Renderer(seed).photograph(scene)


class Renderer:
    """Draws one scene after another, and only the patches in which they differ."""

    def __init__(self, seed: int = 0) -> None:
        self._rng = np.random.default_rng(seed)
        self._scene: SimulatedScene | None = None
        self._sprites: dict[Thing, list[OrderedSprite]] = {}
        self._picture: Pixels = np.zeros((0, 0, 3), np.uint8)
        self._beam_light: BeamLight | None = None

    def photograph(self, scene: SimulatedScene, beam: Beam | None = None) -> Pixels:
        """With fresh noise, and compressed, as the scene's sensor has it."""
        sensor = scene.sensor
        pixels: cv2.typing.MatLike = self.draw(_as_captured(scene), beam)
        if sensor.noise:
            rows, columns, _ = pixels.shape
            top, left = self._rng.integers(NOISE_SLACK_PX, size=2)
            noise = _noise(rows, columns)[top : top + rows, left : left + columns]
            pixels = cv2.addWeighted(pixels, 1, noise, sensor.noise / 32, 0, dtype=cv2.CV_8U)
        if sensor.denoising:
            # OpenCV sums the difference over the three colours.
            pixels = cv2.bilateralFilter(pixels, 5, 3 * sensor.denoising, 1.5)
        if sensor.native_px:
            pixels = _stretched(pixels, scene.camera.lens.size_px)
        if any(sensor.bars_px):
            left, top, right, bottom = sensor.bars_px
            shown = pixels[top : len(pixels) - bottom, left : pixels.shape[1] - right]
            pixels = cv2.copyMakeBorder(shown, top, bottom, left, right, cv2.BORDER_CONSTANT, value=(0, 0, 0))
        if sensor.mirrored:
            pixels = cv2.flip(pixels, 1)
        if sensor.jpeg_quality:
            packed = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, sensor.jpeg_quality])[1]
            return cast(Pixels, cv2.imdecode(packed, cv2.IMREAD_COLOR))
        return cast(Pixels, pixels)

    def draw(self, scene: SimulatedScene, beam: Beam | None = None) -> Pixels:
        """Before noise. The same array while nothing changes; one that was handed out is never altered."""
        if scene is self._scene and not (beam or self._beam_light):
            return self._picture
        everywhere = self._set_stage(scene)
        changed = self._update_sprites(scene)
        self._scene = scene
        ordered = sorted(chain(*self._sprites.values()), key=lambda each: each.order)
        everywhere |= self._set_projector(scene, beam)
        if beam and self._beam_light:
            changed += self._beam_light.shine(beam, [each.obstacle for each in ordered if each.obstacle])
        whole = scene.camera.whole_picture
        if everywhere:
            self._picture = np.empty((whole.bottom, whole.right, 3), np.uint8)
            patches = [
                whole._replace(top=y, bottom=y + STRIP_ROWS) for y in range(0, whole.bottom, STRIP_ROWS)
            ]
        elif changed:
            self._picture = self._picture.copy()
            patches = _merged(patch.grown(_spill_px(scene.sensor)) for patch in changed)
        else:
            return self._picture
        for patch in filter(None, map(whole.overlap, patches)):
            padded = patch.grown(_spill_px(scene.sensor)).overlap(whole) or patch
            developed = _develop(self._paint(padded, scene, ordered), scene.sensor)
            self._picture[patch.within(whole)] = developed[patch.within(padded)]
        return self._picture

    def _set_stage(self, scene: SimulatedScene) -> bool:
        """Takes up whatever affects the whole picture, and says whether any of it changed."""
        old = self._scene
        if old is None or old.camera != scene.camera:
            self._backdrop, old = Backdrop(scene.camera), None
        if old is None or old.surface != scene.surface:
            self._grain, self._palette = self._backdrop.grain(scene.surface), palette(scene.surface)
        if old is None or old.mat != scene.mat:
            self._printed = self._backdrop.printed(scene.mat) if scene.mat else None
        if old is None or old.light != scene.light:
            self._brightness = self._backdrop.brightness(scene.light)
            self._glare = self._backdrop.glare(scene.light)
        if old is None or _common_to_sprites(old) != _common_to_sprites(scene):
            self._sprites = {}
            return True
        return any(
            getattr(old, part) != getattr(scene, part) for part in ("surface", "mat", "light", "sensor")
        )

    def _set_projector(self, scene: SimulatedScene, beam: Beam | None) -> bool:
        old = self._beam_light
        if beam is None:
            self._beam_light = None
        elif old is None or (old.projector, old.camera) != (beam.projector, scene.camera):
            self._beam_light = BeamLight(beam.projector, scene.camera)
        return self._beam_light is not old

    def _update_sprites(self, scene: SimulatedScene) -> list[PixelRect]:
        """Draws what is new, forgets what has gone, and gives the patches of both."""
        things: list[Thing] = [*scene.anchors, *scene.strays, *scene.boxes, *scene.figures, *scene.hands]
        things += scene.miniatures
        old = self._sprites
        self._sprites = {thing: old[thing] if thing in old else sprites_of(thing, scene) for thing in things}
        both = old | self._sprites
        return [each.sprite.patch for thing in old.keys() ^ self._sprites.keys() for each in both[thing]]

    def _reflectance(self, patch: PixelRect, scene: SimulatedScene, ordered: list[OrderedSprite]) -> Floats:
        area = patch.within(scene.camera.whole_picture)
        light = cast(Floats, cv2.LUT(cv2.cvtColor(self._grain[area], cv2.COLOR_GRAY2BGR), self._palette))
        if self._printed is not None:
            printed = self._printed[area]
            cv2.copyTo(
                cv2.LUT(cv2.cvtColor(printed, cv2.COLOR_BGRA2BGR), LINEAR_LIGHT), printed[..., 3], light
            )
        for sprite in (each.sprite for each in ordered):
            if shared := sprite.patch.overlap(patch):
                under, part = light[shared.within(patch)], shared.within(sprite.patch)
                under *= sprite.through[part]
                if sprite.light is not None:
                    under += sprite.light[part]
        return light

    def _paint(self, patch: PixelRect, scene: SimulatedScene, ordered: list[OrderedSprite]) -> Floats:
        area = patch.within(scene.camera.whole_picture)
        light = self._reflectance(patch, scene, ordered)
        light *= cv2.cvtColor(self._brightness[area], cv2.COLOR_GRAY2BGR)
        if self._beam_light:  # which the lamp's shadows do not dim
            solid = [each for each in ordered if each.sprite.light is not None]
            light += self._reflectance(patch, scene, solid) * self._beam_light.within(patch)
        if self._glare is not None:
            light += cv2.cvtColor(self._glare[area], cv2.COLOR_GRAY2BGR)
        if scene.sensor.exposure != 1:
            light *= scene.sensor.exposure
        if bands := scene.sensor.banding:
            phases = math.tau * np.arange(patch.top, patch.bottom) / bands.period_px + math.radians(
                bands.phase
            )
            light *= (1 + bands.depth * np.sin(phases)).astype(np.float32)[:, None, None]
        return light


def _as_captured(scene: SimulatedScene) -> SimulatedScene:
    if not scene.sensor.native_px:
        return scene
    camera = scene.camera
    return replace(scene, camera=replace(camera, lens=camera.lens.resized(scene.sensor.native_px)))


def _stretched(pixels: cv2.typing.MatLike, size_px: tuple[int, int]) -> cv2.typing.MatLike:
    shrinking = size_px[0] <= pixels.shape[1] and size_px[1] <= pixels.shape[0]
    return cv2.resize(pixels, size_px, interpolation=cv2.INTER_AREA if shrinking else cv2.INTER_LINEAR)


def _common_to_sprites(scene: SimulatedScene) -> tuple[object, ...]:
    lamp = scene.light.bearing, scene.light.elevation
    return lamp, scene.table.dictionary, scene.print_scale, scene.markers_on_top, scene.sag


def _develop(light: Floats, sensor: Sensor) -> Pixels:
    """The lens blurs the light itself; the camera then applies its tone curve, and sharpens that."""
    blurred = cv2.GaussianBlur(light, (0, 0), sensor.blur_px) if sensor.blur_px else light
    if sensor.bloom:
        halo = cv2.GaussianBlur(light, (0, 0), sensor.bloom_px)
        blurred = cv2.addWeighted(blurred, 1 - sensor.bloom, halo, sensor.bloom, 0)
    # Through a table of square roots, which is several times quicker than a power for each pixel.
    roots = cv2.convertScaleAbs(cv2.sqrt(np.abs(blurred)), alpha=255)
    toned = cv2.LUT(roots, np.round(255 * (np.arange(256) / 255) ** (2 / sensor.gamma)).astype(np.uint8))
    if sensor.sharpening:
        soft = cv2.GaussianBlur(toned, (7, 7), 1.2)
        toned = cv2.addWeighted(toned, 1 + sensor.sharpening, soft, -sensor.sharpening, 0)
    return cast(Pixels, toned)


def _spill_px(sensor: Sensor) -> int:
    """How far blur, bloom and sharpening carry a pixel's light."""
    return math.ceil(4 * max(sensor.blur_px, sensor.bloom_px if sensor.bloom else 0)) + 4


def _merged(patches: Iterable[PixelRect]) -> list[PixelRect]:
    merged: list[PixelRect] = []
    for patch in patches:
        while touching := next((other for other in merged if other.overlap(patch)), None):
            merged.remove(touching)
            patch = patch.joined(touching)
        merged.append(patch)
    return merged


@lru_cache(maxsize=2)
def _noise(rows: int, columns: int) -> NDArray[np.int8]:
    """Noise with a spread of 32. It is oversize, so that each frame can take it from another corner."""
    size = (rows + NOISE_SLACK_PX, columns + NOISE_SLACK_PX)
    grey = 32 * np.random.default_rng(0).standard_normal(size, np.float32)
    return grey.round().clip(-127, 127).astype(np.int8)[..., None].repeat(3, axis=2)
