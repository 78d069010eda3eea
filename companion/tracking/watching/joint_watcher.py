"""A watcher of several cameras. Each has a watcher of its own, and this joins what they give."""

import logging
import math
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future
from dataclasses import replace

from companion.geometry.table import Table
from companion.tracking.frames import TopDown
from companion.tracking.joining.floor import CameraStatus
from companion.tracking.joining.joiner import Joiner
from companion.tracking.joining.stitching import CameraLayer, Stitcher
from companion.tracking.output import STARTING_AGAIN, TrackerOutput, Watcher, visible_parts

ASK_AGAIN_S = 0.5  # though no camera has anything new, a dispute between them may have lasted too long


class JointWatcher:
    """It joins in the background, so that the screen never waits. With no background, it joins at once."""

    def __init__(
        self,
        watchers: Sequence[Watcher],
        names: Sequence[str],
        table: Table,
        clock: Callable[[], float],
        background: Executor | None,
    ) -> None:
        self._watchers, self._names, self._clock, self._background = watchers, names, clock, background
        self._table = self._joined_table = table
        self._joiner, self._stitcher = Joiner(table, names), Stitcher()
        self._pictures: dict[int, TopDown] = {}  # each member's last
        self._output, self._asked_s = TrackerOutput(), -math.inf
        self._asked: object = None
        self._joining: Future[TrackerOutput] | None = None

    def latest(self) -> TrackerOutput:
        if self._joining and self._joining.done():
            joined, self._joining = self._joining, None
            self._output = joined.result()
        outputs, now_s = [watcher.latest() for watcher in self._watchers], self._clock()
        if self._joining is None and (
            (outputs, self._table) != self._asked or now_s > self._asked_s + ASK_AGAIN_S
        ):
            self._asked, self._asked_s = (outputs, self._table), now_s
            if self._background:
                self._joining = self._background.submit(self._join, outputs, self._table, now_s)
            else:
                self._output = self._join(outputs, self._table, now_s)
        return self._output

    def use_table(self, table: Table) -> None:
        self._table = table
        for watcher in self._watchers:
            watcher.use_table(table)

    def close(self) -> None:
        for watcher in self._watchers:
            watcher.close()

    def _join(self, outputs: Sequence[TrackerOutput], table: Table, now_s: float) -> TrackerOutput:
        try:
            return self._joined(outputs, table, now_s)
        except Exception:
            # The game goes on without the cameras, so this must be shown, and tried again.
            logging.getLogger(__name__).exception("Joining the cameras stopped")
            self._joiner = Joiner(table, self._names)
            return replace(self._output, trouble=STARTING_AGAIN)

    def _joined(self, outputs: Sequence[TrackerOutput], table: Table, now_s: float) -> TrackerOutput:
        if table is not self._joined_table:
            self._joined_table = table
            self._joiner.use_table(table)
        before = self._output
        output = replace(self._joiner.join(outputs, now_s), top_down=self._stitched(outputs))
        if visible_parts(output.snapshot) == visible_parts(before.snapshot):
            output = replace(output, snapshot=before.snapshot)
        return before if vars(output) == vars(before) else output

    def _stitched(self, outputs: Sequence[TrackerOutput]) -> TopDown | None:
        floor = self._joiner.floor
        measuring = floor.cameras(CameraStatus.MEASURING)
        self._pictures |= {camera: picture for camera in measuring if (picture := outputs[camera].top_down)}
        return self._stitcher.stitch(
            [
                CameraLayer(self._pictures[camera], member.table_from_own, member.camera, camera in measuring)
                for camera, member in sorted(floor.members.items())
                if member.camera and camera in self._pictures
            ]
        )
