"""The tracker for several cameras: frames go in and one snapshot comes out, with no clock and no thread."""

from collections.abc import Sequence
from dataclasses import replace

from companion.geometry.snapshot import TableSnapshot
from companion.geometry.table import Table
from companion.tracking.frames import Frame
from companion.tracking.joining.joiner import Joiner
from companion.tracking.mirror import flipped
from companion.tracking.output import TrackerOutput
from companion.tracking.tracker import USUAL_FRAME_S, Tracker


class JointTracker:
    def __init__(self, table: Table, names: Sequence[str]) -> None:
        self.output = TrackerOutput()  # it has no `top_down`
        self._trackers, self._joiner = [Tracker(table) for _ in names], Joiner(table, names)
        self._own = [TrackerOutput() for _ in names]
        self._clock_s = 0.0

    def use_table(self, table: Table) -> None:
        for tracker in self._trackers:
            tracker.use_table(table)
        self._joiner.use_table(table)

    def step(self, frames: Sequence[Frame | None]) -> TableSnapshot:
        """One moment: a frame of each camera that has a new one."""
        for camera, frame in enumerate(frames):
            if frame:
                self.see(camera, frame)
        newest_s = max((frame.time_s for frame in frames if frame), default=0.0)
        return self.conclude(newest_s if newest_s > self._clock_s else self._clock_s + USUAL_FRAME_S)

    def see(self, camera: int, frame: Frame) -> None:
        tracker = self._trackers[camera]
        snapshot, view = tracker.step(frame), tracker.view
        frame = flipped(frame) if view.mirrored else frame
        self._own[camera] = TrackerOutput(snapshot, None, frame, "", view.lens, view.camera, view.survey)

    def lose(self, camera: int, trouble: str) -> None:
        """Marks a camera as out until its next frame."""
        self._own[camera] = replace(self._own[camera], trouble=trouble)

    def conclude(self, time_s: float) -> TableSnapshot:
        self._clock_s, self.output = time_s, self._joiner.join(self._own, time_s)
        return self.output.snapshot
