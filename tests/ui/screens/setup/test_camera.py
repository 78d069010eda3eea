"""The camera's size and focus, with a stand-in webcam behind the real source."""

import time
from types import SimpleNamespace

import cv2
import pytest

from companion.storage.settings import KIT, load_settings
from companion.virtual.render import render
from tests.tracking.usb import Usb
from tests.ui import films
from tests.ui.inspection import inspect
from tests.ui.screens.setup.filming import room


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
    assert not app.find("The Pi")
    assert dict(usb.asked).keys().isdisjoint({cv2.CAP_PROP_AUTOFOCUS, cv2.CAP_PROP_FOCUS})


@pytest.mark.slow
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
    assert app.services.tracking.arriving_size_px == (1280, 720)
    assert app.services.tracking.properties[0]["width_px"] == 1280
    assert not app.shows("The camera gives")


def test_a_size_from_the_settings_file_is_shown_until_another_is_chosen(usb, app):
    app.services.change_settings(camera_size="1600x900")
    app.tap("Set up")
    assert app.shows("1600 × 900")
    app.tap("Picture size")
    app.tap("Best")
    assert app.services.camera_size_px is None


def test_the_planner_knows_what_a_webcam_gave_before_it_is_chosen(usb, app):
    usb.modes = {(1600, 900): 30, (1920, 1200): 30}
    app.services.change_options(KIT, {"picture": "4K"})
    app.tap("Set up")
    await_text(app, "1920 × 1200")
    app.tap("Plan and print")
    assert app.shows("This plan is for 4K, but [b]Webcam gives 1920 × 1200")
    app.tap("Plan for 1080p")
    assert not app.shows("This plan is for")
    assert load_settings(app.services.folder.settings).options[KIT]["picture"] == "1080p"


def test_the_planner_does_not_take_a_webcam_for_the_phone_that_was_chosen(usb, app):
    app.services.change_options(KIT, {"picture": "4K"})
    app.tap("Set up")
    await_text(app, "1920 × 1080")
    app.services.change_settings(camera="127.0.0.1:8080")
    app.tap("Plan and print")
    app.tap("Cameras")
    assert app.shows("4K, 78°") and not app.shows("This plan is for")


@pytest.mark.first_case_quick
@pytest.mark.parametrize("typed", ["127.0.0.1.8080", "127.0.0.1 8080", "phone"])
def test_a_mistyped_address_is_not_kept_as_a_webcams_name(usb, app, typed):
    app.tap("Set up")
    app.tap("A network camera")
    app.type(typed)
    app.tap("Connect")
    assert app.shows("That is not an address") and app.services.camera == ""


@pytest.mark.parametrize(("camera", "offered"), [("Unplugged", ""), ("127.0.0.1:8080", "127.0.0.1:8080")])
def test_only_an_address_is_offered_for_editing(usb, app, camera, offered):
    app.tap("Set up")
    app.services.change_settings(camera=camera)
    app.tap("A network camera")
    assert app.shell.typing_in.text == offered


@pytest.mark.slow
def test_set_up_says_when_less_arrives_than_was_asked_or_planned(usb, app):
    usb.modes, usb.picture = {(1280, 720): 30}, render(room())
    app.services.change_settings(camera="0", camera_size="1080p")
    app.services.change_options(KIT, {"picture": "4K"})
    app.tap("Set up")
    await_text(app, "6 of 6")
    assert app.shows("gives 720p, not the 1080p that you chose or the 4K that the kit was planned for")
    assert not inspect(app, "anchors-small-picture")
    app.tap("Plan and print")
    assert app.shows("This plan is for 4K, but your camera gives 720p")
    assert not inspect(app, "planner-small-picture")
    app.tap("Cameras")
    app.tap("Webcam")
    app.tap("720p")
    app.tap("Close")
    assert not app.shows("This plan is for")
    app.tap("Back")
    assert app.shows("not the 1080p that you chose. It may have no more")


def test_refocus_turns_autofocus_on(usb, start_app):
    usb.modes = {(640, 480): 30}
    app = start_app(camera_flag="0")
    app.tap("Set up")
    app.wait_until(lambda: app.find("Refocus"))
    usb.controls[cv2.CAP_PROP_AUTOFOCUS] = 0
    app.tap("Refocus")
    app.wait_until(lambda: usb.autofocus == 1)
    assert app.shows("Focusing")


@pytest.mark.slow
def test_a_match_can_refocus_too(usb, start_app, tmp_path):
    usb.picture = films.two_toys().camera(paced=False).read().pixels
    app = start_app(camera_flag="0", table_flag=films.table_file(tmp_path))
    for label in ("Transformers D20", "Start", "Start the battle", "More", "Put something right"):
        app.tap(label)
    assert not inspect(app, "menu-webcam")
    usb.asked.clear()
    app.tap("Refocus")
    app.wait_until(lambda: (cv2.CAP_PROP_AUTOFOCUS, 1) in usb.asked)
    assert app.find("More")


def test_a_camera_that_cannot_focus_has_no_button(usb, start_app):
    usb.modes, usb.controls = {(640, 480): 30}, {}
    app = start_app(camera_flag="0")
    app.tap("Set up")
    app.wait_until(lambda: app.services.tracking.arriving_size_px)
    assert not app.find("Refocus")


@pytest.mark.slow
def test_a_pi_is_told_how_to_use_its_camera_module(usb, app):
    usb.plugged = {0: "unicam-image", 14: "bcm2835-isp-capture0"}
    app.tap("Set up")
    assert not app.shows("unicam") and not inspect(app, "cameras-pi")
    app.tap("The Pi’s camera module")
    assert app.shows("rpicam-vid") and not inspect(app, "pi-module")
    app.services.open_source = lambda _: SimpleNamespace(live=True, read=lambda: None, close=lambda: None)
    app.tap("Connect")
    assert load_settings(app.services.folder.settings).camera == "tcp://127.0.0.1:8888"


@pytest.mark.slow
def test_a_camera_is_forgotten_only_when_the_players_have_said_so_twice(start_app, monkeypatch):
    monkeypatch.setattr("companion.ui.screens.setup.camera.list_cameras", list)
    app = start_app()
    app.services.use_cameras(["Unplugged"])
    for label in ("Set up", "Camera", "Play without a camera", "Cancel"):
        app.tap(label)
    assert app.services.settings.cameras == ("Unplugged",)
    app.tap("Play without a camera")
    assert not inspect(app, "forget-camera")
    app.tap("Forget")
    assert not app.services.settings.cameras and app.shows("On the virtual table")
