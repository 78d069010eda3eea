"""Typefaces that can spell the players' names."""

import unicodedata
from functools import cache
from importlib.metadata import distribution
from itertools import groupby

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont

from companion.printing.scripts import as_drawn

REGULAR, BOLD, SPARE = "Roboto-Regular", "Roboto-Bold", "DejaVuSans"
# Too large to ship. PDF readers supply these two themselves.
KOREAN, CHINESE_AND_JAPANESE = "HYGothic-Medium", "STSong-Light"
UNPRINTABLE = "\N{WHITE SQUARE}"


def runs(text: str, font: str) -> list[tuple[str, str]]:
    """The text on one line, split into (font, words) wherever it needs another font."""
    letters = [_lettered(letter, font) for letter in as_drawn(text)]
    return [(name, "".join(c for _, c in run)) for name, run in groupby(letters, key=lambda pair: pair[0])]


def width_pt(text: str, font: str, size_pt: float) -> float:
    return sum(pdfmetrics.stringWidth(words, name, size_pt) for name, words in runs(text, font))


def spells(font: str, text: str) -> bool:
    return _embedded(font).issuperset(map(ord, text))


def font_file(name: str) -> str:
    return str(distribution("kivy").locate_file(f"kivy/data/fonts/{name}.ttf"))


def _lettered(letter: str, font: str) -> tuple[str, str]:
    for name in (font, SPARE):
        if spells(name, letter):
            return name, letter
    if unicodedata.east_asian_width(letter) in "WFH" and ord(letter) <= 0xFFFF:
        return _supplied(KOREAN if "HANGUL" in unicodedata.name(letter, "") else CHINESE_AND_JAPANESE), letter
    return SPARE, UNPRINTABLE


@cache
def _embedded(name: str) -> frozenset[int]:
    """Registers one of the fonts that come with Kivy, and gives the characters that it has."""
    font = TTFont(name, font_file(name))
    pdfmetrics.registerFont(font)
    return frozenset(code for code in font.face.charToGlyph if 32 <= code <= 0xFFFF)


@cache
def _supplied(name: str) -> str:
    pdfmetrics.registerFont(UnicodeCIDFont(name))
    return name
