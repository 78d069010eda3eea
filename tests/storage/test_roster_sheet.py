import csv
import io
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.transformers.fighter import Stats
from companion.games.transformers.roster import ROSTER as SPEC
from companion.storage.errors import FileProblem
from companion.storage.roster_file import MAX_ENTRIES, load_roster, save_roster
from companion.storage.roster_sheet import export_csv, import_roster
from tests.games.transformers.table import entry

SIZES = {"size": {"Real Gear": 1, "Scout": 2, "Core": 2, "Voyager": 8}}
HEADER = "Name,Size,Strength,Intelligence,Speed,Endurance,Rank,Courage,Fireblast,Skill,Year\n"
SHEET = HEADER + "Starscream,Voyager,7,4,10,5,9,6,8,3,2007\nMéga Dial,1,4,8,5,6,3,2,1,7,\n"
STARSCREAM = entry("starscream", "Starscream", 8, Stats(7, 4, 10, 5, 9, 6, 8, 3), (("Year", "2007"),))
DIAL = entry("méga-dial", "Méga Dial", 1, Stats(4, 8, 5, 6, 3, 2, 1, 7))


def sized(toy, size, **changes):
    return replace(toy, stats=toy.stats | {"size": size}, **changes)


def import_csv(path, spec, named):
    return import_roster(path, path.read_bytes(), spec, named).entries


@pytest.fixture
def read(tmp_path):
    def read(text):
        path = tmp_path / "roster.csv"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return import_csv(path, SPEC, SIZES)

    return read


