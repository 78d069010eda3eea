import pytest

from companion.core.player_files import PlayerFiles
from companion.games.transformers.game import TRANSFORMERS
from companion.geometry.table import Table
from companion.storage.folder import DataFolder
from companion.storage.roster_file import load_roster, save_roster
from companion.storage.settings import load_settings
from tests.games.transformers.table import entry

JAZZ, PROWL = entry("jazz", "Jazz", 4), entry("prowl", "Prowl", 4)
CHANGES = {
    "roster.toml": lambda files: files.change_rosters({"transformers": (PROWL,)}),
    "table.toml": lambda files: files.change_table(Table(anchor_size=5)),
    "settings.toml": lambda files: files.change_settings(seat=90),
}


@pytest.fixture
def folder(tmp_path):
    return DataFolder(tmp_path)


@pytest.mark.parametrize("name", CHANGES)
@pytest.mark.parametrize("while_open", [False, True])
def test_a_file_with_a_typo_is_replaced_only_on_the_players_word(folder, name, while_open):
    opened = PlayerFiles(folder)
    (path := folder.root / name).write_text("size = = 3")
    files = opened if while_open else PlayerFiles(folder)
    CHANGES[name](files)
    (file,) = files.to_ask_about
    assert "line 1" in str(file.problem) and path.read_text() == "size = = 3"
    copy = file.replace()
    assert copy.read_text() == "size = = 3" and set(folder.root.iterdir()) == {path, copy}
    again = PlayerFiles(folder)
    assert (again.settings, again.table, again.rosters) == (files.settings, files.table, files.rosters)


def test_a_roster_that_is_put_right_while_the_app_is_open_is_not_saved_over(folder):
    (path := folder.roster(TRANSFORMERS)).write_text("size = = 3")
    files = PlayerFiles(folder)
    path.unlink()
    save_roster(path, (JAZZ,), TRANSFORMERS.roster)
    CHANGES["roster.toml"](files)
    assert load_roster(path, TRANSFORMERS.roster) == (JAZZ,)
    files.read_again(files.to_ask_about[0])
    assert files.rosters["transformers"] == (JAZZ,) and not files.to_ask_about[0].problem


def test_what_is_typed_in_a_roster_meanwhile_is_taken_in(folder):
    files = PlayerFiles(folder)
    save_roster(folder.roster(TRANSFORMERS), (JAZZ,), TRANSFORMERS.roster)
    files.catch_up_with_toys()
    assert files.rosters["transformers"] == (JAZZ,)


def test_the_player_is_asked_once_and_not_at_every_change(folder):
    files = PlayerFiles(folder)
    folder.settings.write_text("seat = ninety")
    files.change_settings(seat=90)
    files.to_ask_about.clear()
    files.change_settings(seat=180)
    assert files.settings.seat == 180 and not files.to_ask_about


def test_a_newer_file_cannot_be_replaced(folder):
    folder.settings.write_text("format = 2")
    assert not PlayerFiles(folder).settings_file.replaceable


def test_the_copy_of_a_file_in_another_encoding_is_mentioned(folder):
    folder.settings.write_text("# Zoë’s\nsound = false\n", "cp1252")
    files = PlayerFiles(folder)
    files.change_settings(seat=90)
    (copy,) = folder.root.glob("settings.old-*.toml")
    assert str(copy) in files.problems[0]
    assert not load_settings(folder.settings).sound and "# Zoë’s" in folder.settings.read_text("utf-8")
