"""One marker at one place in the picture."""

import math
from typing import NamedTuple

import numpy as np

from calibration.markers import Outline, grey
from calibration.pattern import Sighting, fit_pattern
from companion.tracking.changes import Box
from companion.tracking.frames import Pixels
from companion.tracking.landmark import Landmark, softened_px
from companion.tracking.stamp import Stamp

SETTLE_S = 0.24
CLEARLY_MOVED_PX = 2.5
SPOILED = 1.7  # times the misfit that it had
NOTABLE_NOISE = 0.5  # as a share of a fit's misfit
TREMBLE_PX = 1.2  # a tripod on a wooden floor shakes this much, and a hand more


def apart_px(one: Outline, other: Outline) -> float:
    """How far the corners have moved, on average."""
    return sum(map(math.dist, one.corners.tolist(), other.corners.tolist())) / len(one.corners)


def has_moved(old: Sighting, new: Sighting, by_px: float) -> bool:
    """A fit that a shadow or a fingertip has spoiled must show a clear move to be believed."""
    return apart_px(old, new) > (by_px if new.misfit < SPOILED * old.misfit else CLEARLY_MOVED_PX)


class Legibility(NamedTuple):
    """How well a marker shows."""

    black: float  # grey levels
    white: float
    blur_px: float
    side_px: float


class Spot:
    """It settles once it has kept still, and can then be fitted to the mean of the frames that showed it."""

    def __init__(self, sighting: Sighting, pixels: Pixels, time_s: float, earlier: "Spot | None") -> None:
        self.sighting = sighting
        self.restamp(sighting, pixels)
        self.landmark = Landmark(pixels, sighting)
        self.settled = False
        self.trusted = False  # as good as settled: it was there when the looking began
        self.slack_px = 0.0  # how far out a sway, blur or the lamp's bands may have put its sighting
        self.since_s: float = time_s
        self.origin: Outline = sighting
        if earlier and apart_px(earlier.origin, sighting) < TREMBLE_PX:
            self.since_s, self.origin = earlier.since_s, earlier.origin
        self._box = Box.around(sighting.corners, 0.25 * sighting.side_px + 2)
        self._total = grey(self._box.of(pixels)).astype(np.float32)
        self._frames = 1
        self._fitted_to: Pixels | None = None

    @property
    def marker(self) -> int:
        return self.sighting.marker

    @property
    def at_rest(self) -> bool:
        return self.settled or self.trusted

    def legibility(self, sharpness: float = 1.0) -> Legibility:
        """In the present light, and with its edges that many times as steep as when it was found."""
        stamp, stamped = self.stamp, self._stamped
        blurred_px = softened_px(self.sighting.blur_px, sharpness) if sharpness < 1 else 0
        black, white = (stamp.gain * level + stamp.offset for level in (stamped.black, stamped.white))
        return Legibility(black, white, max(stamped.blur_px, blurred_px), stamped.side_px)

    def restamp(self, sighting: Sighting, pixels: Pixels) -> None:
        """It has not moved, but looks otherwise."""
        self.visible, self.stamp, self._stamped = True, Stamp(pixels, sighting), sighting

    def expose(self, pixels: Pixels) -> None:
        self._total += grey(self._box.of(pixels))
        self._frames += 1

    def refined(self, dictionary: str) -> Sighting:
        """Its first fit was a quick one. This one waits until it is needed, which after a knock it is not."""
        if self._fitted_to is None or self._has_more_to_tell(self._fitted_to):
            self.fit(dictionary)
        return self.sighting

    def fit(self, dictionary: str) -> Sighting:
        self._fitted_to = self._mean()
        fitted = fit_pattern(self._fitted_to, self.sighting, dictionary, origin=self._box[:2])
        if fitted and self._stamped is self.sighting:
            self._stamped = fitted
        self.sighting = fitted or self.sighting
        return self.sighting

    def _has_more_to_tell(self, fitted_to: Pixels) -> bool:
        """Later frames only average out noise, which matters if it is much of what the fit left over."""
        change = np.std(self._mean().astype(np.float32) - fitted_to)
        sighting = self.sighting
        return bool(change > NOTABLE_NOISE * sighting.misfit * (sighting.white - sighting.black))

    def _mean(self) -> Pixels:
        return np.asarray((self._total / self._frames).round(), np.uint8)
