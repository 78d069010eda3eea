"""Takes a swaying camera and a breathing lens out of the picture, so that what rests seems to rest.

A *witness* is a resting marker by which the movement of the camera is measured.
"""

import math
import statistics
from collections.abc import Collection, Sequence

import cv2
import numpy as np

from calibration.arrays import Floats, Picture
from calibration.video.marker_track import MarkerTrack
from calibration.warp import warp

FEWEST_WITNESSES, MOST_WITNESSES = 3, 16
# As shares of the picture's longer side. Anything more is a knock, after which the camera is found again.
REACH_A_FRAME, FURTHEST = 0.016, 0.03
UNMOVED_PX = 0.25
STEADY_PX = 0.4
# No homography undoes parallax or the lens's distortion. They leave up to this share of the movement.
LEFT_OVER = 0.12
AGREEMENT_PX = 0.5
REFOCUSED = 1.35  # times sharper or softer
STEADY_FOCUS = 1.1
FOCUS_WITNESSES = 5
SLACK_ERRORS = 1.5  # times the worst witness's
# A witness's error, and how far the motion is from a similarity: so many pixels, and a share of the movement.
NOISE_PX, NOISE_SHARE, SKEW_PX, SKEW_SHARE = 0.15, 0.03, 0.05, 0.3
REWEIGHTINGS, OUTLIER_SIGMAS = 3, 3


