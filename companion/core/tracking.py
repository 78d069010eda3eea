"""The one tracker of the players' cameras. It opens when first wanted, and then stays open."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from typing import TypeAlias

from companion.core.player_files import PlayerFiles
from companion.geometry.table import Table
from companion.storage.lens_file import load_lenses, save_lenses
from companion.tracking.camera_limit import CAMERA_LETTERS
from companion.tracking.frames import Frame, FrameSource, Projection, Properties
from companion.tracking.output import TrackerOutput, Watcher
from companion.tracking.sources.annotated import AnnotatedSource
from companion.tracking.sources.lazy import LazySource
from companion.tracking.sources.opening import webcam_of
from companion.tracking.sources.picture_sizes import SizePx
from companion.tracking.sources.webcams import Webcam
from companion.tracking.watching.joint_watcher import JointWatcher

Watch: TypeAlias = Callable[[FrameSource, Table], Watcher]


def camera_label(index: int) -> str:
    """A source's own name may be long, or hold a password."""
    return f"Camera {CAMERA_LETTERS[index]}"


class Tracking:
    def __init__(
        self, files: PlayerFiles, watch: Watch, clock: Callable[[], float], background: Executor | None
    ) -> None:
        self._files, self._watch, self._clock, self._background = files, watch, clock, background
        self._lenses = load_lenses(files.folder.lenses)
        self._table = files.table
        self._watcher: Watcher | None = None
        self._sources: Sequence[LazySource] = ()
        self._projection = Projection.NONE
        self._before_patterns: TrackerOutput | None = None

    @property
    def is_open(self) -> bool:
        return self._watcher is not None

    @property
    def tracked(self) -> TrackerOutput:
        """The latest output, which is frozen while a projector's patterns cover the table."""
        return self._before_patterns or self.live

    @property
    def live(self) -> TrackerOutput:
        return self._watcher.latest() if self._watcher else TrackerOutput()

    @property
    def table(self) -> Table:
        """The anchors and toys that the cameras look for."""
        return self._table

    @property
    def anchors(self) -> tuple[int, ...]:
        """The anchors that the cameras look for: the table's, or a mat's."""
        return self._table.anchors

    @property
    def properties(self) -> list[Properties]:
        """Each source's properties, which are empty unless it is an open webcam or stream."""
        return [source.properties for source in self._sources]

    @property
    def webcams(self) -> list[Webcam]:
        return [webcam for source in self._sources if (webcam := webcam_of(source.opened))]

    @property
    def arriving_size_px(self) -> SizePx | None:
        """The smallest picture's size. None unless a webcam, a phone or a stream is giving pictures."""
        return min(self.arriving_sizes_px.values(), key=max, default=None)

    @property
    def arriving_sizes_px(self) -> dict[int, SizePx]:
        """The size of each camera's pictures, by the camera's index."""
        frames = enumerate(each.frame for each in self.tracked.of_each_camera)
        return {index: frame.size_px for index, frame in frames if frame and frame.camera_id}

    def open(self, sources: Sequence[LazySource]) -> None:
        self._sources, table = sources, self._table
        watchers = [self._watch(AnnotatedSource(source, self._annotated), table) for source in sources]
        names = [camera_label(index) for index in range(len(sources))]
        self._watcher = (
            watchers[0]
            if len(watchers) == 1
            else JointWatcher(watchers, names, table, self._clock, self._background)
        )

    def look_for(self, table: Table) -> None:
        if self._watcher and table != self._table:
            self._watcher.use_table(table)
        self._table = table

    def expect(self, projection: Projection) -> None:
        self._before_patterns = self.tracked if projection is Projection.PATTERNS else None
        self._projection = projection

    def release(self) -> None:
        for tracked in self.tracked.of_each_camera:
            if tracked.lens and tracked.frame and tracked.frame.camera_id:
                self._lenses.learn(tracked.frame.camera_id, tracked.lens)
                self._files.save(save_lenses, self._files.folder.lenses, self._lenses)
        if self._watcher:
            self._watcher.close()
        self._watcher, self._sources, self._before_patterns = None, (), None

    def _annotated(self, frame: Frame) -> Frame:
        return replace(frame, known_lens=self._lenses.recall(frame), projection=self._projection)
