"""No webcam is at hand, so these stand one in at OpenCV's door."""

import os
import subprocess
import sys
import time
from contextlib import closing
from types import SimpleNamespace

import cv2
import pytest

from companion.tracking import cameras
from companion.tracking.frames import SourceError
from companion.tracking.sources import list_cameras, open_source
from tests.tracking.mjpeg_server import flat


@pytest.fixture
def usb(monkeypatch):
    """`plugged` maps numbers to names. Each camera's picture is as bright as ten times its number."""
    usb = SimpleNamespace(
        plugged={0: "Lid camera", 2: "HD Pro Webcam C920"}, busy=False, asked=[], size=(640, 480)
    )

    class Capture:
        def __init__(self, number, backend):
            self.number, self.name = number, usb.plugged[number]

        def isOpened(self):
            return not usb.busy

        def set(self, setting, value):
            usb.asked.append((setting, value))
            return True

        def get(self, setting):
            return {cv2.CAP_PROP_FOCUS: 35.0, **dict(usb.asked)}.get(setting, -1.0)

        def getBackendName(self):
            return "V4L2"

        def read(self):
            time.sleep(0.005)
            return usb.plugged.get(self.number) == self.name, flat(10 * self.number, usb.size)

        def release(self):
            pass

    def enumerate_cameras(backend):
        return [
            SimpleNamespace(index=n, name=name, path=f"/dev/video{n}", vid=0x46D, pid=0x82D)
            for n, name in usb.plugged.items()
        ]

    monkeypatch.setattr(cameras.cv2, "VideoCapture", Capture)
    monkeypatch.setattr(cameras, "enumerate_cameras", enumerate_cameras)
    return usb


def test_twins_get_names_of_their_own(usb):
    usb.plugged = {4: "Webcam", 2: "Webcam ", 0: None}
    assert [(c.number, c.name) for c in list_cameras()] == [(0, "Camera"), (2, "Webcam"), (4, "Webcam (2)")]


@pytest.mark.parametrize("text", ["2", "HD Pro Webcam C920", "hd pro webcam c920 "])
def test_a_camera_is_found_by_number_or_name(usb, text):
    with closing(open_source(text)) as source:
        assert source.read().pixels.mean() == 20
        assert source.name == "HD Pro Webcam C920"


@pytest.mark.parametrize("name", ["USB2.0 HD UVC WebCam: USB2.0 HD", "Anna’s iPhone", "Cam 1.3M", "1080P"])
def test_odd_names_are_still_cameras(usb, name):
    usb.plugged = {3: name}
    with closing(open_source(name)) as source:
        assert source.read().pixels.mean() == 30


def test_it_asks_for_mjpg_then_a_size_and_trusts_only_the_frame(usb):
    with closing(open_source("2")) as source:
        assert source.read().pixels.shape == (480, 640, 3)
    assert usb.asked[:3] == [
        (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG")),
        (cv2.CAP_PROP_FRAME_WIDTH, 1920),
        (cv2.CAP_PROP_FRAME_HEIGHT, 1080),
    ]


def test_focus_is_locked_where_autofocus_left_it(usb, monkeypatch):
    monkeypatch.setattr(cameras, "FOCUSING_S", 0)
    with closing(open_source("2")) as source:
        source.read(), source.read()
    assert usb.asked[-3:] == [
        (cv2.CAP_PROP_AUTOFOCUS, 1),
        (cv2.CAP_PROP_AUTOFOCUS, 0),
        (cv2.CAP_PROP_FOCUS, 35),
    ]


def test_a_replugged_camera_is_followed_to_its_new_number(usb):
    with closing(open_source("2")) as source:
        source.read()
        usb.plugged = {2: "Lid camera"}
        with pytest.raises(SourceError, match=r"HD Pro Webcam C920.*Plug it in.*2 \(Lid camera\)"):
            for _ in range(10):
                source.read()
        usb.plugged = {2: "Lid camera", 5: "HD Pro Webcam C920"}
        assert source.read().pixels.mean() == 50


def test_a_cameras_id_is_the_same_in_any_socket(usb):
    for number in (2, 5):
        usb.plugged = {number: "HD Pro Webcam C920"}
        with closing(open_source(str(number))) as source:
            assert source.read().camera_id == source.camera_id == "HD Pro Webcam C920 [046d:082d]"


def test_an_open_camera_tells_its_properties(usb):
    with closing(open_source("2")) as source:
        assert source.properties == {}
        source.read()
        assert source.properties.items() >= {"backend": "V4L2", "fourcc": "MJPG", "focus": 35}.items()


def test_a_busy_camera_names_the_cure(usb):
    usb.busy = True
    with pytest.raises(SourceError, match=r"Lid camera will not open.*other programs"):
        open_source("0").read()


def test_no_camera_at_all(usb):
    usb.plugged = {}
    with pytest.raises(SourceError, match=r"no camera 0\. No camera is plugged in"):
        open_source("0").read()


def test_a_picture_beyond_the_limit_is_refused(usb):
    usb.size = (9000, 4100)
    with pytest.raises(SourceError, match="limit of 36 megapixels"):
        open_source("0").read()


def test_the_cure_for_slow_opening_on_windows_is_set_before_opencv_loads():
    name = "OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS"
    script = f"import companion, os, sys; print(os.environ['{name}'], 'cv2' in sys.modules)"
    clean = {key: value for key, value in os.environ.items() if key != name}
    assert subprocess.check_output([sys.executable, "-c", script], env=clean, text=True).split() == [
        "0",
        "False",
    ]
