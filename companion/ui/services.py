"""What every screen shares: the player's files, the camera and the die."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import Any

from companion.core.dice import DiceDesk
from companion.core.player_files import PlayerFiles
from companion.games.lineup import Lineup
from companion.games.rules import Game
from companion.geometry.table import Table
from companion.match.match import Match, new_match_path
from companion.match.play import Play
from companion.match.stages.camera import CameraStage
from companion.match.stages.mat import MatStage
from companion.match.stages.stage import Stage
from companion.match.stages.virtual import VirtualStage, Watch
from companion.storage.lens_file import load_lenses, save_lenses
from companion.tracking.cameras import Webcam
from companion.tracking.frames import FrameSource, Properties
from companion.tracking.lazy_source import LazySource
from companion.tracking.lens_memory import SourceWithLens
from companion.tracking.picture_sizes import SizePx, parse_size
from companion.tracking.sight import Sight, Watcher
from companion.tracking.sources import open_source, webcam_of
from companion.tracking.watch import LiveWatcher
from companion.ui.files import Downloads, Files
from companion.ui.sounds import Speaker
from companion.ui.tablets import Link


@dataclass
class Services(PlayerFiles):
    """A file that will not load or save never stops the app: it adds to `problems`, which the shell shows."""

    camera_flag: str | None = None  # --camera and --table, which hold for this run only
    files: Files = field(default_factory=Downloads)
    watch: Watch = LiveWatcher
    open_source: Callable[[str], FrameSource] = open_source
    clock: Callable[[], float] = time.monotonic
    speaker: Callable[[str], None] = field(default_factory=lambda: Speaker().play)
    rng: Random = field(default_factory=SystemRandom)
    link: Link | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self._lenses = load_lenses(self.folder.lenses)
        self.dice = DiceDesk(self.settings.die)
        self._watcher: Watcher | None = None
        self._source: LazySource | None = None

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
            self.camera_size_flag = None
            self.release_camera()
        if "camera" in changes and changes["camera"] != self.camera:
            self.camera_flag = None
            self.release_camera()
        super().change_settings(**changes)

    def change_table(self, table: Table) -> None:
        if self._watcher:
            self._watcher.use_table(table)
        super().change_table(table)

    def watcher(self) -> Watcher:
        """Of the chosen camera. It opens when first wanted, and stays open from one screen to the next."""
        if self._watcher is None:
            self._source = LazySource(self.camera, self._open_camera)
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
