"""The roster: each fighter's stats."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from pydantic import Field, StringConstraints

from companion.games.transformers.fighter import STAT_NAMES, Fighter, Stats
from companion.games.transformers.house import Size, Stat
from companion.storage.checking import Entries, Mistakes, Name, Section
from companion.storage.ids import assign_ids
from companion.storage.toml_file import Data, read_toml
from companion.storage.toml_saving import save_toml

MAX_FIGHTERS = 2000
MAX_NOTES = 100
MAX_NOTE_CHARACTERS = 5000

Note = Annotated[str, StringConstraints(max_length=MAX_NOTE_CHARACTERS)]


class FighterEntry(Section):
    id: Name | None = None
    name: Name
    size: Size
    strength: Stat
    intelligence: Stat
    speed: Stat
    endurance: Stat
    rank: Stat
    courage: Stat
    fireblast: Stat
    skill: Stat
    notes: tuple[tuple[Note, Note], ...] = Field(default=(), max_length=MAX_NOTES)


class _Outline(Section):
    fighter: Annotated[Entries, Field(max_length=MAX_FIGHTERS)]


def load_roster(path: Path) -> tuple[Fighter, ...]:
    return _roster(path, read_toml(path))


def save_roster(path: Path, fighters: tuple[Fighter, ...]) -> None:
    save_toml(path, _data(fighters), lambda data: _data(_roster(path, data)))


def fighters_from(entries: dict[str, FighterEntry], mistakes: Mistakes) -> tuple[Fighter, ...]:
    """Takes entries by their places in a file, and raises if that file had any mistake."""
    ids = assign_ids({place: (entry.id, entry.name) for place, entry in entries.items()}, mistakes)
    if mistakes:
        raise mistakes.problem()
    return tuple(
        Fighter(
            ids[place], entry.name, entry.size, Stats(*(getattr(entry, s) for s in STAT_NAMES)), entry.notes
        )
        for place, entry in entries.items()
    )


def _roster(path: Path, data: Data) -> tuple[Fighter, ...]:
    mistakes = Mistakes(path)
    mistakes.check(_Outline, data)
    entries = {key.lower(): value for key, value in data.items()}.get("fighter")
    return fighters_from(dict(mistakes.check_each(FighterEntry, entries, "fighter", MAX_FIGHTERS)), mistakes)


def _data(fighters: tuple[Fighter, ...]) -> Data:
    entries = [
        {"id": fighter.id, "name": fighter.name, "size": fighter.size, **asdict(fighter.stats)}
        | ({"notes": [list(note) for note in fighter.notes]} if fighter.notes else {})
        for fighter in fighters
    ]
    return {"fighter": entries} if entries else {}
