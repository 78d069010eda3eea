"""The one place where users' text files are read, and where any of their files is replaced."""

import codecs
import errno
import hashlib
import os
import secrets
import shutil
import sys
import time
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

import chardet

from companion.storage.errors import FileProblem

if sys.platform == "darwin":
    import fcntl

MAX_FILE_BYTES = 4_000_000
# Windows will not replace a file that is open, and virus scanners and indexers open each for a moment.
REPLACE_WAITS_S = (0.01, 0.03, 0.1, 0.3) if sys.platform == "win32" else ()

# What Excel and Notepad write, the world over. Given every encoding, chardet takes short files for DOS's.
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman"),
    *(f"cp{page}" for page in (*range(1250, 1259), 874, 932, 949)),
    *("gb18030", "big5"),
)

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


def read_bytes(path: Path, most_bytes: int = MAX_FILE_BYTES) -> bytes:
    try:
        with open_to_read(path) as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise FileProblem(path, explain(error)) from error
    if len(data) > most_bytes:
        raise too_large(path, most_bytes)
    return data


def too_large(path: Path, most_bytes: int = MAX_FILE_BYTES) -> FileProblem:
    return FileProblem(path, f"it is over the limit of {most_bytes // 10**6} MB. Is it the right file?")


def decode_text(path: Path, data: bytes) -> str:
    if data.startswith(b"{\\rtf"):
        raise FileProblem(
            path,
            "it is rich text (RTF). Save it again as plain text: in TextEdit, choose Format, then "
            "Make Plain Text; in WordPad or Word, Save As a text document.",
        )
    encoding = chardet.detect(data, max_bytes=MAX_FILE_BYTES, include_encodings=ENCODINGS)["encoding"]
    if encoding:
        with suppress(UnicodeDecodeError):
            return data.decode(encoding)
    raise FileProblem(path, "it is not text, or it is damaged. Is it the right file?")


def is_utf8(text: str, data: bytes) -> bool:
    """Whether a file's bytes are its text in UTF-8. If not, its accents were a guess."""
    return text.encode() == data.removeprefix(codecs.BOM_UTF8)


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


def write_secret(path: Path, data: bytes) -> None:
    """For its owner's eyes only, where files have modes."""
    with suppress(OSError):  # saving says what is wrong
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
        path.chmod(path.stat().st_mode & 0o700)  # which saving keeps
    write_atomically(path, data)


def write_or_delete(path: Path, contents: bytes | None) -> None:
    if contents is not None:
        write_atomically(path, contents)
        return
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise FileProblem(path, f"not deleted: {explain(error)}") from error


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


def keep_copy(path: Path) -> Path:
    """For a file that is about to be replaced rather than edited, so that no typing is lost."""
    try:
        with path.open("rb") as file:  # named by its contents, so that the same is never kept twice
            copy = path.with_stem(f"{path.stem}.old-{hashlib.file_digest(file, 'sha256').hexdigest()[:6]}")
        shutil.copyfile(path, copy)
    except OSError as error:
        raise FileProblem(path, f"not saved: {explain(error)}") from error
    return copy
