"""The lens: which way each pixel looks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from calibration.arrays import Complexes, Floats, as_complex, as_points

# A lens's parameters. Lengths are half-diagonals of the picture. FOCAL is a logarithm, and so is ASPECT,
# by which the picture is stretched across. FISHEYE runs from a pinhole at 0 to an equidistant lens at 1.
FOCAL, FISHEYE, ASPECT, LENS_PARAMS = 0, 3, 7, 10
PRINCIPAL_POINT, RADIAL, TANGENTIAL = slice(1, 3), slice(4, 7), slice(8, 10)
WIDEST_ANGLE = math.radians(85)
# Sigmas by which each parameter may change when the camera is moved and focuses again.
DRIFT = np.array([0.015, 0.003, 0.003, 0.002, 0.002, 0.002, 0.002, 0.0003, 0.0002, 0.0002])
FORGETTING = 2.0  # times the variance, since the next fit sees the same paper and has the same priors
# In half-diagonals squared: where the third radial term is zero, and how far past the corners it goes on.
RIPPLE_NODE, RIPPLE_OVERRUN = 0.6, 0.2
MOST_TANH = 0.99
# The inverse goes by a table of radii, out to this many times the furthest corner's.
TABLE_RADII, TABLE_REACH, DECENTRING_ROUNDS = 2500, 1.3, 3


def straighten(offsets: Complexes, params: Floats) -> Complexes:
    """Where an ideal pinhole of focal length 1 would show pixels, given in half-diagonals from the middle.

    `params` are those of a Lens, along the first axis; the other axes broadcast with `offsets`.
    """
    offsets = _stretched(offsets - (params[1] + 1j * params[2]), -params[ASPECT])
    offsets = offsets + _decentring(offsets, params)
    radius = np.abs(offsets) + 1e-9
    return np.asarray(offsets * (_ideal_radius(radius, params) / radius))


def _stretched(offsets: Complexes, log_aspect: Floats) -> Complexes:
    factor = np.exp(log_aspect / 2)
    return np.asarray(offsets.real * factor + 1j * (offsets.imag / factor))


def _decentring(offsets: Complexes, params: Floats) -> Complexes:
    """Brown's tangential distortion, which comes of a lens whose elements are not quite in line."""
    p1, p2 = params[TANGENTIAL]
    return np.asarray(offsets * (2 * np.conj(offsets) * (p1 + 1j * p2) + offsets * (p1 - 1j * p2)))


def _ideal_radius(radius: Floats, params: Floats) -> Floats:
    (k1, k2, k3), fisheye, squared = params[RADIAL], params[FISHEYE], radius * radius
    # The higher terms are ripples that vanish in the corners, so that each can have a prior of its own.
    ripple = np.minimum(squared - 1, RIPPLE_OVERRUN) * (
        k2 + k3 * (np.minimum(squared, 1 + RIPPLE_OVERRUN) - RIPPLE_NODE)
    )
    bent = radius * (1 + squared * (k1 + ripple)) * np.exp(-params[FOCAL])
    # radius = tan(c * angle) / c is a pinhole at c = 1 and a fisheye at c = 0, and tanh carries on past that.
    c = np.sqrt(np.abs(1 - fisheye)) + 1e-9
    angle = (
        np.where(fisheye <= 1, np.arctan(c * bent), np.arctanh(np.clip(c * bent, -MOST_TANH, MOST_TANH))) / c
    )
    return np.asarray(np.tan(np.minimum(angle, WIDEST_ANGLE)))


@dataclass(frozen=True, eq=False)
class Lens:
    width_px: int
    height_px: int
    params: Floats

    @property
    def size_px(self) -> tuple[int, int]:
        return self.width_px, self.height_px

    @property
    def half_diagonal_px(self) -> float:
        return math.hypot(self.width_px, self.height_px) / 2

    @property
    def focal_px(self) -> float:
        return math.exp(self.params[FOCAL]) * self.half_diagonal_px

    def offsets(self, pixels: Floats) -> Complexes:
        return (as_complex(pixels) - self._middle) / self.half_diagonal_px

    def straightened(self, pixels: Floats) -> Floats:
        return as_points(straighten(self.offsets(pixels), self.params))

    def pixels(self, straightened: Floats) -> Floats:
        """The inverse of `straightened`. What lies well outside the picture stays outside it."""
        ideal = as_complex(straightened)
        radius = np.abs(ideal) + 1e-12
        offsets = decentred = ideal / radius * np.interp(radius, *self._radii)
        for _ in range(DECENTRING_ROUNDS):
            offsets = decentred - _decentring(offsets, self.params)
        offsets = _stretched(offsets, self.params[ASPECT]) + complex(*self.params[PRINCIPAL_POINT])
        return as_points(offsets * self.half_diagonal_px + self._middle)

    @property
    def _middle(self) -> complex:
        return complex(self.width_px - 1, self.height_px - 1) / 2

    @cached_property
    def _radii(self) -> tuple[Floats, Floats]:
        furthest = (1 + math.hypot(*self.params[PRINCIPAL_POINT])) * math.exp(abs(self.params[ASPECT]) / 2)
        seen = np.linspace(0, TABLE_REACH * furthest, TABLE_RADII)
        return np.maximum.accumulate(_ideal_radius(seen, self.params)), seen


@dataclass(frozen=True, eq=False)
class LensEstimate:
    """What pictures of one size have shown of a camera's lens."""

    lens: Lens
    covariance: Floats

    @classmethod
    def from_numbers(
        cls, size_px: tuple[int, int], params: Sequence[float], covariance: Sequence[Sequence[float]]
    ) -> "LensEstimate":
        return cls(Lens(*size_px, np.array(params)), np.array(covariance))

    def as_numbers(self) -> tuple[tuple[int, int], tuple[float, ...], tuple[tuple[float, ...], ...]]:
        """The arguments of `from_numbers`, to be stored."""
        return (
            self.lens.size_px,
            tuple(self.lens.params.tolist()),
            tuple(map(tuple, self.covariance.tolist())),
        )

    def aged(self) -> "LensEstimate":
        """This estimate, made into a prior for a later survey."""
        return LensEstimate(self.lens, FORGETTING * self.covariance + np.diag(DRIFT**2))
