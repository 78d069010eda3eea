"""How a map's terrain looks on paper: a pale tint, and a sign that survives a black-only printer."""

import math
from collections.abc import Callable

from companion.games.printables import MatTerrain
from companion.printing.pen import INK, SOFT, WHITE, Pen

OTHER_TINT = "#e7e0f3"


def tint(terrain: MatTerrain) -> str:
    if terrain.icon in _ART:
        return _ART[terrain.icon][0]
    return OTHER_TINT if terrain.symbol else WHITE


def draw_sign(pen: Pen, terrain: MatTerrain) -> None:
    """About the origin, for a cell one unit across. Terrain that players invent shows its symbol."""
    if terrain.icon in _ART:
        _, colour, draw = _ART[terrain.icon]
        draw(pen, colour)
    elif terrain.symbol:
        pen.text((0, -0.12), terrain.symbol, 24, SOFT, bold=True, align="centre")


def draw_letter(pen: Pen, letter: str) -> None:
    pen.disc((0, 0), 0.36, INK)
    pen.text((0, -0.15), letter, 30, WHITE, bold=True, align="centre")


def _peaks(pen: Pen, colour: str) -> None:
    pen.polygon([(-0.3, -0.17), (-0.13, 0.1), (-0.04, -0.02), (0.08, 0.22), (0.31, -0.17)], colour)


def _bolt(pen: Pen, colour: str) -> None:
    pen.polygon(
        [(0.07, 0.28), (-0.16, -0.04), (-0.02, -0.04), (-0.07, -0.28), (0.16, 0.05), (0.02, 0.05)], colour
    )


def _grains(pen: Pen, colour: str) -> None:
    for place in ((-0.2, -0.1), (0, -0.1), (0.2, -0.1), (-0.1, 0.04), (0.1, 0.04), (0, 0.18)):
        pen.disc(place, 0.032, colour)


def _waves(pen: Pen, colour: str) -> None:
    for y in (-0.14, 0, 0.14):
        pen.line([(x / 50, y + 0.03 * math.sin(x / 2)) for x in range(-12, 13)], colour, 1.8)


def _tree(pen: Pen, colour: str) -> None:
    pen.line([(0, -0.25), (0, 0)], colour, 3)
    for place in ((-0.11, 0), (0.11, 0), (0, 0.13)):
        pen.disc(place, 0.12, colour)


def _flake(pen: Pen, colour: str) -> None:
    for turn in range(0, 360, 60):
        with pen.at(0, 0, turn):
            pen.line([(0, 0), (0, 0.25)], colour, 1.5)
            pen.line([(-0.06, 0.21), (0, 0.14), (0.06, 0.21)], colour, 1.5)


def _flame(pen: Pen, colour: str) -> None:
    pen.disc((0, -0.07), 0.17, colour)
    pen.polygon([(-0.17, -0.06), (-0.14, 0.15), (-0.07, 0.07), (0.03, 0.29), (0.16, -0.01)], colour)


# By the icon that the app shows for it: the tint, then the sign's colour and shape.
_ART: dict[str, tuple[str, str, Callable[[Pen, str], None]]] = {
    "image-filter-hdr": ("#c9ccd3", "#6b7280", _peaks),
    "lightning-bolt": ("#fff4b8", "#d9a400", _bolt),
    "weather-dust": ("#f5e4c4", "#b88a44", _grains),
    "waves": ("#cfe6f8", "#4a90cc", _waves),
    "palm-tree": ("#d3ebcb", "#569a55", _tree),
    "snowflake": ("#e6f7f9", "#58b0c0", _flake),
    "fire": ("#fbd3c4", "#dd5a34", _flame),
}
