"""A photo as a source of one frame."""

import io
import struct
import warnings
from contextlib import suppress
from pathlib import Path
from typing import cast

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from companion.tracking.frames import Frame, Pixels, SourceError
from companion.tracking.sources.exif import focal_35mm
from companion.tracking.sources.picture_limits import MOST_PHOTO_MEGABYTES, MOST_PHOTO_MEGAPIXELS, check_size

# Named, because Pillow would hand some others, such as PostScript, to another program.
FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "HEIF", "AVIF", "BMP", "GIF", "JPEG2000", "PPM")

RECORDED_STREAMS = (".mjpeg", ".mjpg")  # JPEGs end to end, which would pass for their first
JPEG_END = b"\xff\xd9"
JPEG_FILLER = bytes(range(1, 255)) * 4  # with no 255, which would start a marker
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError)  # each decoder has its favourite

register_heif_opener()


class PhotoFile:
    live = False
    camera_id = None

    def __init__(self, path: Path) -> None:
        self.name = str(path)
        self._path = path
        self._given = False

    def read(self) -> Frame | None:
        if self._given:
            return None
        frame = read_photo(self._path)
        self._given = True
        return frame

    def close(self) -> None:
        self._given = False


def is_photo(path: Path) -> bool:
    """Judged by what the file holds, since a name can lie."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS):
            return path.suffix.lower() not in RECORDED_STREAMS
    except UnidentifiedImageError:
        return Image.registered_extensions().get(path.suffix.lower()) in FORMATS
    except (*_DAMAGE, Image.DecompressionBombError):
        return True  # read_photo says what is wrong with it


def read_photo(path: Path, data: bytes | None = None, subject: str = "a marker") -> Frame:
    """Upright, as a photo viewer shows it. Given the file's `data`, the path only names it."""
    try:
        if data is None and path.stat().st_size > MOST_PHOTO_MEGABYTES * 1e6:
            raise SourceError(f"{path} is over the limit of {MOST_PHOTO_MEGABYTES} MB. Save it as a JPEG.")
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(path if data is None else io.BytesIO(data), formats=FORMATS) as opened,
        ):
            check_size(str(path), *opened.size, MOST_PHOTO_MEGAPIXELS, subject)
            image = _loaded(opened, path, data)
            # Pillow turns it and then writes its tags again, which fails if one has the wrong type.
            with suppress(struct.error, TypeError, AttributeError):
                ImageOps.exif_transpose(image, in_place=True)
            pixels = cast(Pixels, cv2.cvtColor(np.asarray(_as_rgb(image)), cv2.COLOR_RGB2BGR))
            return Frame(pixels, 0.0, focal_35mm(image))
    except Image.DecompressionBombError as error:
        raise SourceError(
            f"{path} is over the limit of {MOST_PHOTO_MEGAPIXELS} megapixels. Choose a smaller picture size."
        ) from error
    except _DAMAGE as error:
        raise SourceError(
            f"{path} cannot be read as a picture: it is damaged or only partly copied. "
            "Copy it again, or save it as a JPEG or PNG."
        ) from error


def _loaded(image: Image.Image, path: Path, data: bytes | None) -> Image.Image:
    """Some cameras leave off a JPEG's end marker. One that lacks more than that is still refused."""
    try:
        image.load()
    except OSError:
        if image.format not in ("JPEG", "MPO"):
            raise
        # Given an end marker, libjpeg makes up whatever is missing. Only a whole picture ignores the filler.
        data = (data or path.read_bytes()).removesuffix(b"\xff")
        image, filled = (Image.open(io.BytesIO(data + extra + JPEG_END)) for extra in (b"", JPEG_FILLER))
        if image.tobytes() != filled.tobytes():
            raise
    return image


def _as_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        # Pillow would clip deep greys to white, and files differ in how many of their bits they use.
        levels = np.nan_to_num(np.asarray(image, dtype=np.float32), posinf=0).clip(min=0)
        image = Image.fromarray((levels * (255 / (levels.max() or 1))).round().astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("RGB")
