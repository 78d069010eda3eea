"""A game's sets of house rules in the data folder, one to a file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.games.house_rules import HouseRules
from companion.games.names import name_key
from companion.games.rules import Game
from companion.storage.errors import FileProblem
from companion.storage.house_rules_file import load_house_rules
from companion.storage.named_files import files_of_sets


@dataclass(frozen=True)
class SavedSet:
    path: Path
    rules: HouseRules  # the author's, if it has a problem
    problem: FileProblem | None = None

    @property
    def name(self) -> str:
        return self.rules.name or self.path.name.encode(errors="replace").decode()

    def is_called(self, name: str) -> bool:
        return name_key(name) in (name_key(self.name), name_key(self.path.name))


def saved_set(path: Path, game: Game[Any, Any]) -> SavedSet:
    try:
        return SavedSet(path, load_house_rules(path, game))
    except FileProblem as problem:
        return SavedSet(path, HouseRules(), problem)


def saved_sets(folder: Path, game: Game[Any, Any]) -> list[SavedSet]:
    """By name."""
    return sorted(
        (saved_set(path, game) for path in files_of_sets(folder)), key=lambda each: name_key(each.name)
    )
