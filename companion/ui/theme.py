"""The app's one theme: colours, type and icons. Sizes are in dp."""

import json
from functools import cache
from pathlib import Path
from typing import TypeAlias

from kivy.core.text import LabelBase
from kivy.utils import get_color_from_hex

from companion.games.view import Tone
from companion.match.colours import Palette, SideColour

Colour: TypeAlias = tuple[float, float, float, float]
ASSETS = Path(__file__).parent / "assets"


def _colour(code: str) -> Colour:
    red, green, blue, alpha = get_color_from_hex(code)
    return red, green, blue, alpha


BACKGROUND = _colour("#0D1117")
SURFACE = _colour("#161C25")
RAISED = _colour("#232C39")
EDGE = _colour("#3A4759")
TEXT = _colour("#F2F5F9")
MUTED = _colour("#A7B3C4")
ACCENT = _colour("#5CE1E6")
ON_ACCENT = _colour("#081417")
GOOD = _colour("#86E3A6")
WARNING = _colour("#FFC857")
BAD = _colour("#FF8F85")
CLEAR: Colour = (0, 0, 0, 0)
CARDBOARD, CLOTH, STONE, GRASS = map(_colour, ("#DDB67E", "#CDB4F0", "#C9D1DB", "#A5D68A"))
GOLD = _colour("#FFE08A")

TONES = {
    Tone.PLAIN: MUTED,
    Tone.REACH: ACCENT,
    Tone.GOOD: GOOD,
    Tone.WARNING: WARNING,
    Tone.BAD: BAD,
    Tone.WALL: _colour("#C9D1DB"),
    Tone.COVER: _colour("#C7A675"),
}

SMALL, BODY, LARGE, HEADING, DISPLAY = 13, 15, 17, 22, 34
TOUCH = 48  # the least that a finger needs
RADIUS = 12
GAP = 8
MARGIN = 16

FONT, ICON_FONT = "Inter", "Icons"
LabelBase.register(FONT, str(ASSETS / "Inter-Regular.otf"), fn_bold=str(ASSETS / "Inter-SemiBold.otf"))
LabelBase.register(ICON_FONT, str(ASSETS / "MaterialDesignIcons.ttf"))


def ink_of(colour: SideColour) -> Colour:
    return _colour(colour.hex)


def side_colour(palette: Palette, side: int | None) -> Colour:
    return MUTED if side is None else ink_of(palette[side])


def faded(colour: Colour, alpha: float) -> Colour:
    return colour[0], colour[1], colour[2], alpha


def mixed(base: Colour, tint: Colour, share: float) -> Colour:
    red, green, blue, alpha = (a + (b - a) * share for a, b in zip(base, tint, strict=True))
    return red, green, blue, alpha


def tinted(tint: Colour) -> Colour:
    """The fill of something chosen: faint enough for text in the tint itself to be read on it."""
    return mixed(SURFACE, tint, 0.14)


def glyph(icon: str) -> str:
    """An icon by its Material Design Icons name. House data may name any, so an unknown one is a dot."""
    return chr(_glyphs().get(icon, _glyphs()["circle-small"])) if icon else ""


@cache
def _glyphs() -> dict[str, int]:
    return dict(json.loads((ASSETS / "MaterialDesignIcons.json").read_bytes()))
