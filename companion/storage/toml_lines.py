"""Which line of a TOML text a key is on. No TOML library says, once the text has parsed."""

import re
from collections import Counter

from companion.storage.checking import Synonyms, folded_key

_KEY = r"""\s*["']?([^"'=#\[\]]+?)["']?\s*"""
_HEADING = re.compile(rf"\s*\[\[?{_KEY}\]\]?\s*(#.*)?")
_ASSIGNMENT = re.compile(rf"{_KEY}=")
_READ_CHARACTERS = 80  # of each line, which is enough for any key that is known


class TomlLines:
    def __init__(self, text: str, synonyms: Synonyms) -> None:
        """The synonyms are for the file's own keys and sections, not for those inside a section."""
        self._numbers: dict[tuple[str, int, str], int] = {}
        section, seen = "", Counter[str]()
        for number, line in enumerate(re.split("\r\n?|\n", text), 1):
            start = " ".join(line[: 4 * _READ_CHARACTERS].split())[:_READ_CHARACTERS]
            if heading := _HEADING.fullmatch(start):
                section = folded_key(heading[1], synonyms)
                self._numbers.setdefault(("", 0, section), number)
                self._numbers[section, seen[section], ""] = number
                seen[section] += 1
            elif assignment := _ASSIGNMENT.match(start):
                key = folded_key(assignment[1], {} if section else synonyms)
                self._numbers.setdefault((section, max(seen[section] - 1, 0), key), number)

    def of(self, key: str, section: str = "", entry: int = 0) -> int | None:
        """For a key that was left out, or is inside braces, the line on which its entry or list starts."""
        places = (section, entry, key), (section, entry, ""), ("", 0, section)
        return next((self._numbers[place] for place in places if place in self._numbers), None)
