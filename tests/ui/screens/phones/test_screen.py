"""Pairing by touch, with a scripted page at the other end."""

import io
import zipfile

import pytest
import zxingcpp
from PIL import Image

from companion.storage.settings import load_settings
from companion.support import Observation, make_bundle
from companion.virtual.render import render
from tests.phones.page import ScriptedPage, picture
from tests.tracking.truth import small_scene


@pytest.fixture
def app(app):
    for phone in app.services.phones.phones.values():
        phone._clock = lambda: 0.0  # a scripted page has no heartbeat
    app.tap("Set up")
    assert not app.services.phones.is_listening
    app.tap("Use a phone")
    return app


def scan(app):
    return ScriptedPage(app.screen.ids.url.text)


@pytest.mark.slow
def test_scanning_the_code_leads_to_the_anchors_and_the_phone_is_told_of_them(app, tmp_path):
    app.services.change_table(small_scene().table)
    app.screenshot(tmp_path / "code.png")
    (code,) = zxingcpp.read_barcodes(Image.open(tmp_path / "code.png"))
    page = ScriptedPage(code.text)
    page.say("no_camera")
    app.wait_until(lambda: app.shows("Phone 1 has joined. Allow"))
    page.send(render(small_scene()))
    app.wait_until(lambda: app.shows("5 of 5"))
    assert load_settings(app.services.folder.settings).camera == "Phone 1"
    assert page.say()[1]["advice"].startswith("Well aimed")

    services = app.services
    seen = Observation(services.camera, services.look(), services.tracking.properties[0], services.table)
    with zipfile.ZipFile(io.BytesIO(make_bundle(seen, services.folder, services.table_path))) as bundle:
        contents = b"".join(map(bundle.read, bundle.namelist()))
    assert b"Phone 1" in contents and page.secret.encode() not in contents and b"PRIVATE KEY" not in contents


def test_going_back_stops_the_listening_and_changes_nothing(app):
    assert app.shows("“Show Details”")
    app.tap("Android")
    assert app.shows("“Advanced”")
    app.tap("Back")
    assert not app.services.phones.is_listening and app.services.camera == ""


def test_a_paired_phone_can_be_given_a_new_code_forgotten_or_picked(app):
    page = scan(app)
    page.say("no_camera")
    for label in ("Phone 1", "Show its code"):
        app.tap(label)
    assert app.shows("Scan this with Phone 1") and scan(app).secret != page.secret
    for label in ("Phone 1", "Forget it"):
        app.tap(label)
    assert page.say()[0] == 403 and not app.find("Phone 1")
    scan(app).say("no_camera")
    for label in ("Phone 1", "Use it"):
        app.tap(label)
    app.wait_until(lambda: app.shows("Phone 1 cannot use its camera"))


@pytest.mark.slow
def test_a_phone_that_opens_its_bookmark_is_taken_unless_it_was_sending_already(app):
    pages = []
    for _ in range(2):
        pages.append(scan(app))
        pages[-1].say("no_camera")
        app.tap("Back")
        pages[0].send(picture(), battery={"level": 0.8, "charging": True})
        app.tap("Use a phone")
    assert app.shows("Sending 200 × 120, battery 80%") and app.services.camera == ""
    pages[1].send(picture())
    app.wait_until(lambda: app.services.camera == "Phone 2")


@pytest.mark.slow
def test_two_phones_are_paired_one_of_them_twice_and_one_is_forgotten(app):
    def stored():
        return load_settings(app.services.folder.settings).cameras

    first = scan(app)
    first.send(picture())
    for label in ("Add a camera", "Use a phone"):
        app.tap(label)
    ScriptedPage(app.screen.ids.url.text, first.secret).send(picture())
    app.wait_until(lambda: app.shows("That is Camera A already"))
    for label in ("OK", "Back", "Camera", "Use a phone"):
        app.tap(label)
    scan(app).send(picture())
    app.tap("Add this one too")
    assert stored() == ("Phone 1", "Phone 2")
    for label in ("Camera", "Use a phone", "Phone 1", "Forget it"):
        app.tap(label)
    assert stored() == ("Phone 2",)


def test_a_phone_is_one_camera_however_its_name_is_typed(app):
    app.services.use_cameras(["phone", "Phone 1", "PHONE-2"])
    assert app.services.cameras == ("Phone 1", "Phone 2")


def test_forgetting_a_phone_named_for_one_run_keeps_the_saved_camera(app):
    scan(app).say("no_camera")
    app.services.use_cameras(["Overhead webcam"])
    app.services.camera_flag = "phone"
    for label in ("Phone 1", "Forget it"):
        app.tap(label)
    assert load_settings(app.services.folder.settings).cameras == ("Overhead webcam",)
