"""A game's roster: the stats that each toy has in it."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, StringConstraints, create_model

from companion.games.roster import Roster, RosterEntry, RosterSpec
from companion.storage.checking import Entries, FileSection, Mistakes, Name
from companion.storage.ids import assign_ids
from companion.storage.toml_file import Data, parse_toml, read_toml
from companion.storage.toml_saving import save_toml

MAX_ENTRIES = 2000
MAX_NOTES = 100
MAX_NOTE_CHARACTERS = 5000

Note = Annotated[str, StringConstraints(max_length=MAX_NOTE_CHARACTERS)]


@cache
def entry_model(spec: RosterSpec[Any]) -> type[FileSection]:
    """Checks one entry, as it was typed in a TOML file or a spreadsheet."""
    fields: dict[str, Any] = {
        "id": (Name | None, None),
        "name": (Name, ...),
        **{column.key: (int, Field(ge=column.least, le=column.most)) for column in spec.columns},
        "notes": (tuple[tuple[Note, Note], ...], Field(default=(), max_length=MAX_NOTES)),
    }
    model = create_model("TypedEntry", __base__=FileSection, **fields)
    model.synonyms = {word: column.key for column in spec.columns for word in column.synonyms}
    return model


def load_roster(path: Path, spec: RosterSpec[Any]) -> Roster:
    return _roster(path, read_toml(path), spec)


def parse_roster(path: Path, text: str, spec: RosterSpec[Any]) -> Roster:
    return _roster(path, parse_toml(path, text), spec)


def save_roster(path: Path, roster: Roster, spec: RosterSpec[Any]) -> Path | None:
    def tidy(data: Data) -> Data:
        return _data(_roster(path, data, spec), spec)

    return save_toml(path, _data(roster, spec), tidy, entry_model(spec).synonyms)


def roster_from(entries: dict[str, FileSection], mistakes: Mistakes) -> Roster:
    """Takes checked entries by their places in a file, and raises if that file had any mistake."""
    fields = {place: dict(entry) for place, entry in entries.items()}
    ids = assign_ids({place: (each["id"], each["name"]) for place, each in fields.items()}, mistakes)
    if mistakes:
        raise mistakes.problem()
    return tuple(
        RosterEntry(ids[place], each["name"], _stats(each), each["notes"]) for place, each in fields.items()
    )


def _stats(fields: Data) -> dict[str, int]:
    return {key: value for key, value in fields.items() if key not in ("id", "name", "notes")}


def _roster(path: Path, data: Data, spec: RosterSpec[Any]) -> Roster:
    mistakes = Mistakes(path)
    outline: dict[str, Any] = {spec.noun: Annotated[Entries, Field(max_length=MAX_ENTRIES)]}
    mistakes.check(create_model("Outline", __base__=FileSection, **outline), data)
    entries = {key.lower(): value for key, value in data.items()}.get(spec.noun)
    return roster_from(
        dict(mistakes.check_each(entry_model(spec), entries, spec.noun, MAX_ENTRIES)), mistakes
    )


def _data(roster: Roster, spec: RosterSpec[Any]) -> Data:
    entries = [
        {"id": entry.id, "name": entry.name, **{c.key: entry.stats[c.key] for c in spec.columns}}
        | ({"notes": [list(note) for note in entry.notes]} if entry.notes else {})
        for entry in roster
    ]
    return {spec.noun: entries} if entries else {}