class Stabiliser:
    """Registers each picture, by a homography, to the one in which the tracks were found."""

    def __init__(self, width_px: int, height_px: int) -> None:
        self._size = (width_px, height_px)
        self._corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float) * self._size
        self.let_go()

    def let_go(self) -> None:
        """Stops steadying, so that pictures are taken as they come."""
        self.picture_from_steady: Floats | None = None
        self.slack_px = 0.0  # how far a marker at rest may still seem to move
        self.moved_px = 0.0  # of the witness that has moved most
        self.sharpness = 1.0  # as a share of what it was
        self.moved_s = self.refocused_s = -math.inf  # when each last changed
        self.blurred_since_s = math.inf
        self._pose, self._focus = self._corners, 1.0

    @property
    def blurred(self) -> bool:
        return self.sharpness < 1 / REFOCUSED

    @property
    def sharpened(self) -> bool:
        return self.sharpness > REFOCUSED

    @property
    def engaged(self) -> bool:
        return self.picture_from_steady is not None or self.blurred or self.sharpened

    def follow(
        self, pixels: Picture, tracks: Sequence[MarkerTrack], anchors: Collection[int], time_s: float
    ) -> bool:
        """False, with nothing changed, when too few of the tracks have moved as one."""
        found = self._find(pixels, tracks, anchors)
        # A knock leaves a few within reach, on one side, and they say little about the other.
        fewest = max(FEWEST_WITNESSES, min(len(tracks), MOST_WITNESSES) // 2 + 1)
        if len(found) < fewest:
            return False
        places, shifts = np.array([track.detection.centre for track in found]), np.array([*found.values()])
        usual_px = float(np.median(np.linalg.norm(shifts, axis=1)))
        homography = _robust_homography(places, shifts, usual_px, self._corners[2] / 2)
        expected = warp(homography, places) - places
        errors = np.linalg.norm(shifts - expected, axis=1)
        agreeing = errors < AGREEMENT_PX + LEFT_OVER * usual_px
        # Figures that slide together on a tray agree with each other too, but not with the anchors.
        of_anchors = agreeing[[track.marker in anchors for track in found]]
        moved_px = float(np.linalg.norm(expected[agreeing], axis=1).max(initial=0))
        if (
            agreeing.sum() < fewest
            or 2 * of_anchors.sum() < len(of_anchors)
            or moved_px > FURTHEST * max(self._size)
        ):
            return False
        witnesses = [track for track, agrees in zip(found, agreeing, strict=True) if agrees]
        self.sharpness = statistics.median(
            s.locator.sharpness_in(pixels, found[s]) for s in witnesses[:FOCUS_WITNESSES]
        )
        self.blurred_since_s = min(self.blurred_since_s, time_s) if self.blurred else math.inf
        self.picture_from_steady, self.moved_px, self.slack_px = None, 0.0, 0.0
        if moved_px > UNMOVED_PX:
            self.picture_from_steady, self.moved_px = homography, moved_px
            self.slack_px = SLACK_ERRORS * float(errors[agreeing].max()) + NOISE_SHARE * moved_px
        pose = warp(homography, self._corners)
        if np.abs(pose - self._pose).max() > STEADY_PX or self.moved_s == -math.inf:
            self._pose, self.moved_s = pose, time_s
        if not 1 / STEADY_FOCUS < self.sharpness / self._focus < STEADY_FOCUS:
            self._focus, self.refocused_s = self.sharpness, time_s
        return True

    def steadied(self, pixels: Picture) -> Picture:
        if self.picture_from_steady is None:
            return pixels
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        steady = cv2.warpPerspective(
            pixels, self.picture_from_steady, self._size, None, flags, cv2.BORDER_REPLICATE
        )
        return np.asarray(steady, np.uint8)

    def in_picture(self, points: Floats) -> Floats:
        """From the steadied picture to the one that the camera gave."""
        return points if self.picture_from_steady is None else warp(self.picture_from_steady, points)

    def _find(
        self, pixels: Picture, tracks: Sequence[MarkerTrack], anchors: Collection[int]
    ) -> dict[MarkerTrack, Floats]:
        """The shift of each track that can be found, with the best witnesses first."""
        ranked = sorted(tracks, key=lambda s: (not s.at_rest, s.marker not in anchors, -s.detection.side_px))
        found: dict[MarkerTrack, Floats] = {}
        for tried, track in enumerate(ranked[:MOST_WITNESSES]):
            if tried - len(found) >= min(len(tracks), MOST_WITNESSES) / 2:
                break
            place = track.detection.centre
            expected = self.in_picture(place[None])[0] - place
            shift = track.locator.shift_in(pixels, expected, REACH_A_FRAME * max(self._size))
            if shift is not None:
                found[track] = shift
        return found


def _robust_homography(places: Floats, shifts: Floats, usual_px: float, middle: Floats) -> Floats:
    """A sway or a zoom is nearly a shift, turn and scaling, so the other terms are held near zero."""
    radius = float(np.linalg.norm(middle))
    (x, y), (u, v) = ((places - middle) / radius).T, ((places + shifts - middle) / radius).T
    one, zero = np.ones_like(x), np.zeros_like(x)
    design = np.array([[one, zero, x, -y, x, y, -u * x, -u * y], [zero, one, y, x, -y, x, -v * x, -v * y]]).T
    design = design.transpose(0, 2, 1)  # by marker, axis and term
    # The start that most markers agree with, among the similarities that two of them give.
    z, w = x + 1j * y, shifts @ (1, 1j)
    a, b = np.triu_indices(len(z), 1)
    gains = (w[a] - w[b]) / (z[a] - z[b] + 1e-9)
    misses = np.abs(w[a, None] + gains[:, None] * (z - z[a, None]) - w)
    errors = misses[np.minimum(misses, AGREEMENT_PX + LEFT_OVER * usual_px).sum(axis=1).argmin()]
    noise_px = NOISE_PX + NOISE_SHARE * usual_px
    prior = np.diag([1e-6] * 4 + [(noise_px / (SKEW_PX + SKEW_SHARE * usual_px)) ** 2] * 4)
    for _ in range(REWEIGHTINGS):
        weights = 1 / (1 + (errors / (OUTLIER_SIGMAS * noise_px)) ** 2) ** 2
        normal = np.einsum("m,mai,maj->ij", weights, design, design) + prior
        terms = np.linalg.solve(normal, np.einsum("m,mai,ma->i", weights, design, shifts))
        errors = np.linalg.norm(design @ terms - shifts, axis=1)
    right, down, scale, turn, stretch, shear, *tilt = terms / radius
    change = np.array(
        [[scale + stretch, shear - turn, right], [shear + turn, scale - stretch, down], [*tilt, 0]]
    )
    pixels_from_unit = np.array([[radius, 0, middle[0]], [0, radius, middle[1]], [0, 0, 1]])
    return np.asarray(pixels_from_unit @ (np.eye(3) + change) @ np.linalg.inv(pixels_from_unit))
