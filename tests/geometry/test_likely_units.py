import pytest

from companion.geometry.likely_units import (
    CENTIMETRE,
    INCH,
    MARKER_SIZE,
    PLAY_AREA_SIDE,
    TOY_HEIGHT,
    UsualRange,
)
from companion.geometry.typed_lengths import bare_number, parse_length


@pytest.mark.parametrize(
    ("usual", "number", "assumed", "symbols"),
    [
        (MARKER_SIZE, 1.5, INCH, []),
        (MARKER_SIZE, 38, INCH, ["mm"]),
        (MARKER_SIZE, 38, CENTIMETRE, ["mm"]),
        (MARKER_SIZE, 3.8, INCH, ["cm"]),
        (MARKER_SIZE, 3.8, CENTIMETRE, []),
        (MARKER_SIZE, 0.04, INCH, ["m"]),
        (MARKER_SIZE, 900, INCH, []),
        (MARKER_SIZE, 0, INCH, []),
        (TOY_HEIGHT, 26, INCH, ["cm", "mm"]),
        (TOY_HEIGHT, 50, INCH, ["mm", "cm"]),
        (PLAY_AREA_SIDE, 6, INCH, ["ft"]),
        (UsualRange.around(12), 30, INCH, ["cm"]),
        (UsualRange.around(12), 12, CENTIMETRE, ["in"]),
        (UsualRange.around(12), 14, INCH, []),
        (UsualRange.around(0), 9, INCH, ["mm"]),
    ],
)
def test_the_units_that_would_make_a_number_usual(usual, number, assumed, symbols):
    units = usual.likelier_units(number, assumed)
    assert [unit.symbol for unit in units] == symbols
    for unit in units:
        assert parse_length(unit.write(number)) == pytest.approx(number * unit.inches)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("38", 38),
        ("6 1/2", 6.5),
        ("-6,5", -6.5),
        ("38 in", None),
        ('38"', None),
        ("4 cm", None),
        ("2'3", None),
    ],
)
def test_only_a_number_with_no_unit_is_bare(text, number):
    assert bare_number(text) == number
