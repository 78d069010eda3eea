"""A watcher with no thread: it looks only when told to."""

from companion.geometry.table import Table
from companion.tracking.frames import Frame, FrameSource, SourceError
from companion.tracking.output import TrackerOutput
from companion.tracking.tracker import Tracker
from companion.tracking.watching.latest_output import LatestOutput


class SteppedWatcher:
    def __init__(self, source: FrameSource, table: Table) -> None:
        self._source, self._tracker, self._outputs = source, Tracker(table), LatestOutput()
        self._frame: Frame | None = None
        self._ended = False

    def step(self) -> TrackerOutput:
        """Reads one frame. After a file's last, it looks at that one again."""
        try:
            frame = None if self._ended else self._source.read()
        except SourceError as error:
            self._outputs.fail(str(error))
            return self.latest()
        self._ended, self._frame = frame is None, frame or self._frame
        if self._frame:
            self._outputs.show(self._frame, self._tracker.step(self._frame), self._tracker.view)
        return self.latest()

    def latest(self) -> TrackerOutput:
        return self._outputs.latest

    def use_table(self, table: Table) -> None:
        self._tracker.use_table(table)

    def close(self) -> None:
        self._source.close()
