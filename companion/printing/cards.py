"""Anchors, base cards and toppers. Each is drawn round its marker's centre, with its front up."""

from collections.abc import Sequence

from companion.geometry.pose import Inches
from companion.printing.cutouts import Cutout
from companion.printing.pages import PdfPage
from companion.printing.paper import Paper, PaperRect
from companion.printing.pen import ACCENT, ACCENT_WASH, FAINT, SOFT, WHITE, Pen, with_margin

SLIP: Inches = 0.04  # between the white margin and the cut line, for unsteady scissors
LABEL: Inches = 0.2
DECK_WIDTH: Inches = 3.1
DECK_PAST_CROSS: Inches = 1.9


def anchor(marker: int, size: Inches, dictionary: str) -> Cutout:
    side = with_margin(size, dictionary) + 2 * SLIP
    box = PaperRect(-side / 2, -side / 2, side, side + LABEL)

    def draw(pen: Pen) -> None:
        pen.marker(marker, size, dictionary)
        pen.cut_line(box)
        _draw_anchor_label(pen, marker, size, side)
        _draw_centre_ticks(pen, side / 2)

    return Cutout(f"Anchor {marker}", box, draw)


def whole_sheet_anchor(marker: int, size: Inches, dictionary: str, paper: Paper) -> PdfPage:
    """Too large to cut out: the paper's own blank rim is part of its margin."""
    (width, height), side = paper.size, with_margin(size, dictionary)
    bottom = height - 0.25 - LABEL - side

    def draw(pen: Pen) -> None:
        with pen.at(width / 2, bottom + side / 2):
            pen.marker(marker, size, dictionary)
            _draw_anchor_label(pen, marker, size, side, inset=0.4)
        pen.text(
            (width / 2, bottom - 0.4), "Do not cut this one out: use the whole sheet.", 10, align="centre"
        )

    return PdfPage(f"Anchor {marker}", draw, upright_ruler_inches=max(int(bottom - 0.85), 1))


def topper(marker: int, size: Inches, dictionary: str, name: str = "") -> Cutout:
    side = with_margin(size, dictionary) + 2 * SLIP
    box = PaperRect(-side / 2, -side / 2, side, side + LABEL)

    def draw(pen: Pen) -> None:
        pen.marker(marker, size, dictionary)
        pen.cut_line(box)
        baseline, number = side / 2 + 0.03, str(marker)
        if name:
            pen.arrow(box.left + 0.14, baseline, 0.11)
            pen.text((box.left + 0.27, baseline), name, 8, bold=True, room=side - 0.36 - 0.07 * len(number))
        else:
            pen.arrow(0, baseline, 0.12)
            pen.text((box.left + 0.07, baseline), "Topper", 7, SOFT, room=side / 2 - 0.18)
        pen.text((box.right - 0.06, baseline), number, 8, SOFT, bold=True, align="right")

    return Cutout(name or f"Marker {marker}", box, draw)


def topper_pair(markers: tuple[int, int], modes: Sequence[str], size: Inches, dictionary: str) -> Cutout:
    """One above the other, so that they stay together until the last cut."""
    first, second = (topper(m, size, dictionary, mode) for m, mode in zip(markers, modes, strict=True))
    box = first.box

    def draw(pen: Pen) -> None:
        first.draw(pen)
        with pen.at(0, -box.height):
            second.draw(pen)

    both = PaperRect(box.left, box.bottom - box.height, box.width, 2 * box.height)
    return Cutout(f"The pair of toppers {markers[0]} and {markers[1]}", both, draw, upright=True)


def base_card(marker: int, size: Inches, dictionary: str, offset: Inches, name: str, paper: Paper) -> Cutout:
    """With a negative offset the tab is in front of the toy."""
    tab = with_margin(size, dictionary) / 2 + SLIP
    width = max(2 * tab, min(DECK_WIDTH, 2.1 * size))
    reach = min(abs(offset) + min(DECK_PAST_CROSS, 1.3 * size), paper.usable.height - tab)
    box = PaperRect(-width / 2, -tab if offset > 0 else -reach, width, tab + reach)
    deck = PaperRect(box.left, tab if offset > 0 else -reach, width, reach - tab).grown(-0.08)

    def draw(pen: Pen) -> None:
        pen.marker(marker, size, dictionary)
        pen.cut_line(box)
        pen.box(deck, edge=FAINT, rounding=0.12)
        with pen.at(0, deck.top, scale=(scale := min(width / DECK_WIDTH, deck.height / 2.5, 1))):
            pen.arrow(0, -0.3, 0.2)
            pen.text((0, -0.44), "FRONT", 7, ACCENT, bold=True, align="centre")
        with pen.at(0, deck.bottom, scale=scale):
            draw_name(pen, marker, name)
        if abs(offset) < reach:
            with pen.at(0, offset, scale=scale):
                _draw_cross(pen)
        else:
            words = f"The toy’s centre is {abs(offset):.2f} in from the marker’s"
            pen.text(
                (0, deck.bottom + deck.height / 2), words, 8, SOFT, align="centre", room=deck.width - 0.1
            )

    return Cutout(name or f"Marker {marker}", box, draw)


def draw_name(pen: Pen, marker: int, name: str) -> None:
    pen.disc((-1.2, 0.28), 0.16, ACCENT)
    pen.text((-1.2, 0.23), str(marker), 10, WHITE, bold=True, align="centre", room=0.27)
    if name:
        pen.text((-0.95, 0.21), name, 14, bold=True, room=2.3)
    else:
        pen.line([(-0.95, 0.2), (1.3, 0.2)], FAINT)
        pen.text((-0.95, 0.09), "Name", 6, SOFT)


def _draw_cross(pen: Pen) -> None:
    pen.disc((0, 0), 0.42, ACCENT_WASH)
    pen.line([(-0.6, 0), (0.6, 0)], ACCENT, 1)
    pen.line([(0, -0.6), (0, 0.6)], ACCENT, 1)
    pen.text((0, -0.78), "Centre the toy on the cross", 7.5, SOFT, align="centre")


def _draw_anchor_label(pen: Pen, marker: int, size: Inches, side: Inches, inset: Inches = 0.08) -> None:
    baseline, room = side / 2 + 0.03, side / 2 - inset - 0.12
    pen.arrow(0, baseline, 0.12)
    pen.text((inset - side / 2, baseline), f"Anchor {marker}", 9, bold=True, room=room)
    words = f"Black square: {size:g} in, {size * 25.4:.1f} mm"
    pen.text((side / 2 - inset, baseline), words, 7.5, SOFT, align="right", room=room)


def _draw_centre_ticks(pen: Pen, reach: Inches) -> None:
    """In line with the centre, for a tape. They stay outside the white margin."""
    for turn in (0, 180, 270):
        with pen.at(0, 0, turn):
            pen.line([(reach - 0.75 * SLIP, 0), (reach, 0)], ACCENT, 1.5)
