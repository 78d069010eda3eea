"""A game's sets of house rules in the data folder, one to a file."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.games.house_rules import HouseRules
from companion.games.rules import Game
from companion.storage.disk import explain
from companion.storage.errors import FileProblem
from companion.storage.house_rules_file import load_house_rules

MAX_SETS = 40  # for each game
MAX_STEM = 40
_NOT_A_SET = re.compile(r"^\.|\.old-[0-9a-f]{6}\.")  # hidden, or a copy that was kept


@dataclass(frozen=True)
class SavedSet:
    path: Path
    rules: HouseRules  # the author's, if it has a problem
    problem: FileProblem | None = None

    @property
    def name(self) -> str:
        return self.rules.name or self.path.name.encode(errors="replace").decode()

    def is_called(self, name: str) -> bool:
        return _folded(name) in (_folded(self.name), _folded(self.path.name))


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split()).casefold()


def file_name_for(name: str, ending: str = "rules") -> str:
    """Only letters, digits and hyphens. Its ending keeps it clear of the names that Windows reserves."""
    words = re.findall(r"[^\W_]+", name.lower()[:MAX_STEM])
    return "-".join(words if words[-1:] == [ending] else [*words, ending]) + ".toml"


def files_of_sets(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir())
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise FileProblem(folder, explain(error)) from error
    return [path for path in paths if path.suffix.lower() == ".toml" and not _NOT_A_SET.search(path.name)]


def saved_set(path: Path, game: Game[Any, Any]) -> SavedSet:
    try:
        return SavedSet(path, load_house_rules(path, game))
    except FileProblem as problem:
        return SavedSet(path, HouseRules(), problem)


def saved_sets(folder: Path, game: Game[Any, Any]) -> list[SavedSet]:
    """By name."""
    return sorted(
        (saved_set(path, game) for path in files_of_sets(folder)), key=lambda each: _folded(each.name)
    )
