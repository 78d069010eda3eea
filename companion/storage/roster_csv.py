"""Rosters as collectors keep them: in spreadsheets."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import astuple, replace
from pathlib import Path

from companion.games.transformers.fighter import STAT_NAMES, Fighter
from companion.storage.checking import Mistakes
from companion.storage.errors import FileProblem, quoted, suggestion
from companion.storage.ids import id_from_name
from companion.storage.roster_file import MAX_FIGHTERS, FighterEntry, fighters_from
from companion.storage.sheet import Row, as_text, heading_key, read_sheet

_NUMBERS = ("size", *STAT_NAMES)
_NEEDED = ("name", *_NUMBERS)
# Each field's headings, by preference. Beside a better one, a heading is the collector's own.
_HEADINGS = {
    "name": ("name", "figurename", "toyname", "charactername", "figure", "character", "toy"),
    "size": ("size", "sizeclass", "class"),
    "strength": ("strength", "str"),
    "intelligence": ("intelligence", "int"),
    "speed": ("speed", "spd"),
    "endurance": ("endurance", "end"),
    "rank": ("rank", "rnk"),
    "courage": ("courage", "cou", "crg"),
    "fireblast": ("fireblast", "fb", "frb", "fp"),
    "skill": ("skill", "skl"),
    "id": ("id",),
}


def import_csv(path: Path, sizes: Mapping[str, int]) -> tuple[Fighter, ...]:
    """`sizes` gives the number for each class name, such as Deluxe."""
    header, below = read_sheet(path, lambda cells: len(_columns(cells)))
    columns = _columns(header.cells)
    if missing := [field.title() for field in _NEEDED if field not in columns]:
        raise FileProblem(
            path,
            f"line {header.line}: no column is headed {', '.join(missing)}. "
            f"One row must hold these headings, a cell each: {', '.join(map(str.title, _NEEDED))}.",
        )
    rows = list(below)
    if not 0 < len(rows) <= MAX_FIGHTERS:
        raise FileProblem(path, f"it lists {len(rows)} figures. List from 1 to {MAX_FIGHTERS}, one a row.")
    mistakes = Mistakes(path)
    entries = {}
    for row in rows:
        place = f"line {row.line}"
        if len(row.cells) > len(header.cells) and any(row.cells[len(header.cells) :]):
            mistakes.add(place, "it has more cells than headings. Add a heading, or quote text with a comma.")
        elif entry := _entry(header, row, columns, sizes, mistakes):
            entries[place] = entry
    return fighters_from(entries, mistakes)


def export_csv(fighters: Sequence[Fighter], sizes: Mapping[str, int]) -> bytes:
    # A size that two classes share stays a number: either name might be wrong.
    numbers = list(sizes.values())
    classes = {size: name for name, size in sizes.items() if numbers.count(size) == 1}
    notes = [_numbered(fighter.notes) for fighter in fighters]
    extras = _common_order(notes)
    text = io.StringIO()
    sheet = csv.writer(text)
    sheet.writerow([*map(str.title, _NEEDED), "ID", *map(as_text, extras)])
    for fighter, own in zip(fighters, notes, strict=True):
        cells = [fighter.name, classes.get(fighter.size, fighter.size), *astuple(fighter.stats), fighter.id]
        sheet.writerow(as_text(str(cell)) for cell in [*cells, *(own.get(extra, "") for extra in extras)])
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads accents


def merge(roster: Sequence[Fighter], imported: Sequence[Fighter]) -> tuple[Fighter, ...]:
    """Updates those already in the roster, found by id and then by name, and adds the rest."""
    merged, unclaimed, waiting = list(roster), dict(enumerate(roster)), list(imported)
    keys: tuple[Callable[[Fighter], object], ...] = (
        lambda fighter: (fighter.id, fighter.name.casefold()),
        lambda fighter: fighter.id,
        lambda fighter: fighter.name.casefold(),
        lambda fighter: fighter.id,
    )
    for turn, key in enumerate(keys):
        places: dict[object, list[int]] = {}
        for index, fighter in unclaimed.items():
            places.setdefault(key(fighter), []).append(index)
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
    taken = {fighter.id for fighter in merged}
    for new in waiting:
        merged.append(replace(new, id=id_from_name(new.name, taken)) if new.id in taken else new)
        taken.add(merged[-1].id)
    return tuple(merged)


def _merged_notes(old: Fighter, new: Fighter) -> tuple[tuple[str, str], ...]:
    return tuple((_numbered(old.notes) | _numbered(new.notes)).items())


def _columns(headings: Sequence[str]) -> dict[str, list[int]]:
    keys = [re.sub("(firepower|fireblast)+", "fireblast", heading_key(heading)) for heading in headings]
    columns = {}
    for field, choices in _HEADINGS.items():
        if best := next((choice for choice in choices if choice in keys), None):
            columns[field] = [index for index, key in enumerate(keys) if key == best]
    return columns


def _entry(
    header: Row, row: Row, columns: Mapping[str, list[int]], sizes: Mapping[str, int], mistakes: Mistakes
) -> FighterEntry | None:
    place = f"line {row.line}"
    if sum(map(bool, row.cells)) == 1:
        mistakes.add(place, f"{quoted(''.join(row.cells))} has no stats. Fill them in, or delete the row.")
        return None
    data: dict[str, object] = {}
    for field, indexes in columns.items():
        values = [_whole(row[index]) if field in _NUMBERS else row[index] for index in indexes if row[index]]
        if len(set(values)) > 1:
            mistakes.add(
                f"{place}, {field}", f"its columns give {' and '.join(map(quoted, values))}. Keep one."
            )
        if values:
            data[field] = values[0]
    if isinstance(size := data.get("size"), str):
        data["size"] = (number := _class_size(size, sizes)) or 1
        if number is None:
            mistakes.add(
                f"{place}, size", f"{quoted(size)} is no class or whole number. {suggestion(size, sizes)}"
            )
    used = {index for indexes in columns.values() for index in indexes}
    own = _numbered(
        (heading or f"Column {index + 1}", row[index])
        for index, heading in enumerate(header.cells)
        if index not in used
    )
    data["notes"] = [note for note in own.items() if note[1]]
    if empty := [field for field in _NEEDED if field not in data]:
        mistakes.add(place, f"{', '.join(empty)} left empty. Fill in each, or delete the row.")
    return mistakes.check(FighterEntry, dict.fromkeys(empty, 1) | data, place)


def _class_size(typed: str, sizes: Mapping[str, int]) -> int | None:
    """Loosely, so that "deluxe class" is Deluxe, unless a house has both Deluxe and Deluxe+."""
    for key in (str.casefold, lambda name: heading_key(name).removesuffix("class")):
        if len(found := {size for name, size in sizes.items() if key(name) == key(typed)}) == 1:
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
    """Every heading once. Empty cells are not stored, so no one fighter need have them all."""
    order: list[str] = []
    for own in notes:
        at = len(order)
        for heading in reversed(list(own)):
            if heading not in order:
                order.insert(at, heading)
            at = order.index(heading)
    return order
