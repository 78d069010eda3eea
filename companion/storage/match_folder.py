"""The folder of saved matches. There is no index, so a file that is copied in is simply there."""

import re
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.storage.disk import explain, unused_name
from companion.storage.errors import FileProblem
from companion.storage.match_file import SUFFIX

KEEP_DELETED_DAYS = 30
DAY_S = 86_400
_DELETED = re.compile(r"(?P<name>.+)\.(?P<when_ms>\d+)\.deleted")
_ROLLBACK = "-journal"  # SQLite's own file, left beside a match by a crash. It must go where the match goes.


class FileEntry(NamedTuple):
    """Equal for as long as the file is unchanged."""

    path: Path
    changed_s: float
    size_bytes: int


def saved_matches(folder: Path) -> list[FileEntry]:
    """The last played first. Hidden files are other systems' litter, such as a Mac's `._name.match`."""
    found = [f for f in _files(folder) if f.path.suffix.lower() == SUFFIX and not f.path.name.startswith(".")]
    return sorted(found, key=lambda file: (file.changed_s, file.path.name), reverse=True)


def deleted_matches(folder: Path) -> list[FileEntry]:
    """The last deleted first."""
    found = [file for file in _files(folder) if _DELETED.fullmatch(file.path.name)]
    return sorted(found, key=lambda file: _deleted_s(file.path), reverse=True)


def delete(path: Path) -> Path:
    """Only renames it, which works even on a full disk. Gives the name to restore it from."""
    now_s = time.time()
    deleted = _moved(path, path.with_name(f"{path.name}.{round(now_s * 1000)}.deleted"))
    for old in deleted_matches(path.parent):
        if now_s - _deleted_s(old.path) > KEEP_DELETED_DAYS * DAY_S:
            with suppress(OSError):
                old.path.unlink()
                Path(f"{old.path}{_ROLLBACK}").unlink(missing_ok=True)
    return deleted


def restore(deleted: Path) -> Path:
    """Under its old name, or the next free one."""
    return _moved(deleted, unused_name(deleted.with_name(_parts(deleted)["name"])))


def _files(folder: Path) -> list[FileEntry]:
    try:
        paths = list(folder.iterdir())
    except FileNotFoundError:
        return []
    except OSError as error:
        raise FileProblem(folder, explain(error)) from error
    files = []
    for path in paths:
        with suppress(OSError):  # gone since it was listed
            if path.is_file():
                status = path.stat()
                files.append(FileEntry(path, status.st_mtime, status.st_size))
    return files


def _moved(source: Path, target: Path) -> Path:
    try:
        source.rename(target)
        with suppress(FileNotFoundError):
            Path(f"{source}{_ROLLBACK}").rename(f"{target}{_ROLLBACK}")
    except OSError as error:
        raise FileProblem(source, explain(error)) from error
    return target


def _parts(deleted: Path) -> re.Match[str]:
    if parts := _DELETED.fullmatch(deleted.name):
        return parts
    raise FileProblem(deleted, "it is not a deleted match.")


def _deleted_s(deleted: Path) -> float:
    return int(_parts(deleted)["when_ms"]) / 1000
