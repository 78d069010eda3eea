"""Turns text that was written for the eye into words that any speech engine reads the same way."""

import re

MOST_CHARACTERS = 200
_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_REWRITES = (
    # Engines take commands in brackets, tags and control characters, and a toy's name must stay a name.
    (r"[][<>\x00-\x1f\x7f]", " "),
    (r"(?<=\d)½", " and a half"),
    (r"½", "half a"),
    (r"(−|(?<= )-)(?=\d)", "minus "),
    (r"\+(?=\d)", "plus "),
    (r"(?<![\d.])1 ft\b", "1 foot"),
    (r"(?<![\d.])1 in\b", "1 inch"),
    (r"(?<=\d) ft\b", " feet"),
    (r"(?<=\d) in\b", " inches"),
    (r"(?<=\d) cm\b", " centimetres"),
    (r" ·|:(?= )", ","),
    (r"\s+", " "),
)
_WHOLE_NUMBER = re.compile(r"(?<![\w.-])\d\d?(?![\w-]|\.\d)")


def spoken(text: str) -> str:
    """The text as a sentence to be read aloud."""
    for pattern, words in _REWRITES:
        text = re.sub(pattern, words, text)
    text = _WHOLE_NUMBER.sub(lambda found: in_words(int(found[0])), text).strip()[:MOST_CHARACTERS]
    return text[:1].upper() + text[1:] + "." * (not text.endswith((".", "!", "?")))


def in_words(number: int) -> str:
    """From 0 to 99."""
    if number < len(_SMALL):
        return _SMALL[number]
    tens, units = divmod(number, 10)
    return _TENS[tens - 2] + f"-{_SMALL[units]}" * bool(units)


def first_sentence(text: str) -> str:
    return text.partition(". ")[0]
