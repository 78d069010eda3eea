"""A file that the app saves as it goes, and that its owner may also type in."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from companion.storage.disk import exists, keep_copy, read_bytes
from companion.storage.errors import FileProblem, NewerFormat

T = TypeVar("T")


class EditedMeanwhile(FileProblem):
    """The file is sound, but both it and the app's copy have changed."""


class StoredFile(Generic[T]):
    """Never saves over what it has not read: a file with a mistake, or one that was edited meanwhile."""

    def __init__(
        self, path: Path, load: Callable[[Path], T], save: Callable[[Path, T], Path | None], empty: T
    ) -> None:
        self.path, self._load, self._save, self._empty = path, load, save, empty
        self.value = empty  # what the app goes by
        self.problem: FileProblem | None = None  # while there is one, nothing is saved
        self.unsaved = False
        self._seen: bytes | None = None
        self.read()

    @property
    def replaceable(self) -> bool:
        return not isinstance(self.problem, NewerFormat)

    @property
    def is_empty(self) -> bool:
        return self.value == self._empty

    def read(self) -> None:
        """Loads the file. If it can be read, it replaces any unsaved change."""
        self._seen = self._contents()
        try:
            self.value = self._load(self.path) if exists(self.path) else self._empty
        except FileProblem as problem:
            self.problem = problem
        else:
            self.problem, self.unsaved = None, False

    def catch_up(self) -> None:
        """Reads it again if it has been edited, unless that would lose a change."""
        if self._contents() == self._seen:
            return
        if self.unsaved:
            self._note_edit()
        else:
            self.read()

    def change(self, value: T) -> Path | None:
        """Returns any copy that was kept of the old file. Raises FileProblem if the disk will not take it."""
        self.value, self.unsaved = value, True
        self.catch_up()
        return None if self.problem else self._write()

    def replace(self) -> Path | None:
        """Overwrites the file with what the app holds. Returns the old one's copy, or raises FileProblem."""
        copy = keep_copy(self.path) if exists(self.path) else None
        self._write()
        return copy

    def _write(self) -> Path | None:
        copy = self._save(self.path, self.value)
        self.problem, self.unsaved, self._seen = None, False, self._contents()
        return copy

    def _note_edit(self) -> None:
        self._seen, self.problem = self._contents(), None
        try:
            if exists(self.path) and self._load(self.path) != self.value:
                self.problem = EditedMeanwhile(self.path, "it was edited while the app was open.")
        except FileProblem as problem:
            self.problem = problem

    def _contents(self) -> bytes | None:
        with suppress(FileProblem):
            return read_bytes(self.path)
        return None
