"""What the lamp and the camera do in a clip while nothing on the table moves."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from companion.geometry.pose import Degrees, Inches
from companion.virtual.camera import turning
from companion.virtual.scene import Banding, SimulatedScene

Disturbance: TypeAlias = Callable[[SimulatedScene, float], SimulatedScene]  # given the seconds since it began

KINDS = ("banding", "blackouts", "hunting", "swaying")


@dataclass(frozen=True)
class RollingBands:
    """The mains and the frame rate do not divide, so the bands creep down the picture."""

    depth: float = 0.2
    bands: float = 3.0  # in the picture's height
    beat_hz: float = 1.3  # how many pass a row each second

    def __call__(self, scene: SimulatedScene, time_s: float) -> SimulatedScene:
        rows = (scene.sensor.native_px or scene.camera.lens.size_px)[1]
        banding = Banding(self.depth, rows / self.bands, -360 * self.beat_hz * time_s)
        return replace(scene, sensor=replace(scene.sensor, banding=banding))


@dataclass(frozen=True)
class Blackouts:
    """A starved USB link or a dropped packet. Each period ends with one."""

    every_s: float = 0.9
    lasting_s: float = 0.13

    def __call__(self, scene: SimulatedScene, time_s: float) -> SimulatedScene:
        if time_s % self.every_s < self.every_s - self.lasting_s:
            return scene
        return replace(scene, sensor=replace(scene.sensor, exposure=0.0))


@dataclass(frozen=True)
class FocusHunt:
    """The lens racks out and back, which blurs the picture and changes its scale, as each period ends."""

    blur_px: float = 3.0  # added at the far end
    zoom: float = 0.01  # the share by which the focal length has changed there
    every_s: float = 2.0
    lasting_s: float = 0.8

    def __call__(self, scene: SimulatedScene, time_s: float) -> SimulatedScene:
        progress = (time_s % self.every_s - self.every_s) / self.lasting_s + 1
        if progress <= 0:
            return scene
        defocus, lens = math.sin(math.pi * progress), scene.camera.lens
        return replace(
            scene,
            camera=replace(scene.camera, lens=lens.with_focal(lens.focal_px * (1 + self.zoom * defocus))),
            sensor=replace(scene.sensor, blur_px=math.hypot(scene.sensor.blur_px, self.blur_px * defocus)),
        )


@dataclass(frozen=True)
class Sway:
    """An arm is a cantilever: as its tip dips or swings, the camera on it turns as well."""

    nod: Degrees = 0.15
    swing: Degrees = 0.1
    nod_hz: float = 1.7
    swing_hz: float = 1.1
    arm: Inches = 24.0
    fading_s: float = math.inf  # in which it dies down to 1/e

    def __call__(self, scene: SimulatedScene, time_s: float) -> SimulatedScene:
        camera, left = scene.camera, math.exp(-time_s / self.fading_s)
        nod = left * self.nod * math.sin(math.tau * self.nod_hz * time_s)
        swing = left * self.swing * math.sin(math.tau * self.swing_hz * time_s)
        # A cantilever's tip moves as if it were hinged two thirds of its length away.
        tip = turning(z=camera.bearing) @ np.radians([-swing, 0, nod]) * self.arm * 2 / 3
        x, y, height = (tip + camera.position).tolist()
        swayed = replace(
            camera, position=(x, y, height), tilt=camera.tilt + nod, bearing=camera.bearing + swing
        )
        return replace(scene, camera=swayed)


def random_disturbance(kind: str, seed: int) -> Disturbance:
    """One of `KINDS`, from slight to bad."""
    between = np.random.default_rng(seed).uniform
    if kind == "banding":
        return RollingBands(between(0.08, 0.35), between(1.5, 8), between(0.3, 4))
    if kind == "blackouts":
        return Blackouts(between(0.6, 1.5), between(0.07, 0.35))
    if kind == "hunting":
        return FocusHunt(between(1.5, 4), between(-0.02, 0.02), between(1.6, 2.5), between(0.5, 1.2))
    if kind == "swaying":
        return Sway(between(0.03, 0.4), between(0.03, 0.3), between(0.7, 3), between(0.5, 2), between(15, 40))
    raise ValueError(f"{kind!r} is not one of {', '.join(KINDS)}")
