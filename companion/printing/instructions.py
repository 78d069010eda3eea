"""The kit's page of pictured instructions. Each picture is drawn about the middle of its panel."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from companion.printing.pages import PdfPage
from companion.printing.paper import Paper, PaperRect
from companion.printing.pen import ACCENT, ACCENT_WASH, FAINT, INK, SOFT, WASH, WHITE, XY, Pen

TOY, TOY_DARK, GLASS, WOOD = "#4a82c8", "#2f5a91", "#bfe3f5", "#e6d5bd"
GOOD, BAD = "#2e8b57", "#c0392b"
PICTURE_HEIGHT = 1.72


class _Step(NamedTuple):
    title: str
    words: str
    picture: Callable[[Pen], None]


def instructions(paper: Paper, *, sleds: bool, pairs: bool, base_cards: bool) -> PdfPage:
    """There is room for two ways to mark a toy. Sleds and pairs come first, as they need more telling."""
    ways = [_SLED] * sleds + [_PAIR] * pairs + [_BASE_CARD, _TOPPER] * base_cards
    steps = (*_FIRST_STEPS, *ways[:2], *_LAST_STEPS)
    return PdfPage("Instructions", partial(_draw, paper.usable, steps))


def draw_heading(pen: Pen, area: PaperRect, title: str, subtitle: str) -> None:
    pen.text((area.left, area.top - 0.2), "TABLETOP COMPANION", 8.5, ACCENT, bold=True)
    pen.text((area.left, area.top - 0.56), title, 23, bold=True, room=area.width)
    pen.text((area.left, area.top - 0.8), subtitle, 10.5, SOFT, room=area.width)


def draw_step(pen: Pen, place: XY, number: int, title: str, words: str, width: float) -> None:
    x, y = place
    pen.disc((x + 0.11, y + 0.055), 0.11, ACCENT)
    pen.text((x + 0.11, y + 0.008), str(number), 9.5, WHITE, bold=True, align="centre")
    pen.text((x + 0.3, y), title, 11.5, bold=True)
    pen.paragraph((x + 0.3, y - 0.2), words, width - 0.3, 9, SOFT)


def _draw(area: PaperRect, steps: Sequence[_Step], pen: Pen) -> None:
    tools = "scissors, glue" if _SLED in steps else "scissors"
    draw_heading(pen, area, "Your printed kit", f"All you need is {tools}, a ruler and some removable putty.")
    width, height = (area.width - 0.25) / 2, (area.height - 1.0) / 3
    for index, (title, words, picture) in enumerate(steps):
        left, top = area.left + index % 2 * (width + 0.25), area.top - 1.05 - index // 2 * height
        pen.box(PaperRect(left, top - PICTURE_HEIGHT, width, PICTURE_HEIGHT), WASH, rounding=0.1)
        with pen.at(left + width / 2, top - PICTURE_HEIGHT / 2):
            picture(pen)
        draw_step(pen, (left, top - PICTURE_HEIGHT - 0.27), index + 1, title, words, width)


def _mock_marker(pen: Pen, x: float, y: float, size: float, turn: float = 0.0, margin: bool = True) -> None:
    """In no dictionary, so that this page can lie on the table."""
    with pen.at(x, y, turn, size):
        if margin:
            pen.box(PaperRect.centred(1.4, 1.4), WHITE)
        pen.box(PaperRect.centred(1, 1), INK)
        for column, row in ((-1, 1), (0, 0), (1, 0), (-1, -1), (1, 1)):
            pen.box(PaperRect.centred(0.21, 0.21, column * 0.21, row * 0.21), WHITE)


def _robot(pen: Pen, x: float, y: float, height: float) -> None:
    with pen.at(x, y, scale=height):
        for side in (-1, 1):
            pen.box(PaperRect.centred(0.13, 0.4, side * 0.1, 0.22), SOFT, rounding=0.02)
            pen.box(PaperRect.centred(0.18, 0.1, side * 0.11, 0.05), TOY_DARK, rounding=0.02)
            pen.box(PaperRect.centred(0.1, 0.34, side * 0.29, 0.56), SOFT, rounding=0.03)
            pen.box(PaperRect.centred(0.16, 0.14, side * 0.28, 0.73), TOY_DARK, rounding=0.03)
        pen.box(PaperRect.centred(0.42, 0.4, 0, 0.6), TOY, rounding=0.05)
        pen.box(PaperRect.centred(0.26, 0.1, 0, 0.68), GLASS, rounding=0.02)
        pen.box(PaperRect.centred(0.2, 0.19, 0, 0.905), TOY_DARK, rounding=0.04)
        pen.box(PaperRect.centred(0.14, 0.045, 0, 0.92), GLASS, rounding=0.015)


def _robot_facing_right(pen: Pen, x: float, y: float, height: float) -> None:
    with pen.at(x, y, scale=height):
        pen.box(PaperRect.centred(0.15, 0.4, 0, 0.22), SOFT, rounding=0.02)
        pen.box(PaperRect.centred(0.3, 0.1, 0.05, 0.05), TOY_DARK, rounding=0.03)
        pen.box(PaperRect.centred(0.1, 0.26, -0.18, 0.64), SOFT, rounding=0.03)
        pen.box(PaperRect.centred(0.3, 0.4, 0, 0.6), TOY, rounding=0.05)
        pen.box(PaperRect.centred(0.1, 0.24, 0, 0.62), SOFT, rounding=0.03)
        pen.box(PaperRect.centred(0.36, 0.1, 0.13, 0.53), SOFT, rounding=0.03)
        pen.box(PaperRect.centred(0.11, 0.13, 0.32, 0.53), TOY_DARK, rounding=0.03)
        pen.box(PaperRect.centred(0.17, 0.14, 0, 0.72), TOY_DARK, rounding=0.03)
        pen.box(PaperRect.centred(0.2, 0.19, 0, 0.905), TOY_DARK, rounding=0.04)
        pen.box(PaperRect.centred(0.1, 0.045, 0.06, 0.92), GLASS, rounding=0.015)


def _verdict(pen: Pen, x: float, y: float, good: bool) -> None:
    with pen.at(x, y):
        pen.disc((0, 0), 0.12, GOOD if good else BAD)
        tick = [[(-0.06, 0), (-0.015, -0.045), (0.06, 0.045)]]
        for stroke in tick if good else [[(-0.045, s), (0.045, -s)] for s in (-0.045, 0.045)]:
            pen.line(stroke, WHITE, 1.6)


def _flat_marker(pen: Pen, x: float, y: float, width: float) -> None:
    """Lying flat, and seen from the side and a little above."""
    with pen.at(x, y, scale=width):
        for size, colour in ((0.5, WHITE), (0.36, INK), (0.12, WHITE)):
            corners = [(-1.3, -0.4), (0.7, -0.4), (1.3, 0.4), (-0.7, 0.4)]
            pen.polygon([(a * size, b * size) for a, b in corners], colour)


def _printing(pen: Pen) -> None:
    pen.box(PaperRect.centred(1.1, 1.42, -0.65), WHITE, FAINT)
    _mock_marker(pen, -0.58, 0.18, 0.55)
    for x, y, turn in ((-1.03, -0.6, 0), (-1.1, -0.53, 90)):
        with pen.at(x, y, turn):
            pen.line([(0, 0), (0.84, 0)], ACCENT, 1.2)
            for tick in range(7):
                pen.line([(tick * 0.14, -0.035), (tick * 0.14, 0.035)], ACCENT, 0.8)
    for y, words, good in ((0.2, "Actual size, 100%", True), (-0.2, "Fit to page", False)):
        _verdict(pen, 0.25, y, good)
        pen.text((0.44, y - 0.045), words, 9.5, bold=good)


def _cutting(pen: Pen) -> None:
    _mock_marker(pen, -0.72, 0.13, 0.75)
    pen.cut_line(PaperRect.centred(1.08, 1.08, -0.72, 0.13))
    _mock_marker(pen, 0.78, 0.13, 0.75, margin=False)
    _verdict(pen, -0.72, -0.63, True)
    _verdict(pen, 0.78, -0.63, False)


def _standing(pen: Pen) -> None:
    pen.polygon([(-1.5, -0.68), (0.85, -0.68), (1.25, -0.22), (-1.1, -0.22)], WHITE, FAINT)
    _flat_marker(pen, -0.9, -0.45, 0.72)
    pen.polygon([(-0.2, -0.57), (0.42, -0.57), (0.62, -0.33), (0, -0.33)], ACCENT_WASH)
    pen.polygon([(0.7, -0.54), (0.95, -0.45), (0.85, -0.36)], ACCENT)
    _robot_facing_right(pen, 0.2, -0.47, 1.15)
    pen.text((1.13, -0.56), "front", 8, SOFT)
    pen.text((-0.8, -0.12), "tab", 8, SOFT, align="centre")


def _topping(pen: Pen) -> None:
    _robot_facing_right(pen, 0, -0.75, 1.08)
    pen.disc((0, 0.37), 0.07, ACCENT)
    _flat_marker(pen, 0, 0.55, 0.75)
    pen.polygon([(0.42, 0.47), (0.64, 0.55), (0.54, 0.63)], ACCENT)
    pen.text((0.7, 0.51), "front", 8, SOFT)
    pen.line([(-0.09, 0.35), (-0.55, 0.27)], SOFT)
    pen.text((-0.6, 0.23), "putty", 8, SOFT, align="right")


def _car(pen: Pen, x: float, y: float, length: float) -> None:
    with pen.at(x, y, scale=length):
        pen.polygon([(-0.36, 0.24), (-0.26, 0.42), (0.1, 0.42), (0.26, 0.24)], TOY_DARK)
        pen.polygon([(-0.08, 0.27), (-0.08, 0.38), (0.08, 0.38), (0.18, 0.27)], GLASS)
        pen.box(PaperRect.centred(1, 0.19, 0, 0.17), TOY, rounding=0.05)
        for wheel in (-0.3, 0.3):
            pen.disc((wheel, 0.09), 0.1, SOFT)


def _pairing(pen: Pen) -> None:
    _robot_facing_right(pen, -0.95, -0.6, 0.95)
    _car(pen, 0.7, -0.6, 1.2)
    for x, top, number in ((-0.95, 0.35, "101"), (0.6, -0.1, "201")):
        pen.disc((x, top + 0.04), 0.06, ACCENT)
        _flat_marker(pen, x, top + 0.2, 0.65)
        pen.polygon([(x + 0.38, top + 0.13), (x + 0.57, top + 0.2), (x + 0.48, top + 0.27)], ACCENT)
        pen.text((x, -0.78), number, 8, SOFT, bold=True, align="centre")


def _sledding(pen: Pen) -> None:
    pen.polygon([(-0.72, -0.22), (0.95, -0.22), (0.85, -0.1), (-0.64, -0.1)], WHITE, FAINT)
    pen.polygon([(-1.12, -0.68), (0.85, -0.68), (1.25, -0.22), (-0.72, -0.22)], WHITE, FAINT)
    pen.polygon([(-1.08, -0.63), (-0.76, -0.27), (-1.12, 0.02), (-1.38, -0.27)], ACCENT_WASH, ACCENT)
    _flat_marker(pen, -0.5, -0.41, 0.6)
    pen.line([(0.85, -0.68), (1.25, -0.22)], ACCENT, 2)
    _robot_facing_right(pen, 0.73, -0.47, 1.1)
    pen.polygon([(-1.12, -0.68), (0.6, -0.68), (0.5, -0.57), (-1.02, -0.57)], WHITE, FAINT)
    pen.text((-1.15, 0.1), "handle", 8, SOFT, align="centre")
    pen.text((-0.1, -0.03), "rail", 8, SOFT, align="centre")
    pen.text((1.13, -0.6), "nose", 8, SOFT)


def _laying(pen: Pen) -> None:
    pen.box(PaperRect.centred(2.9, 1.48), WOOD, rounding=0.08)
    places = ((-1.2, 0.48, 12), (0.05, 0.52, -20), (1.2, 0.46, 35), (1.18, -0.48, -8), (-0.1, -0.51, 25))
    for x, y, turn in (*places, (-1.19, -0.46, -30)):
        _mock_marker(pen, x, y, 0.2, turn)
    _robot(pen, -0.58, -0.2, 0.45)
    _robot(pen, 0.6, -0.24, 0.45)


def _mounting(pen: Pen) -> None:
    pen.polygon([(0, 0.52), (-1.25, -0.6), (1.25, -0.6)], ACCENT_WASH)
    pen.box(PaperRect.centred(2.9, 0.09, 0, -0.645), WOOD, rounding=0.02)
    pen.line([(1.38, -0.6), (1.38, 0.68), (0, 0.68)], SOFT, 2)
    pen.box(PaperRect.centred(0.14, 0.1, 0, 0.53), SOFT)
    pen.box(PaperRect.centred(0.4, 0.18, 0, 0.65), INK, rounding=0.06)
    _robot(pen, -0.45, -0.6, 0.4)
    _robot(pen, 0.5, -0.6, 0.4)


_FIRST_STEPS = (
    _Step(
        "Print at actual size",
        "Use matt paper or card, one side only. Hold a ruler to both rulers on any page. If they are out by "
        "the same share, the app’s tape check corrects it; if they differ, print again.",
        _printing,
    ),
    _Step(
        "Cut on the dashed lines",
        "Leave the white margin on. The camera cannot find a marker without it, so do not write on it, "
        "and do not cover it with shiny tape.",
        _cutting,
    ),
)
_BASE_CARD = _Step(
    "Stand each toy on a base card",
    "Centre it on the cross, facing the arrow, and move card and toy together. There is no glue, "
    "and nothing to change when the toy transforms.",
    _standing,
)
_TOPPER = _Step(
    "Or give it a topper",
    "Fix it level with putty, its arrow to the front. It suits tall toys, which can hide a tab. "
    "Use a number’s topper or its base card, never both at once.",
    _topping,
)
_SLED = _Step(
    "Fold up a sled",
    "Glue a long one’s two parts together. Fold up the rails and the handle on the dots. Stand the toy "
    "with its front at the nose, in every mode, and push by the handle.",
    _sledding,
)
_PAIR = _Step(
    "Give a toy its two toppers",
    "101 goes with 201, and so on. In each mode, fix that mode’s topper level on top, arrow to the front, "
    "on a part that tips or folds away in the other. Both stay on.",
    _pairing,
)
_LAST_STEPS = (
    _Step(
        "Lay the anchors",
        "Spread them round the edge of the playing area, flat and face up, at any angle. "
        "You need not measure where they lie.",
        _laying,
    ),
    _Step(
        "Point the camera",
        "From above is best; a shelf or a tripod also works. Let it see every anchor, then open the app "
        "and follow its set-up.",
        _mounting,
    ),
)
