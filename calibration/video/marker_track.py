"""One marker at one place in the picture."""

import math

import numpy as np

from calibration.arrays import Picture
from calibration.markers import MarkerOutline, grey
from calibration.pattern import RefinedDetection, fit_pattern
from calibration.video.changes import PixelBox
from calibration.video.patch_aligner import PatchAligner
from calibration.video.patch_locator import PatchLocator, softened_px
from calibration.video.patch_template import PatchTemplate
from calibration.video.state import MarkerQuality

SETTLE_S = 0.24
CLEARLY_MOVED_PX = 2.5
SPOILED = 1.7  # times the misfit that it had
NOTABLE_NOISE = 0.5  # as a share of a fit's misfit
TREMBLE_PX = 1.2  # a tripod on a wooden floor shakes this much, and a hand more
MARGIN_SIDES, MARGIN_PX = 0.25, 2  # round the crop that is averaged


def apart_px(one: MarkerOutline, other: MarkerOutline) -> float:
    """How far the corners have moved, on average."""
    return sum(map(math.dist, one.corners.tolist(), other.corners.tolist())) / len(one.corners)


def has_moved(old: RefinedDetection, new: RefinedDetection, by_px: float) -> bool:
    """A fit that a shadow or a fingertip has spoiled must show a clear move to be believed."""
    return apart_px(old, new) > (by_px if new.misfit < SPOILED * old.misfit else CLEARLY_MOVED_PX)


class MarkerTrack:
    """It settles once it has kept still, and can then be fitted to the mean of the frames that showed it."""

    def __init__(
        self,
        detection: RefinedDetection,
        pixels: Picture,
        time_s: float,
        earlier: "MarkerTrack | None",
        aligner: PatchAligner | None = None,
    ) -> None:
        self.marker, self.detection = detection.marker, detection
        self.renew_template(detection, pixels)
        self.locator = PatchLocator(pixels, detection)
        self.settled = False
        self.trusted = False  # as good as settled: it was there when the looking began
        self.slack_px = 0.0  # how far out a sway, blur or the lamp's bands may have put its detection
        self.failed_s = -math.inf  # when a fit at its place last failed
        self.since_s: float = time_s
        self.origin: MarkerOutline = detection
        if earlier and apart_px(earlier.origin, detection) < TREMBLE_PX:
            self.since_s, self.origin = earlier.since_s, earlier.origin
        self.box = PixelBox.around(detection.corners, MARGIN_SIDES * detection.side_px + MARGIN_PX)
        self._total = grey(self.box.of(pixels)).astype(np.float32)
        self._frames = 1
        self._fitted_to: Picture | None = None
        self._aligner = aligner

    @property
    def at_rest(self) -> bool:
        return self.settled or self.trusted

    @property
    def contrast(self) -> float:
        """White less black in grey levels, when it was last seen."""
        return self.template.gain * (self._at_template.white - self._at_template.black)

    @property
    def white(self) -> float:
        return self.template.gain * self._at_template.white + self.template.offset

    @property
    def aligner(self) -> PatchAligner:
        """One that placed this track is handed on, so that errors do not add up along a toy's way."""
        self._aligner = self._aligner or PatchAligner(self._mean(), self.detection, self.box[:2])
        return self._aligner

    def quality(self, sharpness: float = 1.0) -> MarkerQuality:
        """How well it shows in the present light, with edges `sharpness` times as steep as at first."""
        template, at_template = self.template, self._at_template
        blurred_px = softened_px(self.detection.blur_px, sharpness) if sharpness < 1 else 0
        black, white = (
            template.gain * level + template.offset for level in (at_template.black, at_template.white)
        )
        return MarkerQuality(black, white, max(at_template.blur_px, blurred_px), at_template.side_px)

    def renew_template(self, detection: RefinedDetection, pixels: Picture) -> None:
        """For a marker that has not moved but looks different, as under a new shadow."""
        self.visible, self.template, self._at_template = True, PatchTemplate(pixels, detection), detection

    def expose(self, pixels: Picture) -> None:
        self._total += grey(self.box.of(pixels))
        self._frames += 1

    def refined(self, dictionary: str) -> RefinedDetection:
        """Replaces the quick first fit with a full one, which is put off until it is asked for."""
        if self._fitted_to is None or self._has_more_to_tell(self._fitted_to):
            self.fit(dictionary)
        return self.detection

    def fit(self, dictionary: str) -> RefinedDetection:
        self._fitted_to, self._aligner = self._mean(), None
        fitted = fit_pattern(self._fitted_to, self.detection, dictionary, origin=self.box[:2])
        if fitted and self._at_template is self.detection:
            self._at_template = fitted
        self.detection = fitted or self.detection
        return self.detection

    def _has_more_to_tell(self, fitted_to: Picture) -> bool:
        """Later frames only average out noise, which matters if it is much of what the fit left over."""
        change = np.std(self._mean().astype(np.float32) - fitted_to)
        detection = self.detection
        return bool(change > NOTABLE_NOISE * detection.misfit * (detection.white - detection.black))

    def _mean(self) -> Picture:
        return np.asarray((self._total / self._frames).round(), np.uint8)
