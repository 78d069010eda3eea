"""Cutting a toy's portrait out of a photo, or out of the camera's picture."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np
from PIL import Image

from companion.geometry.pose import Inches, Point
from companion.geometry.table import Shape
from companion.setup.enrolment import LYING_FLAT
from companion.setup.fitting import sides
from companion.storage.errors import FileProblem
from companion.storage.portraits import encoded
from companion.tracking.frames import Pixels, SourceError
from companion.tracking.output import TrackerOutput
from companion.tracking.sources.photos import read_photo

MOST_PHOTO_BYTES = 50_000_000
PHOTO_SUFFIXES = (
    ".jpg",
    ".jpeg",
    ".png",
    ".heic",
    ".heif",
    ".webp",
    ".avif",
    ".gif",
    ".bmp",
    ".tif",
    ".tiff",
)
WORKING_SIDE_PX = 2048  # a photo is shrunk to this, which is ample for a portrait
LEAST_CROP_PX = 48
MARGIN = 1.2  # a crop's side over the toy's
LEAST_TOY: Inches = 2.0
HEIGHT_OVER_FOOTPRINT = 1.3  # of a toy on a base card, which the camera cannot measure
FOCAL_OVER_WIDTH = 0.75  # of a usual webcam


@dataclass(frozen=True, eq=False)
class Crop:
    """A square of a picture, in its pixels, right and down. Every method keeps it inside the picture."""

    pixels: Pixels
    centre: Point
    side_px: float

    @classmethod
    def largest(cls, pixels: Pixels) -> Self:
        rows, columns = pixels.shape[:2]
        return cls(pixels, Point(columns / 2, rows / 2), min(rows, columns))

    @property
    def box(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        (x, y), half = self.centre, self.side_px / 2
        return x - half, y - half, x + half, y + half

    def at(self, centre: Point, side_px: float) -> Self:
        rows, columns = self.pixels.shape[:2]
        half = min(max(side_px, LEAST_CROP_PX), rows, columns) / 2
        inside = Point(min(max(centre.x, half), columns - half), min(max(centre.y, half), rows - half))
        return replace(self, centre=inside, side_px=2 * half)

    def zoomed(self, factor: float) -> Self:
        return self.at(self.centre, self.side_px / factor)

    def turned(self) -> Self:
        """A quarter turn clockwise, of the picture and the square together."""
        pixels, (x, y) = np.ascontiguousarray(np.rot90(self.pixels, -1)), self.centre
        return replace(self, pixels=pixels, centre=Point(len(self.pixels) - y, x))

    def image(self) -> Image.Image:
        left, top, side = round(self.box[0]), round(self.box[1]), int(self.side_px)
        return Image.fromarray(self.pixels[top : top + side, left : left + side, ::-1])

    def jpeg(self) -> bytes:
        return encoded(self.image())


def crop_of_photo(path: Path, data: bytes) -> Crop:
    """The middle of it, upright. `path` only names it. Raises FileProblem."""
    try:
        pixels = read_photo(path, data, subject="a toy").pixels
    except SourceError as error:
        raise FileProblem(path, str(error).replace(str(path), "it", 1)) from error
    shrunk = Image.fromarray(pixels)
    shrunk.thumbnail((WORKING_SIDE_PX, WORKING_SIDE_PX))
    return Crop.largest(np.asarray(shrunk))


def crop_of_toy(tracked: TrackerOutput, shape: Shape) -> Crop | None:
    """From head to foot, in the camera's picture. None unless the toy is standing still in view."""
    tracked = tracked.showing(shape.marker)
    frame, snapshot = tracked.frame, tracked.snapshot
    reading, outline = snapshot.readings.get(shape.marker), snapshot.outlines.get(shape.marker)
    if not (frame and reading and reading.seen and reading.at_rest and outline):
        return None
    return crop_around(
        frame.pixels, outline, replace(shape, size=shape.size * snapshot.print_scale), reading.height
    )


def crop_around(pixels: Pixels, outline: Sequence[Point], shape: Shape, marker_height: Inches) -> Crop:
    """Holds the box that the toy stands in, as far as the marker's own corners tell how that is seen."""
    rows, columns = pixels.shape[:2]
    marker = np.mean(outline, axis=0)
    corners = np.array([(-1, 1), (1, 1), (1, -1), (-1, -1)]) / 2
    px_from_inches = np.linalg.lstsq(corners * shape.size, np.array(outline) - marker)[0]
    length, width = (max(side, LEAST_TOY) for side in sides(shape.footprint))
    level = marker + (corners * [width, length] + [0, shape.offset]) @ px_from_inches

    # The box's other end lies further up or down a tilted camera's picture, and nearer or further off.
    rise = HEIGHT_OVER_FOOTPRINT * max(length, width) if marker_height < LYING_FLAT else -marker_height
    scale, foreshortened = np.linalg.svd(px_from_inches, compute_uv=False)
    tilt, middle = np.arccos(foreshortened / scale), np.array([columns, rows]) / 2
    distance = FOCAL_OVER_WIDTH * max(rows, columns) / scale
    magnified = distance / max(distance - rise * np.cos(tilt), distance / 2)
    other_end = middle + magnified * (level - middle - [0, rise * scale * np.sin(tilt)])

    box = np.vstack([level, other_end])
    least, most = box.min(axis=0), box.max(axis=0)
    return Crop.largest(pixels).at(Point(*(least + most) / 2), MARGIN * float(max(most - least)))
