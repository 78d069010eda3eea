"""The cells of a CSV file, however a spreadsheet laid them out."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from companion.storage.disk import read_text
from companion.storage.errors import FileProblem

SEPARATORS = ",;\t|"
MAX_TITLE_ROWS = 50
MAX_COLUMNS = 200

# Spreadsheets run a cell that starts with one of these signs. Apostrophes count, so that it can be undone.
_FORMULA = re.compile(r"'*\s*[=+\-@]")


@dataclass(frozen=True)
class SheetRow:
    line: int
    last_line: int  # a cell may hold line breaks
    cells: tuple[str, ...]

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def read_sheet(
    path: Path, known_headings: Callable[[Sequence[str]], int]
) -> tuple[SheetRow, Iterator[SheetRow]]:
    """The header and the filled rows below it. The header is the row with the most known headings.

    The rows are read only when asked for, so that a file of another kind is refused for its header.
    """
    text = read_text(path)
    candidates = [
        (row, separator)
        for separator in SEPARATORS
        for row in islice(_rows(path, text, separator, strict=False), MAX_TITLE_ROWS + 1)
    ]
    if not candidates:
        raise FileProblem(path, "it is empty. Save the sheet that holds the figures as CSV.")
    header, separator = max(candidates, key=lambda candidate: known_headings(candidate[0].cells))
    rows = _rows(path, text, separator, strict=True, after_line=header.last_line)
    return header, (row for row in rows if row.cells != header.cells)


def heading_key(heading: str) -> str:
    """Without case, spaces, punctuation or a remark in brackets: "Speed (1-10)" is "speed"."""
    return re.sub(r"\([^()]*\)|[\W_]", "", heading.casefold())


def as_text(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _from_text(cell: str) -> str:
    cell = cell.strip(" \t\r\n\xa0\u200b\ufeff")
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _rows(path: Path, text: str, separator: str, *, strict: bool, after_line: int = 0) -> Iterator[SheetRow]:
    # Strict reading refuses a quote that never closes, which would swallow the rows after it.
    lines = islice(io.StringIO(text, newline=None), after_line, None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    line = after_line + 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells[MAX_COLUMNS:]) and strict:
                raise FileProblem(path, f"line {line} has over {MAX_COLUMNS} columns. Delete some.")
            row = SheetRow(line, after_line + reader.line_num, tuple(map(_from_text, cells[:MAX_COLUMNS])))
            if any(row.cells):
                yield row
            line = row.last_line + 1
    except csv.Error as error:
        if strict:
            raise FileProblem(
                path, f'line {line}: {error}. Check that each " is closed, or save it from a spreadsheet.'
            ) from error
