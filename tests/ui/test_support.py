"""One tap saves a bundle, from which `measure` gives what the app showed."""

import io
import json
import math
import zipfile
from dataclasses import replace
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from companion.cli.main import main
from companion.cli.measure_input import open_input
from companion.games.catalogue import GAMES
from companion.geometry.table import Tape
from companion.storage.errors import FileProblem
from companion.tracking.frames import SourceError
from companion.ui.link_control import LinkStatus
from companion.ui.screens import playing
from companion.ui.screens.setup.pictures import CameraPicture
from tests.match.saved import begun
from tests.ui import films
from tests.ui.inspection import inspect

BUTTON, READY = "Save a support bundle", "Your support bundle is ready"


@pytest.fixture
def filmed(start_app, tmp_path):
    return start_app(**films.under(films.two_toys()), table_flag=films.table_file(tmp_path))


def save_from_settings(app):
    app.tap("Settings")
    app.tap(BUTTON)
    app.wait_until(lambda: app.shows(READY), seconds=25)


def members(app):
    (data,) = app.services.files.offered.values()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def measured(app, folder):
    ((name, data),) = app.services.files.offered.items()
    (folder / name).write_bytes(data)
    result = CliRunner().invoke(main, ["measure", str(folder / name), "--json"], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def assert_reproduced(app, folder):
    (shown,), (again,) = (
        json.loads(members(app)["report.json"])["shown"]["pairs"],
        measured(app, folder)["pairs"],
    )
    assert (again["a"], again["b"]) == (shown["a"], shown["b"])
    assert again["gap"] == pytest.approx(shown["gap"], abs=again["uncertainty"])
    assert shown["gap"] == pytest.approx(55.5, abs=0.3)


@pytest.mark.slow
def test_settings_opens_the_camera_and_says_what_was_saved(filmed, tmp_path):
    save_from_settings(filmed)
    assert filmed.shows("a picture of your room") and filmed.shows("sent it to nobody")
    assert filmed.widgets(CameraPicture)[0].pixels.std() > 10 and not inspect(filmed, "support-bundle")
    assert members(filmed)["table.toml"] == filmed.services.table_path.read_bytes()
    assert_reproduced(filmed, tmp_path)


@pytest.mark.slow
def test_it_brings_the_lens_and_the_tapes_that_the_app_was_using(filmed, tmp_path):
    services = filmed.services
    filmed.wait_until(lambda: services.look().lens and services.look().snapshot.anchors)
    a, b = (services.look().snapshot.anchors[marker].pose.point for marker in (90, 91))
    tape = Tape((90, 91), round(math.dist(a, b), 1))
    services.change_table(replace(services.table, fresh_tapes=(tape,), print_scale=1.0))
    filmed.wait_until(lambda: services.look().snapshot.tapes)
    save_from_settings(filmed)
    assert_reproduced(filmed, tmp_path)
    (source,), table = open_input([str(tmp_path / next(iter(services.files.offered)))], None, None)
    assert source.read().known_lens == services.look().lens
    assert (table.tapes, table.print_scale) == ((tape,), None)


@pytest.mark.slow
def test_a_match_is_not_left_for_it(filmed, tmp_path):
    for label in (
        "Transformers D20",
        "Start",
        "Start the battle",
        "More",
        "Put something right",
        BUTTON,
        "OK",
    ):
        filmed.tap(label)
    assert filmed.find("More")
    assert_reproduced(filmed, tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_it_holds_the_table_that_the_match_is_played_on(app, tmp_path, game):
    playing.enter(app.shell, begun(tmp_path / "a.match", game))
    markers = {toy.shape.marker for toy in app.play.toys.values()}
    app.tap("More")
    app.tap("Put something right")
    app.tap(BUTTON)
    assert app.shows("a picture of the virtual table")
    assert not measured(app, tmp_path)["figures"], "it finds the anchors, and figurines carry no markers"
    (name,) = app.services.files.offered
    _, table = open_input([str(tmp_path / name)], None, None)
    assert {toy.shape.marker for toy in table.toys} == markers


def test_with_no_camera_it_says_that_there_is_no_picture(app):
    save_from_settings(app)
    assert app.shows("It holds no picture") and "frame.png" not in members(app)


def test_a_table_file_that_would_not_open_is_kept_too(start_app, tmp_path):
    (tmp_path / "table.toml").write_text("[anchors]\nsize = 100")
    app = start_app(table_flag=tmp_path / "table.toml")
    app.tap("Close")
    save_from_settings(app)
    assert b"size = 100" in members(app)["table-on-disk.toml"] and b"size = 4" in members(app)["table.toml"]


def test_no_password_and_no_key_is_in_it(start_app):
    def refuse(address):
        raise SourceError(f"No video comes from {address}.")

    app = start_app(camera_flag="me:hunter 2@camera.invalid:81/video?key=Zx81kQp0aW", open_source=refuse)
    app.services.change_settings(sound=False)
    app.services.link = SimpleNamespace(
        status=LinkStatus(
            ("http://127.0.0.1:8620/#PAIRINGKEY",), feed_url="http://127.0.0.1:8620/feed?secret=FEEDINGKEY"
        ),
        speech=None,
    )
    app.services.folder.log.write_text(
        "KeyError: 'PAIRINGKEY', 'FEEDINGKEY', 'hunter 2', rtsp://me:older@camera.invalid"
    )
    save_from_settings(app)
    everything = b"".join(members(app).values()).decode()
    assert "KeyError" in everything and "No video comes from camera.invalid:81" in everything
    assert [word for word in ("hunter", "Zx81", "PAIRING", "FEEDING", "older") if word in everything] == []


def test_putting_the_sheet_away_saves_nothing(filmed):
    for label in ("Settings", BUTTON):
        filmed.tap(label)
    assert filmed.shows("Waiting for the camera") and not inspect(filmed, "support-bundle-waiting")
    filmed.tap("Close")
    filmed.wait(6)
    assert not filmed.services.files.offered and not filmed.shell.sheet


def test_a_camera_that_says_nothing_is_not_waited_for_for_ever(start_app):
    silent = SimpleNamespace(live=True, read=lambda: None, close=lambda: None)
    app = start_app(camera_flag="Webcam", open_source=lambda _: silent)
    save_from_settings(app)
    assert app.shows("No picture came")


def test_a_full_disk_is_named(app):
    def full(name, data):
        raise FileProblem(name, "not saved: the disk is full.")

    app.services.files.offer = full
    app.tap("Settings")
    app.tap(BUTTON)
    assert app.shows("the disk is full")
