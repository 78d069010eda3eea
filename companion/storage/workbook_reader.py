"""The program that `workbook` runs: a workbook's bytes in, and JSON out, of its sheets or of a refusal."""

import io
import json
import sys
from contextlib import suppress
from datetime import datetime, time
from pathlib import Path
from tempfile import TemporaryDirectory

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

MAX_MEMORY_BYTES = 500_000_000


def _text(cell: object) -> str:
    """As a spreadsheet would write it to a CSV file."""
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return str(cell.date() if isinstance(cell, datetime) and cell.time() == time() else cell)


def _open(data: bytes) -> CalamineWorkbook:
    try:
        return CalamineWorkbook.from_filelike(io.BytesIO(data))
    except CalamineError:
        if _is_locked(data):
            raise PasswordError from None
        raise


def _is_locked(data: bytes) -> bool:
    """Calamine tells a password from damage only when a file's name says what kind it is."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for name in ("book.xlsx", "book.xls", "book.ods"):
            (path := Path(folder, name)).write_bytes(data)
            with suppress(CalamineError, OSError):
                try:
                    CalamineWorkbook.from_path(path).close()
                except PasswordError:
                    return True
    return False


def _sheets(data: bytes, most_cells: int) -> list[tuple[str, bool, list[list[str]]]] | str:
    book, sheets = _open(data), []
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
        last_row, last_column = sheet.end or (0, 0)
        most_cells -= (last_row + 1) * (last_column + 1)
        if most_cells < 0:
            return "too large"
        cells = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        rows = [[_text(cell) for cell in row] for row in cells]
        sheets.append((about.name, about.visible != SheetVisibleEnum.Visible, rows))
    return sheets


def main() -> None:
    if sys.platform == "linux":  # where a Raspberry Pi would swap for minutes, or end the app instead
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    try:
        answer = _sheets(sys.stdin.buffer.read(), int(sys.argv[1]))
    except PasswordError:
        answer = "locked"
    except MemoryError:
        answer = "too large"
    except BaseException as error:  # a panic in Rust is no Exception
        answer = "too large" if "cell limit" in str(error).lower() else "unreadable"
    json.dump(answer, sys.stdout)


if __name__ == "__main__":
    main()
