"""Webcams: their names, and getting a large, steady picture out of them."""

import sys
import threading
import time
from collections import Counter
from collections.abc import Generator
from contextlib import ExitStack
from dataclasses import dataclass
from typing import cast

import cv2
from cv2_enumerate_cameras import enumerate_cameras

from companion.tracking.frames import Pixels, Properties, SourceError
from companion.tracking.sources.focus import FocusLock, FocusSetting, tells_what_is_automatic
from companion.tracking.sources.picture_sizes import NAMED_SIZES, USUAL_SIZE, SizePx, falls_short

MOTION_JPEG = cv2.VideoWriter.fourcc(*"MJPG")
WANTED_FPS = 30
LEAST_FPS = 12  # a webcam's largest modes are often meant for stills, at 2 to 10
HANDOVER_S = 3.0
PROPERTIES_EVERY_S = 10.0  # each is a trip over USB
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

# A Raspberry Pi's image processors, codecs and raw sensor ports, which pass for cameras and give no pictures.
PI_NODES = ("bcm2835-isp", "bcm2835-codec", "unicam", "rp1-cfe", "pispbe", "rpivid", "rpi-hevc")
PI_MODULE_ADDRESS = "tcp://127.0.0.1:8888"
# In a loop, because rpicam-vid ends when its one reader hangs up.
PI_MODULE_COMMAND = (
    "while sleep 1; do rpicam-vid -t 0 -n --codec mjpeg --width 1920 --height 1080 "
    f"--listen -o {PI_MODULE_ADDRESS}; done"
)
PI_MODULE_CURE = (
    f"For a Raspberry Pi’s camera module, give {PI_MODULE_ADDRESS} as the camera, and leave this running:\n"
    f"{PI_MODULE_COMMAND}"
)

_TURNS: dict[str, threading.Lock] = {}  # by the camera's name


@dataclass(frozen=True)
class CameraDevice:
    name: str  # unique; remember this, since numbers change when cameras are plugged in again
    number: int
    path: str = ""  # the system's own name for the device
    usb_id: str = ""  # vendor and product, as in 046d:082d

    @property
    def id(self) -> str:
        """The same in any socket, unlike the number and the path."""
        return f"{self.name} [{self.usb_id}]" if self.usb_id else self.name


def list_cameras() -> list[CameraDevice]:
    """Those plugged in now. Twins are told apart as "Name" and "Name (2)"."""
    cameras = []
    namesakes: Counter[str] = Counter()
    for found in sorted(enumerate_cameras(BACKEND), key=lambda found: found.index):
        name = (found.name or "").strip() or "Camera"
        if name.startswith(PI_NODES):
            continue
        namesakes[name] += 1
        suffix = f" ({namesakes[name]})" if namesakes[name] > 1 else ""
        usb_id = "" if None in (found.vid, found.pid) else f"{found.vid:04x}:{found.pid:04x}"
        cameras.append(CameraDevice(name + suffix, found.index, found.path or "", usb_id))
    return cameras


def on_a_pi() -> bool:
    return any((found.name or "").startswith(PI_NODES) for found in enumerate_cameras(BACKEND))


