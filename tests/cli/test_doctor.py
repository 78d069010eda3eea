import sys
import threading
from functools import partial

import numpy as np
import pytest
import serial
from click.testing import CliRunner

from companion.cli import doctor
from companion.tracking.frames import SourceError
from companion.tracking.sources.webcams import CameraDevice, list_cameras
from firmware_bridge import Port
from tests.tracking.usb import Usb

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can lack a display or a group.")


@pytest.fixture
def run(tmp_path, monkeypatch):
    """On a computer with a desktop and nothing plugged in."""
    (tmp_path / "wayland-0").touch()
    monkeypatch.setenv("WAYLAND_DISPLAY", str(tmp_path / "wayland-0"))
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path / "data"))
    monkeypatch.setattr(doctor, "DEVICES", tmp_path)
    monkeypatch.setattr(doctor, "find_library", lambda name: name)
    monkeypatch.setattr(doctor, "list_cameras", list)
    monkeypatch.setattr(doctor, "list_ports", tuple)
    monkeypatch.setattr(serial.Serial, "open", lambda port: pytest.fail("a port was opened"))

    def run(exit_code):
        result = CliRunner().invoke(doctor.command, catch_exceptions=False)
        assert result.exit_code == exit_code, result.output
        return result.output

    return run


def test_no_camera_and_no_die_are_no_problem(run):
    assert "Ready to play" in run(0)


@linux_only
def test_a_missing_display_and_opengl_name_their_cures(run, monkeypatch):
    monkeypatch.delenv("WAYLAND_DISPLAY")
    monkeypatch.setattr(doctor, "find_library", lambda name: None)
    output = run(1)
    assert "companion serve" in output
    assert "apt install libgl1 libegl1" in output


@linux_only
def test_barred_devices_name_their_groups(run, monkeypatch, tmp_path):
    (tmp_path / "video0").touch()
    monkeypatch.setattr(doctor, "list_ports", lambda: (Port(str(tmp_path / "ttyUSB0"), "", 0x1A86, 0x7523),))
    monkeypatch.setattr(doctor, "_may_open", lambda device: False)
    output = run(1)
    assert "usermod -aG video" in output
    assert "usermod -aG dialout" in output
    assert "2 to put right" in output


def test_each_camera_is_tried(run, monkeypatch):
    def pictures(webcam):
        if webcam.name == "Busy":
            raise SourceError("busy")
        yield np.zeros({"Sharp": (1080, 1920), "Old": (480, 640)}[webcam.name], np.uint8)

    monkeypatch.setattr(doctor.Webcam, "pictures", pictures)
    monkeypatch.setattr(
        doctor, "list_cameras", lambda: [CameraDevice(name, 0) for name in ("Sharp", "Old", "Busy")]
    )
    output = run(1)
    for words in ("Sharp gives 1920x1080", "Old gives only 640x480", "Busy gives no picture", "close other"):
        assert words in output


def test_a_broken_file_and_an_unusable_folder_are_named(run, monkeypatch, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "settings.toml").write_text("suond = true")
    assert "Did you mean “sound”?" in run(1)
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path / "wayland-0"))
    assert "nothing can be saved here" in run(1)


def test_a_number_that_looks_like_millimetres_is_noted(run, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "table.toml").write_text('[[figure]]\nname = "Jazz"\nmarker = 1\nheight = 48')
    output = run(0)
    assert 'write "48 mm"' in output and "table.toml is sound" not in output


def test_an_opencv_that_cannot_open_webcams_is_named(run, monkeypatch):
    monkeypatch.setattr(doctor, "BACKEND", doctor.cv2.CAP_ANDROID)
    assert "cannot open webcams" in run(1)


def test_a_driver_that_never_answers_is_given_up_on(run, monkeypatch):
    released = threading.Event()

    def pictures(webcam):
        released.wait(5)
        yield np.zeros((1080, 1920), np.uint8)

    monkeypatch.setattr(doctor.Webcam, "pictures", pictures)
    monkeypatch.setattr(doctor, "list_cameras", lambda: [CameraDevice("Stuck", 0)])
    monkeypatch.setattr(doctor, "LiveSource", partial(doctor.LiveSource, opening_s=0.1))
    assert "Stuck gives no picture" in run(1)
    released.set()


def test_a_pi_is_told_of_its_camera_module_and_a_webcams_focus_is_left_alone(run, monkeypatch):
    usb = Usb(monkeypatch)
    usb.plugged = {0: "Webcam", 14: "bcm2835-isp-capture0"}
    monkeypatch.setattr(doctor, "list_cameras", list_cameras)
    output = run(0)
    assert "Webcam gives" in output and "rpicam-vid" in output and "bcm2835" not in output
    assert doctor.cv2.CAP_PROP_AUTOFOCUS not in dict(usb.asked)


def test_no_voice_is_no_problem_but_names_its_cure(run, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "This computer has no voice" in run(0) and doctor.SYSTEM_ENGINE.cure in run(0)
