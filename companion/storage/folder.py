"""Where a player's files live."""

import os
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import platformdirs

from companion.games.rules import Game
from companion.storage.disk import explain
from companion.storage.errors import FileProblem

OVERRIDE_VARIABLE = "COMPANION_DATA"


@dataclass(frozen=True)
class DataFolder:
    """Naming a path makes nothing: folders appear when something is first saved."""

    root: Path

    @classmethod
    def default(cls) -> Self:
        if chosen := os.environ.get(OVERRIDE_VARIABLE):
            return cls(Path(chosen).expanduser())
        return cls(platformdirs.user_data_path("tabletop-companion", appauthor=False))

    @property
    def table(self) -> Path:
        return self.root / "table.toml"

    @property
    def settings(self) -> Path:
        return self.root / "settings.toml"

    @property
    def layouts(self) -> Path:
        return self.root / "layouts.toml"

    @property
    def ruler_presets(self) -> Path:
        """A folder, with a file for each."""
        return self.root / "ruler" / "presets"

    def ruler_table(self, *, virtual: bool) -> Path:
        return self.root / "ruler" / ("virtual-table.json" if virtual else "table.json")

    @property
    def lenses(self) -> Path:
        return self.root / "lenses.json"

    @property
    def phones(self) -> Path:
        return self.root / "phones.json"

    @property
    def displays(self) -> Path:
        return self.root / "displays.json"

    @property
    def feed(self) -> Path:
        return self.root / "feed.json"

    @property
    def certificate(self) -> Path:
        """The file of the table's certificate, which also holds its private key."""
        return self.root / "certificate.pem"

    @property
    def tray(self) -> Path:
        return self.root / "tray.json"

    @property
    def players(self) -> Path:
        return self.root / "players.json"

    @property
    def portraits(self) -> Path:
        return self.root / "portraits"

    @property
    def matches(self) -> Path:
        return self.root / "matches"

    @property
    def bookmark(self) -> Path:
        """Names the match that was in play when the app closed."""
        return self.root / "in-play.txt"

    @property
    def log(self) -> Path:
        return self.root / "companion.log"

    def house(self, game_key: str) -> Path:
        return self.root / "house" / f"{game_key}.toml"

    def house_rules(self, game_key: str) -> Path:
        """A folder, with a file for each named set."""
        return self.root / "house-rules" / game_key

    def roster(self, game: Game[Any, Any]) -> Path:
        named = game.roster and game.roster.file
        return self.root / (named or f"rosters/{game.key}.toml")

    def prepare(self) -> None:
        """Makes the folder, and raises FileProblem unless it can be written to."""
        try:
            self.matches.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryFile(dir=self.root, buffering=0) as probe:
                probe.write(b"\0")
        except OSError as error:
            raise FileProblem(
                self.root,
                f"nothing can be saved here: {explain(error)} {OVERRIDE_VARIABLE} moves the folder.",
            ) from error
