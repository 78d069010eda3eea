"""What a photo's EXIF says of its lens."""

import math
import struct
from collections.abc import Mapping

from PIL import ExifTags, Image
from PIL.ExifTags import Base as Tag

FILM_DIAGONAL_MM = math.hypot(36, 24)
PLAUSIBLE_FOCAL_35MM = (10, 300)  # from an action camera to a long zoom
PLAUSIBLE_SENSOR_DIAGONAL_MM = (2, 70)
RESOLUTION_UNIT_MM = {2: 25.4, 3: 10.0, 4: 1.0, 5: 0.001}
INCH = 2  # the unit when none is given
TOLERANCE = 0.02  # of a zoom ratio or an aspect ratio: iPhones trim about this much to steady a picture


def focal_35mm(image: Image.Image) -> float | None:
    """The 35 mm equivalent, by the diagonal. None when in doubt, since a wrong prior is worse than none."""
    try:
        exif = image.getexif()
        tags = {**exif, **exif.get_ifd(ExifTags.IFD.Exif)}
    except (OSError, ValueError, SyntaxError, TypeError, struct.error):  # the picture itself may be whole
        return None
    taken_px = (
        _positive(tags, Tag.ExifImageWidth) or image.width,
        _positive(tags, Tag.ExifImageHeight) or image.height,
    )
    if not math.isclose(_aspect(taken_px), _aspect(image.size), rel_tol=TOLERANCE):
        return None  # cropped since
    focal = _positive(tags, Tag.FocalLengthIn35mmFilm)
    zoomed = (_positive(tags, Tag.DigitalZoomRatio) or 1) > 1 + TOLERANCE
    # Apple's equivalent counts the digital zoom in. Other makers' may or may not, and do not say which.
    if zoomed and not (focal and tags.get(Tag.Make) == "Apple"):
        return None
    return _within(focal or _from_focal_plane(tags, taken_px), PLAUSIBLE_FOCAL_35MM)


def _from_focal_plane(tags: Mapping[int, object], taken_px: tuple[float, float]) -> float | None:
    focal_mm, px_per_unit = _positive(tags, Tag.FocalLength), _positive(tags, Tag.FocalPlaneXResolution)
    unit_mm = RESOLUTION_UNIT_MM.get(round(_positive(tags, Tag.FocalPlaneResolutionUnit) or INCH))
    if not (focal_mm and px_per_unit and unit_mm):
        return None
    diagonal_mm = _within(math.hypot(*taken_px) / px_per_unit * unit_mm, PLAUSIBLE_SENSOR_DIAGONAL_MM)
    return focal_mm * FILM_DIAGONAL_MM / diagonal_mm if diagonal_mm else None


def _positive(tags: Mapping[int, object], tag: int) -> float | None:
    """EXIF writes an unknown as 0 or 0/0, and a damaged tag can be of any type."""
    try:
        value = float(tags[tag])  # type: ignore[arg-type]
    except (KeyError, TypeError, ValueError, ZeroDivisionError):
        return None
    return value if 0 < value < math.inf else None


def _aspect(size: tuple[float, float]) -> float:
    return max(size) / min(size)


def _within(value: float | None, limits: tuple[float, float]) -> float | None:
    return value if value and limits[0] <= value <= limits[1] else None
