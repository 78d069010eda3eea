"""The camera, the kit and the toys."""

from types import SimpleNamespace

import pytest

from companion.games.catalogue import GAMES
from companion.games.transformers.fighter import Stats
from companion.geometry.pose import Pose
from companion.ui.link_control import LinkStatus
from companion.ui.screens.setup import camera
from companion.ui.screens.setup.toy import ToyScreen
from tests.games.transformers.table import entry
from tests.phones.page import ScriptedPage
from tests.tracking.two_views import HalfView
from tests.ui import films
from tests.ui.every_screen.tour import ALSO_QUICK, LONG_NAME, TABLET_AT_200, on
from tests.ui.screens.setup import kit_table


@pytest.mark.slow
def test_setting_up(tour):
    app, look = tour()
    look("cameras", "Set up")
    look("stream-address", "A network camera")
    look("planner", "Close", "Plan and print")
    look("planner-plans", "Plans", "A strip")
    look("planner-cameras", "Cameras", "Add a phone")
    look("planner-camera", "Phone")
    look("planner-steps", "Close", "Steps")
    look("typed-length", "Room", "Tallest toy")
    app.type("48")
    app.enter()
    look("which-unit")
    look("print", "Close", "Print")
    look("print-for-new-toys", "For new toys", "30", "More Large sleds")
    look("print-with-new-toys", "Put in the kit")
    look("printed", "Tokens")
    look("print-for-which-kit", "Print", "Scenery")
    app.tap("Close")
    for label in ("Back", "Practise"):
        app.tap(label)
    app.wait_until(lambda: app.shows("6 of 6"))
    look("anchors")
    look("tape", "Check with a tape")
    look("no-toys", "Skip")
    app.tap("Put a toy down")
    app.wait_until(lambda: app.find("Save"))
    look("new-toy")
    look("marker-and-base", "Marker and base")
    app.tap("Close")
    app.tap_widget(app.screen.name)
    app.screen.name.text = LONG_NAME
    look("naming")
    app.enter()
    look("one-toy", "Save")


@on(TABLET_AT_200)
def test_several_cameras(tour, tmp_path, monkeypatch):
    world = films.two_toys()
    views = {"Left": HalfView(world, -1), "Right": HalfView(world, 1), LONG_NAME: HalfView(world, 1)}
    monkeypatch.setattr(camera, "MOST_PREVIEWS", 0)  # their threads would share a renderer with the tracker
    monkeypatch.setattr(camera, "list_cameras", lambda: [SimpleNamespace(name=name) for name in views])
    _, look = tour(open_source=views.get, table_flag=films.table_file(tmp_path))
    look("picture-size", "Set up", "Picture size")
    look("two-cameras", "Close", "Left", "Add a camera", "Right")
    look("one-of-the-cameras", "Camera B")
    look("another-camera", "Close", "Camera", LONG_NAME)


@pytest.mark.slow
def test_pairing_a_phone(tour):
    app, look = tour()
    look("use-a-phone", "Set up", "Use a phone")
    ScriptedPage(app.screen.ids.url.text).say("no_camera")
    look("phone-joined", "Android")
    look("paired-phone", "Phone 1")


@pytest.mark.slow
def test_pairs_of_toppers_and_sleds(tour):
    world = films.VirtualTable(films.NEW_KIT, 40, 20)
    world.place("starscream", Pose(0, 0), "vehicle")
    app, look = tour(**films.under(world))
    for label in ("Set up", "Toys"):
        app.tap(label)
    app.wait_until(lambda: app.shows("Its topper is about"))
    look("new-pair")
    look("pair-other-mode", "Robot")
    look("pair-marker-and-base", "Marker and base")
    world.remove("starscream")
    world.place("ironhide", Pose(0, 0))
    for label in ("Close", "Save"):
        app.tap(label)
    app.wait_until(lambda: app.shows("On a large sled"))
    look("new-sled")
    look("sled-marker-and-base", "Robot", "Marker and base")
    assert app.find("On a sled")


