"""Locks a webcam's focus while it stays put. Otherwise each hand over the table would send it hunting."""

from dataclasses import dataclass

import cv2

from companion.tracking.frames import Pixels
from companion.tracking.thumbnail import Thumbnail

CHECK_EVERY_S = 0.25
FOCUSING_S = 3.0  # of a steady view, before the lock
MOVED_S = 1.5  # of a steady view that is not the one that was focused on, before the lock is released
VERIFY_AFTER_S = 1.0  # for the lens to get to where it was told
UNCHANGED_SHARE, STEADY_SHARE, MOVED_SHARE = 0.9, 0.5, 0.3  # of the view that has stayed as it was
LEAST_SHARPNESS_KEPT = 0.5
SHARPNESS_WIDTH_PX = 960


def tells_what_is_automatic(capture: cv2.VideoCapture) -> bool:
    """On Windows, OpenCV looks at a control's value where it means its flags, and so answers "off"."""
    return capture.getBackendName() != "MSMF"


@dataclass(frozen=True)
class FocusSetting:
    automatic: bool
    position: float  # in the driver's own units; negative where it does not say

    @classmethod
    def read(cls, capture: cv2.VideoCapture) -> "FocusSetting":
        # Only a plain 0 is taken for off: a driver that cannot say gives -1.
        is_off = tells_what_is_automatic(capture) and capture.get(cv2.CAP_PROP_AUTOFOCUS) == 0
        return cls(not is_off, capture.get(cv2.CAP_PROP_FOCUS))

    def apply(self, capture: cv2.VideoCapture) -> bool:
        """False where the driver has no such control."""
        obeyed = capture.set(cv2.CAP_PROP_AUTOFOCUS, int(self.automatic))
        if obeyed and not self.automatic and self.position >= 0:
            capture.set(cv2.CAP_PROP_FOCUS, self.position)
        return obeyed


AUTOMATIC = FocusSetting(True, -1)


@dataclass
class _Lock:
    view: Thumbnail
    time_s: float
    sharpness: float | None  # from just before, until it has been compared


class FocusLock:
    """All its methods belong to the thread that reads the capture."""

    def __init__(self, capture: cv2.VideoCapture) -> None:
        self._capture = capture
        self._checked_s = -CHECK_EVERY_S
        self.refocus()

    def refocus(self) -> None:
        self.lockable = AUTOMATIC.apply(self._capture)
        self._lock: _Lock | None = None
        self._steady: tuple[Thumbnail, float] | None = None  # the view, and since when

    def step(self, pixels: Pixels, time_s: float) -> None:
        if not self.lockable or time_s - self._checked_s < CHECK_EVERY_S:
            return
        self._checked_s, view = time_s, Thumbnail(pixels)
        if not self._steady or view.blank or self._steady[0].share_kept_in(view) < STEADY_SHARE:
            self._steady = view, time_s
        steady_s, lock = time_s - self._steady[1], self._lock
        if lock is None:
            if steady_s >= FOCUSING_S:
                self._lock = _Lock(view, time_s, _sharpness(pixels))
                FocusSetting(False, self._capture.get(cv2.CAP_PROP_FOCUS)).apply(self._capture)
        elif lock.sharpness is not None and time_s - lock.time_s >= VERIFY_AFTER_S:
            # Some cameras do not say where autofocus had got to, and jump elsewhere when it is switched off.
            if _sharpness(pixels) < LEAST_SHARPNESS_KEPT * lock.sharpness:
                self.refocus()
                self.lockable = lock.view.share_kept_in(view) < UNCHANGED_SHARE  # then it may not be the lens
            lock.sharpness = None
        elif steady_s >= MOVED_S and lock.view.share_kept_in(view) < MOVED_SHARE:
            self.refocus()


def _sharpness(pixels: Pixels) -> float:
    """The variance of the Laplacian over the brightness squared, so that a dimmed lamp is no blur."""
    scale = min(SHARPNESS_WIDTH_PX / pixels.shape[1], 1)
    grey = cv2.resize(cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY), None, None, scale, scale, cv2.INTER_AREA)
    return float(cv2.Laplacian(grey, cv2.CV_32F, ksize=3).var() / max(grey.mean(), 1) ** 2)
