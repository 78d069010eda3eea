"""tray.json: the rolls in the dice tray. These values are stored, so a new field needs a default."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, TypeAdapter, ValidationError

from companion.games.answers import RollSource
from companion.storage.disk import read_bytes, write_atomically
from companion.storage.errors import FileProblem

MOST_ROLLS = 10_000
MOST_SIDES = 100


class DieKind(NamedTuple):
    """Whose rolls are judged together."""

    source: RollSource
    sides: Annotated[int, Field(ge=2, le=MOST_SIDES)]


class TrayRoll(NamedTuple):
    die: DieKind
    face: int
    match: str = ""  # the name of its file; empty for a roll that was made in the tray
    entry: int = 0  # in that match's journal


@dataclass(frozen=True)
class Tray:
    rolls: tuple[TrayRoll, ...] = ()  # oldest first
    cleared: Mapping[str, int] = field(default_factory=dict)  # by match, the last entry that was cleared away
    format: Literal[1] = 1

    def faces(self, die: DieKind) -> list[int]:
        """Newest first."""
        return [roll.face for roll in reversed(self.rolls) if roll.die == die]

    def histogram(self, die: DieKind) -> tuple[int, ...]:
        """How often each face came up, starting with 1."""
        counts = Counter(self.faces(die))
        return tuple(counts[face] for face in range(1, die.sides + 1))

    def with_rolls(self, *rolls: TrayRoll) -> "Tray":
        return Tray((*self.rolls, *rolls)[-MOST_ROLLS:], self.cleared)

    def emptied(self) -> "Tray":
        return Tray((), {**self.cleared, **{roll.match: roll.entry for roll in self.rolls if roll.match}})


_FORMAT = TypeAdapter(Tray)


def load_tray(path: Path) -> Tray:
    try:
        return _FORMAT.validate_json(read_bytes(path))
    except ValidationError as error:
        cure = "New rolls are not kept until you update the app, or delete this file."
        raise FileProblem(path, f"it is damaged, or a newer version saved it. {cure}") from error


def save_tray(path: Path, tray: Tray) -> None:
    write_atomically(path, _FORMAT.dump_json(tray))
