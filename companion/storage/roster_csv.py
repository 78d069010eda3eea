"""Rosters as collectors keep them: in spreadsheets."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from companion.games.roster import NamedValues, Roster, RosterEntry, RosterSpec, StatColumn
from companion.storage.checking import Mistakes, Section
from companion.storage.errors import FileProblem, quoted, suggestion
from companion.storage.ids import id_from_name
from companion.storage.roster_file import MAX_ENTRIES, entry_model, roster_from
from companion.storage.sheet import SheetRow, as_text, heading_key, read_sheet

_NAME_HEADINGS = ("name", "figure name", "toy name", "character name", "figure", "character", "toy")


def import_csv(path: Path, spec: RosterSpec[Any], named: NamedValues) -> Roster:
    header, below = read_sheet(path, lambda cells: len(_columns(cells, spec)))
    columns, needed = _columns(header.cells, spec), _needed(spec)
    if missing := [label for field, label in needed.items() if field not in columns]:
        raise FileProblem(
            path,
            f"line {header.line}: no column is headed {', '.join(missing)}. "
            f"One row must hold these headings, a cell each: {', '.join(needed.values())}.",
        )
    rows = list(below)
    if not 0 < len(rows) <= MAX_ENTRIES:
        raise FileProblem(path, f"it lists {len(rows)} figures. List from 1 to {MAX_ENTRIES}, one a row.")
    mistakes = Mistakes(path)
    entries = {}
    for row in rows:
        place = f"line {row.line}"
        if len(row.cells) > len(header.cells) and any(row.cells[len(header.cells) :]):
            mistakes.add(place, "it has more cells than headings. Add a heading, or quote text with a comma.")
        elif entry := _entry(header, row, columns, spec, named, mistakes):
            entries[place] = entry
    return roster_from(entries, mistakes)


def export_csv(roster: Sequence[RosterEntry], spec: RosterSpec[Any], named: NamedValues) -> bytes:
    names = {key: _sole_names(values) for key, values in named.items()}
    notes = [_numbered(entry.notes) for entry in roster]
    extras = _common_order(notes)
    text = io.StringIO()
    sheet = csv.writer(text)
    sheet.writerow([*_needed(spec).values(), "ID", *map(as_text, extras)])
    for entry, own in zip(roster, notes, strict=True):
        stats = (names.get(c.key, {}).get(entry.stats[c.key], entry.stats[c.key]) for c in spec.columns)
        cells = [entry.name, *stats, entry.id]
        sheet.writerow(as_text(str(cell)) for cell in [*cells, *(own.get(extra, "") for extra in extras)])
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads accents


def merge(roster: Sequence[RosterEntry], imported: Sequence[RosterEntry]) -> Roster:
    """Updates those already in the roster, found by id and then by name, and adds the rest."""
    merged, unclaimed, waiting = list(roster), dict(enumerate(roster)), list(imported)
    keys: tuple[Callable[[RosterEntry], object], ...] = (
        lambda entry: (entry.id, entry.name.casefold()),
        lambda entry: entry.id,
        lambda entry: entry.name.casefold(),
        lambda entry: entry.id,
    )
    for turn, key in enumerate(keys):
        places: dict[object, list[int]] = {}
        for index, entry in unclaimed.items():
            places.setdefault(key(entry), []).append(index)
        unmatched = []
        for new in waiting:
            # An id that was only made from the name says less than the name does.
            if places.get(key(new)) and not (turn == 1 and new.id == id_from_name(new.name)):
                index = places[key(new)].pop(0)
                old = unclaimed.pop(index)
                merged[index] = replace(new, id=old.id, notes=_merged_notes(old, new))
            else:
                unmatched.append(new)
        waiting = unmatched
    taken = {entry.id for entry in merged}
    for new in waiting:
        merged.append(replace(new, id=id_from_name(new.name, taken)) if new.id in taken else new)
        taken.add(merged[-1].id)
    return tuple(merged)


def _merged_notes(old: RosterEntry, new: RosterEntry) -> tuple[tuple[str, str], ...]:
    return tuple((_numbered(old.notes) | _numbered(new.notes)).items())


def _needed(spec: RosterSpec[Any]) -> dict[str, str]:
    """The heading of each field that every row must fill."""
    return {"name": "Name", **{column.key: column.label for column in spec.columns}}


def _sole_names(values: Mapping[str, int]) -> dict[int, str]:
    """A value that two names share stays a number: either name might be wrong."""
    numbers = list(values.values())
    return {value: name for name, value in values.items() if numbers.count(value) == 1}


def _columns(headings: Sequence[str], spec: RosterSpec[Any]) -> dict[str, list[int]]:
    """Where each field is. Beside a likelier one, a heading is the collector's own."""
    keys = [_in_one_word(heading_key(heading), spec.columns) for heading in headings]
    stats = {column.key: (column.key, *column.headings) for column in spec.columns}
    columns = {}
    for field, choices in {"name": _NAME_HEADINGS, **stats, "id": ("id",)}.items():
        if best := next((choice for choice in map(heading_key, choices) if choice in keys), None):
            columns[field] = [index for index, key in enumerate(keys) if key == best]
    return columns


