"""Reads several sources together, a moment at a time."""

import threading
import time
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from companion.tracking.frames import Frame, FrameSource, SourceError

RETRY_S = 0.5
SAME_MOMENT_S = 0.004  # two videos of one rate may round their times differently

# What each source has to add, by its index and in order: a frame, or why it gives none for now.
Arrivals: TypeAlias = list[tuple[int, Frame | str]]


def moments(sources: Sequence[FrameSource]) -> Iterator[Arrivals]:
    """Files start together. Any cameras set the pace, or else the first file that has frames left.

    Raises SourceError for a file, and for a camera that has never worked.
    """
    files = {index: _File(source) for index, source in enumerate(sources) if not source.live}
    cameras = {index: source for index, source in enumerate(sources) if source.live}
    if not cameras:
        while (
            pace := next((each.next_s for each in files.values() if each.next_s is not None), None)
        ) is not None:
            yield _until(files, pace)
        return
    mailbox, started_s = _Mailbox(cameras), time.monotonic()
    try:
        while True:
            yield mailbox.take() + _until(files, time.monotonic() - started_s)
    finally:
        mailbox.closed.set()


def _until(files: "dict[int, _File]", time_s: float) -> Arrivals:
    return [(index, news) for index, file in files.items() for news in file.until(time_s)]


class _File:
    """A photo stays in view for good, but a video that has ended sees nothing more."""

    def __init__(self, source: FrameSource) -> None:
        self._source, self._next, self._given = source, source.read(), 0
        self._start_s = self._next.time_s if self._next else 0.0

    @property
    def next_s(self) -> float | None:
        return self._next.time_s - self._start_s if self._next else None

    def until(self, time_s: float) -> Iterator[Frame | str]:
        if self._next is None and self._given > 1:
            self._given = 0
            yield "The video has ended."
        while self._next and self._next.time_s - self._start_s <= time_s + SAME_MOMENT_S:
            yield self._next
            self._next, self._given = self._source.read(), self._given + 1


class _Mailbox:
    """Holds the newest frame of each camera, so that one that stalls holds up no other."""

    def __init__(self, cameras: dict[int, FrameSource]) -> None:
        self.closed, self._news = threading.Event(), threading.Condition()
        self._newest: dict[int, Frame | str] = {}
        self._failure: SourceError | None = None
        for index, camera in cameras.items():
            threading.Thread(target=self._read, args=(index, camera), name="moments", daemon=True).start()

    def take(self) -> Arrivals:
        with self._news:
            while not (self._newest or self._failure):
                self._news.wait(RETRY_S)  # Windows cannot interrupt a wait that has no end
            if self._failure:
                raise self._failure
            taken, self._newest = self._newest, {}
        return [*taken.items()]

    def _read(self, index: int, camera: FrameSource) -> None:
        worked = False
        while not (self.closed.is_set() or self._failure):
            try:
                news: Frame | SourceError | None = camera.read()
            except SourceError as error:
                news = error
            worked |= isinstance(news, Frame)
            with self._news:
                if isinstance(news, Frame):
                    self._newest[index] = news
                elif news and worked:
                    self._newest[index] = str(news)
                elif news:
                    self._failure = news
                self._news.notify()
            if not isinstance(news, Frame):
                self.closed.wait(RETRY_S)