class Webcam:
    cure = f"Plug it in again, close other programs that use it, and {PERMISSION_CURE}."

    def __init__(self, wanted: str, size_px: SizePx | None = None) -> None:
        """`wanted` is a number, a name or a device. Once found, the camera is followed by name."""
        self._wanted = wanted
        self.name = f"Camera {wanted}" if wanted.isdecimal() else wanted
        self.camera_id: str | None = None
        self.properties: Properties = {}
        self.can_refocus = False  # known once it has opened
        # These two are heeded when it next opens.
        self.size_px = size_px  # None for the best that it has
        self.locks_focus = True
        self._refocus = threading.Event()
        self._focus_found: FocusSetting | None = None
        self._silent_sizes: set[SizePx] = set()

    def refocus(self) -> None:
        """Any thread may ask."""
        self._refocus.set()

    def pictures(self) -> Generator[Pixels, None, None]:
        camera = self._find()
        with ExitStack() as held:
            # A preview is closed on its own thread, and has to have let go. One that is stuck never will.
            if (turn := _TURNS.setdefault(camera.name, threading.Lock())).acquire(timeout=HANDOVER_S):
                held.callback(turn.release)
            capture = cv2.VideoCapture(camera.number, BACKEND)
            held.callback(capture.release)
            if not capture.isOpened():
                raise SourceError(f"{self.name} will not open. {self.cure}")
            pixels = self._first_picture(capture)
            focus = self._take_focus(capture, held) if self.locks_focus and pixels is not None else None
            properties_due_s = 0.0
            while pixels is not None:
                now_s = time.monotonic()
                if focus:
                    if self._refocus.is_set():
                        self._refocus.clear()
                        focus.refocus()
                    focus.step(pixels, now_s)
                if now_s >= properties_due_s:
                    self.properties, properties_due_s = _read_properties(capture), now_s + PROPERTIES_EVERY_S
                yield pixels
                pixels = _read(capture)

    def _find(self) -> CameraDevice:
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
        cure = f"Plug it in, or choose from: {choices}." if cameras else "No camera is plugged in."
        if on_a_pi():
            cure += f" {PI_MODULE_CURE}"
        raise SourceError(f"There is no {what} {self._wanted}. {cure}")

    def _first_picture(self, capture: cv2.VideoCapture) -> Pixels | None:
        """At the size that was chosen or, failing that, at the largest below it that comes at a good pace."""
        chosen, sizes = self.size_px, sorted(NAMED_SIZES.values(), reverse=True)
        if chosen:
            sizes = [chosen, *(size for size in sizes if falls_short(size, chosen))]
        # OpenCV cannot list a camera's modes, but drivers answer with the nearest that they have.
        for size_px in sizes:
            _ask_for(capture, size_px)
            mode = round(capture.get(cv2.CAP_PROP_FRAME_WIDTH)), round(capture.get(cv2.CAP_PROP_FRAME_HEIGHT))
            slow = 0 < capture.get(cv2.CAP_PROP_FPS) < LEAST_FPS
            if (slow and size_px != chosen) or mode in self._silent_sizes:
                continue
            self._silent_sizes.add(mode)  # beforehand, as a mode too large for the USB can block for ever
            if (pixels := _read(capture)) is not None:
                self._silent_sizes.discard(mode)
                return pixels
        self._silent_sizes.clear()  # none will do, so the fault is not the size's
        _ask_for(capture, chosen or NAMED_SIZES[USUAL_SIZE])
        return _read(capture)

    def _take_focus(self, capture: cv2.VideoCapture, held: ExitStack) -> FocusLock:
        # V4L2's controls outlive the program. After a stall, the camera may still have our own setting.
        self._focus_found = self._focus_found or FocusSetting.read(capture)
        held.callback(self._focus_found.apply, capture)
        focus = FocusLock(capture)
        self.can_refocus = focus.lockable
        return focus


def _ask_for(capture: cv2.VideoCapture, size_px: SizePx) -> None:
    # Uncompressed, USB 2 carries 1080p at only 5 frames a second. V4L2 needs the format before the size;
    # DirectShow forgets it at each change of size or rate, so it is also asked for last.
    # A camera may ignore any of these, so nothing trusts them; the frame says what came.
    capture.set(cv2.CAP_PROP_FOURCC, MOTION_JPEG)
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, size_px[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, size_px[1])
    capture.set(cv2.CAP_PROP_FPS, WANTED_FPS)
    capture.set(cv2.CAP_PROP_FOURCC, MOTION_JPEG)


def _read(capture: cv2.VideoCapture) -> Pixels | None:
    arrived, pixels = capture.read()
    return cast(Pixels, pixels) if arrived else None


def _read_properties(capture: cv2.VideoCapture) -> Properties:
    fourcc = (int(capture.get(cv2.CAP_PROP_FOURCC)) & 0xFFFFFFFF).to_bytes(4, "little")
    unknown = () if tells_what_is_automatic(capture) else ("autofocus", "auto_exposure")
    return {
        "backend": capture.getBackendName(),
        "fourcc": fourcc.decode() if fourcc.replace(b" ", b"").isalnum() else fourcc.hex(),
        **{name: capture.get(number) for name, number in REPORTED_PROPERTIES.items() if name not in unknown},
    }
