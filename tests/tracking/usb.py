"""No webcam is at hand, so this stands some in at OpenCV's door."""

import time
from types import SimpleNamespace

import cv2

from companion.tracking.sources import webcams
from tests.tracking.mjpeg_server import flat

WIDTH, HEIGHT = cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT


class Usb:
    """Each camera's picture is as bright as ten times its number, unless there is a `picture`."""

    def __init__(self, monkeypatch):
        self.plugged = {0: "Lid camera", 2: "HD Pro Webcam C920"}
        self.modes = {(640, 480): 30}  # sizes, and their frames a second
        self.silent = set()  # sizes that are accepted, and give no pictures
        self.controls = {cv2.CAP_PROP_AUTOFOCUS: 1, cv2.CAP_PROP_FOCUS: 35}  # these outlive a capture
        self.picture, self.busy, self.asked = None, False, []
        self.backend = "V4L2"
        self.open = self.most_open = 0
        monkeypatch.setattr(webcams.cv2, "VideoCapture", lambda number, _: Capture(self, number))
        monkeypatch.setattr(webcams, "enumerate_cameras", self._enumerate)

    @property
    def autofocus(self):
        return self.controls[cv2.CAP_PROP_AUTOFOCUS]

    def _enumerate(self, _):
        return [
            SimpleNamespace(index=number, name=name, path=f"/dev/video{number}", vid=0x46D, pid=0x82D)
            for number, name in self.plugged.items()
        ]


class Capture:
    def __init__(self, usb, number):
        self.usb, self.number, self.name = usb, number, usb.plugged[number]
        self.format = {WIDTH: 640, HEIGHT: 480, cv2.CAP_PROP_FOURCC: 0, cv2.CAP_PROP_FPS: 30}
        usb.open += 1
        usb.most_open = max(usb.most_open, usb.open)

    @property
    def mode(self):
        """The nearest to what was asked for, as drivers choose."""
        return min(
            self.usb.modes, key=lambda m: abs(m[0] - self.format[WIDTH]) + abs(m[1] - self.format[HEIGHT])
        )

    def isOpened(self):
        return not self.usb.busy

    def getBackendName(self):
        return self.usb.backend

    def set(self, setting, value):
        self.usb.asked.append((setting, value))
        for known in (self.format, self.usb.controls):
            if setting in known:
                known[setting] = value
                return True
        return False

    def get(self, setting):
        if self.usb.backend == "MSMF" and setting == cv2.CAP_PROP_AUTOFOCUS:
            return float(self.usb.controls[cv2.CAP_PROP_FOCUS] == 1)  # as OpenCV's cap_msmf.cpp has it
        mode = {WIDTH: self.mode[0], HEIGHT: self.mode[1], cv2.CAP_PROP_FPS: self.usb.modes[self.mode]}
        return float({**self.format, **self.usb.controls, **mode}.get(setting, -1))

    def read(self):
        time.sleep(0.005)
        if self.usb.plugged.get(self.number) != self.name or self.mode in self.usb.silent:
            return False, None
        picture = self.usb.picture
        return True, flat(10 * self.number, self.mode) if picture is None else cv2.resize(picture, self.mode)

    def release(self):
        self.usb.open -= 1
