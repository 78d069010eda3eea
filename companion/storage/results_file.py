"""results.json: how each saved match stood when it was last read. It only saves reading them all again."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal, TypeAlias

from pydantic import BaseModel, ValidationError

from companion.games.lineup import Lineup
from companion.storage.disk import open_to_read, write_atomically
from companion.storage.errors import FileProblem
from companion.storage.match_folder import FileEntry

MAX_BYTES = 100_000_000  # some 30,000 matches
_CHANGE_COUNTER = slice(24, 28)  # in SQLite's header

Stamp: TypeAlias = tuple[float, int, int]


@dataclass(frozen=True)
class Decided:
    lineup: Lineup  # with the names that it ended with
    winner: int | None
    changed_hands: tuple[int, ...]  # the sides that were not finished by whoever began them
    house_pieces: tuple[str, ...]  # the entrants that came with the game, and are not the players' toys


@dataclass(frozen=True)
class MatchResult:
    game: str
    started: datetime  # to the microsecond, so with the game it names the match in any copy of its file
    revision: int
    decided: Decided | None  # None while there is nothing to count
    ended: bool
    toys: dict[str, str]  # the names that the players' own toys began it with, by id


Results: TypeAlias = dict[str, tuple[Stamp, MatchResult]]  # by file name


class _File(BaseModel):
    format: Literal[1]
    results: Results


def stamp_of(file: FileEntry) -> Stamp:
    """Changes with every answer, even where the size stays and the disk's clock is coarse."""
    try:
        with open_to_read(file.path) as opened:
            commits = int.from_bytes(opened.read(_CHANGE_COUNTER.stop)[_CHANGE_COUNTER])
    except OSError:
        commits = -1
    return file.changed_s, file.size_bytes, commits


def load_results(path: Path) -> Results:
    """Empty when the file is missing or damaged, which costs only the time to read the matches."""
    try:
        with open_to_read(path) as file:
            return _File.model_validate_json(file.read(MAX_BYTES)).results
    except (OSError, FileProblem, ValidationError):
        return {}


def save_results(path: Path, results: Results) -> None:
    with suppress(FileProblem, ValueError):  # the latter for a file name that is not Unicode
        write_atomically(path, _File(format=1, results=results).model_dump_json().encode())
