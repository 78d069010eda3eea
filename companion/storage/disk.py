"""The one place where users' text files are read, and where any of their files is replaced."""

import errno
import os
import secrets
import shutil
import sys
import time
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from companion.storage.errors import FileProblem

if sys.platform == "darwin":
    import fcntl

MAX_FILE_BYTES = 4_000_000
# Windows will not replace a file that is open, and virus scanners and indexers open each for a moment.
REPLACE_WAITS_S = (0.01, 0.03, 0.1, 0.3) if sys.platform == "win32" else ()

_NO_FOLDER = "part of its path is a file, not a folder. Check the folder's name."
_CURES = {
    errno.ENOENT: "there is no such file. Check its name and folder.",
    errno.EISDIR: "this is a folder. Name a file inside it.",
    errno.ENOTDIR: _NO_FOLDER,
    errno.EEXIST: _NO_FOLDER,  # from making its folder
    errno.ENOSPC: "the disk is full. Free some space and try again.",
    errno.EDQUOT: "your share of the disk is full. Free some space and try again.",
    errno.EROFS: "the disk is read-only. Choose a folder on another one.",
    errno.EACCES: "access was refused. Close it in any other program, and check that neither "
    "it nor its folder is read-only or another user's.",
    errno.EPERM: "the system does not allow it. Check that it is not locked or another user's and, on a Mac, "
    "that Privacy & Security lets the terminal into that folder.",
}


def explain(error: OSError) -> str:
    return _CURES.get(error.errno or 0, f"{error.strerror or error}. Check its name and folder.")


def exists(path: Path) -> bool:
    """Raises FileProblem where it cannot tell. Path.exists would raise OSError or, from 3.14, say no."""
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError as error:
        raise FileProblem(path, explain(error)) from error
    return True


def unused_name(wanted: Path) -> Path:
    """That name or, if it is taken, "name (2)" and so on. Raises FileProblem."""
    names = (wanted.with_stem(f"{wanted.stem} ({n})") if n > 1 else wanted for n in count(1))
    return next(name for name in names if not exists(name))


def open_to_read(path: Path) -> BinaryIO:
    if path.is_dir():  # Windows would only say that access is refused
        raise IsADirectoryError(errno.EISDIR, "a folder")
    return path.open("rb")


def read_text(path: Path) -> str:
    return decode_text(path, read_bytes(path))


def read_bytes(path: Path) -> bytes:
    """Of a text file."""
    try:
        with open_to_read(path) as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise FileProblem(path, explain(error)) from error
    if len(data) > MAX_FILE_BYTES:
        raise FileProblem(
            path, f"it is over the limit of {MAX_FILE_BYTES // 10**6} MB. Is it the right file?"
        )
    return data


def decode_text(path: Path, data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = len(error.object[: error.end].splitlines())
        raise FileProblem(
            path,
            f"line {line} is not UTF-8 text. If this is the right file, save it again as UTF-8, which keeps "
            "its accents: in Excel, Save As “CSV UTF-8”, not plain “CSV”; in Numbers, Export To CSV; "
            "in Notepad, set Encoding in Save As.",
        ) from error


def write_text(path: Path, text: str) -> None:
    """Writes only what `read_text` will accept again."""
    data = text.encode()
    if len(data) > MAX_FILE_BYTES:
        raise FileProblem(path, f"not saved: it would be over the limit of {MAX_FILE_BYTES // 10**6} MB.")
    write_atomically(path, data)


def write_atomically(path: Path, data: bytes) -> None:
    """Whatever goes wrong, the file holds either all of its old contents or all of the new."""
    target = Path(os.path.realpath(path))  # so that a link into a synced folder stays a link
    draft = target.parent / f".{secrets.token_hex(6)}.draft"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "read-only")
        with draft.open("xb") as file:
            with suppress(OSError):  # there is no old file, or a memory stick or a share has no modes
                shutil.copymode(target, draft)
            file.write(data)
            _sync(file)
        _replace(draft, target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise FileProblem(path, f"not saved: {explain(error)}") from error


def _sync(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":  # where that stops at the drive's own cache
        with suppress(OSError):  # not every file system can do more
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def _replace(draft: Path, target: Path) -> None:
    for wait_s in REPLACE_WAITS_S:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(wait_s)
    draft.replace(target)


def keep_copy(path: Path) -> None:
    """For a file that is about to be replaced rather than edited, so that no typing is lost."""
    try:
        shutil.copyfile(path, path.with_stem(f"{path.stem}.old-{secrets.token_hex(3)}"))
    except OSError as error:
        raise FileProblem(path, f"not saved: {explain(error)}") from error
