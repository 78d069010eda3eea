"""What every screen shares: the player's files, the camera and the die."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random, SystemRandom
from typing import Any, TypeVar

from pydantic import BaseModel

from companion.games.forms import Value
from companion.games.lineup import Lineup
from companion.games.rules import Game
from companion.games.transformers.fighter import Fighter
from companion.geometry.table import Table
from companion.match.match import Match, new_match_path
from companion.match.play import Play
from companion.match.stages.camera import CameraStage
from companion.match.stages.mat import MatStage
from companion.match.stages.stage import Stage
from companion.match.stages.virtual import VirtualStage, Watch
from companion.storage.disk import exists
from companion.storage.errors import FileProblem
from companion.storage.folder import DataFolder
from companion.storage.house_data import load_house
from companion.storage.lens_file import load_lenses, save_lenses
from companion.storage.roster_file import load_roster, save_roster
from companion.storage.settings import Settings, load_settings, save_settings
from companion.storage.table_file import load_table, save_table
from companion.tracking.cameras import Webcam
from companion.tracking.frames import FrameSource, Properties
from companion.tracking.lens_memory import SourceWithLens
from companion.tracking.patient import PatientSource
from companion.tracking.picture_sizes import SizePx, parse_size
from companion.tracking.sight import Sight, Watcher
from companion.tracking.sources import open_source, webcam_of
from companion.tracking.watch import LiveWatcher
from companion.ui.dice_desk import DiceDesk
from companion.ui.files import Downloads, Files
from companion.ui.sounds import Speaker
from companion.ui.tablets import Link

T = TypeVar("T")


@dataclass
class Services:
    """A file that will not load or save never stops the app: it adds to `problems`, which the shell shows."""

    folder: DataFolder
    camera_flag: str | None = None  # --camera and --table, which hold for this run only
    table_flag: Path | None = None
    files: Files = field(default_factory=Downloads)
    watch: Watch = LiveWatcher
    open_source: Callable[[str], FrameSource] = open_source
    clock: Callable[[], float] = time.monotonic
    speaker: Callable[[str], None] = field(default_factory=lambda: Speaker().play)
    rng: Random = field(default_factory=SystemRandom)
    link: Link | None = None

    def __post_init__(self) -> None:
        self.problems: list[str] = []
        self.settings = self._loaded(self.folder.settings, load_settings, Settings())
        self.table = self._loaded(self.table_path, load_table, Table())
        self.roster: tuple[Fighter, ...] = self._loaded(self.folder.roster, load_roster, ())
        self._lenses = load_lenses(self.folder.lenses)
        self.dice = DiceDesk(self.settings.die)
        self._watcher: Watcher | None = None
        self._source: PatientSource | None = None

    @property
    def table_path(self) -> Path:
        return self.table_flag or self.folder.table

    @property
    def camera(self) -> str:
        """Empty for the virtual table."""
        return self.camera_flag or self.settings.camera

    @property
    def camera_size_px(self) -> SizePx | None:
        """What a webcam is asked for. None for the best that it has."""
        return parse_size(self.settings.camera_size)

    def change_settings(self, **changes: Any) -> None:
        if "camera_size" in changes:
            self.release_camera()
        if "camera" in changes and changes["camera"] != self.camera:
            self.camera_flag = None
            self.release_camera()
        self.settings = replace(self.settings, **changes)
        self._save(save_settings, self.folder.settings, self.settings)

    def change_options(self, key: str, values: Mapping[str, Value]) -> None:
        """Some of one game's options, or the kit's. The rest stay."""
        options = self.settings.options
        self.change_settings(options={**options, key: {**options.get(key, {}), **values}})

    def change_table(self, table: Table) -> None:
        self.table = table
        if self._watcher:
            self._watcher.use_table(table)
        self._save(save_table, self.table_path, table)

    def change_roster(self, roster: tuple[Fighter, ...]) -> None:
        self.roster = roster
        self._save(save_roster, self.folder.roster, roster)

    def house(self, game: Game[Any, Any]) -> BaseModel:
        try:
            house: BaseModel = load_house(game.package, game.house_type, self.folder.house(game.key))
        except FileProblem as problem:
            self.problems.append(f"{problem}\n\nThe usual house values apply until that is put right.")
            house = load_house(game.package, game.house_type)
        return house

    def watcher(self) -> Watcher:
        """Of the chosen camera. It opens when first wanted, and stays open from one screen to the next."""
        if self._watcher is None:
            self._source = PatientSource(self.camera, self._open_camera)
            self._watcher = self.watch(SourceWithLens(self._source, self._lenses), self.table)
        return self._watcher

    @property
    def camera_properties(self) -> Properties:
        """Empty unless a webcam or a stream is open."""
        return self._source.properties if self._source else {}

    @property
    def webcam(self) -> Webcam | None:
        """The one being watched. None for a stream or a file."""
        return webcam_of(self._source.opened) if self._source else None

    @property
    def arriving_size_px(self) -> SizePx | None:
        """None unless a webcam or a stream is giving pictures."""
        frame = self._watcher.latest().frame if self._watcher else None
        return frame.size_px if frame and frame.camera_id else None

    def release_camera(self) -> None:
        if self._watcher:
            self._remember_lens(self._watcher.latest())
            self._watcher.close()
        self._watcher = self._source = None

    def begin(self, game: Game[Any, Any], lineup: Lineup) -> Match:
        return Match.begin(
            new_match_path(self.folder.matches, game), game, lineup, self.house(game), self.settings.units
        )

    def can_film(self, game: Game[Any, Any], lineup: Lineup) -> bool:
        """Figures that have no toys play on the virtual table, whatever camera is set up."""
        toys = {toy.id for toy in self.table.toys}
        return bool(self.camera and (game.mat or any(entrant.id in toys for entrant in lineup.entrants)))

    def stage(self, match: Match) -> Play:
        stage: Stage
        if match.lineup.virtual or not self.can_film(match.game, match.lineup):
            stage = VirtualStage(match, self.watch)
        else:
            stage = (MatStage if match.game.mat else CameraStage)(match, self.table, self.watcher())
        return Play(match, stage, self.settings, self.rng)

    def unstage(self, play: Play) -> None:
        play.close()
        if self._watcher:
            self._watcher.use_table(self.table)  # a mat game has had it watching tokens

    def sound(self, kind: str) -> None:
        if self.settings.sound:
            self.speaker(kind)

    def close(self) -> None:
        self.release_camera()
        self.dice.close()

    def _open_camera(self, name: str) -> FrameSource:
        source = self.open_source(name)
        if webcam := webcam_of(source):
            webcam.size_px = self.camera_size_px
        return source

    def _remember_lens(self, sight: Sight) -> None:
        if sight.lens and sight.frame and sight.frame.camera_id:
            self._lenses.learn(sight.frame.camera_id, sight.lens)
            self._save(save_lenses, self.folder.lenses, self._lenses)

    def _loaded(self, path: Path, load: Callable[[Path], T], otherwise: T) -> T:
        try:
            return load(path) if exists(path) else otherwise
        except FileProblem as problem:
            self.problems.append(str(problem))
            return otherwise

    def _save(self, save: Callable[[Path, T], None], path: Path, value: T) -> None:
        try:
            save(path, value)
        except FileProblem as problem:
            self.problems.append(str(problem))
