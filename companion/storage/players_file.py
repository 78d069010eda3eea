"""players.json: who plays, and each game's last line-up. It is stored, so a new field needs a default."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Self

from pydantic import AwareDatetime, Field, TypeAdapter, ValidationError

from companion.games.lineup import MAX_SIDES
from companion.games.names import name_key
from companion.storage.disk import read_bytes, write_atomically
from companion.storage.errors import FileProblem, NewerFormat

FORMAT = 1
MOST_PLAYERS = 24
MOST_RENAMES = 500
MOST_NAME_CHARACTERS = 20


class Venue(StrEnum):
    CAMERA = "camera"
    VIRTUAL = "virtual"
    TAPE = "tape"


@dataclass(frozen=True)
class Player:
    name: Annotated[str, Field(min_length=1, max_length=MOST_NAME_CHARACTERS)]
    colour: str


@dataclass(frozen=True)
class Rename:
    old: str
    new: str
    at: AwareDatetime


@dataclass(frozen=True)
class Seat:
    """A side, apart from its figures."""

    colour: str
    player: str = ""
    by_app: bool = False


@dataclass(frozen=True)
class LastLineup:
    seats: Annotated[tuple[Seat, ...], Field(max_length=MAX_SIDES)]
    sides: Mapping[str, int]  # by entrant
    pool: str = ""  # a digest of everyone who could have played
    venue: Venue | None = None  # if the players chose it


@dataclass(frozen=True)
class Players:
    """Methods that take a typed name raise ValueError, in words for the player."""

    known: Annotated[tuple[Player, ...], Field(max_length=MOST_PLAYERS)] = ()
    latest: tuple[str, ...] = ()  # by side, in the last match of any game that had a named player
    lineups: Mapping[str, LastLineup] = field(default_factory=dict)  # by game
    renames: tuple[Rename, ...] = ()  # oldest first
    format: int = FORMAT

    def called(self, name: str) -> Player | None:
        return next((each for each in self.known if same_name(each.name, name)), None)

    def now_called(self, name: str, since: datetime | None = None) -> str:
        """Today's name for whoever had this one at that time."""
        for rename in self.renames:
            if rename.old == name and (since is None or rename.at > since):
                name = rename.new
        return name

    def with_player(self, typed: str, colour: str) -> Self:
        """Adds them, unless they are known."""
        if self.called(name := _tidied(typed)):
            return self
        if len(self.known) >= MOST_PLAYERS:
            raise ValueError(f"There is room for {MOST_PLAYERS} players. Forget one first.")
        return replace(self, known=(*self.known, Player(name, colour)))

    def wearing(self, colours: Mapping[str, str]) -> Self:
        return replace(self, known=tuple(Player(p.name, colours.get(p.name, p.colour)) for p in self.known))

    def renamed(self, old: str, typed: str, at: datetime) -> Self:
        new = _tidied(typed)
        if (namesake := self.called(new)) and namesake.name != old:
            raise ValueError(f"There is already a player called {namesake.name}.")
        if new == old:
            return self
        renames = (*self.renames, Rename(old, new, at))[-MOST_RENAMES:]
        return replace(self._replacing(old, new), renames=renames)

    def without(self, name: str) -> Self:
        return self._replacing(name, "")

    def _replacing(self, old: str, new: str) -> Self:
        def now(name: str) -> str:
            return new if name == old else name

        return replace(
            self,
            known=tuple(Player(now(each.name), each.colour) for each in self.known if now(each.name)),
            latest=tuple(map(now, self.latest)),
            lineups={
                game: replace(last, seats=tuple(replace(s, player=now(s.player)) for s in last.seats))
                for game, last in self.lineups.items()
            },
        )


def same_name(a: str, b: str) -> bool:
    return name_key(a) == name_key(b)


def _plain(typed: str) -> str:
    seen = "".join(each for each in typed.replace("'", "’") if each.isprintable() or each.isspace())
    return " ".join(unicodedata.normalize("NFC", seen).split())


def _tidied(typed: str) -> str:
    if not 0 < len(name := _plain(typed)) <= MOST_NAME_CHARACTERS:
        raise ValueError(f"Type a name of 1 to {MOST_NAME_CHARACTERS} characters.")
    return name


@dataclass(frozen=True)
class _Versioned:
    format: int = FORMAT


_PLAYERS, _VERSION = TypeAdapter(Players), TypeAdapter(_Versioned)


def load_players(path: Path) -> Players:
    data = read_bytes(path)
    try:
        if _VERSION.validate_json(data).format > FORMAT:
            raise NewerFormat(path, "a newer Tabletop Companion saved it. Update the app to open it.")
        return _PLAYERS.validate_json(data)
    except ValidationError as error:
        raise FileProblem(path, "it is damaged. Replace it, and give the players’ names again.") from error


def save_players(path: Path, players: Players) -> None:
    write_atomically(path, _PLAYERS.dump_json(players, indent=2))
