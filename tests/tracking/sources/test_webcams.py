"""No webcam is at hand, so these stand one in at OpenCV's door."""

import os
import subprocess
import sys
from contextlib import closing

import cv2
import pytest

from companion.tracking.frames import SourceError
from companion.tracking.sources.opening import list_cameras, open_source
from tests.tracking.usb import Usb


@pytest.fixture
def usb(monkeypatch):
    return Usb(monkeypatch)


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


C920 = {(2304, 1536): 2, (1920, 1080): 30, (1280, 720): 30}
BRIO = {(3840, 2160): 30, (2560, 1440): 30, (1920, 1080): 30}


def size_from(*arguments):
    with closing(open_source(*arguments)) as source:
        return source.read().size_px


@pytest.mark.parametrize(
    ("modes", "best"),
    [
        (BRIO, (3840, 2160)),
        (C920, (1920, 1080)),
        ({(2592, 1944): 15, (1920, 1080): 30}, (2592, 1944)),
        ({(1920, 1080): 5, (1280, 720): 10}, (1920, 1080)),
        ({(3840, 2160): 0, (640, 480): 0}, (3840, 2160)),
        ({(640, 480): 30}, (640, 480)),
    ],
    ids=["4K", "a mode for stills", "four by three", "all slow", "no rate told", "small"],
)
def test_it_takes_the_largest_size_that_is_fast_enough(usb, modes, best):
    usb.modes = modes
    assert size_from("2") == best


def test_a_size_that_the_cable_cannot_carry_is_passed_over(usb):
    usb.modes, usb.silent = BRIO, {(3840, 2160)}
    assert size_from("2") == size_from("2", (3840, 2160)) == (2560, 1440)


def test_a_camera_that_was_in_use_gets_its_best_size_afterwards(usb):
    usb.modes, usb.silent = BRIO, set(BRIO)
    with closing(open_source("2")) as source:
        with pytest.raises(SourceError, match="sends no pictures"):
            source.read()
        usb.silent = set()
        assert source.read().size_px == (3840, 2160)


def test_a_chosen_size_is_asked_for_with_mjpg_first_and_last(usb):
    usb.modes = C920
    assert size_from("2", (2304, 1536)) == (2304, 1536)
    mjpg = (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    size = [(cv2.CAP_PROP_FRAME_WIDTH, 2304), (cv2.CAP_PROP_FRAME_HEIGHT, 1536)]
    assert usb.asked[:5] == [mjpg, *size, (cv2.CAP_PROP_FPS, 30), mjpg]


def test_a_camera_is_not_opened_until_its_last_reader_has_let_go(usb):
    for _ in range(5):
        size_from("2")
    assert usb.most_open == 1


def test_a_pis_false_cameras_are_left_out_and_its_module_is_explained(usb):
    nodes = [
        "unicam-image",
        "bcm2835-isp-capture0",
        "bcm2835-codec-decode",
        "pispbe-output0",
        "rp1-cfe-csi2_ch0",
    ]
    usb.plugged = dict(enumerate(nodes))
    with pytest.raises(SourceError, match=r"No camera is plugged in.*tcp://.*\n.*rpicam-vid"):
        open_source("0").read()
    usb.plugged[20] = "Webcam"
    assert [camera.name for camera in list_cameras()] == ["Webcam"]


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
    with pytest.raises(SourceError, match=r"no camera 0\. No camera is plugged in\.$"):
        open_source("0").read()


def test_a_picture_beyond_the_limit_is_refused(usb):
    usb.modes = {(9000, 4100): 30}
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
