"""The player's settings, table and roster, each saved as it changes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel

from companion.games.catalogue import rosters
from companion.games.forms import Value
from companion.games.roster import Roster
from companion.games.rules import Game
from companion.geometry.table import Table
from companion.storage.disk import exists
from companion.storage.errors import FileProblem
from companion.storage.folder import DataFolder
from companion.storage.house_data import load_house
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
        self.settings = self._loaded(self.folder.settings, load_settings, Settings())
        self.table = self._loaded(self.table_path, load_table, Table())
        self.rosters: dict[str, Roster] = {
            game.key: self._loaded(self.folder.roster(game), partial(load_roster, spec=spec), ())
            for game, spec in rosters()
        }

    @property
    def table_path(self) -> Path:
        return self.table_flag or self.folder.table

    def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        self.save(save_settings, self.folder.settings, self.settings)

    def change_options(self, key: str, values: Mapping[str, Value]) -> None:
        """Some of one game's options, or the kit's. The rest stay."""
        options = self.settings.options
        self.change_settings(options={**options, key: {**options.get(key, {}), **values}})

    def change_table(self, table: Table) -> None:
        self.table = table
        self.save(save_table, self.table_path, table)

    def change_rosters(self, changed: Mapping[str, Roster]) -> None:
        """Saves those that differ. A game that is left out keeps its roster."""
        for game, spec in rosters():
            if game.key in changed and changed[game.key] != self.rosters[game.key]:
                self.rosters = {**self.rosters, game.key: changed[game.key]}
                self.save(partial(save_roster, spec=spec), self.folder.roster(game), changed[game.key])

    def house(self, game: Game[Any, Any]) -> BaseModel:
        try:
            house: BaseModel = load_house(game.package, game.house_type, self.folder.house(game.key))
        except FileProblem as problem:
            self.problems.append(f"{problem}\n\nThe usual house values apply until that is put right.")
            house = load_house(game.package, game.house_type)
        return house

    def _loaded(self, path: Path, load: Callable[[Path], T], otherwise: T) -> T:
        try:
            return load(path) if exists(path) else otherwise
        except FileProblem as problem:
            self.problems.append(str(problem))
            return otherwise

    def save(self, save: Callable[[Path, T], None], path: Path, value: T) -> None:
        try:
            save(path, value)
        except FileProblem as problem:
            self.problems.append(str(problem))
