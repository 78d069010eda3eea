"""Webcams: their names, and getting a large, steady picture out of them."""

import sys
import time
from collections import Counter
from collections.abc import Generator
from dataclasses import dataclass
from typing import cast

import cv2
from cv2_enumerate_cameras import enumerate_cameras

from companion.tracking.frames import Pixels, Properties, SourceError

WANTED_SIZE = (1920, 1080)
WANTED_FPS = 30
FOCUSING_S = 3.0  # autofocus gets this long to find the table, and is then locked
REPORTED_PROPERTIES = {
    "width_px": cv2.CAP_PROP_FRAME_WIDTH,
    "height_px": cv2.CAP_PROP_FRAME_HEIGHT,
    "fps": cv2.CAP_PROP_FPS,
    "autofocus": cv2.CAP_PROP_AUTOFOCUS,
    "focus": cv2.CAP_PROP_FOCUS,
    "auto_exposure": cv2.CAP_PROP_AUTO_EXPOSURE,
    "exposure": cv2.CAP_PROP_EXPOSURE,
    "gain": cv2.CAP_PROP_GAIN,
    "zoom": cv2.CAP_PROP_ZOOM,
}

BACKEND = {"win32": cv2.CAP_MSMF, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_V4L2)
PERMISSION_CURE = {
    "win32": "allow desktop apps under Settings > Privacy & security > Camera",
    "darwin": "allow your terminal under System Settings > Privacy & Security > Camera",
}.get(sys.platform, "check that you are in the 'video' group")


@dataclass(frozen=True)
class Camera:
    name: str  # unique; remember this, since numbers change when cameras are plugged in again
    number: int
    path: str = ""  # the system's own name for the device
    usb_id: str = ""  # vendor and product, as in 046d:082d

    @property
    def id(self) -> str:
        """The same in any socket, unlike the number and the path."""
        return f"{self.name} [{self.usb_id}]" if self.usb_id else self.name


def list_cameras() -> list[Camera]:
    """Those plugged in now. Twins are told apart as "Name" and "Name (2)"."""
    cameras = []
    namesakes: Counter[str] = Counter()
    for found in sorted(enumerate_cameras(BACKEND), key=lambda found: found.index):
        name = (found.name or "").strip() or "Camera"
        namesakes[name] += 1
        suffix = f" ({namesakes[name]})" if namesakes[name] > 1 else ""
        usb_id = "" if None in (found.vid, found.pid) else f"{found.vid:04x}:{found.pid:04x}"
        cameras.append(Camera(name + suffix, found.index, found.path or "", usb_id))
    return cameras


class Webcam:
    cure = f"Plug it in again, close other programs that use it, and {PERMISSION_CURE}."

    def __init__(self, wanted: str, size: tuple[int, int] | None = None) -> None:
        """`wanted` is a number, a name or a device. Once found, the camera is followed by name."""
        self._wanted, self._size = wanted, size or WANTED_SIZE
        self.name = f"Camera {wanted}" if wanted.isdecimal() else wanted
        self.camera_id: str | None = None
        self.properties: Properties = {}

    def pictures(self) -> Generator[Pixels, None, None]:
        capture = cv2.VideoCapture(self._find().number, BACKEND)
        try:
            if not capture.isOpened():
                raise SourceError(f"{self.name} will not open. {self.cure}")
            self._ask_for_a_good_picture(capture)
            self.properties = _read_properties(capture)
            lock_at: float | None = time.monotonic() + FOCUSING_S
            while (result := capture.read())[0]:
                if lock_at is not None and time.monotonic() >= lock_at:
                    _lock_focus(capture)
                    self.properties = _read_properties(capture)
                    lock_at = None
                yield cast(Pixels, result[1])
        finally:
            capture.release()

    def _find(self) -> Camera:
        cameras = list_cameras()
        for camera in cameras:
            if self._wanted.casefold() in (
                camera.name.casefold(),
                str(camera.number),
                camera.path.casefold(),
            ):
                self._wanted = self.name = camera.name
                self.camera_id = camera.id
                return camera
        what = "camera" if self._wanted.isdecimal() else "file or camera called"
        choices = ", ".join(f"{camera.number} ({camera.name})" for camera in cameras)
        raise SourceError(
            f"There is no {what} {self._wanted}. "
            + (f"Plug it in, or choose from: {choices}." if cameras else "No camera is plugged in.")
        )

    def _ask_for_a_good_picture(self, capture: cv2.VideoCapture) -> None:
        # The format goes first: uncompressed, USB 2 carries 1080p at only 5 frames a second.
        # A camera may ignore any of these, so nothing trusts them; the frame says what came.
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, self._size[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, self._size[1])
        capture.set(cv2.CAP_PROP_FPS, WANTED_FPS)
        capture.set(cv2.CAP_PROP_AUTOFOCUS, 1)


def _read_properties(capture: cv2.VideoCapture) -> Properties:
    fourcc = (int(capture.get(cv2.CAP_PROP_FOURCC)) & 0xFFFFFFFF).to_bytes(4, "little")
    return {
        "backend": capture.getBackendName(),
        "fourcc": fourcc.decode() if fourcc.replace(b" ", b"").isalnum() else fourcc.hex(),
        **{name: capture.get(number) for name, number in REPORTED_PROPERTIES.items()},
    }


def _lock_focus(capture: cv2.VideoCapture) -> None:
    """Or each hand over the table would send it hunting, which blurs and rescales the picture."""
    focus = capture.get(cv2.CAP_PROP_FOCUS)
    if capture.set(cv2.CAP_PROP_AUTOFOCUS, 0) and focus >= 0:
        capture.set(cv2.CAP_PROP_FOCUS, focus)
