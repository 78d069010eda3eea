"""The one tracker of the players' camera. It opens when first wanted, and then stays open."""

from collections.abc import Callable
from typing import TypeAlias

from companion.core.player_files import PlayerFiles
from companion.geometry.table import Table
from companion.storage.lens_file import load_lenses, save_lenses
from companion.tracking.cameras import Webcam
from companion.tracking.frames import FrameSource, Properties
from companion.tracking.lazy_source import LazySource
from companion.tracking.lens_memory import SourceWithLens
from companion.tracking.output import TrackerOutput, Watcher
from companion.tracking.picture_sizes import SizePx
from companion.tracking.sources import webcam_of

Watch: TypeAlias = Callable[[FrameSource, Table], Watcher]


class Tracking:
    def __init__(self, files: PlayerFiles, watch: Watch) -> None:
        self._files, self._watch = files, watch
        self._lenses = load_lenses(files.folder.lenses)
        self._table = files.table
        self._watcher: Watcher | None = None
        self._source: LazySource | None = None

    @property
    def is_open(self) -> bool:
        return self._watcher is not None

    @property
    def tracked(self) -> TrackerOutput:
        return self._watcher.latest() if self._watcher else TrackerOutput()

    @property
    def properties(self) -> Properties:
        """Empty unless a webcam or a stream is open."""
        return self._source.properties if self._source else {}

    @property
    def webcam(self) -> Webcam | None:
        """None for a stream or a file."""
        return webcam_of(self._source.opened) if self._source else None

    @property
    def arriving_size_px(self) -> SizePx | None:
        """None unless a webcam or a stream is giving pictures."""
        frame = self.tracked.frame
        return frame.size_px if frame and frame.camera_id else None

    def open(self, source: LazySource) -> None:
        self._source = source
        self._watcher = self._watch(SourceWithLens(source, self._lenses), self._table)

    def look_for(self, table: Table) -> None:
        if self._watcher and table != self._table:
            self._watcher.use_table(table)
        self._table = table

    def release(self) -> None:
        tracked = self.tracked
        if tracked.lens and tracked.frame and tracked.frame.camera_id:
            self._lenses.learn(tracked.frame.camera_id, tracked.lens)
            self._files.save(save_lenses, self._files.folder.lenses, self._lenses)
        if self._watcher:
            self._watcher.close()
        self._watcher = self._source = None
