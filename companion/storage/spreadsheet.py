"""The cells of a CSV file or a workbook, however a spreadsheet laid them out."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from companion.storage.disk import decode_text, is_utf8
from companion.storage.errors import FileProblem, quoted
from companion.storage.workbook import Worksheet, is_workbook, read_workbook

SEPARATORS = ",;\t|"
MAX_TITLE_ROWS = 50
MAX_COLUMNS = 200

# Spreadsheets run a cell that starts with one of these signs. Apostrophes count, so that it can be undone.
_FORMULA = re.compile(r"'*\s*[=+\-@]")
# Control characters that are no kind of space, such as the end-of-file mark of an old export
_UNSEEN = re.compile(r"[\x00-\x08\x0e-\x1b\x7f]")


@dataclass(frozen=True)
class SheetRow:
    place: str  # "line 3", or "sheet “Mine”, row 3"
    last_line: int  # a cell may hold line breaks
    cells: tuple[str, ...]

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class HeadedSheet:
    """Its filled rows. The header is the one with the most known headings."""

    name: str  # empty for a CSV file
    titles: Sequence[SheetRow]
    header: SheetRow
    # Read only when asked for, so that a file of another kind is refused for its header.
    below: Iterable[SheetRow]
    hidden: bool = False
    guessed_encoding: bool = False


KnownHeadings = Callable[[Sequence[str]], int]


def read_sheets(path: Path, data: bytes, known_headings: KnownHeadings) -> list[HeadedSheet]:
    """At least one, and none that is empty."""
    if is_workbook(data):
        found = [_of_workbook(path, each, known_headings) for each in read_workbook(path, data)]
    else:
        found = [_of_text(path, data, known_headings)]
    if sheets := [sheet for sheet in found if sheet]:
        return sheets
    raise FileProblem(path, "it is empty. Save the sheet that holds the figures.")


def heading_key(heading: str) -> str:
    """Without case, spaces, punctuation or a remark in brackets: "Speed (1-10)" is "speed"."""
    return re.sub(r"\([^()]*\)|[\W_]", "", heading.casefold())


def as_text(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _from_text(cell: str) -> str:
    cell = _UNSEEN.sub("", cell).strip(" \t\r\n\xa0\u200b\ufeff")
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _of_workbook(path: Path, sheet: Worksheet, known_headings: KnownHeadings) -> HeadedSheet | None:
    rows = [
        _row(path, f"sheet {quoted(sheet.name)}, row {number}", number, cells)
        for number, cells in enumerate(sheet.rows, 1)
        if any(cells)
    ]
    rows = [row for row in rows if any(row.cells)]
    if not rows:
        return None
    at = rows.index(max(rows[: MAX_TITLE_ROWS + 1], key=lambda row: known_headings(row.cells)))
    return HeadedSheet(sheet.name, rows[:at], rows[at], rows[at + 1 :], sheet.hidden)


def _of_text(path: Path, data: bytes, known_headings: KnownHeadings) -> HeadedSheet | None:
    text = decode_text(path, data)
    tops = {s: list(islice(_rows(path, text, s, strict=False), MAX_TITLE_ROWS + 1)) for s in SEPARATORS}
    candidates = [(row, separator) for separator, rows in tops.items() for row in rows]
    header, separator = max(candidates, key=lambda each: known_headings(each[0].cells), default=(None, ""))
    if header is None:
        return None
    titles = tops[separator][: tops[separator].index(header)]
    below = _rows(path, text, separator, strict=True, after_line=header.last_line)
    return HeadedSheet("", titles, header, below, guessed_encoding=not is_utf8(text, data))


def _row(path: Path, place: str, last_line: int, cells: Sequence[str]) -> SheetRow:
    if any(cell.strip() for cell in cells[MAX_COLUMNS:]):
        raise FileProblem(path, f"{place} has over {MAX_COLUMNS} columns. Delete some.")
    return SheetRow(place, last_line, tuple(map(_from_text, cells[:MAX_COLUMNS])))


def _rows(path: Path, text: str, separator: str, *, strict: bool, after_line: int = 0) -> Iterator[SheetRow]:
    # Strict reading refuses a quote that never closes, which would swallow the rows after it.
    lines = islice(io.StringIO(text, newline=None), after_line, None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    line = after_line + 1
    try:
        for cells in reader:
            row = _row(
                path, f"line {line}", after_line + reader.line_num, cells if strict else cells[:MAX_COLUMNS]
            )
            if any(row.cells):
                yield row
            line = row.last_line + 1
    except csv.Error as error:
        if strict:
            raise FileProblem(
                path, f'line {line}: {error}. Check that each " is closed, or save it from a spreadsheet.'
            ) from error
