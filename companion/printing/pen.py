"""Drawing on a PDF page, in inches from its lower left corner."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal

import cv2
import numpy as np
from reportlab.lib.colors import HexColor
from reportlab.pdfgen.canvas import Canvas

from companion.geometry.pose import Degrees, Inches
from companion.printing import fonts
from companion.printing.paper import PaperRect, PrintProblem

POINTS_AN_INCH = 72
INK, SOFT, FAINT, WASH, WHITE = "#1d2330", "#5d6675", "#aab1bd", "#f0f2f5", "#ffffff"
ACCENT, ACCENT_WASH = "#d9730d", "#fcebd7"
FOLD = "#2f5a91"
LEAST_TEXT_PT = 5.0

XY = tuple[float, float]


def marker_cells(dictionary: str) -> int:
    """Across the black square."""
    return _markers(dictionary).markerSize + 2


def marker_count(dictionary: str) -> int:
    return len(_markers(dictionary).bytesList)


def with_margin(size: Inches, dictionary: str) -> Inches:
    """The side of a marker and the one white cell all round without which it is not found."""
    return size * (1 + 2 / marker_cells(dictionary))


class Pen:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas

    @contextmanager
    def at(self, x: Inches, y: Inches, turn: Degrees = 0.0, scale: float = 1.0) -> Iterator[None]:
        self._canvas.saveState()
        self._canvas.translate(x, y)
        self._canvas.rotate(turn)
        self._canvas.scale(scale, scale)
        yield
        self._canvas.restoreState()

    @contextmanager
    def only_inside(self, box: PaperRect) -> Iterator[None]:
        with self.at(0, 0):
            path = self._canvas.beginPath()
            path.rect(*box)
            self._canvas.clipPath(path, stroke=0)
            yield

    def line(
        self, points: Iterable[XY], colour: str = INK, weight_pt: float = 0.6, dashed: bool = False
    ) -> None:
        self._path(points, False, *self._style(None, colour, weight_pt, dashed))

    def polygon(
        self, points: Iterable[XY], fill: str | None = None, edge: str | None = None, weight_pt: float = 0.6
    ) -> None:
        self._path(points, True, *self._style(fill, edge, weight_pt))

    def box(
        self,
        box: PaperRect,
        fill: str | None = None,
        edge: str | None = None,
        rounding: Inches = 0.0,
        dashed: bool = False,
    ) -> None:
        stroked, filled = self._style(fill, edge, 0.6, dashed)
        if rounding:
            self._canvas.roundRect(*box, rounding, stroke=stroked, fill=filled)
        else:
            self._canvas.rect(*box, stroke=stroked, fill=filled)

    def disc(
        self,
        centre: XY,
        radius: Inches,
        fill: str | None = None,
        edge: str | None = None,
        dashed: bool = False,
    ) -> None:
        stroked, filled = self._style(fill, edge, 0.6, dashed)
        self._canvas.circle(*centre, radius, stroke=stroked, fill=filled)

    def fold_line(self, start: XY, end: XY) -> None:
        """Dotted and coloured, so that nobody cuts it."""
        self._style(None, FOLD, 1.1)
        self._canvas.setDash([0.015, 0.04])
        self._path((start, end), False, 1, 0)

    def cut_round(self, points: Iterable[XY]) -> None:
        self._path(points, True, *self._style(None, SOFT, 0.6, dashed=True))

    def cut_line(self, box: PaperRect) -> None:
        self.box(box, edge=SOFT, dashed=True)

    def arrow(self, x: Inches, y: Inches, height: Inches, colour: str = ACCENT) -> None:
        """Pointing up from a base at (x, y)."""
        self.polygon([(x - 0.75 * height, y), (x + 0.75 * height, y), (x, y + height)], colour)

    def text(
        self,
        place: XY,
        text: str,
        size_pt: float = 9.0,
        colour: str = INK,
        *,
        bold: bool = False,
        align: Literal["left", "centre", "right"] = "left",
        room: Inches | None = None,
    ) -> None:
        """Shrinks to fit its room, and past legibility is cut short."""
        font = fonts.BOLD if bold else fonts.REGULAR
        if room is not None and (needed := fonts.width_pt(text, font, size_pt)) > room * POINTS_AN_INCH:
            size_pt = max(size_pt * room * POINTS_AN_INCH / needed, min(size_pt, LEAST_TEXT_PT))
            while len(text) > 1 and fonts.width_pt(text, font, size_pt) > room * POINTS_AN_INCH + 0.01:
                text = text[:-2] + "…"
        start = -fonts.width_pt(text, font, size_pt) * {"left": 0, "centre": 0.5, "right": 1}[align]
        with self.at(*place, scale=1 / POINTS_AN_INCH):
            self._canvas.setFillColor(HexColor(colour))
            line = self._canvas.beginText(start, 0)
            for name, words in fonts.runs(text, font):
                line.setFont(name, size_pt)
                line.textOut(words)
            self._canvas.drawText(line)

    def paragraph(self, place: XY, text: str, width: Inches, size_pt: float = 9.5, colour: str = INK) -> None:
        lines = [""]
        for word in text.split():
            if fonts.width_pt(f"{lines[-1]} {word}", fonts.REGULAR, size_pt) > width * POINTS_AN_INCH:
                lines.append("")
            lines[-1] += f" {word}"
        for number, line in enumerate(lines):
            self.text((place[0], place[1] - number * 1.35 * size_pt / POINTS_AN_INCH), line, size_pt, colour)

    def marker(self, marker: int, size: Inches, dictionary: str) -> None:
        """Centred on the origin, with its front up."""
        if not 0 <= marker < marker_count(dictionary):
            raise PrintProblem(f"{dictionary} has no marker {marker}. Use a larger dictionary.")
        cells = marker_cells(dictionary)
        pattern = _markers(dictionary).generateImageMarker(marker, cells)
        # One path, so that no reader leaves hairlines between the cells.
        with self.at(-size / 2, -size / 2, scale=size / cells):
            path = self._canvas.beginPath()
            for row, column in np.argwhere(pattern[::-1] == 0).tolist():
                path.rect(column, row, 1, 1)
            self._canvas.setFillGray(0)
            self._canvas.drawPath(path, stroke=0, fill=1)

    def _style(
        self, fill: str | None, edge: str | None, weight_pt: float, dashed: bool = False
    ) -> tuple[int, int]:
        if fill:
            self._canvas.setFillColor(HexColor(fill))
        if edge:
            self._canvas.setStrokeColor(HexColor(edge))
            self._canvas.setLineWidth(weight_pt / POINTS_AN_INCH)
            self._canvas.setDash([0.05, 0.035] if dashed else [])
        return int(bool(edge)), int(bool(fill))

    def _path(self, points: Iterable[XY], closed: bool, stroked: int, filled: int) -> None:
        first, *rest = points
        path = self._canvas.beginPath()
        path.moveTo(*first)
        for point in rest:
            path.lineTo(*point)
        if closed:
            path.close()
        self._canvas.drawPath(path, stroke=stroked, fill=filled)


def _markers(dictionary: str) -> cv2.aruco.Dictionary:
    return cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, dictionary))
