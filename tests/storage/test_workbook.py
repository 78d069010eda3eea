import io
import zipfile
from datetime import date
from pathlib import Path

import openpyxl
import pytest

from companion.games.transformers.roster import ROSTER as SPEC
from companion.storage import workbook
from companion.storage.errors import FileProblem
from companion.storage.roster_sheet import import_roster
from tests.storage.test_roster_sheet import DIAL, HEADER, SIZES, STARSCREAM

FIXTURES = Path(__file__).parents[1] / "fixtures" / "workbooks"
HEADINGS = HEADER.strip().split(",")
ROWS = [["Starscream", "Voyager", 7, 4, 10.0, 5, 9, 6, 8, 3, 2007], ["Méga Dial", 1, 4, 8, 5, 6, 3, 2, 1, 7]]


def xlsx(stray_cell=None, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Hidden" else "visible"
        for row in rows:
            sheet.append(row)
    if stray_cell:
        sheet[stray_cell] = "x"
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def read(data):
    return import_roster(Path("toys.xlsx"), data, SPEC, SIZES)


@pytest.mark.parametrize("name", ["roster.xls", "roster.ods"])
def test_other_kinds_of_workbook_are_known_by_their_contents(name):
    assert read((FIXTURES / name).read_bytes()).entries == (STARSCREAM, DIAL)


def test_every_sheet_of_figures_is_read_and_the_others_are_listed():
    imported = read(
        xlsx(
            Wishes=[["Name", "Price"], ["Jazz", 20]],
            Villains=[["Mine"], [], HEADINGS, ROWS[0]],
            Heroes=[HEADINGS, ROWS[1]],
            Hidden=[HEADINGS, ROWS[1]],
        )
    )
    assert imported.entries == (STARSCREAM, DIAL)
    assert str(imported.skipped[0]).startswith("sheet “Wishes”: no column is headed Size")
    assert tuple(map(str, imported.skipped[1:])) == (
        "sheet “Villains”, row 1, “Mine”: above the headings",
        "sheet “Hidden”: the sheet is hidden",
    )


def test_notes_read_as_they_were_typed():
    rows = [[*HEADINGS, "Bought", "Boxed", "Price"], [*ROWS[0], date(2024, 5, 1), True, 19.99]]
    notes = dict(read(xlsx(Toys=rows)).entries[0].notes)
    assert notes == {"Year": "2007", "Bought": "2024-05-01", "Boxed": "TRUE", "Price": "19.99"}


def test_a_mistake_is_named_with_its_sheet_and_row():
    with pytest.raises(FileProblem, match="sheet “Toys”, row 3, size: “Huge”"):
        read(xlsx(Toys=[[], HEADINGS, ["Jazz", "Huge", *ROWS[0][2:]]]))


@pytest.mark.parametrize("cell", ["K50000", "Z1048576", "XFD1048576"])
def test_a_stray_cell_far_away_is_refused_and_the_app_lives(cell):
    with pytest.raises(FileProblem, match="over 500,000 cells"):
        read(xlsx(cell, Toys=[HEADINGS, *ROWS]))


def test_a_workbook_that_unpacks_too_far_is_refused(monkeypatch):
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", 1_000_000)
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", " " * 1_000_001)
    with pytest.raises(FileProblem, match="unpacks to over 1 MB"):
        read(packed.getvalue())


def test_half_a_workbook_is_called_damaged():
    with pytest.raises(FileProblem, match="damaged, or is no workbook"):
        read(xlsx(Toys=[HEADINGS, *ROWS])[:2000])


def test_a_formula_that_failed_is_not_taken_for_an_empty_cell():
    with pytest.raises(FileProblem, match=r"row 2.*#REF!"):
        read(xlsx(Toys=[HEADINGS, [*ROWS[0][:2], "#REF!", *ROWS[0][3:]]]))
    [lost] = read(xlsx(Toys=[HEADINGS, ROWS[0], ["#N/A"] * 10])).skipped
    assert "row 3, “#N/A" in str(lost)


def test_a_workbook_with_a_password_is_not_called_damaged():
    with zipfile.ZipFile(locked := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("content.xml", bytes(range(256)))
        archive.writestr(
            "META-INF/manifest.xml",
            '<manifest:manifest><manifest:file-entry manifest:full-path="content.xml">'
            "<manifest:encryption-data/></manifest:file-entry></manifest:manifest>",
        )
    with pytest.raises(FileProblem, match="it has a password"):
        read(locked.getvalue())
