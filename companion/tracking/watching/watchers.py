"""Reads one camera on a thread, has each frame tracked, and holds the latest output for the app."""

import atexit
import logging
import math
import threading
import time
import weakref

from companion.geometry.table import Table
from companion.tracking.frames import Frame, FrameSource, Pixels, SourceError
from companion.tracking.output import STARTING_AGAIN, TrackerOutput
from companion.tracking.tracker import USUAL_FRAME_S
from companion.tracking.watching.allocator import HeapTrimmer
from companion.tracking.watching.latest_output import LatestOutput
from companion.tracking.watching.tracker_process import RemoteTracker

RETRY_S = 0.5
REPEAT_EVERY_S = 1.0
LINGER_FRAMES = 30  # a file's last picture is shown this many more times, for what is in it to settle
FINISHING_S = 3.0

_TRIMMER = HeapTrimmer()
_THREADS: "weakref.WeakKeyDictionary[LiveWatcher, threading.Thread]" = weakref.WeakKeyDictionary()


class _Repeats:
    """A phone hands over the very same pixels while nothing changes. Only the tracker's timers need those."""

    def __init__(self) -> None:
        self._pixels: weakref.ref[Pixels] | None = None
        self._table: Table | None = None
        self._new_s = self._tracked_s = 0.0

    def is_worth_tracking(self, frame: Frame, table: Table) -> bool:
        if self._pixels is None or frame.pixels is not self._pixels() or table is not self._table:
            self._pixels, self._table, self._new_s = weakref.ref(frame.pixels), table, frame.time_s
        settled = frame.time_s > self._new_s + LINGER_FRAMES * USUAL_FRAME_S
        if settled and 0 <= frame.time_s - self._tracked_s < REPEAT_EVERY_S:
            return False
        self._tracked_s = frame.time_s
        return True


class LiveWatcher:
    """Reads the source on a thread and tracks in another process, so the screen waits for neither."""

    def __init__(self, source: FrameSource, table: Table) -> None:
        self._source, self._table, self._outputs = source, table, LatestOutput()
        self._closed, self._woken = threading.Event(), threading.Event()
        self._tracker: RemoteTracker | None = None
        self._frame: Frame | None = None  # a file's last, which outlives a tracker that dies
        thread = threading.Thread(target=self._watch, name="watcher", daemon=True)
        thread.start()
        _THREADS[self] = thread

    def latest(self) -> TrackerOutput:
        return self._outputs.latest

    def use_table(self, table: Table) -> None:
        self._table = table
        self._woken.set()

    def close(self) -> None:
        self._closed.set()
        self._woken.set()
        if self._source.live:  # which frees a read that is waiting; a file is closed by its reader
            self._source.close()

    def _watch(self) -> None:
        try:
            while not self._closed.is_set():
                try:
                    self._play()
                    self._linger()
                except SourceError as error:
                    self._outputs.fail(str(error))
                except Exception:
                    # The game goes on without the camera, so this must be shown, and tried again.
                    if not self._closed.is_set():
                        logging.getLogger(__name__).exception("Measuring stopped")
                    self._outputs.fail(STARTING_AGAIN)
                    self._stop_tracker()
                self._closed.wait(RETRY_S)
        finally:
            self._stop_tracker()
            self._source.close()

    def _play(self) -> None:
        """Tracks each frame. A file runs late rather than lose one."""
        self._tracker = self._tracker or RemoteTracker()  # it starts up while a camera is opening
        start_s, repeats = -math.inf, _Repeats()  # by the wall's clock, when a file's began
        while not self._closed.is_set() and (frame := self._source.read()):
            if not self._source.live:
                self._closed.wait(max(start_s + frame.time_s - time.monotonic(), 0))
                self._frame, start_s = frame, time.monotonic() - frame.time_s
            if self._outputs.latest.trouble or repeats.is_worth_tracking(frame, self._table):
                self._track(frame)
            del frame  # or it would be kept while the next is decoded

    def _linger(self) -> None:
        while (frame := self._frame) and not self._closed.is_set():
            self._woken.clear()
            for _ in range(LINGER_FRAMES):
                if self._closed.wait(USUAL_FRAME_S):
                    return
                self._track(frame)
            self._woken.wait()

    def _track(self, frame: Frame) -> None:
        assert self._tracker
        self._outputs.show(frame, *self._tracker.step(frame, self._table))
        _TRIMMER.tick()

    def _stop_tracker(self) -> None:
        tracker, self._tracker = self._tracker, None
        if tracker:
            tracker.close()


@atexit.register
def _let_watchers_finish() -> None:
    # A thread that comes back from OpenCV while Python is shutting down aborts the process.
    for watcher, thread in list(_THREADS.items()):
        watcher.close()
        thread.join(FINISHING_S)
