"""Draws the footprints and the ranges on the photo itself, or on one floor stitched from several."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import click
import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageFont

from companion.cli.measure_ranges import MeasuredFrame, MeasuredRange
from companion.cli.measure_report import gap_in_words, ruling_in_words
from companion.games.view import Tone
from companion.geometry.lengths import Units
from companion.geometry.pose import Point, Transform
from companion.printing import fonts
from companion.printing.scripts import as_drawn
from companion.tracking.joining.stitching import CameraLayer, Stitcher
from companion.tracking.top_down import Rectifier

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
DRAWN_PX = 3840  # lines are drawn large and then shrunk, which smooths them
SAVED_PX = 1920
LABEL_PX = 38
STITCHED_MARGIN = 0.08  # round the markers, as a share of their spread
NEIGHBOURS, CROWD = 2, 12  # each figure's nearest are drawn, and in a crowd only the very nearest
INK, PAPER = "#14171c", "#f4f6f8"
TONE_COLOURS = {Tone.BAD: "#ff8a7a", Tone.WARNING: "#ffd166", Tone.GOOD: "#7fe0c3"}


def check_picture_path(path: Path, sources: Iterable[str]) -> None:
    """Before the measuring, which may be long."""
    if path.suffix.lower() not in SUFFIXES:
        raise click.ClickException(f"{path} cannot be written. End its name in .png or .jpg.")
    with _writing(path):
        if not path.parent.is_dir():
            raise click.ClickException(f"{path} cannot be written, as there is no folder {path.parent}.")
    # By the file and not by its name, since letter case may not count.
    for source in sources:
        with suppress(OSError):
            if path.samefile(source):
                raise click.ClickException(
                    f"{path} is the photo being measured. Give the drawing another name."
                )


def save_picture(path: Path, measurement: MeasuredFrame, units: Units) -> None:
    if measurement.camera is None:
        raise click.ClickException(f"{path} was not written: the last frame shows too few anchors.")
    if measurement.cameras:
        sheet = _stitched(measurement)
    else:
        sheet = _AnnotatedPicture(
            Image.fromarray(measurement.frame.pixels[..., ::-1]), measurement.camera.to_pixels
        )
        for corners in measurement.snapshot.outlines.values():
            sheet.keep_clear(corners)
    ranges = _nearest(measurement.ranges, NEIGHBOURS if len(measurement.figures) <= CROWD else 1)
    tapes = [each.a.placed.nearest_points(each.b.placed) for each in ranges]
    for each, (start, end) in zip(ranges, tapes, strict=True):
        sheet.tape(start, end, TONE_COLOURS.get(each.ruling.tone, PAPER))
    for figure in measurement.figures:
        sheet.outline(figure.placed.outline())
    for figure in measurement.figures:
        sheet.label(
            figure.placed.pose.point, _spelt(figure.name) or f"Marker {figure.shape.marker}", PAPER, INK
        )
    for each, (start, end) in zip(ranges, tapes, strict=True):
        middle = Point((start.x + end.x) / 2, (start.y + end.y) / 2)
        words = f"{gap_in_words(each, units)} · {ruling_in_words(each)}"
        sheet.label(middle, words, INK, TONE_COLOURS.get(each.ruling.tone, PAPER))
    with _writing(path):
        sheet.finished().save(path)


def _stitched(measurement: MeasuredFrame) -> "_AnnotatedPicture":
    """Seen from above, and cut down to where the markers are."""
    views = ((each.own.frame, each.camera) for each in measurement.cameras)
    layers = [
        CameraLayer(Rectifier(camera).rectify(frame.pixels), Transform(), camera, True)
        for frame, camera in views
        if frame and camera
    ]
    floor = Stitcher().stitch(layers)
    assert floor
    per_inch, readings = (
        floor.rgba.shape[1] / floor.width,
        {**measurement.snapshot.anchors, **measurement.snapshot.readings},
    )
    places = (np.array([each.pose.point for each in readings.values()]) - floor.corner) * per_inch
    margin_px = STITCHED_MARGIN * np.ptp(places, axis=0).max()
    (left, bottom), (right, top) = np.round([places.min(axis=0) - margin_px, places.max(axis=0) + margin_px])
    photo = (
        Image.fromarray(floor.rgba[..., :3])
        .crop((left, bottom, right, top))
        .transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    )
    return _AnnotatedPicture(photo, lambda at: ((at - floor.corner) * per_inch - (left, top)) * (1, -1) - 0.5)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise click.ClickException(f"{path} cannot be written: {error.strerror or error}.") from error


def _nearest(ranges: list[MeasuredRange], neighbours: int) -> list[MeasuredRange]:
    """Every line between every two figures would hide the table."""
    counts: Counter[int] = Counter()
    chosen = []
    for each in sorted(ranges, key=lambda each: each.gap.inches):
        markers = (each.a.shape.marker, each.b.shape.marker)
        if any(counts[marker] < neighbours for marker in markers):
            chosen.append(each)
        counts.update(markers)
    return chosen


def _spelt(name: str) -> str:
    """The name without symbols that no font of ours has. Empty if it has such letters too."""
    letters = as_drawn(name)
    if any(letter.isalpha() and not fonts.spells(fonts.SPARE, letter) for letter in letters):
        return ""
    return "".join(letter for letter in letters if fonts.spells(fonts.SPARE, letter)).strip()


def _font_for(words: str) -> ImageFont.FreeTypeFont:
    return _font(fonts.BOLD if fonts.spells(fonts.BOLD, words) else fonts.SPARE)


@cache
def _font(name: str) -> ImageFont.FreeTypeFont:
    # The other layout engine is missing on some systems, and would reverse right-to-left text again.
    return ImageFont.truetype(fonts.font_file(name), LABEL_PX, layout_engine=ImageFont.Layout.BASIC)


class _AnnotatedPicture:
    def __init__(self, photo: Image.Image, to_pixels: Callable[[np.ndarray], np.ndarray]) -> None:
        self._to_pixels, self._zoom = to_pixels, DRAWN_PX / max(photo.size)
        self._image = photo.resize((round(photo.width * self._zoom), round(photo.height * self._zoom)))
        self._pen = ImageDraw.Draw(self._image)
        self._taken: list[shapely.Geometry] = []
        self._labels: list[tuple[shapely.Polygon, str, str, str]] = []

    def tape(self, start: Point, end: Point, colour: str) -> None:
        line = self._pixels(np.linspace(start, end, 24))  # a wide lens bends it
        self._stroke(line, colour, 7)
        for tip in (line[0], line[-1]):
            self._pen.circle(tip, 10, colour, INK, 3)

    def outline(self, points: tuple[Point, ...]) -> None:
        line = self._pixels([*points, points[0]])
        self._stroke(line, PAPER, 5)
        self._taken.append(shapely.Polygon(line).convex_hull)

    def keep_clear(self, corners: tuple[Point, ...]) -> None:
        self._taken.append(shapely.MultiPoint(np.array(corners) * self._zoom).convex_hull.buffer(12))

    def label(self, at: Point, words: str, ink: str, paper: str) -> None:
        """At the nearest free place, with a thread back to what it names."""
        ((x, y),) = self._pixels([at])
        half_width, half_height = _font_for(words).getlength(words) / 2 + 20, 29
        distances, angles = np.meshgrid(np.arange(0, 500, 20), np.arange(12) * math.tau / 12 + math.pi / 2)
        xs = np.clip(x + (distances * np.cos(angles)).T.ravel(), half_width, self._image.width - half_width)
        ys = np.clip(
            y + (distances * np.sin(angles)).T.ravel(), half_height, self._image.height - half_height
        )
        boxes = shapely.box(xs - half_width, ys - half_height, xs + half_width, ys + half_height)
        clashes = np.bincount(
            shapely.STRtree(self._taken).query(boxes, "intersects")[0], minlength=len(boxes)
        )
        box = boxes[int(clashes.argmin())]
        self._pen.line([(x, y), (box.centroid.x, box.centroid.y)], paper, 3)
        self._taken.append(box.buffer(8))
        self._labels.append((box, words, ink, paper))

    def finished(self) -> Image.Image:
        for box, words, ink, paper in self._labels:
            self._pen.rounded_rectangle(box.bounds, 14, paper)
            self._pen.text((box.centroid.x, box.centroid.y), words, ink, _font_for(words), anchor="mm")
        return self._image.reduce(DRAWN_PX // SAVED_PX)

    def _stroke(self, line: list[tuple[float, float]], colour: str, width: int) -> None:
        self._pen.line(line, INK, width + 6, joint="curve")
        self._pen.line(line, colour, width, joint="curve")

    def _pixels(self, places: Iterable[Iterable[float]]) -> list[tuple[float, float]]:
        pixels = (self._to_pixels(np.array(list(places), float)) + 0.5) * self._zoom
        return [(x, y) for x, y in pixels.tolist()]
