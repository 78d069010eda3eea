"""Flat pieces for the games on a mat. Each is drawn in cells, round its marker, with its front up."""

from collections.abc import Iterable
from functools import partial

from companion.geometry.mats import ROUND_MARKERS, TANK_MARKERS, USUAL_CELL, round_token, tank_token
from companion.geometry.pose import Inches
from companion.geometry.table import DEFAULT_DICTIONARY
from companion.printing.cutouts import Cutout, packed
from companion.printing.pages import PdfPage
from companion.printing.paper import Paper, PaperRect
from companion.printing.pen import INK, SOFT, WHITE, Pen, with_margin

PAINTS = ("#d64541", "#3b7dd8", "#3d9a57", "#d98a0d", "#8e5bd0", "#1a9aa3")
BRICK = "#cf9478"
WALLS, COVERS = 36, 18  # enough for any of the house maps


def tank_tokens(cell: Inches = USUAL_CELL) -> list[Cutout]:
    """The tanks, with counters for walls and cover, which change as they are shot at."""
    hull, square = PaperRect.centred(cell, 2 * cell), PaperRect.centred(cell, cell)
    return [
        *(Cutout(f"Tank {marker}", hull, partial(_draw_tank, marker, cell)) for marker in TANK_MARKERS),
        *[Cutout("Wall", square, partial(_draw_wall, cell))] * WALLS,
        *[Cutout("Cover", square, partial(_draw_cover, cell))] * COVERS,
    ]


def round_tokens(cell: Inches = USUAL_CELL) -> list[Cutout]:
    box = PaperRect.centred(cell, cell)
    return [Cutout(f"Token {marker}", box, partial(_draw_round, marker, cell)) for marker in ROUND_MARKERS]


def token_pages(tokens: Iterable[Cutout], paper: Paper) -> list[PdfPage]:
    return packed(tokens, paper, "Tokens")


def _draw_tank(marker: int, cell: Inches, pen: Pen) -> None:
    paint = PAINTS[(marker - TANK_MARKERS.start) % len(PAINTS)]
    with pen.at(0, 0, scale=cell):
        for x in (-0.37, 0.37):
            pen.box(PaperRect.centred(0.2, 1.9, x), SOFT, rounding=0.07)
            for link in range(-8, 9):
                pen.line([(x - 0.1, link * 0.105), (x + 0.1, link * 0.105)], WHITE, 0.5)
        pen.polygon(
            [(-0.3, -0.9), (0.3, -0.9), (0.3, 0.72), (0.18, 0.86), (-0.18, 0.86), (-0.3, 0.72)], paint
        )
        pen.box(PaperRect(-0.045, 0.4, 0.09, 0.45), INK)
        pen.arrow(0, 0.82, 0.15, INK)
        pen.text((0, -0.77), str(marker), 15, WHITE, bold=True, align="centre")
        size = tank_token(marker).size
        pen.box(PaperRect.centred(1, with_margin(size, DEFAULT_DICTIONARY) + 0.04), WHITE)
        pen.marker(marker, size, DEFAULT_DICTIONARY)
        pen.cut_line(PaperRect.centred(1, 2))


def _draw_round(marker: int, cell: Inches, pen: Pen) -> None:
    size = round_token(marker).size
    side = with_margin(size, DEFAULT_DICTIONARY)
    with pen.at(0, 0, scale=cell):
        pen.disc((0, 0), 0.5, PAINTS[(marker - ROUND_MARKERS.start) % len(PAINTS)])
        pen.box(PaperRect.centred(side, side), WHITE)
        pen.marker(marker, size, DEFAULT_DICTIONARY)
        pen.arrow(0, side / 2 + 0.02, 0.09, WHITE)
        pen.text((0, -side / 2 - 0.095), str(marker), 7, WHITE, bold=True, align="centre")
        pen.disc((0, 0), 0.5, edge=SOFT, dashed=True)


def _draw_wall(cell: Inches, pen: Pen) -> None:
    square = PaperRect.centred(1, 1)
    with pen.at(0, 0, scale=cell):
        with pen.only_inside(square.grown(-0.04)):
            for row in range(4):
                for column in range(3):
                    brick = PaperRect(column / 2 - row % 2 / 4 - 0.5, row / 4 - 0.5, 0.5, 0.25)
                    pen.box(brick.grown(-0.015), BRICK, rounding=0.02)
        pen.cut_line(square)


def _draw_cover(cell: Inches, pen: Pen) -> None:
    with pen.at(0, 0, scale=cell):
        for x, y, turn in ((-0.2, -0.22, 8), (0.21, -0.2, -14), (-0.04, 0.03, -6), (0.14, 0.27, 18)):
            with pen.at(x, y, turn):
                pen.box(PaperRect.centred(0.38, 0.19), BRICK, rounding=0.03)
        pen.cut_line(PaperRect.centred(1, 1))
