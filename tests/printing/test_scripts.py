import unicodedata

import pytest

from companion.printing.fonts import UNPRINTABLE, runs
from companion.printing.scripts import as_drawn


@pytest.mark.parametrize(
    ("text", "left_to_right"),
    [
        ("Dvořák (vehicle)", "Dvořák (vehicle)"),
        ("אבג", "גבא"),
        ("אבג 12", "12 גבא"),
        ("Bee אבג", "Bee גבא"),
        ("אב (גד)", "(דג) בא"),
        ("a\u202ebc\u2067", "abc"),
        ("", ""),
    ],
)
def test_letters_come_in_the_order_in_which_they_stand(text, left_to_right):
    assert as_drawn(text) == left_to_right


def test_arabic_letters_are_joined_and_the_font_has_those_forms():
    assert [unicodedata.name(letter) for letter in as_drawn("نمر")] == [
        "ARABIC LETTER REH FINAL FORM",
        "ARABIC LETTER MEEM MEDIAL FORM",
        "ARABIC LETTER NOON INITIAL FORM",
    ]
    assert not any(UNPRINTABLE in words for _, words in runs("عبد الله لا پلنگ", "Roboto-Bold"))
