"""The ids that join a toy in the table file to its entry in a roster."""

import re
from collections.abc import Container, Mapping
from itertools import count

from companion.storage.checking import Mistakes
from companion.storage.errors import quoted

MAX_STEM = 60


def id_from_name(name: str, taken: Container[str] = ()) -> str:
    """Files that give no ids rely on this, so its result for a name must never change."""
    stem = "-".join(re.findall(r"\w+", name.casefold()))[:MAX_STEM] or "figure"
    if stem not in taken:
        return stem
    return next(f"{stem}-{number}" for number in count(2) if f"{stem}-{number}" not in taken)


def assign_ids(entries: Mapping[str, tuple[str | None, str]], mistakes: Mistakes) -> dict[str, str]:
    """From each entry's stated id (if any) and name to its id, both by the entry's place in its file."""
    taken = {stated for stated, _ in entries.values() if stated}
    ids: dict[str, str] = {}
    owners: dict[str, str] = {}
    for place, (stated, name) in entries.items():
        ids[place] = own = stated or id_from_name(name, taken)
        taken.add(own)
        if owners.setdefault(own, place) != place:
            mistakes.add(f"{place}, id", f"{owners[own]} has the id {quoted(own)} too. Give each its own.")
    return ids
