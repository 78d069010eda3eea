"""A match as one SQLite file. Rows are only ever added, and each carries a checksum."""

import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from companion.storage.disk import exists, explain, open_to_read, write_atomically
from companion.storage.errors import FileProblem, NewerFormat

SUFFIX = ".match"
FORMAT = 1
APPLICATION_ID = int.from_bytes(b"TTCm")
MAX_FILE_BYTES = 2_000_000_000
BUSY_WAIT_S = 0.25
DAMAGED = "it is damaged, or is not a saved match. Use another copy if you have one."
NEWER = "a newer Tabletop Companion saved it. Update the app to open it."
OVERTAKEN = "another copy of the app has played on in it, or it has been replaced. Open the match again."

_TABLES = {
    "header": "json TEXT NOT NULL, crc INTEGER NOT NULL",
    "journal": "id INTEGER PRIMARY KEY, kind TEXT NOT NULL, head INTEGER NOT NULL, parent INTEGER, "
    "redo INTEGER, answer TEXT, events TEXT, position TEXT, crc INTEGER NOT NULL",
    "photos": "entry INTEGER PRIMARY KEY, jpeg BLOB NOT NULL",
}
_LAST_ROW = "SELECT * FROM journal ORDER BY id DESC LIMIT 1"
_CURES = {
    sqlite3.SQLITE_FULL: "the disk is full. Free some space.",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only, or has been moved.",
    sqlite3.SQLITE_CANTOPEN: "its folder is read-only, full or gone. Check that it can be written to.",
    sqlite3.SQLITE_BUSY: "another program is using it. Close that program.",
    sqlite3.SQLITE_IOERR: "the disk failed to read or write. Check that it is plugged in, and not full.",
}


# A correction is a "changed" roll, and then the answers that were "kept" after it.
RowKind: TypeAlias = Literal["start", "answer", "undo", "redo", "changed", "kept"]


class JournalRow(NamedTuple):
    """Every row says where the match stands after it, so the last row is all that playing on needs."""

    id: int
    kind: RowKind
    head: int  # the row that holds the current position
    parent: int | None = None  # of an answer: the row whose position it answered
    redo: int | None = None  # the undo that a redo would reverse
    answer: str | None = None
    events: str | None = None
    position: str | None = None


class MatchFile:
    """Every failure is a FileProblem."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None
        self._last: JournalRow | None = None  # as this copy of the app last saw the file

    def header(self, *, verify: bool) -> str:
        """The stored header. `verify` checks every page and row first, so a damaged file is not added to."""
        with self.database() as database:
            if self.path.stat().st_size > MAX_FILE_BYTES:
                raise FileProblem(self.path, f"it is over the limit of {MAX_FILE_BYTES // 10**9} GB.")
            self._expect(database.execute("PRAGMA application_id").fetchone() == (APPLICATION_ID,))
            if database.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                raise NewerFormat(self.path, NEWER)
            tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            self._expect({name for (name,) in tables} >= _TABLES.keys())
            if verify:
                self._expect(database.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))
                for number, stored in enumerate(database.execute("SELECT * FROM journal ORDER BY id"), 1):
                    self._expect(self._unsealed(stored)[0] == number)
            return str(self._one("SELECT * FROM header")[0])

    def row(self, number: int) -> JournalRow:
        return self._known_row("SELECT * FROM journal WHERE id = ?", number)

    def last_row(self) -> JournalRow:
        self._last = self._known_row(_LAST_ROW)
        return self._last

    def create(self, header: str, rows: Sequence[JournalRow]) -> None:
        """The file appears whole or not at all, and never over another."""
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as draft:
            draft.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            draft.execute(f"PRAGMA user_version = {FORMAT}")
            for name, columns in _TABLES.items():
                draft.execute(f"CREATE TABLE {name} ({columns})")
            draft.execute("INSERT INTO header VALUES (?, ?)", _sealed([header]))
            _insert(draft, rows)
            data = draft.serialize()
        try:
            if exists(self.path):
                raise FileProblem(self.path, "there is already a file of that name.")
            write_atomically(self.path, data)
        except FileProblem as problem:
            raise FileProblem(self.path, problem.mistakes[0].removeprefix("not saved: ")) from problem
        self._last = rows[-1]

    def append(self, rows: Sequence[JournalRow]) -> None:
        """All of the rows or none, and only onto the history that they follow from."""
        with self.database() as database, database:
            database.execute("BEGIN IMMEDIATE")
            if self._unsealed(database.execute(_LAST_ROW).fetchone()) != self._last:
                raise FileProblem(self.path, OVERTAKEN)
            _insert(database, rows)
        self._last = rows[-1]

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    @contextmanager
    def database(self) -> Iterator[sqlite3.Connection]:
        try:
            if self._connection is None:
                open_to_read(self.path).close()  # SQLite would make a missing file, and name no cause
                self._connection = sqlite3.connect(self.path, timeout=BUSY_WAIT_S, isolation_level=None)
                # EXTRA also syncs the folder, without which a flat battery can take back the last commit.
                self._connection.execute("PRAGMA synchronous = EXTRA")
                # On macOS a plain sync stops at the drive's own cache.
                self._connection.execute("PRAGMA fullfsync = ON")
            yield self._connection
        except OSError as error:
            raise FileProblem(self.path, explain(error)) from error
        except (sqlite3.Error, UnicodeDecodeError) as error:
            self.close()  # the next try starts afresh, and so notices a folder that has been put right
            cause = getattr(error, "sqlite_errorcode", 0) & 0xFF
            raise FileProblem(self.path, _CURES.get(cause, DAMAGED)) from error

    def _known_row(self, query: str, *values: int) -> JournalRow:
        row = JournalRow._make(self._one(query, *values))
        if row.kind not in get_args(RowKind):
            raise NewerFormat(self.path, NEWER)
        return row

    def _one(self, query: str, *values: int) -> Sequence[Any]:
        with self.database() as database:
            return self._unsealed(database.execute(query, values).fetchone())

    def _unsealed(self, stored: Sequence[Any] | None) -> Sequence[Any]:
        if stored is None or stored != _sealed(stored[:-1]):
            raise FileProblem(self.path, DAMAGED)
        return stored[:-1]

    def _expect(self, sound: bool) -> None:
        if not sound:
            raise FileProblem(self.path, DAMAGED)


def _insert(database: sqlite3.Connection, rows: Sequence[JournalRow]) -> None:
    database.executemany("INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", map(_sealed, rows))


def _sealed(values: Sequence[object]) -> tuple[object, ...]:
    """SQLite checks its own structure, but would not notice a changed digit in a stored life total."""
    text = "\n".join("" if value is None else str(value) for value in values)
    return *values, zlib.crc32(text.encode())
