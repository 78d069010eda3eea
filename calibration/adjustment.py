"""The least-squares fit of the lens, the camera and every marker, all at once.

Each marker's corners are cast back onto the plane in which it lies, where they should make a square of its
size. Its place and turn follow from that square directly, which leaves three unknowns for each marker
(height, and lean both ways) beside the thirteen that all of them share.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.linalg import block_diag, null_space
from scipy.spatial.transform import Rotation

from calibration.arrays import Complexes, Floats, as_complex, as_points
from calibration.camera import LEAST_DESCENT, Camera
from calibration.least_squares import levenberg_marquardt as descend
from calibration.lens import Lens, straighten
from calibration.pattern import Sighting
from calibration.warp import SQUARE

# The shared terms. RANGE is the logarithm of the distance to the table over the focal length and the
# print's scale, which a picture fixes even when it says little about any of the three.
# BLEED is the pixels by which every marker still seems too large.
LENS, TILT, SHARED = slice(0, 7), slice(7, 9), 13
FOCAL, FISHEYE, RANGE, SCALE, STRETCH, BLEED = 0, 3, 9, 10, 11, 12
HEIGHT, LEAN = 0, slice(1, 3)  # each marker's own
SHAPE_RESIDUALS = 5  # eight numbers for four corners, less place and turn
TAPE_SIGMA = 0.03
LOOKING_DOWN = np.diag([1.0, -1.0, -1.0])
STEP = 1e-6
# Through a wider lens less lean explains the same skew, which would tempt the fit to widen it.
# So the lean that is allowed shrinks with the focal length, though not in full: a marker right under the
# camera looks the same through any lens.
LEAN_WITH_FOCAL = 0.7

_SQUARE = as_complex(SQUARE)
_RIGID = np.column_stack([np.tile(np.eye(2), (4, 1)), as_points(1j * _SQUARE).ravel()])
_NOT_RIGID = null_space(_RIGID.T)


def shared_part(terms: Floats) -> Floats:
    return terms[:SHARED]


def own_part(terms: Floats) -> Floats:
    """A view with one row for each marker."""
    return terms[SHARED:].reshape(-1, 3)


@dataclass
class Beliefs:
    """What is expected of each term before looking, and how far the sightings are trusted."""

    usual: Floats
    sigma: Floats
    noise: Floats  # multiplies each sighting's stated noise
    tapes: list[tuple[int, int, float]] = field(default_factory=list)  # two markers' rows, and the distance


@dataclass(frozen=True, eq=False)
class Solution:
    terms: Floats
    covariance: Floats
    poses: Floats  # each marker's x, y and heading in radians
    pose_covariance: Floats
    cost: float
    # Each residual, in sigmas, beside the share of its variance that the fit could not absorb.
    shape_errors: Floats
    shape_freedom: Floats
    term_errors: Floats
    term_freedom: Floats

    @property
    def surprise(self) -> Floats:
        """How many sigmas each term's belief lies from what everything else says of it."""
        return np.asarray(np.abs(self.term_errors) / np.sqrt(np.maximum(self.term_freedom, 1e-4)))


