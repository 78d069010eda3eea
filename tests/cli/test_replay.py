import json
import re
from base64 import b64decode
from contextlib import closing
from io import BytesIO

import pytest
from click.testing import CliRunner
from PIL import Image

from companion.cli.main import main
from companion.games.answers import Tallied
from companion.games.lineup import Side
from companion.match.colours import NAMED_COLOURS
from companion.match.match import Match
from companion.storage.folder import DataFolder
from companion.storage.portraits import Portraits, encoded
from tests.games.transformers.table import figure
from tests.match.saved import saved
from tests.report.scripted import duel, play

FIELDS = "turn round kind text side piece target amount chance succeeded measured"
NAME = "Zoë\n\x1b[31m\u2028the Red"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """A report reads the portraits and the other matches there."""
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path / "data"))
    return DataFolder.default()


@pytest.fixture
def path(tmp_path):
    return saved(tmp_path / "a.match", answers=30, names=[NAME])


def run(*arguments):
    return CliRunner().invoke(main, ["replay", *map(str, arguments)], catch_exceptions=False, color=True)


def events_in(path):
    with closing(Match.open(path)) as match:
        return [event for entry in list(match.journal.backwards())[::-1] for event in entry.events]


def test_each_event_is_one_line_whatever_the_names(path):
    lines = run(path).stdout.splitlines()
    assert len(lines) == len(events_in(path))
    assert lines[0].startswith("Set-up    Zoë  [31m the Red rolls")
    assert lines[-1].startswith("Turn ")


def test_json_is_an_object_a_line_even_with_a_report(path, tmp_path):
    result = run(path, "--json", "--report", tmp_path / "Out.HTML")
    rows = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(row["text"], row["chance"]) for row in rows] == [(e.text, e.chance) for e in events_in(path)]
    assert {" ".join(row) for row in rows} == {FIELDS}
    assert (rows[0]["turn"], rows[0]["piece"], rows[0]["side"]) == (0, NAME, "Red")
    assert "Luck against the odds" in (tmp_path / "Out.HTML").read_text(encoding="utf-8")


def test_the_story_is_one_line_a_turn_with_no_dice(path):
    lines = run(path, "--story").stdout.splitlines()
    assert [line.split()[:2] for line in lines] == [["Turn", str(n + 1)] for n in range(len(lines))]
    assert lines and not any("rolls" in line for line in lines)
    assert "not both" in run(path, "--story", "--json").stderr


def test_a_report_has_the_players_colours_and_record_and_the_toys_portraits(folder, tmp_path):
    sides = Side("Ann", player="Ann", colour="Gold"), Side("<Ben>", player="<Ben>", colour="Teal")
    for path in (folder.matches / "earlier.match", tmp_path / "elsewhere.match"):
        play(duel(path, sides), Tallied(9, {"B": 10})).close()
    Portraits(folder.portraits).keep(figure("A", 0), encoded(Image.new("RGB", (9, 9), (200, 0, 200))))
    run(path, "--report", tmp_path / "out.html")
    page = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert "Won 2 of 2" in page and "&lt;Ben&gt;" in page and "<Ben>" not in page
    assert all(NAMED_COLOURS[side.colour].hex in page for side in sides)
    portrait, figurine = (
        Image.open(BytesIO(b64decode(each))) for each in re.findall(r"webp;base64,(.*?)\)", page)
    )
    assert portrait.convert("RGB").getpixel((3, 3)) == pytest.approx((200, 0, 200), abs=8)
    assert figurine.mode == "RGBA"


@pytest.mark.parametrize(
    ("name", "message"),
    [("gone.match", "no such file"), ("notes.txt", "not a saved match"), ("", "a folder")],
)
def test_the_wrong_file_is_a_message(tmp_path, name, message):
    (tmp_path / "notes.txt").write_text("Milk, eggs")
    result = run(tmp_path / name)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr
    assert [each.name for each in tmp_path.iterdir()] == ["notes.txt"]


def test_a_report_is_never_written_over_a_match(path, tmp_path):
    before = path.read_bytes()
    (tmp_path / "link.html").hardlink_to(path)
    assert "ends in .html" in run(path, "--report", path).stderr
    assert "the match itself" in run(path, "--report", tmp_path / "link.html").stderr
    assert "not saved" in run(path, "--report", path / "out.html").stderr
    assert path.read_bytes() == before
