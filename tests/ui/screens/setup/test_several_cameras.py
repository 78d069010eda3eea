import io
import json
import zipfile
from dataclasses import replace
from types import SimpleNamespace

import pytest

from companion.storage.settings import load_settings
from companion.ui.screens.setup import camera
from companion.ui.screens.setup.pictures import CameraPicture
from tests.tracking.two_views import HalfView
from tests.ui import films
from tests.ui.inspection import inspect

pytestmark = pytest.mark.slow


@pytest.fixture
def views(monkeypatch):
    monkeypatch.setattr(camera, "MOST_PREVIEWS", 0)  # their threads would share a renderer with the tracker
    world = films.two_toys()
    views = {"Left": HalfView(world, -1), "Right": HalfView(world, 1), "Spare": HalfView(world, 1)}
    monkeypatch.setattr(camera, "list_cameras", lambda: [SimpleNamespace(name=name) for name in views])
    return views


@pytest.fixture
def app(start_app, views, tmp_path):
    app = start_app(open_source=views.get, table_flag=films.table_file(tmp_path))
    for label in ("Set up", "Left", "Add a camera"):
        app.tap(label)
    return app


def stored(app):
    return load_settings(app.services.folder.settings).cameras


def test_a_second_camera_is_added_aimed_unplugged_and_dropped(app, views):
    assert not app.find("Left") and not inspect(app, "add-a-camera")
    right, aimed = views["Right"], views["Right"].camera
    right.camera = replace(aimed, position=(aimed.position[0], 9, aimed.position[2]))
    app.tap("Right")
    app.wait_until(
        lambda: app.shows("Camera B sees only anchors 91 and 94, and needs 3. Aim it so that it sees")
    )
    assert stored(app) == ("Left", "Right") and not inspect(app, "cameras-apart")
    right.camera = aimed
    app.wait_until(lambda: app.shows("6 of 6 anchors found") and not app.shows("needs 3"))
    assert app.shows("Sees 91, 92, 94 and 95") and not inspect(app, "cameras-joined")
    right.plugged_in = False
    app.wait_until(lambda: app.shows("Camera B: Right is unplugged."))
    assert not inspect(app, "cameras-unplugged")
    for label in ("Camera A", "Stop using it"):
        app.tap(label)
    assert stored(app) == ("Right",) and len(app.screen.wall.pictures) == 1


def test_the_floor_fills_the_view_while_the_sides_are_set_out(app):
    for label in ("Right", "Add toys", "Play", "Start"):
        app.tap(label)
    app.wait_until(lambda: (shown := app.services.session.presentation).scene.in_view and shown.scene.lines)
    shown = app.services.session.presentation
    assert shown.extent == shown.scene.in_view


def test_going_back_adds_none(app):
    app.tap("Back")
    app.wait_until(lambda: app.shows("4 of 6 anchors found"))
    assert stored(app) == ("Left",)


def test_picking_a_camera_never_drops_the_others_unasked(app):
    for label in ("Right", "Camera", "Right"):
        app.tap(label)
    assert stored(app) == ("Left", "Right")
    for label in ("Camera", "Spare"):
        app.tap(label)
    assert stored(app) == ("Left", "Right")
    app.tap("Use only this one")
    assert stored(app) == ("Spare",)


def test_a_toy_is_fitted_in_the_picture_of_the_camera_that_sees_it(app):
    app.tap("Right")
    app.wait_until(lambda: app.find("Add toys"))
    app.tap("Add toys")
    assert [[light.label for light in each.highlights] for each in app.screen.wall.pictures] == [
        ["Starscream"],
        ["Wreckage"],
    ]
    tracked = app.screen.tracked
    assert tracked.showing(7) is tracked.cameras[1].own


def test_a_support_bundle_shows_the_picture_that_it_holds(app, views):
    app.tap("Right")
    app.wait_until(lambda: app.shows("6 of 6 anchors found"))
    views["Right"].plugged_in = False
    for label in ("Back", "Settings", "Save a support bundle"):
        app.tap(label)
    (data,) = app.services.files.offered.values()
    with zipfile.ZipFile(io.BytesIO(data)) as bundle:
        cameras = json.loads(bundle.read("report.json"))["cameras"]
    assert cameras[1] == {"name": "Camera B", "in_bundle": True, "trouble": "Camera B: Right is unplugged."}
    assert app.widgets(CameraPicture)[0].pixels is app.services.look().cameras[1].own.frame.pixels


def test_a_portrait_is_aimed_through_the_camera_that_sees_the_toy(app):
    app.tap("Right")
    app.wait_until(lambda: app.shows("6 of 6 anchors found"))
    for label in ("Add toys", "Wreckage", "Portrait", "From the camera"):
        app.tap(label)
    assert app.screen.view.pixels is app.services.look().cameras[1].own.frame.pixels


def test_a_plan_for_two_cameras_leads_on_to_the_second(start_app, views):
    app = start_app(open_source=views.get)
    for label in ("Set up", "Plan and print", "Cameras", "Add a webcam", "Steps"):
        app.tap(label)
    assert app.shows("For camera B, tap “Add a camera”, and pick the webcam.")
    for label in ("Back", "Left"):
        app.tap(label)
    assert app.shows("Your plan has 2. Camera B is next.") and not inspect(app, "camera-to-come")
    for label in ("Camera", "Right", "Add this one too"):
        app.tap(label)
    assert stored(app) == ("Left", "Right") and not app.shows("Your plan has")