SAVED_AS = {
    "clean": SHEET,
    "excel": "\ufeff" + SHEET.replace("\n", "\r\n"),
    "numbers": ("Table 1\n" + SHEET + ",,,,,,,,,,\n" * 8).replace("\n", "\r\n"),
    "old mac": SHEET.replace("\n", "\r").replace("é", "e\u0301"),
    "semicolons": "sep=;\n" + SHEET.replace(",", ";").replace(";10;", ";10,00;"),
    "stray controls": SHEET.replace("Starscream", "Star\x1bscream\0") + "\x1a",
    "tabs": SHEET.replace(",", "\t"),
    "padded": SHEET.replace(",", " , "),
    "titled": 'My robots, by name,,\n,,,\n"2024"\n' + SHEET.replace("\n", "\n,,,,\n\n"),
    "shifted": "".join(f",{line},,\n" for line in SHEET.splitlines()),
    "firepower": SHEET.replace("Fireblast", "FIREPOWER").replace("Voyager", "voyager class"),
    "both spellings": SHEET.replace("Fireblast", "Firepower / Fireblast"),
    "short headings": SHEET.replace(HEADER, "Figure,Class,STR,INT,SPD,END,RNK,CRG,FP,Skill (1-10),Year\n"),
    "wrapped heading": SHEET.replace("Speed", '"Speed\n(1-10)"'),
    "header again": SHEET.replace("Méga", HEADER + "Méga"),
    "number formats": SHEET.replace(",10,", ",1.00E+01,").replace(",9,", ",9.0,"),
    "sections": SHEET.replace("Star", "Villains,,,\nStar").replace("Méga", "Heroes\nMéga")
    + "Updated,May 2024\n",
    "totals": SHEET + "Total,9,11,12,15,11,12,8,9,10,\nAverage:,,5.5,6,7.5,5.5,6,4,4.5,5,\n",
    "either column": SHEET.replace("Skill", "Firepower,Skill").replace("8,3", "8,,3").replace("1,7", ",1,7"),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_sheet_reads_the_same_however_it_was_saved(read, way):
    assert read(SAVED_AS[way]) == (STARSCREAM, DIAL)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Courage", "Guts", "line 1: no column is headed Courage"),
        ("Voyager", "Voyger", "line 2, size: “Voyger” is no class or whole number. Did you mean “Voyager”?"),
        (",10,", ",10+,", "line 2, speed: “10+” should be a whole number"),
        (",10,", ",7.5,", "should be a whole number"),
        (",10,", ",0,", "must be 1 or more"),
        (",10,", ",,", "line 2: speed left empty"),
        ("2007", "2007, boxed", "line 2: it has more cells than headings"),
        ("2007", '"2007', "line 2: unexpected end of data"),
        ("Year", "Firepower", "fireblast: its columns give “8” and “2007”"),
        (SHEET, "{\\rtf1\\ansi " + SHEET, "it is rich text (RTF)"),
        (SHEET, "%PDF-1.4\n", "it is not text"),
        (SHEET, HEADER, "lists 0 figures"),
        (SHEET, HEADER + ",1,1,1,1,1,1,1,1,1", "line 2, “1, 1, 1, 1, 1, 1, 1, 1, 1”: no name"),
        (SHEET, "", "it is empty"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named_with_its_line(read, old, new, message):
    with pytest.raises(FileProblem) as raised:
        read(SHEET.replace(old, new))
    assert message in str(raised.value)


def test_every_bad_cell_is_named_at_once(read):
    with pytest.raises(FileProblem) as raised:
        read(SHEET.replace("Voyager,7", "Huge,x").replace("1,7,", "1,100,"))
    places = [mistake.partition(":")[0] for mistake in raised.value.mistakes]
    assert places == ["line 2, size", "line 2, strength", "line 3, skill"]


def test_the_limit_on_rows(read):
    row = "Drone,1,1,1,1,1,1,1,1,1\n"
    assert len({fighter.id for fighter in read(HEADER + row * MAX_ENTRIES)}) == MAX_ENTRIES
    with pytest.raises(FileProblem, match=f"1 to {MAX_ENTRIES}"):
        read(HEADER + row * (MAX_ENTRIES + 1))


def test_unnamed_and_repeated_columns_are_kept(read):
    fighter = read(SHEET.replace("Year", "Year,,Year").replace("2007", "2007,mint,2019"))[0]
    assert fighter.notes == (("Year", "2007"), ("Column 12", "mint"), ("Year 2", "2019"))


def test_a_size_is_exported_by_name_unless_two_classes_share_it():
    lines = export_csv([STARSCREAM, sized(DIAL, 2)], SPEC, SIZES).decode("utf-8-sig").splitlines()
    assert [line.split(",")[1] for line in lines] == ["Size", "Voyager", "2"]


awkward = st.text("=+-@'\",;\t\n aé", min_size=1, max_size=8).map(str.strip).filter(bool)


@pytest.mark.slow
@settings(derandomize=True, deadline=None, max_examples=80)
@given(awkward.map(lambda name: " ".join(name.split())), awkward, awkward)
def test_text_comes_back_whole_and_is_never_a_formula(tmp_path_factory, name, heading, note):
    fighters = (replace(DIAL, name=name, id=name, notes=((heading, note),)), STARSCREAM)
    folder = tmp_path_factory.mktemp("sheet")
    exported = export_csv(fighters, SPEC, SIZES)
    cells = [cell for row in csv.reader(io.StringIO(exported.decode("utf-8-sig"))) for cell in row]
    assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]
    (folder / "roster.csv").write_bytes(exported)
    assert import_csv(folder / "roster.csv", SPEC, SIZES) == fighters
    save_roster(folder / "roster.toml", fighters, SPEC)
    assert load_roster(folder / "roster.toml", SPEC) == fighters


@pytest.mark.parametrize(
    ("encoding", "separator", "names"),
    [
        ("cp1252", ",", ["Señor Rust", "Hörnet"]),
        ("cp1252", ";", ["Jazz’s car", "Zoë"]),
        ("cp1250", ";", ["Łukasz", "Błyskawica"]),
        ("cp1251", ";", ["Оптимус Прайм", "Мегатрон"]),
        ("cp932", ",", ["コンボイ", "メガトロン"]),
        ("utf-16", "\t", ["Dvořák", "Οδυσσέας"]),
        ("utf-8", ",", ["~{<:Ky2;S{#~}", "C+AAA-"]),
        ("utf-8", ",", ["<meta charset=koi8-r>", "Zoë"]),
    ],
)
def test_names_are_read_in_the_encodings_that_excel_saves(read, encoding, separator, names):
    text = HEADER + "".join(f"{name},Voyager,7,4,10,5,9,6,8,3,2007\n" for name in names)
    saved = text.replace(",", separator).replace("\n", "\r\n").encode(encoding)
    assert [fighter.name for fighter in read(saved)] == names


def test_one_curly_quote_in_a_title_does_no_harm(read):
    assert read(("Dad’s toys\n" + SHEET.replace("é", "e")).encode("cp1252"))[0] == STARSCREAM


def test_every_row_that_is_skipped_is_listed():
    text = (
        "My toys\n"
        + SHEET
        + "\nWanted\nJazz,Scout\n"
        + HEADER
        + ",1,1,1,1,1,1,1,1,1\nTotal,9,9,9,9,9,9,9,9,9\n"
    )
    imported = import_roster(Path("toys.csv"), text.encode(), SPEC, SIZES)
    assert imported.entries == (STARSCREAM, DIAL)
    assert tuple(map(str, imported.skipped[:3])) == (
        "line 1, “My toys”: above the headings",
        "line 6, “Wanted”: no stats",
        "line 7, “Jazz, Scout”: too few stats",
    )
    assert [each.why for each in imported.skipped[3:]] == ["the headings again", "no name", "a total"]


def test_a_sheet_may_repeat_its_own_numbers(read):
    fighters = read(SHEET.replace("Year", "ID").replace("2007", "1").replace("7,\n", "7,1\n"))
    assert [(each.id, each.name) for each in fighters] == [("1", "Starscream"), ("méga-dial", "Méga Dial")]


def test_a_file_of_another_kind_is_refused_for_its_headings(read):
    with pytest.raises(FileProblem, match="no column is headed"):
        read('[[fighter]]\nnotes = [["Year", "2007"]]\n')


def test_a_houses_own_classes_are_told_apart_and_come_back_from_an_export(tmp_path):
    sizes = {"Deluxe": 4, "Deluxe+": 5, "Voyager": 8, "Voyager (2007)": 7, "Titan Class": 32}
    fighters = tuple(sized(DIAL, size, id=name) for name, size in sizes.items())
    (path := tmp_path / "roster.csv").write_bytes(export_csv(fighters, SPEC, {"size": sizes}))
    assert import_csv(path, SPEC, {"size": sizes}) == fighters
    path.write_text(SHEET.replace("Voyager", "deluxe class"), "utf-8")
    with pytest.raises(FileProblem, match="“deluxe class” is no class"):
        import_csv(path, SPEC, {"size": sizes})


def test_a_roster_typed_with_firepower_keeps_that_and_its_comments(tmp_path):
    save_roster(path := tmp_path / "roster.toml", (DIAL,), SPEC)
    path.write_text(path.read_text("utf-8").replace("fireblast = 1", "Firepower = 1 # from the box"), "utf-8")
    save_roster(path, (replace(DIAL, stats=DIAL.stats | {"fireblast": 2}),), SPEC)
    assert "Firepower = 2 # from the box" in path.read_text("utf-8")
    assert list(tmp_path.iterdir()) == [path]
