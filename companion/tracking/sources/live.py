"""A source that keeps its own pace: read on a thread, newest frame only, reconnected when it fails."""

import atexit
import threading
import time
from collections.abc import Generator
from contextlib import closing
from typing import Protocol

import cv2

from companion.tracking.frames import Frame, Pixels, Properties, SourceError
from companion.tracking.sources.picture_limits import MOST_VIDEO_MEGAPIXELS, check_size

STALL_S = 3.0
OPENING_S = 15.0
RETRY_S = 0.25  # between connections, so that a caller's loop cannot hammer a dead source


class LiveInput(Protocol):
    """A camera or a stream, as far as they differ."""

    @property
    def name(self) -> str: ...

    @property
    def camera_id(self) -> str | None: ...

    @property
    def properties(self) -> Properties: ...

    @property
    def cure(self) -> str:
        """What to try when its pictures stop."""

    def pictures(self) -> Generator[Pixels, None, None]:
        """Connects, or raises SourceError; then yields until the connection fails."""


class LiveSource:
    live = True

    def __init__(self, feed: LiveInput, stall_s: float = STALL_S, opening_s: float = OPENING_S) -> None:
        self.feed, self._stall_s, self._opening_s = feed, stall_s, opening_s
        self._started = time.monotonic()
        self._connection: _Connection | None = None
        self._connected_before = False

    @property
    def name(self) -> str:
        return self.feed.name

    @property
    def camera_id(self) -> str | None:
        """The same at every sitting. A webcam's is None until it has been found."""
        return self.feed.camera_id

    @property
    def properties(self) -> Properties:
        """The settings last read from the camera; empty until it has opened. Any thread may ask."""
        return self.feed.properties

    def read(self) -> Frame | None:
        """The newest frame not yet given. None if another thread closes the source meanwhile."""
        while True:
            connection = self._connection or self._connect()
            frame = connection.take(self._stall_s if connection.has_worked else self._opening_s)
            if frame or connection.stopped.is_set():
                return frame
            self.close()
            # One that worked is reconnected unannounced; only a fresh one's failure is news.
            if not connection.has_worked:
                raise connection.error or SourceError(f"{self.name} sends no pictures. {self.feed.cure}")

    def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.stop()

    def _connect(self) -> "_Connection":
        connection = self._connection = _Connection(
            self.feed, self._started, RETRY_S * self._connected_before
        )
        self._connected_before = True
        connection.start()
        return connection


class _Connection(threading.Thread):
    """One attempt. A driver can block for ever, so a stalled one is told to stop and left behind."""

    def __init__(self, feed: LiveInput, time_zero: float, delay_s: float) -> None:
        super().__init__(name=f"pictures from {feed.name}", daemon=True)
        self._feed, self._time_zero, self._delay_s = feed, time_zero, delay_s
        self._news = threading.Condition()
        self._newest: Frame | None = None
        self._over = False
        self.stopped = threading.Event()
        self.has_worked = False  # has handed over a frame
        self.error: SourceError | None = None

    def take(self, patience_s: float) -> Frame | None:
        with self._news:
            self._news.wait_for(lambda: self._newest or self._over, patience_s)
            frame, self._newest = self._newest, None
        self.has_worked |= frame is not None
        return frame

    def stop(self) -> None:
        self.stopped.set()
        self._end()

    def run(self) -> None:
        try:
            if not self.stopped.wait(self._delay_s):
                self._pump()
        except SourceError as error:
            self.error = error
        except cv2.error:
            pass  # some drivers raise where others return nothing; both mean that the pictures stopped
        finally:
            self._end()

    def _pump(self) -> None:
        with closing(self._feed.pictures()) as pictures:
            for pixels in pictures:
                if self.stopped.is_set():
                    return
                check_size(self._feed.name, pixels.shape[1], pixels.shape[0], MOST_VIDEO_MEGAPIXELS)
                time_s = time.monotonic() - self._time_zero
                with self._news:
                    self._newest = Frame(pixels, time_s, camera_id=self._feed.camera_id)
                    self._news.notify_all()
                del pixels  # or it would be kept while the next is decoded

    def _end(self) -> None:
        with self._news:
            self._over = True
            self._news.notify_all()


@atexit.register
def _let_connections_finish() -> None:
    # A thread that comes back from OpenCV while Python is shutting down aborts the process.
    for thread in threading.enumerate():
        if isinstance(thread, _Connection):
            thread.stop()
            thread.join(2 * STALL_S)
