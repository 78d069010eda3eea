"""The sheets of a workbook (.xlsx, .xls or .ods), as text."""

import io
import json
import subprocess
import sys
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.storage.errors import FileProblem

MAX_UNPACKED_BYTES = 50_000_000
MAX_CELLS = 500_000  # from A1 to each sheet's last filled row and column
MAX_READING_S = 20

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_REFUSALS = {
    "locked": "it has a password. Save a copy without one.",
    "unreadable": "it is damaged, or is no workbook. Save it again as .xlsx, .ods or CSV. "
    "In Numbers, choose Export To, then Excel.",
    "too large": f"its sheets span over {MAX_CELLS:,} cells. Delete any stray cell far below or beside the "
    "figures, or copy them to a new workbook.",
}


class Worksheet(NamedTuple):
    name: str
    hidden: bool
    rows: list[list[str]]


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(path: Path, data: bytes) -> list[Worksheet]:
    """In a process of its own: a stray cell far away can make calamine ask for gigabytes, or abort."""
    if _unpacked_bytes(data) > MAX_UNPACKED_BYTES:
        raise FileProblem(
            path,
            f"it unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB. Copy the figures to a new workbook.",
        )
    reader = [sys.executable, "-P", str(Path(__file__).with_name("workbook_reader.py")), str(MAX_CELLS)]
    try:
        run = subprocess.run(reader, input=data, capture_output=True, timeout=MAX_READING_S, check=False)
    except (subprocess.TimeoutExpired, OSError) as error:
        raise FileProblem(path, "it could not be read in time. Save the sheet as CSV.") from error
    answer = "too large" if run.returncode else json.loads(run.stdout)
    if isinstance(answer, str):
        raise FileProblem(path, _REFUSALS[answer])
    return [Worksheet(*sheet) for sheet in answer]


def _unpacked_bytes(data: bytes) -> int:
    with (
        suppress(zipfile.BadZipFile, NotImplementedError, ValueError),
        zipfile.ZipFile(io.BytesIO(data)) as z,
    ):
        return sum(member.file_size for member in z.infolist())
    return 0