@pytest.mark.slow
def test_changing_kits(tour, tmp_path):
    webcam = kit_table.Webcam(tmp_path, kit_table.TABLE.with_print_scale(0.97), print_scale=0.97)
    app, look = tour(**webcam.options)
    look("print-another-kit", "Set up", "Plan and print the kit", "Print")
    look("kit-downloaded", "The kit for this plan")
    look("kit-waiting", "Back")
    look("home-kit-waiting", "Back")
    look("switch-kit", "Is the new kit", "Is the new kit")
    app.tap("Yes, switch")
    app.wait_until(lambda: app.shows("every distance is wrong"))
    look("wrong-kit")
    look("kits", "Kit")
    look("tape-kept", "Close", "Undo", "Tape")
    look("clear-tape", "Clear the tape check")
    for step, button in (("Anchors", "Anchor size"), ("Toys", "Marker size")):
        for label in ("Close", step, button):
            app.tap(label)
        app.type("2")
        app.enter()
        look(f"resize-{step.lower()}")


@pytest.mark.slow
@ALSO_QUICK
def test_toys(tour, tmp_path, monkeypatch):
    (tmp_path / f"{LONG_NAME}.csv").write_text("Name\nNobody\n")
    monkeypatch.setattr("companion.ui.screens.roster.picker.usual_places", lambda: {"Downloads": tmp_path})
    app, look = tour()
    look("toys-none", "Toys")
    look("pick-csv", "Import")
    look("bad-csv", "[b]")
    app.services.change_rosters({"transformers": (entry("a", LONG_NAME), entry("b", "Bo"))})
    look("toys", "OK", "Back")
    look("toy", "[b]")
    look("delete-toy", "Delete")


@pytest.mark.slow
@ALSO_QUICK
def test_what_is_asked_before_toys_are_replaced(tour, tmp_path, monkeypatch):
    rows = [
        f"{LONG_NAME},8,9,9,9,9,9,9,9,9,2007",
        "Villains",
        "Bo,4,5,5,5,5,5,5,5,5",
        "Señor Rust,2,1,2,3,4,5,6,7,8",
    ]
    (tmp_path / "Our robots.csv").write_text(
        "\n".join(["Name,Size,STR,INT,SPD,END,RNK,COU,FP,SKL,Year", *rows]), "utf-8"
    )
    monkeypatch.setattr("companion.ui.screens.roster.picker.usual_places", lambda: {"Downloads": tmp_path})
    app, look = tour(link=SimpleNamespace(status=LinkStatus(tablets=1), speech=None, speaker=None))
    app.services.change_rosters(
        {"transformers": (entry("a", LONG_NAME), entry("b", "Bo", 4, Stats(*[5] * 8)))}
    )
    look("pick-on-tablet", "Toys", "Import")
    look("import-preview", "Our robots")
    look("imported", "Import")
    app.shell.push(ToyScreen.meeting(app.shell, app.screen.workspace, 3, 5.0))
    app.wait(0.4)
    look("suggestion-taken", "Señor Rust")
    look("discard-toy", "Back")
    look("which-toy", "Stay here", "Boss", "Save")
    look("guessed-outline", "It is that toy")
    app.now_s += 20  # for the toast to leave the first row
    app.wait(0.1)
    look("free-marker", "Señor Rust", "Delete")
    look("undo-toys", "Only free", "Undo")
    app.services.folder.roster(GAMES["transformers"]).write_text('[[fighter]]\nname = "Bo"\nsped = 3')
    look("file-trouble", "Add a toy")
    look("toys-file-trouble", "Close")
    look("sides-file-trouble", "Back", "Transformers D20")
    app.services.folder.settings.write_text("sound = false")
    look("settings-edited", "Back", "Settings", "Photos")
    look("settings-file-trouble", "Close", "Back", "Settings")
    look("file-replaced", "settings.toml", "Replace it")
