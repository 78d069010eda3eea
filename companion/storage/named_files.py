"""A folder of things that players name and keep, one to a TOML file: sets of house rules, or presets."""

import re
from collections.abc import Callable
from itertools import count
from pathlib import Path

from companion.games.forms import MAX_NAME_LENGTH
from companion.storage.disk import exists, explain, read_bytes
from companion.storage.errors import FileProblem

MAX_SETS = 40  # in one folder
MAX_STEM = 40
_NOT_A_SET = re.compile(r"^\.|\.old-[0-9a-f]{6}\.")  # hidden, or a copy that was kept


def file_name_for(name: str, ending: str = "rules") -> str:
    """Only letters, digits and hyphens. Its ending keeps it clear of the names that Windows reserves."""
    words = re.findall(r"[^\W_]+", name.lower()[:MAX_STEM])
    return "-".join(words if words[-1:] == [ending] else [*words, ending]) + ".toml"


def files_of_sets(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir())
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise FileProblem(folder, explain(error)) from error
    return [path for path in paths if path.suffix.lower() == ".toml" and not _NOT_A_SET.search(path.name)]


def numbered_if_taken(wanted: str, is_taken: Callable[[str], object]) -> str:
    stem = wanted[: MAX_NAME_LENGTH - 4].strip()
    names = (f"{stem} {number}" if number > 1 else wanted for number in count(1))
    return next(name for name in names if not is_taken(name))


def contents_of(path: Path) -> bytes | None:
    """None where there is no such file."""
    return read_bytes(path) if exists(path) else None
