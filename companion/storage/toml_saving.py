"""Saving over a TOML file that its owner may have typed in."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, MutableMapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT

from companion.storage.checking import Synonyms, folded_key
from companion.storage.disk import exists, keep_copy, read_text, write_text
from companion.storage.errors import FileProblem, NewerFormat
from companion.storage.toml_file import FORMAT, Data, parse_toml


class Inline(dict[str, Any]):
    """A group that is written on one line: { diameter = 3.6 }."""


def save_toml(path: Path, data: Data, tidy: Callable[[Data], Data], synonyms: Synonyms | None = None) -> None:
    """Changes only the values that differ, so that comments, order and "40 mm" stay as they were typed.

    `tidy` checks a file's data, raising FileProblem, and returns it as the app itself would write it.
    """
    wanted = tidy(data)  # what would not load again is never written
    text = None
    if exists(path) and path.is_file():
        try:
            text = _edited(path, wanted, tidy, synonyms or {})
        except NewerFormat:
            raise
        except FileProblem:
            text = None
        if text is None:
            keep_copy(path)
    write_text(path, text or fresh_toml(wanted))


def fresh_toml(data: Data) -> str:
    """Not by tomlkit, which takes seconds over a collector's roster."""
    return "\n".join(_lines({"format": FORMAT, **data})) + "\n"


def _lines(section: Data, within: str = "") -> Iterator[str]:
    nested = {key: value for key, value in section.items() if type(value) is dict or _is_entries(value)}
    yield from (f"{_key(key)} = {_value(value)}" for key, value in section.items() if key not in nested)
    for key, value in nested.items():
        name = within + _key(key)
        for entry in value if _is_entries(value) else [value]:
            if _is_entries(value):
                yield f"\n[[{name}]]"
            elif not entry or any(type(child) is not dict for child in entry.values()):
                yield f"\n[{name}]"
            yield from _lines(entry, f"{name}.")


def _is_entries(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], Mapping)


def _key(key: str) -> str:
    return key if re.fullmatch("[A-Za-z0-9_-]+", key) else _value(key)


def _value(value: object) -> str:
    if isinstance(value, Inline):
        pairs = ", ".join(f"{_key(key)} = {_value(each)}" for key, each in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    # JSON spells text, whole numbers, truth values and lists as TOML does, but for one control character.
    return (
        repr(value)
        if isinstance(value, float)
        else json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    )


def _edited(path: Path, wanted: Data, tidy: Callable[[Data], Data], synonyms: Synonyms) -> str | None:
    typed = read_text(path)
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
