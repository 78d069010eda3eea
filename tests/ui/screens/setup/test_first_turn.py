"""From an empty data folder to the first turn, by touch, with a recorded video as the camera."""

import time
from dataclasses import replace

import pytest

from companion.games.questions import Arrange, Roll
from companion.games.transformers.game import TRANSFORMERS
from companion.geometry.pose import Point, Pose
from companion.setup import fitting
from companion.storage import bookmark
from companion.storage.roster_file import load_roster
from companion.storage.settings import load_settings
from companion.storage.table_file import load_table
from companion.tracking.watching.watchers import LiveWatcher
from companion.ui.widgets.fields import TextField
from companion.virtual.render import Renderer
from tests.phones.page import ScriptedPage
from tests.tracking.mjpeg_server import MjpegServer
from tests.ui.screens.setup.filming import ON_CARD, ON_TOP, THROWN_ELSEWHERE, WEBCAM, film, plug_in, room
from tests.ui.screens.setup.kit_table import Webcam


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    return film(tmp_path_factory.mktemp("film") / "table.avi", room(ON_TOP, ON_CARD))


def count_touches(app):
    touches, press = [], app.press
    app.press = lambda at: (touches.append(at), press(at))[1]
    return touches


def set_up(app):
    app.tap("Set up")
    app.tap(WEBCAM)
    app.tap("Add toys")


def begin_the_battle(app):
    app.tap("Start")
    app.tap("Start the battle")
    app.tap("3")
    app.tap("9")
    assert not isinstance(app.screen.match.question, Arrange | Roll)
    assert app.shows("’s turn") and not app.play.virtual


def gap_in_play(app):
    a, b = app.play.situation.toys.values()
    return a.pose.distance_to(b.pose)


def drag(app, start, end):
    to_screen = app.screen.outline.screen_from_marker.point
    app.drag(to_screen(start), to_screen(end))


def fit(app, footprint):
    corner = app.screen.outline.corners()[-1]
    drag(app, corner, Point(footprint.width / 2, app.screen.shape.offset + footprint.length / 2))


@pytest.mark.slow
def test_two_toys_reach_the_first_turn_in_twelve_taps_and_next_time_need_no_set_up(
    start_app, monkeypatch, video, tmp_path
):
    app = start_app(**plug_in(monkeypatch, video))
    assert not app.services.folder.table.exists()
    touches = count_touches(app)
    set_up(app)
    for kind in ("Brawler", "Marksman"):
        app.tap(kind)
        app.tap("Save")
    app.tap("Play")
    begin_the_battle(app)
    assert len(touches) == 12
    assert gap_in_play(app) == pytest.approx(ON_TOP.centre.distance_to(ON_CARD.centre), abs=0.15)

    bookmark.mark(app.services.folder, None)
    moved = replace(ON_TOP, centre=Pose(-12, -2, 40)), replace(ON_CARD, centre=Pose(10, 3, 200))
    next_time = film(tmp_path / "again.avi", room(*moved, anchors=THROWN_ELSEWHERE))
    app = start_app(**plug_in(monkeypatch, next_time))
    app.tap("Transformers")
    assert app.shows("Brawler") and app.shows("Marksman")
    begin_the_battle(app)
    assert gap_in_play(app) == pytest.approx(moved[0].centre.distance_to(moved[1].centre), abs=0.15)


@pytest.mark.slow
def test_a_phone_takes_no_more_taps_than_a_webcam(app, monkeypatch):
    monkeypatch.setattr("companion.ui.screens.setup.camera.list_cameras", list)
    for phone in app.services.phones.phones.values():
        phone._clock = lambda: 0.0  # a scripted page has no heartbeat
    touches = count_touches(app)
    app.tap("Set up")
    app.tap("Use a phone")
    ScriptedPage(app.screen.ids.url.text).send(Renderer().photograph(room(ON_TOP, ON_CARD)))
    for label in ("Add toys", "Brawler", "Save", "Marksman", "Save", "Play"):
        app.tap(label)
    begin_the_battle(app)
    assert len(touches) == 12


def test_with_no_camera_the_sample_battle_takes_three_taps(app):
    for label in ("Try it on the virtual table", "Start the battle", "Roll them all"):
        app.tap(label)
    app.wait_until(lambda: app.shows("Round 1"))


def test_home_leads_to_the_players_own_toys_once_they_are_set_up(start_app, tmp_path):
    app = start_app(**Webcam(tmp_path).options)
    assert not app.find("Try it on the virtual table")
    app.tap("Play your first battle")
    assert app.shows("Transformers D20") and app.find("Start")


@pytest.mark.slow
def test_all_that_is_said_of_a_toy_is_kept(start_app, monkeypatch, video):
    app = start_app(**plug_in(monkeypatch, video))
    set_up(app)
    app.wait_until(lambda: app.shows("Its topper is about"))
    app.type("Jazz", app.widgets(TextField)[0])
    app.tap("Done")
    app.tap("Leader")
    for _ in range(3):
        app.tap("More Endurance")
    assert [readout.value for readout in app.screen.stats.totals.children[::-1]] == ["19", "1–3", "29.75"]
    fit(app, ON_TOP.shape.footprint)
    app.tap("Vehicle")
    fit(app, replace(ON_TOP.shape.footprint, length=7.0, width=2.6))
    app.tap("Save")
    app.wait_until(lambda: app.shows("On a base card"))
    app.tap("Save")

    jazz, other = load_table(app.services.folder.table).toys
    assert (jazz.name, jazz.shape.marker, jazz.shape.offset) == ("Jazz", 1, 0)
    assert fitting.sides(jazz.shape.footprint) == pytest.approx((3.2, 4.6), abs=0.11)
    assert fitting.sides(jazz.modes["vehicle"].footprint) == pytest.approx((7.0, 2.6), abs=0.11)
    assert {(shape.height, shape.offset) for shape in other.shapes} == {(0, ON_CARD.shape.offset)}
    fighter = load_roster(app.services.folder.roster(TRANSFORMERS), TRANSFORMERS.roster)[0]
    assert (fighter.id, fighter.stats["size"], fighter.stats["endurance"]) == (jazz.id, 16, 9)

    app.tap_at(
        app.screen.wall.pictures[0]
        .box_of(next(li for li in app.screen.wall.pictures[0].highlights if li.marker == 1))
        .centre
    )
    drag(app, Point(0, 0), Point(0, 0.8))
    app.tap("Save")
    refitted = load_table(app.services.folder.table).toys[0].shape
    assert (refitted.offset, refitted.footprint) == (pytest.approx(0.8, abs=0.05), jazz.shape.footprint)


