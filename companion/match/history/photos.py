"""A small photo of each measured ruling: the straightened table, with the measurement drawn on it."""

import logging
from collections.abc import Sequence
from functools import cache
from io import BytesIO
from itertools import pairwise

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from companion.games.view import Line, Piece
from companion.geometry.pose import Point, Transform
from companion.match.colours import Palette
from companion.match.history.rulings import Ruling
from companion.match.match import Match
from companion.storage.errors import FileProblem
from companion.storage.match_photos import add_photo
from companion.storage.settings import Settings
from companion.tracking.frames import TopDown
from companion.tracking.output import TrackerOutput

WIDTH_PX, HEIGHT_PX = 640, 400
QUALITY = 72
OVERSAMPLE = 2  # drawn large and then shrunk, which smooths the lines
MARGIN_SHARE = 0.3
LEAST_WIDTH_PIECES = 7  # a punch is shown with its surroundings, not as two blurs
DARK, LIGHT = "#0D1117", "#F2F5F9"
USUAL = Settings()

log = logging.getLogger(__name__)


def keep_photo(
    match: Match, tracked: TrackerOutput, board_from_table: Transform | None, settings: Settings = USUAL
) -> None:
    """Call straight after each answer. A photo is an extra, so no failure here may stop the game."""
    entry, journal = match.entry, match.journal
    measured = [event for event in entry.events if event.measured is not None]
    if not (measured and settings.photos) or tracked.trouble or journal.problem:
        return
    if tracked.top_down is None or board_from_table is None or entry.parent is None:
        return
    try:
        rules, asked = match.referee.rules, journal.entry(entry.parent)
        before, after = rules.view(asked.position.state), rules.view(entry.position.state)
        involved = {piece for event in measured for piece in (event.piece, event.target)}
        pieces = {
            p.id: p.as_measured() for p in (*before.pieces, *after.pieces) if p.placed and p.id in involved
        }
        if lines := Ruling(rules, asked, entry, before, after).measurements(settings.units):
            jpeg = photograph(tracked.top_down, board_from_table, lines, list(pieces.values()), match.palette)
            add_photo(journal.file, entry.id, jpeg)
    except FileProblem as problem:
        log.info("No photo was kept: %s", problem)
    except Exception:
        log.exception("No photo was kept")


def photograph(
    top_down: TopDown,
    board_from_table: Transform,
    lines: Sequence[Line],
    pieces: Sequence[Piece],
    palette: Palette,
) -> bytes:
    """A JPEG, the board's way up, framed round the lines and the pieces."""
    outlines = [(piece.side, piece.placed.outline()) for piece in pieces if piece.placed]
    reach = max(piece.placed.footprint.reach for piece in pieces if piece.placed)
    shown = [point for line in lines for point in line.points] + [p for _, edge in outlines for p in edge]
    frame = _Frame(shown, least_width=LEAST_WIDTH_PIECES * 2 * max(reach, 0.5))
    picture = frame.cut_from(top_down, board_from_table)
    pen = ImageDraw.Draw(picture)
    for side, edge in outlines:
        pen.line(frame.pixels((*edge, *edge[:2])), palette[side].hex, 5, "curve")
    for line in lines:
        _draw_tape(pen, frame.pixels(line.points))
    for line in lines:
        _draw_label(pen, frame.pixels(line.points), line.label, clearance_px=reach * frame.scale)
    jpeg = BytesIO()
    picture.reduce(OVERSAMPLE).save(jpeg, "JPEG", quality=QUALITY)
    return jpeg.getvalue()


def decoded(jpeg: bytes | None) -> Image.Image | None:
    """None for a photo that is damaged, or larger than any that the app takes."""
    try:
        picture = Image.open(BytesIO(jpeg or b""), formats=["JPEG"])
        return picture.convert("RGB") if picture.width <= WIDTH_PX and picture.height <= HEIGHT_PX else None
    except (OSError, Image.DecompressionBombError):
        return None


class _Frame:
    """The part of the board that a photo shows."""

    size_px = WIDTH_PX * OVERSAMPLE, HEIGHT_PX * OVERSAMPLE

    def __init__(self, shown: Sequence[Point], least_width: float) -> None:
        least, most = np.min(shown, axis=0), np.max(shown, axis=0)
        width, height = (most - least) * (1 + MARGIN_SHARE)
        self.scale = float(self.size_px[0] / max(width, height * WIDTH_PX / HEIGHT_PX, least_width))
        self._centre = Point(*((least + most) / 2).tolist())

    def pixels(self, points: Sequence[Point]) -> list[Point]:
        (x0, y0), (width, height) = self._centre, self.size_px
        return [
            Point(width / 2 + (x - x0) * self.scale, height / 2 - (y - y0) * self.scale) for x, y in points
        ]

    def cut_from(self, top_down: TopDown, board_from_table: Transform) -> Image.Image:
        rows, columns = top_down.rgba.shape[:2]
        x, y = top_down.corner
        corners = (Point(x, y), Point(x + top_down.width, y), Point(x, y + top_down.height))
        source = np.array([(0, 0), (columns, 0), (0, rows)], np.float32)
        target = np.array(self.pixels([board_from_table.point(corner) for corner in corners]), np.float32)
        # OpenCV counts from a pixel's centre, not its corner.
        warp = cv2.getAffineTransform(source - np.float32(0.5), target - np.float32(0.5))
        rgba = cv2.warpAffine(top_down.rgba, warp, self.size_px)
        return Image.fromarray(cv2.cvtColor(rgba, cv2.COLOR_RGBA2RGB))


def _draw_tape(pen: ImageDraw.ImageDraw, points: Sequence[Point]) -> None:
    for colour, width in ((DARK, 12), (LIGHT, 6)):
        pen.line(points, colour, width, "curve")
        for end in (points[0], points[-1]):
            pen.circle(end, width / 2 + 6, colour)


def _draw_label(pen: ImageDraw.ImageDraw, points: Sequence[Point], label: str, clearance_px: float) -> None:
    """Above the middle of the longest stretch; clear of the pieces too, if that is short."""
    start, end = max(pairwise(points), key=lambda leg: leg[0].distance_to(leg[1]))
    half_width, half_height = pen.textlength(label, _font()) / 2 + 28, 44
    short = start.distance_to(end) < 2 * (half_width + clearance_px)
    x, y = (start.x + end.x) / 2, (start.y + end.y) / 2
    y = min(start.y, end.y) - clearance_px - half_height - 12 if short else y - half_height - 20
    x, y = min(max(x, half_width), _Frame.size_px[0] - half_width), max(y, half_height)
    pen.rounded_rectangle((x - half_width, y - half_height, x + half_width, y + half_height), 40, DARK)
    pen.text((x, y), label, LIGHT, _font(), "mm")


@cache
def _font() -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(56)