def _in_one_word(key: str, columns: Sequence[StatColumn]) -> str:
    """A heading may be a stat's synonym, or give both words."""
    for column in columns:
        words = [heading_key(word) for word in (column.key, *column.synonyms)]
        if column.synonyms and re.fullmatch(f"({'|'.join(words)})+", key):
            return words[0]
    return key


def _entry(
    header: SheetRow,
    row: SheetRow,
    columns: Mapping[str, list[int]],
    spec: RosterSpec[Any],
    named: NamedValues,
    mistakes: Mistakes,
) -> Section | None:
    place = f"line {row.line}"
    if sum(map(bool, row.cells)) == 1:
        mistakes.add(place, f"{quoted(''.join(row.cells))} has no stats. Fill them in, or delete the row.")
        return None
    data: dict[str, object] = {}
    least = {column.key: column.least for column in spec.columns}  # stands in for a cell already found wrong
    for field, indexes in columns.items():
        values = [_whole(row[index]) if field in least else row[index] for index in indexes if row[index]]
        if len(set(values)) > 1:
            mistakes.add(
                f"{place}, {field}", f"its columns give {' and '.join(map(quoted, values))}. Keep one."
            )
        if values:
            data[field] = values[0]
    for field, names in named.items():
        if isinstance(typed := data.get(field), str):
            number = _value_named(typed, names)
            data[field] = least[field] if number is None else number
            if number is None:
                hint = suggestion(typed, names)
                mistakes.add(f"{place}, {field}", f"{quoted(typed)} is no class or whole number. {hint}")
    used = {index for indexes in columns.values() for index in indexes}
    own = _numbered(
        (heading or f"Column {index + 1}", row[index])
        for index, heading in enumerate(header.cells)
        if index not in used
    )
    data["notes"] = [note for note in own.items() if note[1]]
    if empty := [field for field in _needed(spec) if field not in data]:
        mistakes.add(place, f"{', '.join(empty)} left empty. Fill in each, or delete the row.")
    return mistakes.check(entry_model(spec), {"name": "?", **least, **data}, place)


def _value_named(typed: str, names: Mapping[str, int]) -> int | None:
    """Loosely, so that "deluxe class" is Deluxe, unless a house has both Deluxe and Deluxe+."""
    for key in (str.casefold, lambda name: heading_key(name).removesuffix("class")):
        if len(found := {value for name, value in names.items() if key(name) == key(typed)}) == 1:
            return found.pop()
    return None


def _whole(cell: str) -> int | str:
    """A formatted column turns 7 into 7.00, 7,00 or 7.00E+00. But 7,000 may be seven thousand."""
    if not re.fullmatch(r"'?[+-]?\d{1,9}([.,]\d{1,2})?([eE]\+?0?\d)?", cell):
        return cell
    number = float(cell.lstrip("'").replace(",", "."))
    return int(number) if number.is_integer() else cell


def _numbered(notes: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Tells apart columns that share a heading."""
    result: dict[str, str] = {}
    for heading, value in notes:
        unique, number = heading, 1
        while unique in result:
            number += 1
            unique = f"{heading} {number}"
        result[unique] = value
    return result


def _common_order(notes: Iterable[Mapping[str, str]]) -> list[str]:
    """Every heading once. Empty cells are not stored, so no one entry need have them all."""
    order: list[str] = []
    for own in notes:
        at = len(order)
        for heading in reversed(list(own)):
            if heading not in order:
                order.insert(at, heading)
            at = order.index(heading)
    return order
