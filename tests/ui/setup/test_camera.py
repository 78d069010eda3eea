"""The camera's size and focus, with a stand-in webcam behind the real source."""

import time

import cv2
import pytest

from companion.storage.settings import KIT, load_settings
from companion.virtual.render import render
from tests.tracking.usb import Usb
from tests.ui.inspection import inspect
from tests.ui.setup.filming import room


@pytest.fixture
def usb(monkeypatch):
    usb = Usb(monkeypatch)
    usb.plugged, usb.modes = {0: "[b]Webcam"}, {(1280, 720): 30, (1920, 1080): 30}
    return usb


def await_text(app, text):
    app.wait_until(lambda: time.sleep(0.03) or app.shows(text), seconds=60)


def test_a_preview_shows_the_best_size_and_leaves_the_focus_alone(usb, app):
    app.tap("Set up")
    await_text(app, "1920 × 1080")
    assert dict(usb.asked).keys().isdisjoint({cv2.CAP_PROP_AUTOFOCUS, cv2.CAP_PROP_FOCUS})


def test_a_chosen_size_is_stored_previewed_and_used(usb, app):
    for label in ("Set up", "Picture size", "4K"):
        app.tap(label)
    await_text(app, "1920 × 1080, less than 4K")
    assert not inspect(app, "cameras-size")
    app.tap("Picture size")
    assert not inspect(app, "picture-size")
    app.tap("720p")
    await_text(app, "1280 × 720")
    assert load_settings(app.services.folder.settings).camera_size == "720p"
    app.tap("[b]Webcam")
    assert app.services.arriving_size_px == (1280, 720)
    assert app.services.camera_properties["width_px"] == 1280
    assert not app.shows("The camera gives")


def test_the_flag_holds_until_a_size_is_chosen(usb, start_app):
    app = start_app(camera_size_flag="1600x900")
    app.tap("Set up")
    assert app.shows("1600 × 900")
    app.tap("Picture size")
    app.tap("Best")
    assert app.services.camera_size_px is None


def test_set_up_says_when_less_arrives_than_was_asked_or_planned(usb, app):
    usb.modes, usb.picture = {(1280, 720): 30}, render(room())
    app.services.change_settings(camera="0", camera_size="1080p")
    app.services.change_options(KIT, {"picture": "4K"})
    app.tap("Set up")
    await_text(app, "6 of 6")
    assert app.shows("gives 1280 × 720, not the 1920 × 1080") and app.shows("planned for 3840 × 2160")
    assert not inspect(app, "anchors-small-picture")
    app.tap("Plan and print")
    assert app.shows("This plan is for 4K, but your camera gives 1280 × 720")
    assert not inspect(app, "planner-small-picture")
    app.tap("Camera")
    app.tap("720p")
    app.tap("Close")
    assert not app.shows("This plan is for")
    app.tap("Back")
    assert not app.shows("planned for")


def test_refocus_turns_autofocus_on(usb, start_app):
    usb.modes = {(640, 480): 30}
    app = start_app(camera_flag="0")
    app.tap("Set up")
    app.wait_until(lambda: app.find("Refocus"))
    usb.controls[cv2.CAP_PROP_AUTOFOCUS] = 0
    app.tap("Refocus")
    app.wait_until(lambda: usb.autofocus == 1)
    assert app.shows("Focusing")


def test_a_camera_that_cannot_focus_has_no_button(usb, start_app):
    usb.modes, usb.controls = {(640, 480): 30}, {}
    app = start_app(camera_flag="0")
    app.tap("Set up")
    app.wait_until(lambda: app.services.arriving_size_px)
    assert not app.find("Refocus")


def test_a_pi_is_told_how_to_use_its_camera_module(usb, app):
    usb.plugged = {0: "unicam-image", 14: "bcm2835-isp-capture0"}
    app.tap("Set up")
    assert app.shows("rpicam-vid") and not app.shows("unicam")
    assert not inspect(app, "cameras-pi")
