"""The value of a form's field, as people type it in a file and as the app writes it there."""

import math
import re
import unicodedata

from companion.games.forms import (
    MAX_NAME_LENGTH,
    MAX_NAMES_LENGTH,
    Field,
    Name,
    Names,
    Number,
    Pick,
    Switch,
    Value,
)
from companion.games.names import names_in
from companion.geometry.lengths import CM_PER_INCH, in_both_units
from companion.geometry.typed_lengths import parse_length
from companion.storage.errors import quoted, suggestion

DECIMALS = 6
_TRUTHS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)


def read_value(field: Field, typed: object) -> Value:
    """One that the field allows. Raises ValueError, in words for whoever typed it."""
    match field:
        case Number():
            return _number(field, typed)
        case Pick():
            return _choice(field, typed)
        case Switch():
            if (truth := _TRUTHS.get(str(typed).strip().lower())) is None:
                raise ValueError(f"{quoted(typed)} should be true or false.")
            return truth
        case Name():
            if not (name := _text(typed, MAX_NAME_LENGTH)):
                raise ValueError("it is empty. Fill it in.")
            return name
        case Names():
            return _names(typed)


def written_value(field: Field, value: Value) -> Value:
    """A length has its unit, so that nobody takes it for the other."""
    if not isinstance(field, Number):
        return value
    if not field.is_length:
        return _plain(float(value))
    inches = float(value)
    centimetres = round(inches * CM_PER_INCH, 1)
    if inches * 8 % 1 and round(centimetres / CM_PER_INCH, DECIMALS) == round(inches, DECIMALS):
        return f"{centimetres:g} cm"
    return f"{inches:.{DECIMALS}f}".rstrip("0").rstrip(".") + " in"


def _plain(number: float) -> float:
    return int(number) if number % 1 == 0 else round(number, DECIMALS)


def _number(field: Number, typed: object) -> float:
    if isinstance(typed, str) and field.is_length:
        number = parse_length(typed)
    elif isinstance(typed, str) and re.fullmatch(r"\s*[-+−]?[0-9]{1,9}(\.[0-9]+)?\s*", typed):
        number = float(typed.replace("−", "-"))
    elif isinstance(typed, int | float) and not isinstance(typed, bool) and abs(typed) < math.inf:
        number = typed
    else:
        raise ValueError(f"{quoted(typed)} should be {'a length' if field.is_length else 'a number'}.")
    if not field.least <= round(number, DECIMALS) <= field.most:
        say = in_both_units if field.is_length else "{:g}".format
        bare = field.is_length and not isinstance(typed, str)
        raise ValueError(
            f"{quoted(typed)} is too {'small' if number < field.least else 'large'}. "
            f"It must be from {say(field.least)} to {say(field.most)}."
            + " A number with no unit is in inches."
            * bare
        )
    if not field.allows(value := _plain(round(number, DECIMALS))):
        raise ValueError(f"{quoted(typed)} should be a whole number.")
    return value


def _choice(field: Pick, typed: object) -> str:
    spellings = {label.casefold(): value for value, label in field.choices}
    spellings |= {value.casefold(): value for value, _ in field.choices}
    word = " ".join(str(typed).split()).casefold()
    if word not in spellings:
        raise ValueError(f"{quoted(typed)} is not a choice here. {suggestion(word, dict(field.choices))}")
    return spellings[word]


def _names(typed: object) -> str:
    parts = [_text(part, MAX_NAMES_LENGTH) for part in (typed if isinstance(typed, list) else [typed])]
    return _text(", ".join(names_in(",".join(parts))), MAX_NAMES_LENGTH)


def _text(typed: object, most_characters: int) -> str:
    if isinstance(typed, bool) or not isinstance(typed, str | int):
        raise ValueError(f"{quoted(typed)} should be text in quotes.")
    text = " ".join(unicodedata.normalize("NFC", str(typed)).split())
    if any(unicodedata.category(character) == "Cc" for character in text):
        raise ValueError("it holds a control character. Type it again.")
    if len(text) > most_characters:
        raise ValueError(f"it is too long. Keep to {most_characters} characters.")
    return text
