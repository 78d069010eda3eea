"""Rendered tables go through a stand-in webcam, on a clock that each frame moves on."""

import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from functools import cache
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from companion.tracking.sources import webcams
from companion.virtual.camera import SimulatedCamera, SimulatedLens
from companion.virtual.render import render
from tests.tracking.mjpeg_server import flat
from tests.tracking.usb import Usb
from tests.ui.screens.setup.filming import ON_CARD, ON_TOP, room

FRAME_S = 0.25
AUTOFOCUS, FOCUS = cv2.CAP_PROP_AUTOFOCUS, cv2.CAP_PROP_FOCUS


@cache
def table(height=44, tilt=6, toys=(ON_TOP, ON_CARD)):
    return render(
        replace(room(*toys), camera=SimulatedCamera.aimed(SimulatedLens((640, 360), 66), height, tilt))
    )


@pytest.fixture
def rig(monkeypatch):
    usb, clock = Usb(monkeypatch), SimpleNamespace(now_s=0.0)
    usb.modes = {(640, 360): 30}
    monkeypatch.setattr(webcams, "time", SimpleNamespace(monotonic=lambda: clock.now_s))
    webcam = webcams.Webcam("2")

    def show(picture, seconds):
        """Gives the autofocus settings that were seen meanwhile."""
        usb.picture, seen = picture, set()
        for _ in range(round(seconds / FRAME_S)):
            clock.now_s += FRAME_S
            next(pictures)
            seen.add(usb.autofocus)
        return seen

    with closing(webcam.pictures()) as pictures:
        yield SimpleNamespace(usb=usb, webcam=webcam, show=show, close=pictures.close)


def test_focus_is_locked_where_autofocus_left_it(rig):
    assert rig.show(table(), 2.5) == {1}
    rig.usb.controls[FOCUS] = 80
    rig.show(table(), 1)
    assert rig.usb.asked[-2:] == [(AUTOFOCUS, 0), (FOCUS, 80)]


def test_it_is_not_locked_in_the_dark_or_while_the_camera_is_carried(rig):
    assert rig.show(flat(5), 10) == {1}
    for step in range(20):
        assert rig.show(np.roll(table(), 40 * step, axis=1), 0.5) == {1}


def with_an_arm():
    return cv2.line(table().copy(), (0, 360), (380, 120), (120, 150, 210), 130)


DURING_PLAY = {
    "an arm": with_an_arm,
    "toys gone": lambda: table(toys=()),
    "a dimmed lamp": lambda: table() // 3,
    "no light": lambda: flat(0),
    "a tremor": lambda: np.roll(table(), 2, axis=1),
}


@pytest.mark.first_case_quick
@pytest.mark.parametrize("change", DURING_PLAY)
def test_play_does_not_release_it(rig, change):
    rig.show(table(), 5)
    assert rig.show(DURING_PLAY[change](), 10) | rig.show(table(), 5) == {0}


@pytest.mark.first_case_quick
@pytest.mark.parametrize("mounted", [(60, 6), (34, 6), (44, 40)])
def test_a_camera_that_is_moved_focuses_again(rig, mounted):
    rig.show(table(), 5)
    assert rig.show(table(*mounted), 3) == {0, 1}
    rig.show(table(*mounted), 2)
    assert rig.show(table(*mounted), 10) == {0}


def test_an_arm_that_comes_just_after_the_lock_is_not_taken_for_blur(rig):
    while rig.show(table(), FRAME_S) == {1}:
        pass
    rig.show(with_an_arm(), 2)
    rig.show(table(), 4)
    assert rig.usb.autofocus == 0


def test_it_focuses_again_when_asked(rig):
    rig.show(table(), 5)
    rig.webcam.refocus()
    assert rig.show(table(), 2.5) == {1}
    rig.show(table(), 1)
    assert rig.usb.autofocus == 0


def test_a_camera_that_blurs_when_locked_keeps_its_autofocus(rig):
    while rig.show(table(), FRAME_S) == {1}:
        pass
    rig.show(cv2.GaussianBlur(table(), (0, 0), 2), 1.25)
    assert rig.show(table(), 20) == {1}


@pytest.mark.parametrize("found", [{AUTOFOCUS: 1, FOCUS: 80}, {AUTOFOCUS: 0, FOCUS: 35}])
def test_the_camera_is_left_as_it_was_found(rig, found):
    rig.usb.controls = dict(found)
    rig.show(table(), 1)
    rig.usb.controls[FOCUS] = 80
    rig.show(table(), 4)
    rig.close()
    assert rig.usb.controls == found


def test_on_windows_which_always_says_that_autofocus_is_off_it_is_left_on(rig):
    rig.usb.backend = "MSMF"
    assert rig.show(table(), 5) == {0, 1}
    rig.close()
    assert rig.usb.autofocus == 1 and "autofocus" not in rig.webcam.properties


def test_it_is_put_back_when_the_program_ends_without_closing_it():
    script = """
import atexit, cv2, pytest
atexit.register(lambda: print(usb.autofocus))
from companion.tracking.sources.opening import open_source
from tests.tracking.usb import Usb
usb = Usb(pytest.MonkeyPatch())
open_source("2").read()
usb.controls[cv2.CAP_PROP_AUTOFOCUS] = 0
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "1"


def test_a_camera_with_a_fixed_focus_is_left_alone(rig):
    rig.usb.controls, rig.usb.picture = {}, table()
    with closing(rig.webcam.pictures()) as pictures:
        next(pictures)
    assert FOCUS not in dict(rig.usb.asked)
    assert not rig.webcam.can_refocus
