"""Lengths as people type them: 6.5, 6 1/2 in, 6½, 2 ft 3 in, 2'3", 40 mm, 6,5 cm."""

import re
import unicodedata
from fractions import Fraction

from companion.geometry.lengths import INCHES_PER_FOOT, Units
from companion.geometry.pose import Inches

MAX_CHARACTERS = 60
EXAMPLES = "Write it like 6.5, 6 1/2 in, 2 ft 3 in or 40 mm."

_INCH, _FOOT, _MM = Fraction(1), Fraction(INCHES_PER_FOOT), Fraction(10, 254)
_CM, _METRE = 10 * _MM, 1000 * _MM
_UNITS = {
    spelling: inches
    for inches, spellings in (
        (_INCH, "in ins inch inches \" ''"),
        (_FOOT, "ft foot feet '"),
        (3 * _FOOT, "yd yds yard yards"),
        (_MM, "mm millimetre millimetres millimeter millimeters"),
        (_CM, "cm cms centimetre centimetres centimeter centimeters"),
        (_METRE, "m metre metres meter meters"),
    )
    for spelling in spellings.split()
}
# Keyboards and word processors curl quotes, and Unicode has its own slash, minus and primes.
_PLAIN = str.maketrans("\u2018\u2019\u2032\u00b4\u201c\u201d\u2033\u2044\u2212\u2013", "''''\"\"\"/--")
_PART = re.compile(
    r"""(?: (?:(?P<whole>[0-9]+)(?:\ ?-\ ?|\ ))? (?P<over>[0-9]+)\ ?/\ ?(?P<under>[0-9]+)
          | (?P<decimal>[0-9]*[.,][0-9]+|[0-9]+\.?) )
        \ ? (?:(?P<unit>[a-z]+|''|["'])\.?(?:,?\ |\ ?-\ ?)?|$)""",
    re.VERBOSE,
)


def parse_length(text: str, bare: Units = Units.INCHES) -> Inches:
    """A number with no unit is in `bare` units. Raises ValueError, in words fit to show a player."""
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"That is too long to be a length. {EXAMPLES}")
    plain = _plain(text)
    sign = -1 if plain.startswith("-") else 1
    rest = plain[1:].lstrip() if plain.startswith(("-", "+")) else plain
    if not rest:
        raise ValueError(f"The length is empty. {EXAMPLES}")
    total, last_unit = Fraction(0), None
    while rest:
        part = _PART.match(rest)
        if part is None:
            raise ValueError(f"“{text.strip()}” is not a length. {EXAMPLES}")
        unit = _unit(part["unit"], last_unit, bare)
        total += _amount(part) * unit
        rest, last_unit = rest[part.end() :], unit
    return float(sign * total)


def bare_number(text: str) -> float | None:
    """The number, if it was typed with no unit. Raises ValueError as `parse_length` does."""
    as_inches = parse_length(text, Units.INCHES)
    return as_inches if as_inches != parse_length(text, Units.CENTIMETRES) else None


def _plain(text: str) -> str:
    # The space keeps 6½ from becoming 61/2.
    spaced = re.sub(r"([¼-¾⅐-⅞])", r" \1", text.translate(_PLAIN))
    spaced = re.sub("([⁰¹²³⁴-⁹]+)", r" \1", spaced)
    return " ".join(unicodedata.normalize("NFKC", spaced).translate(_PLAIN).lower().split())


def _unit(spelling: str | None, before: Fraction | None, bare: Units) -> Fraction:
    if spelling is None:
        if before not in (None, _FOOT):
            raise ValueError(f"The last number needs its unit. {EXAMPLES}")
        return _INCH if before or bare is Units.INCHES else _CM
    if spelling not in _UNITS:
        raise ValueError(f"“{spelling}” is not a unit of length. Use in, ft, mm, cm or m.")
    unit = _UNITS[spelling]
    # Only the imperial units are whole numbers of inches.
    if before and (unit >= before or (unit.denominator == 1) != (before.denominator == 1)):
        raise ValueError(f"That reads as two lengths. Give one, the larger unit first. {EXAMPLES}")
    return unit


def _amount(part: re.Match[str]) -> Fraction:
    if decimal := part["decimal"]:
        # Nobody measures to a thousandth of a millimetre, so 1.250 mm is as doubtful as 1,250.
        separators = ",." if _UNITS.get(part["unit"]) == _MM else ","
        if re.fullmatch(f"[1-9][0-9]{{0,2}}[{separators}][0-9]{{3}}", decimal):
            small = f"{float(decimal.replace(',', '.')):.4f}"
            raise ValueError(
                f"“{decimal}” can be read two ways. Write {re.sub('[,.]', '', decimal)} or {small}."
            )
        return Fraction(decimal.replace(",", "."))
    over, under = int(part["over"]), int(part["under"])
    if over >= under:
        raise ValueError(f"“{over}/{under}” is unclear. Leave a space before a fraction, as in 1 1/2.")
    return int(part["whole"] or 0) + Fraction(over, under)
