"""The shape of a bent sheet of paper, in its own axes: forward, left and up."""

import math
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from companion.geometry.pose import Degrees, Inches
from companion.virtual.camera import Floats
from companion.virtual.scene import Warp

CORNERS = np.array([(1, 1), (1, -1), (-1, -1), (-1, 1)])  # in OpenCV's order
REACH = 4 / 3  # of the paper with its margin, in half sides of the black square
CREASE = 0.45  # where a dog-ear starts to lift, on the way from the middle to its corner
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(4)


@dataclass(frozen=True)
class Bend:
    size: Inches  # of the black square
    curl: Inches = 0.0
    curl_axis: Degrees = 0.0
    warp: Warp = field(default_factory=Warp)

    @property
    def flat(self) -> bool:
        return not (self.curl or self.warp.cup or self.warp.twist or self.warp.dog_ear)

    def bent(self, printed: Floats) -> Floats:
        """Where points of the flat print end up. The sheet rests on its lowest point."""
        if self.flat:
            return np.column_stack([printed, np.zeros(len(printed))])
        return np.column_stack([printed - self._drawn_in(printed), self._height(printed)[0] - self._lowest])

    def hit_by(self, eye: Floats, rays: Floats) -> Floats:
        """The point of the flat print that each ray from the eye meets."""
        rise = np.where(np.abs(rays[:, 2]) < 1e-6, 1e-6, rays[:, 2])
        printed = eye[:2] + rays[:, :2] * (-eye[2] / rise)[:, None]
        for _ in range(0 if self.flat else 40):
            # Past the paper's edge the bend is held as it is, or rays that miss it would never settle.
            near = printed.clip(-0.6 * REACH * self.size, 0.6 * REACH * self.size)
            bent = self.bent(near)
            was, met = printed, eye[:2] + rays[:, :2] * ((bent[:, 2] - eye[2]) / rise)[:, None]
            printed = met + near - bent[:, :2]
            if np.abs(printed - was).max() < 1e-5 * self.size:
                break
        return np.asarray(printed)

    def _height(self, printed: Floats) -> tuple[Floats, Floats]:
        """Above the plane that touches the sheet's middle, and the gradient of that."""
        warp, half = self.warp, self.size / 2
        across = np.array([-math.sin(math.radians(self.curl_axis)), math.cos(math.radians(self.curl_axis))])
        form = self.curl * np.outer(across, across) + warp.cup * np.eye(2) + warp.twist / 2 * (1 - np.eye(2))
        places = printed / half
        outward = CORNERS[warp.corner] / 2 / (1 - CREASE)
        past_crease = (places @ outward - CREASE / (1 - CREASE)).clip(min=0)
        height = (places @ form * places).sum(axis=1) + warp.dog_ear * past_crease**2
        return height, 2 * (places @ form + warp.dog_ear * np.outer(past_crease, outward)) / half

    def _drawn_in(self, printed: Floats) -> Floats:
        """Paper does not stretch, so what slopes covers less ground, by half the square of the slope."""
        drawn_in = np.zeros(printed.shape)
        for node, weight in zip(_NODES, _WEIGHTS, strict=True):
            gradient = self._height(printed * (node + 1) / 2)[1]
            drawn_in += weight / 4 * gradient * (gradient * printed).sum(axis=1, keepdims=True)
        return drawn_in

    @cached_property
    def _lowest(self) -> Inches:
        along = np.linspace(-1, 1, 9) * REACH * self.size / 2
        return float(self._height(np.stack(np.meshgrid(along, along), axis=-1).reshape(-1, 2))[0].min())
