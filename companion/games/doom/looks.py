"""Marines look like Marines. A demon's name says what sort it is."""

import re

from companion.games.lineup import Entrant
from companion.games.looks import Look

DEMONS = {r"\bimp\b": Look.IMP, "hound|stalker|beast": Look.HOUND, "bloat|blob|eye": Look.BLOB}


def look(entrant: Entrant, mode: str) -> Look:
    if entrant.id.startswith("marine-"):
        return Look.MARINE
    named = (look for words, look in DEMONS.items() if re.search(words, entrant.kind, re.IGNORECASE))
    return next(named, Look.BRUTE)
