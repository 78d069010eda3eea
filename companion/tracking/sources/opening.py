"""From what the user typed or picked to a source of frames."""

import re
import stat
from pathlib import Path

from companion.tracking.frames import FrameSource, SourceError
from companion.tracking.sources.addresses import HOW_TO_WRITE
from companion.tracking.sources.live import LiveSource
from companion.tracking.sources.photos import PhotoFile, is_photo
from companion.tracking.sources.picture_sizes import SizePx
from companion.tracking.sources.streams import Stream
from companion.tracking.sources.videos import VideoFile
from companion.tracking.sources.webcams import CameraDevice, Webcam, list_cameras

__all__ = ["CameraDevice", "list_cameras", "open_source", "webcam_of"]

MOST_CHARACTERS = 8000
ADDRESS = re.compile(r"[a-z][a-z0-9+]+://", re.IGNORECASE)
# As phones show it, perhaps after a user and password.
BARE_ADDRESS = re.compile(
    r"([^\s:]+:(?![/\\]).*@[\w.-]+|\d{1,3}(\.\d{1,3}){3}|[\w.-]+(?=:\d))(:\d+)?([/?]\S*)?"
)
# One that was mistyped is not repeated back, as a file's or a camera's name is, for it may hold a password.
MISTYPED_ADDRESS = re.compile(r"^(?![a-z]:[/\\]).*:.*@|[?&/]\w*(pass|pwd|token)\w*=", re.IGNORECASE)
FILE_NAME = re.compile(r"^([.~/\\]|[a-z]:[/\\])|\.[a-z][a-z0-9]{1,4}$", re.IGNORECASE)


def open_source(text: str, size_px: SizePx | None = None) -> FrameSource:
    """A photo, a video file, a stream's address, or a webcam's number or name.

    Never waits: a camera or stream is first touched by `read`. Raises SourceError for a file that
    is missing or closed to us, and for text that can be none of these. Only a webcam heeds `size_px`.
    """
    tidy = text.strip().strip('"')  # Windows' "Copy as path" adds the quotes
    if not tidy:
        raise SourceError("No source was given. Name a photo, a video, a stream's address or a camera.")
    if len(tidy) > MOST_CHARACTERS:
        raise SourceError(
            f"That source's name is over the limit of {MOST_CHARACTERS:,} characters. Copy it again."
        )
    if ADDRESS.match(tidy):
        return LiveSource(Stream(tidy))
    if tidy.isdecimal():
        return LiveSource(Webcam(tidy, size_px))
    if source := _on_disk(text, size_px) or _on_disk(tidy, size_px):
        return source
    if BARE_ADDRESS.fullmatch(tidy):
        return LiveSource(Stream(f"http://{tidy}"))
    if MISTYPED_ADDRESS.search(tidy):
        raise SourceError(f"That is not a stream's address. {HOW_TO_WRITE}")
    if FILE_NAME.search(tidy):
        raise SourceError(f"There is no file called {tidy}. Check its name and its folder.")
    return LiveSource(Webcam(tidy, size_px))


def webcam_of(source: FrameSource | None) -> Webcam | None:
    """Its size and focus can be set, as no other source's can."""
    return source.feed if isinstance(source, LiveSource) and isinstance(source.feed, Webcam) else None


def _on_disk(text: str, size_px: SizePx | None) -> FrameSource | None:
    try:
        path = Path(text).expanduser()
        status = path.stat()
        if stat.S_ISCHR(status.st_mode):
            return LiveSource(Webcam(str(path.resolve()), size_px))
        if not stat.S_ISREG(status.st_mode):
            what = "a folder" if path.is_dir() else "not an ordinary file"
            raise SourceError(f"{path} is {what}. Name one photo or video.")
        path.open("rb").close()
    except PermissionError as error:
        raise SourceError(f"You are not allowed to read {text}. Copy it to a folder of your own.") from error
    except (OSError, ValueError, RuntimeError):  # no such file, or not a name that a file could have
        return None
    if not status.st_size:
        raise SourceError(f"{path} is empty. Copy or save it again.")
    return PhotoFile(path) if is_photo(path) else VideoFile(path)
