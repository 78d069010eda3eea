"""The player's settings, table, rosters and names, each saved as it changes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel

from companion.core.stored_file import StoredFile
from companion.games.catalogue import rosters
from companion.games.forms import Value
from companion.games.roster import Roster
from companion.games.rules import Game
from companion.geometry.table import Table
from companion.storage.errors import FileProblem
from companion.storage.folder import DataFolder
from companion.storage.house_data import load_house
from companion.storage.players_file import Players, load_players, save_players
from companion.storage.portraits import Portraits
from companion.storage.roster_file import load_roster, save_roster
from companion.storage.settings import Settings, load_settings, save_settings
from companion.storage.table_file import load_table, save_table

T = TypeVar("T")


@dataclass
class PlayerFiles:
    """A file that will not load or save never stops the app: it adds to `problems`, for a screen to show."""

    folder: DataFolder
    table_flag: Path | None = None  # --table, which holds for this run only

    def __post_init__(self) -> None:
        self.problems: list[str] = []
        self.settings_file = StoredFile(self.folder.settings, load_settings, save_settings, Settings())
        self.table_file = StoredFile(self.table_path, load_table, save_table, Table())
        self.roster_files: dict[str, StoredFile[Roster]] = {
            game.key: StoredFile(
                self.folder.roster(game), partial(load_roster, spec=spec), partial(save_roster, spec=spec), ()
            )
            for game, spec in rosters()
        }
        self.players_file = StoredFile(self.folder.players, load_players, save_players, Players())
        self.portraits = Portraits(self.folder.portraits)
        # Files that the player has yet to be asked about: read again, or replace?
        self.to_ask_about = [file for file in (self.settings_file, *self.toy_files) if file.problem]

    @property
    def settings(self) -> Settings:
        return self.settings_file.value

    @property
    def players(self) -> Players:
        return self.players_file.value

    @property
    def table(self) -> Table:
        return self.table_file.value

    @property
    def rosters(self) -> Mapping[str, Roster]:
        return {game: file.value for game, file in self.roster_files.items()}

    @property
    def toy_files(self) -> list[StoredFile[Any]]:
        return [self.table_file, *self.roster_files.values()]

    @property
    def table_path(self) -> Path:
        return self.table_flag or self.folder.table

    def change_settings(self, **changes: Any) -> None:
        self._change(self.settings_file, replace(self.settings, **changes))

    def change_options(self, key: str, values: Mapping[str, Value]) -> None:
        """Some of one game's options, or the kit's. The rest stay."""
        options = self.settings.options
        self.change_settings(options={**options, key: {**options.get(key, {}), **values}})

    def change_players(self, players: Players) -> None:
        if players != self.players:
            self._change(self.players_file, players)

    def change_table(self, table: Table) -> None:
        self._change(self.table_file, table)

    def change_rosters(self, changed: Mapping[str, Roster]) -> None:
        """Saves those that differ. A game that is left out keeps its roster."""
        for game, file in self.roster_files.items():
            if changed.get(game, file.value) != file.value:
                self._change(file, changed[game])

    def catch_up_with_toys(self) -> None:
        """Takes in whatever has been typed in their files since they were read."""
        for file in self.toy_files:
            file.catch_up()

    def read_again(self, file: StoredFile[Any]) -> None:
        file.read()

    def house(self, game: Game[Any, Any]) -> BaseModel:
        try:
            house: BaseModel = load_house(game.package, game.house_type, self.folder.house(game.key))
        except FileProblem as problem:
            self.problems.append(f"{problem}\n\nThe usual house values apply until that is put right.")
            house = load_house(game.package, game.house_type)
        return house

    def save(self, save: Callable[[Path, T], None], path: Path, value: T) -> None:
        try:
            save(path, value)
        except FileProblem as problem:
            self.problems.append(str(problem))

    def _change(self, file: StoredFile[T], value: T) -> None:
        asked = file.unsaved and file.problem
        try:
            if copy := file.change(value):
                self.problems.append(
                    f"{file.path.name} was saved as UTF-8 text, and its accents or comments may differ. "
                    f"The file as it was is kept as {copy}."
                )
        except FileProblem as problem:
            self.problems.append(str(problem))
        if file.problem and file.problem is not asked and file not in self.to_ask_about:
            self.to_ask_about.append(file)
