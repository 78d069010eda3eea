"""Markers for pieces of scenery, and a relic to fight over."""

import math

from companion.geometry.kit import RELIC_MARKER, SCENERY_MARKERS, WIDE_DICTIONARY
from companion.geometry.pose import Inches
from companion.printing.cards import SLIP, topper
from companion.printing.cutouts import Cutout, packed
from companion.printing.instructions import draw_step
from companion.printing.pages import PdfPage
from companion.printing.paper import Paper, PaperRect
from companion.printing.pen import INK, WHITE, XY, Pen, with_margin

GOLD, PALE_GOLD = "#e0a422", "#f6d67a"
RIM: Inches = 0.32  # of the relic, outside its marker's white margin


def scenery_pages(size: Inches, paper: Paper) -> list[PdfPage]:
    markers = (topper(marker, size, WIDE_DICTIONARY, "Scenery") for marker in SCENERY_MARKERS)
    return packed([_how_to(paper.usable.width), _relic(size), *markers], paper, "Scenery and relic")


def _how_to(width: Inches) -> Cutout:
    def draw(pen: Pen) -> None:
        scenery = (
            "Fix one flat on top of each box, book or building that may get moved. Any way round will do."
        )
        relic = "Glue it to thick card, or fix it flat on something small. Keep it face up and in sight."
        draw_step(pen, (0, -0.2), 1, "Scenery", scenery, width / 2 - 0.2)
        draw_step(pen, (width / 2, -0.2), 2, "The relic", relic, width / 2 - 0.2)

    return Cutout("Instructions", PaperRect(0, -0.9, width, 0.9), draw)


def _relic(size: Inches) -> Cutout:
    """An octagon, as straight cuts are easier than a circle."""
    inner = with_margin(size, WIDE_DICTIONARY) / 2 + SLIP
    outer = inner + RIM
    side = outer - RIM * math.sqrt(2)
    corners: list[XY] = [(side, outer), (outer, side), (outer, -side), (side, -outer)]
    corners += [(-x, -y) for x, y in corners]

    def draw(pen: Pen) -> None:
        for index, corner in enumerate(corners):
            pen.polygon([(0, 0), corners[index - 1], corner], PALE_GOLD if index % 2 else GOLD)
        pen.box(PaperRect.centred(2 * inner, 2 * inner), WHITE)
        pen.marker(RELIC_MARKER, size, WIDE_DICTIONARY)
        pen.text((0, inner + 0.1), "RELIC", 12, INK, bold=True, align="centre", room=2 * side)
        pen.text((0, -inner - 0.2), str(RELIC_MARKER), 8, INK, bold=True, align="centre")
        pen.cut_round(corners)

    return Cutout("The relic", PaperRect.centred(2 * outer, 2 * outer), draw)
