"""Saving over a TOML file that its owner may have typed in."""

import re
from collections.abc import Callable, Mapping, MutableMapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT

from companion.storage.checking import Synonyms, folded_key
from companion.storage.disk import decode_text, exists, is_utf8, keep_copy, read_bytes, write_text
from companion.storage.errors import FileProblem, NewerFormat
from companion.storage.toml_file import FORMAT, Data, parse_toml

ENTRIES_REMEMBERED = 4096  # twice the largest roster


class Inline(dict[str, Any]):
    """A group that is written on one line: {diameter = 3.6}."""


@dataclass(frozen=True)
class _Listed:
    """One [[entry]], as the key of a cache."""

    key: str
    as_repr: str  # a dict has no hash, and its == takes 1 for 1.0 and for True
    entry: Data = field(compare=False)


def save_toml(
    path: Path, data: Data, tidy: Callable[[Data], Data], synonyms: Synonyms | None = None
) -> Path | None:
    """Changes only the values that differ, so that comments, order and "40 mm" stay as they were typed.

    `tidy` checks a file's data, raising FileProblem, and returns it as the app itself would write it.
    Returns the copy that is kept of a file that could not be edited, or whose encoding was a guess.
    """
    wanted = tidy(data)  # what would not load again is never written
    text = copy = None
    if exists(path) and path.is_file():
        try:
            stored = read_bytes(path)
            typed = decode_text(path, stored)
            text = _edited(path, typed, wanted, tidy, synonyms or {})
        except NewerFormat:
            raise
        except FileProblem:
            text = None
        if text is None or not is_utf8(typed, stored):
            copy = keep_copy(path)
    write_text(path, text or fresh_toml(wanted))
    return copy


def fresh_toml(data: Data) -> str:
    lists = {key: value for key, value in data.items() if _is_entries(value)}
    rest = {key: value for key, value in data.items() if key not in lists}
    entries = (_Listed(key, repr(entry), entry) for key, value in lists.items() for entry in value)
    return "\n".join([tomlkit.dumps(_item({"format": FORMAT, **rest})), *map(_entry_toml, entries)])


@lru_cache(ENTRIES_REMEMBERED)
def _entry_toml(listed: _Listed) -> str:
    """tomlkit takes over a second for a collector's roster, and a save changes few of its entries."""
    return tomlkit.dumps({listed.key: _item([listed.entry])})


def _is_entries(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], Mapping)


def _edited(
    path: Path, typed: str, wanted: Data, tidy: Callable[[Data], Data], synonyms: Synonyms
) -> str | None:
    before = tidy(parse_toml(path, typed))
    if typed == fresh_toml(before):  # nobody has typed in it
        return fresh_toml(wanted)
    with suppress(TOMLKitError, FileProblem):
        document = tomlkit.parse(re.sub("\r\n?", "\n", typed))
        _update(document, before, {"format": FORMAT, **wanted}, synonyms)
        text = tomlkit.dumps(document)
        # tomlkit cannot edit every layout faithfully, and the values matter more than the comments.
        if tidy(parse_toml(path, text)) == wanted:
            return text.replace("\n", "\r\n") if "\r\n" in typed else text
    return None


def _update(
    typed: MutableMapping[str, Any], before: Mapping[str, Any], wanted: Mapping[str, Any], synonyms: Synonyms
) -> None:
    spelling = {folded_key(key, synonyms): key for key in typed} | {key: key for key in typed}
    for key in before.keys() - wanted.keys():
        typed.pop(spelling.get(key, key), None)
    for key, value in wanted.items():
        name = spelling.get(key, key)
        old = typed.get(name)
        if isinstance(old, AoT) and value:
            _update_entries(old, before[key], value, synonyms)
        elif isinstance(old, MutableMapping) and isinstance(value, Mapping):
            _update(old, before.get(key, {}), value, synonyms)
        elif before.get(key) != value or (key == "id" and old is None):
            typed[name] = _item(value)


def _update_entries(typed: AoT, before: list[Data], wanted: list[Data], synonyms: Synonyms) -> None:
    known = {entry.get("id", index): (typed[index], entry) for index, entry in enumerate(before)}
    entries = []
    for index, entry in enumerate(wanted):
        table, old = known.get(entry.get("id", index)) or (tomlkit.table(), {})
        _update(table, old, entry, synonyms)
        entries.append(table)
    typed.clear()
    typed.extend(entries)


def _item(value: Any) -> Any:
    if isinstance(value, Inline):
        inline = tomlkit.inline_table()
        inline.update(value)
        return inline
    if isinstance(value, Mapping):
        table = tomlkit.table()
        # Plain values first: after a section's heading they would belong to it.
        for key in sorted(value, key=lambda key: type(value[key]) is dict):
            table[key] = _item(value[key])
        return table
    if _is_entries(value):
        return AoT([_item(entry) for entry in value])
    return value
