"""Names that people type: when two are the same, and lists of them with commas between."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence


def name_key(name: str) -> str:
    """Names are the same whatever their letter case, spacing, apostrophes and unseen characters."""
    seen = "".join(each for each in name.replace("’", "'") if each.isprintable() or each.isspace())
    return " ".join(unicodedata.normalize("NFC", seen).casefold().split())


def names_in(names: str) -> list[str]:
    return [name for part in names.split(",") if (name := " ".join(part.split()))]


def as_listed(name: str) -> str:
    """Without its commas, which would part it into two."""
    return " ".join(names_in(name))


def includes(who: str, names: Iterable[str]) -> bool:
    """Whether the list has any of these. Nobody named means everybody."""
    listed = names_in(who)
    return not listed or any(_place_of(name, listed) for name in names)


def with_new_names(who: str, changes: Mapping[str, Sequence[str]]) -> str:
    """The list with each old name replaced by its new ones."""
    listed = names_in(who)
    places = [(place, new) for old, new in changes.items() if (place := _place_of(old, listed))]
    for place, new in sorted(places, key=lambda each: each[0].start, reverse=True):
        listed[place] = map(as_listed, new)
    return ", ".join({name_key(name): name for name in listed}.values()) if places else who


def _place_of(name: str, listed: Sequence[str]) -> slice | None:
    """One that was typed with its commas takes up several places."""
    keys = [name_key(each) for each in listed]
    for parts in filter(None, (names_in(name_key(as_listed(name))), names_in(name_key(name)))):
        for start in range(len(keys)):
            if keys[start : start + len(parts)] == parts:
                return slice(start, start + len(parts))
    return None