def test_a_tape_corrects_a_shrunken_print_and_a_wrong_one_changes_nothing(start_app, monkeypatch, tmp_path):
    scene = room(print_scale=0.94)
    app = start_app(**plug_in(monkeypatch, film(tmp_path / "shrunk.avi", scene)))
    app.tap("Set up")
    app.tap(WEBCAM)
    app.tap("Check with a tape")
    assert app.shows("4 ft 4.3 in")
    app.tap("Type what the tape says")
    app.type("125")  # centimetres, with no unit
    app.tap("Done")
    assert app.shows("looks like centimetres") and app.services.table.print_scale is None
    for _ in "125":
        app.tap("Erase")
    app.type("49.19")
    app.tap("Done")
    table = load_table(app.services.folder.table)
    assert (table.print_scale, table.tapes) == (pytest.approx(0.94, abs=0.002), ())
    app.wait_until(lambda: app.shows("4 ft 1.2 in"))


@pytest.mark.slow
def test_missing_anchors_are_named_and_bar_the_way(start_app, monkeypatch, tmp_path):
    scene = room()
    app = start_app(
        **plug_in(monkeypatch, film(tmp_path / "two.avi", replace(scene, anchors=scene.anchors[:2])))
    )
    app.tap("Set up")
    app.tap(WEBCAM)
    app.wait_until(lambda: app.shows("2 of 6 anchors found") and app.shows("Lay 92, 93, 94 and 95 flat"))
    assert [light.marker for light in app.screen.wall.pictures[0].highlights] == [90, 91]
    assert not app.find("Add toys")


@pytest.mark.slow
def test_one_refusal_stops_the_offers_and_a_roster_fighter_can_take_a_marker(start_app, monkeypatch, video):
    app = start_app(**plug_in(monkeypatch, video))
    for label in ("Toys", "Add a toy", "Boss", "Save", "Back"):
        app.tap(label)
    set_up(app)
    app.wait_until(lambda: app.shows("A new toy!"))
    app.tap("Back")
    app.wait(1)
    assert app.shows("A battle takes two toys")
    app.tap("New toy on marker 2")
    app.tap_widget(next(w for w in app.widgets() if getattr(w, "note", "") == "On your roster"))
    app.tap("Save")
    assert [(toy.id, toy.shape.marker) for toy in app.services.table.toys] == [("boss", 2)]
    assert [(fighter.id, fighter.stats["size"]) for fighter in app.services.rosters["transformers"]] == [
        ("boss", 16)
    ]


def test_a_camera_shows_its_name_and_a_preview(start_app, monkeypatch, video):
    app = start_app(**plug_in(monkeypatch, video))
    app.tap("Set up")
    app.wait_until(lambda: time.sleep(0.03) or app.shows("1280 × 720"))
    assert app.find(WEBCAM).picture.pixels.std() > 10


@pytest.mark.slow
def test_an_address_is_checked_before_it_is_kept(app, monkeypatch):
    monkeypatch.setattr("companion.ui.screens.setup.camera.list_cameras", list)
    app.tap("Set up")
    app.tap("A network camera")
    app.type("zz://a")
    app.tap("Connect")
    assert app.shows("is not a stream's address") and app.services.camera == ""


@pytest.mark.slow
def test_a_phones_address_leads_to_its_toys_with_the_real_threads(start_app, monkeypatch):
    monkeypatch.setattr("companion.ui.screens.setup.camera.list_cameras", list)
    with MjpegServer(Renderer().photograph(room(ON_TOP)), frame_s=0.1) as phone:
        app = start_app(watch=LiveWatcher)
        app.tap("Set up")
        app.tap("A network camera")
        app.type(phone.url.removeprefix("http://"))
        app.tap("Done")
        app.wait_until(lambda: time.sleep(0.1) or app.find("Add toys"), seconds=60)
        app.tap("Add toys")
        app.wait_until(lambda: time.sleep(0.1) or app.shows("Its topper is about"), seconds=60)
        app.close()
    assert f"http://{load_settings(app.services.folder.settings).camera}" == phone.url


@pytest.mark.slow
def test_the_whole_flow_can_be_practised_and_leaves_no_trace(app, monkeypatch):
    monkeypatch.setattr("companion.ui.screens.setup.camera.list_cameras", list)
    app.tap("Set up")
    app.tap("Practise")
    app.tap("Check with a tape")
    app.tap("Type what the tape says")
    app.type(next(text for text in app.texts() if "virtual tape reads" in text).split()[-2])
    app.tap("Done")
    assert app.shows("printed at 97.0%")
    for label in ("Add toys", "Put a toy down", "Heavy", "Vehicle", "Save"):
        app.tap(label)
    assert app.shows("1 toy ready")
    app.tap("Finish")
    assert not app.watchers and not app.services.table.toys
    assert not list(app.services.folder.root.glob("*.toml"))