class Adjustment:
    def __init__(
        self,
        sightings: Sequence[Sighting],
        sizes: Sequence[float],
        picture_size: tuple[int, int],
        log_focal: float,
    ) -> None:
        """Leans are true slopes at `log_focal`, which need only be near the truth."""
        self._picture_size, self._log_focal = picture_size, log_focal
        self._sizes = np.array(sizes)
        self._sides_px = np.array([sighting.side_px for sighting in sightings])
        corners = np.array([sighting.corners for sighting in sightings])
        self._offsets = Lens(*picture_size, np.zeros(7)).offsets(corners)
        noise = np.array([sighting.covariance for sighting in sightings])
        self._whiten = np.linalg.inv(np.linalg.cholesky(_NOT_RIGID.T @ noise @ _NOT_RIGID)) @ _NOT_RIGID.T
        weighted = _RIGID.T @ np.linalg.inv(noise)
        self._rigid_noise = np.linalg.inv(weighted @ _RIGID)
        self._rigid = self._rigid_noise @ weighted

    def camera(self, terms: Floats) -> Camera:
        rotation, position = _viewpoints(terms[None, :SHARED])
        return Camera(Lens(*self._picture_size, terms[LENS].copy()), rotation[0], position[0])

    def solve(self, beliefs: Beliefs, start: Floats) -> Solution:
        fit = descend(lambda terms: self._evaluate(terms, beliefs)[:2], start, enough=0.1, most_steps=40)
        terms, residuals, slopes = fit.terms, fit.residuals, fit.slopes
        poses, pose_slopes = self._evaluate(terms, beliefs)[2:]
        covariance = np.linalg.inv(fit.normal)
        freedom = 1 - ((slopes @ covariance) * slopes).sum(axis=1)
        shapes = SHAPE_RESIDUALS * len(poses)
        return Solution(
            terms,
            covariance,
            poses,
            pose_slopes @ covariance @ pose_slopes.T + self._pose_noise(poses, beliefs),
            float(residuals @ residuals),
            residuals[:shapes].reshape(len(poses), -1),
            freedom[:shapes].reshape(len(poses), -1),
            residuals[-len(terms) :],
            freedom[-len(terms) :],
        )

    def _pose_noise(self, poses: Floats, beliefs: Beliefs) -> Floats:
        blocks = []
        for heading, size, noise in zip(
            poses[:, 2], self._sizes, self._rigid_noise * beliefs.noise[:, None, None] ** 2, strict=True
        ):
            along, across = size * math.cos(heading), size * math.sin(heading)
            table_from_own = np.array([[across, -along, 0], [-along, -across, 0], [0, 0, -1]])
            blocks.append(table_from_own @ noise @ table_from_own.T)
        return np.asarray(block_diag(*blocks))

    def _evaluate(self, terms: Floats, beliefs: Beliefs) -> tuple[Floats, Floats, Floats, Floats]:
        """The residuals and their slopes, then the poses and theirs."""
        # Markers do not affect each other, so one nudge serves the same term of all of them.
        nudges = np.eye(SHARED + 4, SHARED + 3, k=-1) * STEP
        shapes, poses = self._cast(
            shared_part(terms) + nudges[:, :SHARED], own_part(terms) + nudges[:, None, SHARED:]
        )
        changes = poses[1:] - poses[0]
        changes[..., 2] = (changes[..., 2] + math.pi) % math.tau - math.pi
        pose_slopes = _spread_out(changes / STEP)
        shape_slopes = _spread_out((shapes[1:] - shapes[0]) / (STEP * beliefs.noise[:, None]))
        tape_errors, tapes = [], []
        for a, b, inches in beliefs.tapes:
            span = poses[0, a, :2] - poses[0, b, :2]
            stretch = pose_slopes[3 * a : 3 * a + 2] - pose_slopes[3 * b : 3 * b + 2]
            tapes.append(span @ stretch / (np.linalg.norm(span) * TAPE_SIGMA))
            tape_errors.append((np.linalg.norm(span) - inches) / TAPE_SIGMA)
        shape_errors = (shapes[0] / beliefs.noise[:, None]).ravel()
        return (
            np.concatenate([shape_errors, tape_errors, (terms - beliefs.usual) / beliefs.sigma]),
            np.vstack([shape_slopes, *tapes, np.diag(1 / beliefs.sigma)]),
            poses[0],
            pose_slopes,
        )

    def _cast(self, shared: Floats, own: Floats) -> tuple[Floats, Floats]:
        """For several trials at once: how far each marker is from a square, in sigmas, and its pose."""
        shared = np.clip(shared, -20, 20)
        rotation, position = (each[:, None, None] for each in _viewpoints(shared))
        ideal = straighten(self._offsets, shared.T[LENS, :, None, None])[..., None]
        rays = rotation[..., 0] * ideal.real + rotation[..., 1] * ideal.imag + rotation[..., 2]
        run = as_complex(rays) / np.maximum(-rays[..., 2], LEAST_DESCENT)  # across, for each inch down
        level = as_complex(position) + run * (position[..., 2] - own[..., HEIGHT, None])
        centre = level.mean(axis=-1, keepdims=True)
        lean = as_complex(own[..., None, LEAN]) * np.exp(
            LEAN_WITH_FOCAL * (shared[:, FOCAL, None, None] - self._log_focal)
        )
        rise = _dot(lean, level - centre) / (1 + _dot(lean, run))
        flat = level - centre - run * rise + lean * rise / (1 + np.sqrt(1 + np.abs(lean) ** 2))
        turn = np.exp(1j * np.angle(flat @ _SQUARE))
        side = self._sizes * np.exp(shared[:, SCALE, None] + shared[:, BLEED, None] / self._sides_px)
        square = np.conj(flat / (turn * side)[..., None])
        square -= _SQUARE + shared[:, STRETCH, None, None] / 2 * np.conj(_SQUARE)
        errors = as_points(square).reshape(*side.shape, 8, 1)
        rigid = (self._rigid @ errors)[..., 0]
        place = centre[..., 0] + np.conj(as_complex(rigid)) * turn * side
        heading = np.angle(turn) - rigid[..., 2] + math.pi / 2
        return (self._whiten @ errors)[..., 0], np.stack([place.real, place.imag, heading], axis=-1)


def _viewpoints(shared: Floats) -> tuple[Floats, Floats]:
    """Each trial's rotation and position, for a camera that looks at the origin."""
    tilt = np.column_stack([shared[:, TILT], np.zeros(len(shared))])
    rotation = Rotation.from_rotvec(tilt).as_matrix() @ LOOKING_DOWN
    distance = np.exp(shared[:, RANGE] + shared[:, FOCAL] + shared[:, SCALE])
    return rotation, -rotation[:, :, 2] * distance[:, None]


def _dot(a: Complexes, b: Complexes) -> Floats:
    return np.asarray(a.real * b.real + a.imag * b.imag)


def _spread_out(slopes: Floats) -> Floats:
    """From slopes by nudge, marker and quantity to a matrix with a column for every term."""
    _, markers, quantities = slopes.shape
    own = np.zeros((markers, quantities, markers, 3))
    own[np.arange(markers), :, np.arange(markers)] = slopes[SHARED:].transpose(1, 2, 0)
    return np.hstack([slopes[:SHARED].reshape(SHARED, -1).T, own.reshape(markers * quantities, -1)])
