"""The support bundle: a zip file with one frame, and all that is needed to measure it again."""

import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Annotated, cast

import cv2
import numpy as np
from PIL.PngImagePlugin import PngImageFile
from pydantic import BaseModel, Field, ValidationError

from companion.storage.disk import MAX_FILE_BYTES, explain, open_to_read
from companion.storage.errors import FileProblem, NewerFormat
from companion.storage.lens_file import StoredLens
from companion.tracking.frames import Frame, Pixels, SourceError
from companion.tracking.sources.picture_limits import MOST_PHOTO_MEGAPIXELS, check_size

FORMAT = 1
FRAME, TABLE, REPORT = "frame.png", "table.toml", "report.json"
MAX_BUNDLE_BYTES = 250_000_000  # holds the largest photo, even if it will not compress
MAX_MEMBER_BYTES = {FRAME: MAX_BUNDLE_BYTES, TABLE: MAX_FILE_BYTES, REPORT: MAX_FILE_BYTES}
MAX_TROUBLE_CHARACTERS = 2000
ZIP_SIGNATURE = b"PK\x03\x04"
# The others unpack a block at a time, however little is asked for.
BOUNDED_COMPRESSIONS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
DAMAGED = "it is damaged or only partly copied. Copy it again, or save a new one."


@dataclass(frozen=True)
class Bundle:
    frame: Frame | None
    table_toml: bytes  # as it was typed, so that a mistake in it can be seen again
    trouble: str = ""  # why no pictures were arriving


class _Version(BaseModel):
    format: Annotated[int, Field(ge=1)]


class _Report(_Version):
    """The keys that are read back. The rest are for people."""

    focal_35mm: Annotated[float, Field(ge=1, le=10_000)] | None = None
    lens: object = None
    has_frame: bool = False
    trouble: str = ""


def pack_bundle(bundle: Bundle, details: Mapping[str, object], attachments: Mapping[str, bytes]) -> bytes:
    focal_35mm = bundle.frame.focal_35mm if bundle.frame else None
    lens = bundle.frame.known_lens if bundle.frame else None
    report = {
        "format": FORMAT,
        "has_frame": bool(bundle.frame),
        "focal_35mm": focal_35mm,
        "trouble": bundle.trouble,
        **details,
        "lens": vars(lens) if lens else None,
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        if bundle.frame:
            archive.writestr(
                FRAME, cv2.imencode(".png", bundle.frame.pixels)[1].tobytes(), zipfile.ZIP_STORED
            )
        archive.writestr(TABLE, bundle.table_toml)
        archive.writestr(REPORT, json.dumps(report, indent=1, ensure_ascii=False).encode(errors="replace"))
        for name, data in attachments.items():
            archive.writestr(name, data)
    return packed.getvalue()


def is_zip(path: Path) -> bool:
    """By how it starts, so that one that was cut short is not taken for a video."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(len(ZIP_SIGNATURE)) == ZIP_SIGNATURE
    except OSError:
        return False


def load_bundle(path: Path) -> Bundle:
    """Nothing is unpacked to the disk. Raises FileProblem."""
    members = _read_members(path)
    if not {REPORT, TABLE} <= members.keys():
        raise FileProblem(
            path,
            f"this zip file is not a support bundle, which holds {REPORT} and {TABLE}. "
            "If it holds a photo or a video, unpack it first.",
        )
    try:
        if (version := _Version.model_validate_json(members[REPORT]).format) > FORMAT:
            raise NewerFormat(
                path, f"it is in format {version}, from a newer release. Update Tabletop Companion to use it."
            )
        report = _Report.model_validate_json(members[REPORT])
    except ValidationError as error:
        raise FileProblem(path / REPORT, DAMAGED) from error
    if report.has_frame and FRAME not in members:
        raise FileProblem(path, f"its {FRAME} has been taken out or lost, so there is nothing to measure.")
    frame = _frame(_decode(path, members[FRAME]), report) if FRAME in members else None
    trouble = "".join(c if c.isprintable() else " " for c in report.trouble[:MAX_TROUBLE_CHARACTERS])
    return Bundle(frame, members[TABLE], trouble)


def _frame(pixels: Pixels, report: _Report) -> Frame:
    """Without the lens if it is unsound, or the picture has been cropped. That only widens the error bars."""
    frame = Frame(pixels, 0.0, report.focal_35mm)
    with suppress(ValidationError):
        if (lens := StoredLens.model_validate(report.lens)).size_px == frame.size_px:
            return replace(frame, known_lens=lens.known())
    return frame


def _read_members(path: Path) -> dict[str, bytes]:
    try:
        file = open_to_read(path)
    except OSError as error:
        raise FileProblem(path, explain(error)) from error
    try:
        with file:
            if file.seek(0, io.SEEK_END) > MAX_BUNDLE_BYTES:
                raise FileProblem(path, _over(MAX_BUNDLE_BYTES))
            with zipfile.ZipFile(file) as archive:
                # A Mac unpacks a download, and packing it again puts everything in a folder.
                found = {PurePosixPath(member.filename).name: member for member in archive.infolist()}
                return {name: _read(path, archive, found[name]) for name in MAX_MEMBER_BYTES if name in found}
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError) as error:
        raise FileProblem(path, DAMAGED) from error


def _read(path: Path, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    name = PurePosixPath(member.filename).name
    if member.compress_type not in BOUNDED_COMPRESSIONS or member.flag_bits & 1:
        raise FileProblem(path, "it has a password or an unusual compression. Pack it as a plain zip file.")
    if member.file_size > MAX_MEMBER_BYTES[name]:
        raise FileProblem(path / name, _over(MAX_MEMBER_BYTES[name]))
    with archive.open(member) as file:
        return file.read(member.file_size)  # and no more, should that size be false


def _over(limit_bytes: int) -> str:
    return f"it is over the limit of {limit_bytes // 10**6} MB. Is it the right file?"


def _decode(path: Path, png: bytes) -> Pixels:
    try:
        # Not Image.open, whose own limit on size would speak before ours.
        with PngImageFile(io.BytesIO(png)) as image:
            check_size(FRAME, *image.size, MOST_PHOTO_MEGAPIXELS)
            return cast(Pixels, cv2.cvtColor(np.asarray(image.convert("RGB")), cv2.COLOR_RGB2BGR))
    except SourceError as error:
        raise FileProblem(path, str(error)) from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise FileProblem(path / FRAME, DAMAGED) from error
