"""What the first release stored opens whole."""

import shutil
from functools import partial
from pathlib import Path

import pytest

from companion.games.transformers.fighter import Stats
from companion.games.transformers.roster import ROSTER as SPEC
from companion.geometry.footprint import Footprint
from companion.geometry.lengths import Units
from companion.geometry.table import Shape, Table, Tape, Toy
from companion.storage.roster_file import load_roster, save_roster
from companion.storage.settings import Settings, load_settings, save_settings
from companion.storage.table_file import load_table, save_table
from firmware_bridge.pairing import PairedDie, Port, TextPattern
from tests.games.transformers.table import entry

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-1"

TABLE = Table(
    anchors=(90, 91, 92, 93),
    anchor_size=4,
    dictionary="DICT_5X5_100",
    print_scale=0.94,
    tapes=(Tape((90, 93), 77.5),),
    toys=(
        Toy(
            "seeker-1",
            "Starscream",
            Shape(3, 1.5, 6.5, Footprint(5.1, 3.3)),
            {"vehicle": Shape(4, 1.5, None, Footprint(8, 6))},
        ),
        Toy("speed-dial-800", "Speed Dial 800", Shape(7, 2, 0, Footprint(diameter=3.6), 3.1)),
    ),
)
ROSTER = (
    entry(
        "seeker-1",
        "Starscream",
        8,
        Stats(7, 4, 10, 5, 9, 6, 8, 3),
        (("Year", "2007"), ("Bought", "Flohmarkt, Köln")),
    ),
    entry("speed-dial-800", "Speed Dial 800", 1, Stats(4, 8, 5, 6, 3, 2, 1, 7)),
)
SETTINGS = Settings(
    units=Units.CENTIMETRES,
    ui_scale=1.25,
    full_screen=True,
    sound=False,
    photos=False,
    auto_roll=True,
    auto_dodge=False,
    auto_move=False,
    camera="HD Pro Webcam C920",
    seat=90,
    die=PairedDie(
        Port("COM4", "USB-SERIAL CH340", 0x1A86, 0x7523, "A5", "1-2"),
        9600,
        TextPattern("Roll #0: 0", place=1, sides=12, first_face=0, quiet_ms=600),
    ),
    options={"transformers": {"rounds": 5, "scale": 0.5, "ambush": True, "opponent": "bold"}},
)
each_file = pytest.mark.parametrize(
    ("name", "load", "save", "value"),
    [
        ("table.toml", load_table, save_table, TABLE),
        ("roster.toml", partial(load_roster, spec=SPEC), partial(save_roster, spec=SPEC), ROSTER),
        ("settings.toml", load_settings, save_settings, SETTINGS),
    ],
)


@each_file
def test_it_opens_whole(name, load, save, value):
    assert load(FIXTURES / name) == value


@each_file
def test_a_new_file_carries_its_format_and_everything_else(tmp_path, name, load, save, value):
    path = tmp_path / "new folder" / name
    save(path, value)
    assert path.read_text("utf-8").startswith("format = 1\n")
    assert load(path) == value


@each_file
def test_saving_over_it_keeps_its_comment(tmp_path, name, load, save, value):
    path = Path(shutil.copy(FIXTURES / name, tmp_path))
    save(path, value)
    assert "Never edit this file" in path.read_text("utf-8")
    assert load(path) == value
