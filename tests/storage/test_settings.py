import sys

import pytest

from companion.geometry.lengths import Units
from companion.storage.checking import STRAYED
from companion.storage.errors import FileProblem
from companion.storage.settings import Settings, ignored_options, load_settings, save_settings
from firmware_bridge import PairedDie, Port


def test_a_missing_file_gives_the_defaults(tmp_path):
    assert load_settings(tmp_path / "settings.toml") == Settings()


def test_typed_settings(tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text('Units = "CM"\nfull-screen = "yes"\ncamera = 0')
    assert load_settings(path) == Settings(units=Units.CENTIMETRES, full_screen=True, camera="0")


def test_a_die_and_options_can_be_set_and_cleared(tmp_path):
    path = tmp_path / "settings.toml"
    options = {"tanks": {"walls": True, "rounds": 1, "scale": 1.0}}
    for settings in (Settings(), Settings(die=PairedDie(Port("COM3")), options=options), Settings()):
        save_settings(path, settings)
        assert repr(load_settings(path)) == repr(settings)  # repr tells True from 1 from 1.0
    assert list(tmp_path.iterdir()) == [path]


def test_every_mistake_is_named(tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text(
        'ui_scale = 150\nsuond = true\n[die]\nbaud = 1\nport.device = "COM3"\n[options.doom]\na = []'
    )
    with pytest.raises(FileProblem) as raised:
        load_settings(path)
    assert raised.value.mistakes == (
        "ui_scale: “150” is too large. It must be 4 or less.",
        "die: baud runs from 300 to 2000000.",
        "options, doom, a: “[]” should be a number, true, false or text in quotes.",
        "suond: there is no such key. Did you mean “sound”?",
    )


@pytest.mark.skipif(sys.platform == "win32", reason="Windows lets few users make links.")
def test_a_file_that_cannot_even_be_looked_for_is_named(tmp_path):
    loop = tmp_path / "loop"
    loop.symlink_to(loop)
    for path in (loop / "settings.toml", tmp_path / ("n" * 300)):
        with pytest.raises(FileProblem):
            load_settings(path)
        with pytest.raises(FileProblem):
            save_settings(path, Settings())


def test_options_that_no_game_can_use_are_named():
    options = {
        "transformers": {"table_factor": 50, "Rounding": "up", "rounding": "up"},
        "formula_x": {"map": 2},
        "kit": {"paper": "a4"},
    }
    assert list(ignored_options(Settings(options=options))) == [
        "options, transformers, table_factor: “50” is not allowed. Set it in Settings, under House rules.",
        "options, transformers, Rounding: there is no such option. Did you mean “rounding”?",
        "options, formula_x: there is no such game. Did you mean “formula-x”?",
    ]


def test_a_setting_added_at_the_end_of_the_file_and_an_option_in_quotes_are_named(tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text('[options.transformers]\ntable_factor = "0.5"\n[options.kit]\nsound = false')
    assert list(ignored_options(load_settings(path))) == [
        "options, transformers, table_factor: “0.5” is text. Write a number, true or false without quotes.",
        f"options, kit, sound: {STRAYED}",
    ]
    path.write_text('[die.port]\ndevice = "COM3"\nsound = false')
    with pytest.raises(FileProblem) as raised:
        load_settings(path)
    assert raised.value.mistakes == (f"die, port, sound: {STRAYED}",)


def test_a_cameras_size_is_checked(tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text('camera_size = "1600x1200"')
    assert load_settings(path).camera_size == "1600x1200"
    for typed, words in [("1080", "as in 1600x1200"), ('"10x10"', "at least 64 pixels")]:
        path.write_text(f"camera_size = {typed}")
        with pytest.raises(FileProblem, match=f"camera_size.*{words}"):
            load_settings(path)
