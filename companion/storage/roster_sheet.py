"""Rosters as collectors keep them: in spreadsheets."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.games.roster import NamedValues, Roster, RosterEntry, RosterSpec, StatColumn
from companion.storage.checking import FileSection, Mistakes
from companion.storage.disk import decode_text
from companion.storage.errors import FileProblem, quoted, suggestion
from companion.storage.roster_file import MAX_ENTRIES, entry_model, parse_roster, roster_from
from companion.storage.spreadsheet import HeadedSheet, SheetRow, as_text, heading_key, read_sheets

MAX_ROWS = 2 * MAX_ENTRIES  # with sections and footers

_NAME_HEADINGS = ("name", "figure name", "toy name", "character name", "figure", "character", "toy")
_SUMMARY = re.compile("(grand|sub)?(total|sum|average|avg)s?")

Columns = Mapping[str, list[int]]  # where each field is


@dataclass(frozen=True)
class SkippedRow:
    """A filled row or sheet that gave no entry."""

    what: str
    why: str

    def __str__(self) -> str:
        return f"{self.what}: {self.why}"


@dataclass(frozen=True)
class Imported:
    entries: Roster
    skipped: tuple[SkippedRow, ...] = ()
    guessed_encoding: bool = False


def import_roster(path: Path, data: bytes, spec: RosterSpec[Any], named: NamedValues) -> Imported:
    """From a CSV file, a workbook or a roster file. `path` only names it, as it may be on a tablet."""
    if path.suffix.lower() == ".toml":
        return Imported(parse_roster(path, decode_text(path, data), spec))
    sheets = read_sheets(path, data, lambda cells: len(_columns(cells, spec)))
    if all(faults := [_sheet_fault(sheet, spec) for sheet in sheets]):
        nearest = max(sheets, key=lambda sheet: len(_columns(sheet.header.cells, spec)))
        cure = f"One row must hold these headings, a cell each: {', '.join(_needed(spec).values())}."
        fault = faults[sheets.index(nearest)]
        raise FileProblem(
            path, f"{nearest.header.place}: {fault}. {'Unhide it.' if nearest.hidden else cure}"
        )
    mistakes = Mistakes(path)
    entries: dict[str, FileSection | None] = {}
    skipped: list[SkippedRow] = []
    for sheet, fault in zip(sheets, faults, strict=True):
        if fault:
            skipped.append(SkippedRow(f"sheet {quoted(sheet.name)}", fault))
            continue
        columns = _columns(sheet.header.cells, spec)
        for row, reason in _sorted_rows(sheet, columns, spec, named):
            if reason:
                skipped.append(
                    SkippedRow(f"{row.place}, {quoted(', '.join(filter(None, row.cells)))}", reason)
                )
            else:
                entries[row.place] = _entry(sheet.header, row, columns, spec, named, mistakes)
            if len(entries) > MAX_ENTRIES or len(entries) + len(skipped) > MAX_ROWS:
                raise FileProblem(path, f"it has too many rows. List from 1 to {MAX_ENTRIES} figures.")
    if not entries:
        why = f" The last row is skipped: {skipped[-1]}." if skipped else ""
        raise FileProblem(path, f"it lists 0 figures. List from 1 to {MAX_ENTRIES}, one a row.{why}")
    roster = roster_from(dict(_without_repeated_ids(entries)), mistakes)
    return Imported(roster, tuple(skipped), sheets[0].guessed_encoding)


def export_csv(roster: Sequence[RosterEntry], spec: RosterSpec[Any], named: NamedValues) -> bytes:
    names = {key: _sole_names(values) for key, values in named.items()}
    notes = [numbered(entry.notes) for entry in roster]
    extras = _common_order(notes)
    text = io.StringIO()
    sheet = csv.writer(text)
    sheet.writerow([*_needed(spec).values(), "ID", *map(as_text, extras)])
    for entry, own in zip(roster, notes, strict=True):
        stats = (names.get(c.key, {}).get(entry.stats[c.key], entry.stats[c.key]) for c in spec.columns)
        cells = [entry.name, *stats, entry.id]
        sheet.writerow(as_text(str(cell)) for cell in [*cells, *(own.get(extra, "") for extra in extras)])
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads accents


def numbered(notes: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Tells apart columns that share a heading."""
    result: dict[str, str] = {}
    for heading, value in notes:
        unique, number = heading, 1
        while unique in result:
            number += 1
            unique = f"{heading} {number}"
        result[unique] = value
    return result


def _sheet_fault(sheet: HeadedSheet, spec: RosterSpec[Any]) -> str:
    if sheet.hidden:
        return "the sheet is hidden"
    columns = _columns(sheet.header.cells, spec)
    missing = [label for field, label in _needed(spec).items() if field not in columns]
    return f"no column is headed {', '.join(missing)}" if missing else ""


def _sorted_rows(
    sheet: HeadedSheet, columns: Columns, spec: RosterSpec[Any], named: NamedValues
) -> Iterator[tuple[SheetRow, str]]:
    """Each row but the header, with why it is no figure. With half of its stats it is one, however wrong."""
    yield from ((row, "above the headings") for row in sheet.titles)
    for row in sheet.below:
        cells = {field: "".join(row[index] for index in indexes) for field, indexes in columns.items()}
        given = sum(bool(re.search("." if c.key in named else r"\d", cells[c.key])) for c in spec.columns)
        if row.cells == sheet.header.cells:
            yield row, "the headings again"
        elif 2 * given < len(spec.columns):
            yield row, "too few stats" if given else "no stats"
        elif not cells["name"]:
            yield row, "no name"
        else:
            yield (
                row,
                "a total" if _SUMMARY.fullmatch(heading_key(cells["name"])) and not cells.get("id") else "",
            )


def _without_repeated_ids(entries: Mapping[str, FileSection | None]) -> Iterator[tuple[str, FileSection]]:
    """The sound ones. A collector's numbers may start again in each section."""
    seen = set()
    for place, entry in entries.items():
        if entry:
            stated = dict(entry)["id"]
            yield place, entry.model_copy(update={"id": None}) if stated in seen else entry
            seen.add(stated)


def _needed(spec: RosterSpec[Any]) -> dict[str, str]:
    """The heading of each field that every row must fill."""
    return {"name": "Name", **{column.key: column.label for column in spec.columns}}


def _sole_names(values: Mapping[str, int]) -> dict[int, str]:
    """A value that two names share stays a number: either name might be wrong."""
    numbers = list(values.values())
    return {value: name for name, value in values.items() if numbers.count(value) == 1}


def _columns(headings: Sequence[str], spec: RosterSpec[Any]) -> Columns:
    """Beside a likelier one, a heading is the collector's own."""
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
    columns: Columns,
    spec: RosterSpec[Any],
    named: NamedValues,
    mistakes: Mistakes,
) -> FileSection | None:
    place = row.place
    if any(row.cells[len(header.cells) :]):
        mistakes.add(place, "it has more cells than headings. Add a heading, or quote text with a comma.")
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
    own = numbered(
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
