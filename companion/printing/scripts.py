"""Puts text in the order and the letter forms in which it is drawn, for pens that only go left to right."""

import unicodedata

from arabic_reshaper import ArabicReshaper
from bidi.algorithm import get_display  # the package's other one does not mirror brackets

# Vowel marks are kept, and the one ligature that our font lacks is spelt out.
_ARABIC = ArabicReshaper(
    {"delete_harakat": False, "shift_harakat_position": True, "ARABIC LIGATURE ALLAH": False}
)


def as_drawn(text: str) -> str:
    """On one line, with Arabic letters joined and right-to-left scripts reversed."""
    joined = _ARABIC.reshape(" ".join(unicodedata.normalize("NFC", text).split()))
    visible = "".join(letter for letter in joined if unicodedata.category(letter) != "Cf")
    return str(get_display(visible))
