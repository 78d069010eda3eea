import pytest

from companion.games.transformers.fighter import Stats
from companion.games.transformers.game import TRANSFORMERS
from companion.geometry.table import Shape, Table, Toy
from companion.storage.roster_file import load_roster, save_roster
from companion.storage.table_file import load_table
from companion.ui.widgets.fields import TextField
from tests.games.transformers.table import entry

HEADINGS = "Name;Class;Strength;Intelligence;Speed;Endurance;Rank;Courage;Firepower;Skill\r\n"


@pytest.fixture
def downloads(tmp_path, monkeypatch):
    folder = tmp_path / "Downloads"
    (folder / "Toys").mkdir(parents=True)
    monkeypatch.setattr("companion.ui.screens.roster.picker.usual_places", lambda: {"Downloads": folder})
    return folder


def saved_roster(app):
    return load_roster(app.services.folder.roster(TRANSFORMERS), TRANSFORMERS.roster)


def preview_sheet(app, downloads, rows):
    (downloads / "Toys" / "Mine.CSV").write_text(HEADINGS + rows, encoding="cp1252")
    for label in ("Toys", "Import", "Toys", "Mine.CSV"):
        app.tap(label)


def import_sheet(app, downloads, rows):
    preview_sheet(app, downloads, rows)
    app.tap("Import")


def test_an_import_shows_what_it_will_do_and_can_be_undone(app, downloads):
    app.services.change_rosters({"transformers": (jazz := entry("1", "Jazz", 4, Stats(*[5] * 8)),)})
    preview_sheet(app, downloads, "Heroes\r\nJazz;Deluxe;6;5;5;5;5;5;5;5\r\nSeñor Rust;8;1;1;1;1;1;1;1;1\r\n")
    for words in (
        "names look right?",
        "1 to change",
        "Strength 5 → 6",
        "1 to add",
        "Señor Rust",
        "1 skipped",
        "Line 2, “Heroes”",
    ):
        assert app.shows(words)
    app.tap("Cancel")
    assert saved_roster(app) == (jazz,)
    for label in ("Mine.CSV", "Import"):
        app.tap(label)
    imported = saved_roster(app)
    assert [(each.name, each.stats["strength"]) for each in imported] == [("Jazz", 6), ("Señor Rust", 1)]
    for label in ("Back", "Toys", "Undo"):
        app.tap(label)
    assert saved_roster(app) == (jazz,) and not app.find("Undo")
    app.tap("Redo")
    assert saved_roster(app) == imported


def test_a_roster_with_a_typo_is_named_and_kept_until_it_is_put_right_or_replaced(start_app, tmp_path):
    (path := tmp_path / "data" / "roster.toml").parent.mkdir()
    save_roster(path, (entry("jazz", "Jazz", 4),), TRANSFORMERS.roster)
    sound = path.read_text()
    path.write_text(typo := sound.replace("speed", "sped"))
    app = start_app()
    for label in ("Close", "Toys"):
        app.tap(label)
    assert app.shows("roster.toml cannot be read") and app.shows("speed") and not app.shows("No toys yet")
    for label in ("Add a toy", "Read it again"):
        app.tap(label)
    assert app.shows("sped") and app.shows("With an empty one") and path.read_text() == typo
    path.write_text(sound)
    app.tap("Read it again")
    assert app.find("Jazz")
    path.write_text(typo)
    for label in ("Jazz", "Replace it"):
        app.tap(label)
    (copy,) = path.parent.glob("roster.old-*.toml")
    assert app.shows(copy.name) and copy.read_text() == typo and saved_roster(app)[0].name == "Jazz"


@pytest.mark.parametrize(("name", "screen"), [("table", "Transformers D20"), ("settings", "Settings")])
def test_other_files_with_a_typo_are_named_where_they_matter(start_app, tmp_path, name, screen):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / f"{name}.toml").write_text("size = = 3")
    app = start_app()
    for label in ("Close", screen):
        app.tap(label)
    assert app.find(f"{name}.toml cannot be read") and app.shows("Line 1")


def test_a_spreadsheet_comes_in_is_edited_and_goes_out(app, downloads):
    import_sheet(app, downloads, "[b]Jazz;Deluxe;5;9;7;7;8;9;5;10\r\nGrimlock;Leader;10;7;3;10;9;10;8;10\r\n")
    assert app.shows("2 toys") and app.shows("[b]Jazz")
    for label in ("Grimlock", "Less Strength", "Save", "Export CSV"):
        app.tap(label)
    assert "Grimlock,Leader,9,7,3" in app.services.files.offered["roster.csv"].decode()
    assert saved_roster(app)[1].stats["strength"] == 9


def test_a_bad_spreadsheet_names_its_line_and_changes_nothing(app, downloads):
    preview_sheet(app, downloads, "Jazz;Deluxe;5;9;7;7;8;9;5;10\r\nGrimlock;Leader;lots;7;3;10;9;10;8;10\r\n")
    assert app.shows("line 3") and not app.services.folder.roster(TRANSFORMERS).exists()


def test_a_long_roster_is_paged_and_can_be_searched(app, downloads):
    import_sheet(app, downloads, "".join(f"Drone {n};Scout;1;1;1;1;1;1;1;1\r\n" for n in range(100)))
    assert app.shows("70 more") and not app.shows("Drone 99")
    app.type("99", app.widgets(TextField)[0])
    assert app.shows("Drone 99") and not app.find("Show more")


@pytest.mark.slow
def test_a_toy_from_a_table_file_can_be_given_stats_freed_and_deleted(app):
    toy = Toy("jazz", "Jazz", Shape(7, height=6.5))
    app.services.change_table(Table(toys=(toy,)))
    for label in ("Toys", "Jazz", "Heavy", "Save"):
        app.tap(label)
    assert app.services.table.toys == (toy,) and app.services.rosters["transformers"][0].stats["size"] == 8
    for label in ("Jazz", "Delete", "Keep it", "Delete", "Only free its marker"):
        app.tap(label)
    assert not load_table(app.services.folder.table).toys and app.shows("No marker")
    for label in ("Jazz", "Delete", "Delete it"):
        app.tap(label)
    assert not saved_roster(app) and app.shows("No toys yet")
    app.tap("Undo")
    assert saved_roster(app)[0].stats["size"] == 8 and not load_table(app.services.folder.table).toys
    app.tap("Undo")
    assert load_table(app.services.folder.table).toys == (toy,)


@pytest.mark.slow
def test_a_footprint_and_a_height_can_be_typed(app):
    app.services.change_table(Table(toys=(Toy("jazz", "Jazz", Shape(7)),)))
    for label in ("Toys", "Jazz", "Marker and base", "A round base"):
        app.tap(label)
    for label, typed in (("Across", "2 1/2"), ("Topper’s height", "6")):
        app.tap(label)
        app.type(typed)
        app.tap("Done")
    app.tap("Close")
    app.tap("Save")
    shape = load_table(app.services.folder.table).toys[0].shape
    assert (shape.footprint.diameter, shape.height) == (2.5, 6)
