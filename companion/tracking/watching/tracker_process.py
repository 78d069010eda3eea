"""Trackers in a process of their own, because fitting holds the GIL that the screen needs.

All cameras take turns in one process, with one picture's worth of shared memory. Each process more would
cost about 70 MB at 4K.
"""

import multiprocessing
import os
import signal
import threading
import traceback
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from itertools import count
from multiprocessing.connection import Connection
from typing import Any, ClassVar, TypeAlias

import cv2
import numpy as np

from companion.geometry.snapshot import TableSnapshot
from companion.geometry.table import Table
from companion.tracking.frames import Frame, Pixels
from companion.tracking.tracker import CameraView, Tracker
from companion.tracking.watching.allocator import HeapTrimmer, give_pictures_back
from companion.tracking.watching.shared_pixels import PixelReceiver, PixelSender

# Only the fields of the view that changed, so that a camera and a survey stay the same objects in the app.
_Reply: TypeAlias = tuple[TableSnapshot, dict[str, Any]]

_NO_PIXELS: Pixels = np.zeros(0, np.uint8)
NICENESS = 5  # the screen comes first


class TrackerFailed(Exception):
    """One camera's tracker raised, and the others go on. The message is its traceback."""


class RemoteTracker:
    """One camera's, for one thread. After `step` has raised, close it and make another."""

    _numbers, _process_lock = count(), threading.Lock()
    _latest: ClassVar["TrackerProcess | None"] = None

    def __init__(self) -> None:
        with self._process_lock:
            process = RemoteTracker._latest
            self._process = RemoteTracker._latest = process if process and process.alive else TrackerProcess()
            self._number = next(self._numbers)
            self._process.users.add(self._number)
        self._table: Table | None = None
        self._view = CameraView()

    def step(self, frame: Frame, table: Table) -> tuple[TableSnapshot, CameraView]:
        snapshot, changed = self._process.step(self._number, frame, None if table is self._table else table)
        self._table, self._view = table, replace(self._view, **changed)
        return snapshot, self._view

    def close(self) -> None:
        with self._process_lock:
            self._process.users.discard(self._number)
            if not self._process.users:
                self._process.close()
                return
        self._process.forget(self._number)


class TrackerProcess:
    """Any thread may step it. `step` raises EOFError or OSError once it has died."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")  # forking is unsafe beside a window and threads
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,), name="tracker", daemon=True)
        self._process.start()
        theirs.close()
        self._turn, self._sender = threading.Lock(), PixelSender()
        self._started = False
        self.users: set[int] = set()

    @property
    def alive(self) -> bool:
        return self._process.is_alive()

    def step(self, number: int, frame: Frame, table: Table | None) -> _Reply:
        with self._turn:
            # Shared memory that it never took up would be reported as a leak, if the app closed meanwhile.
            self._started = self._started or self._pipe.recv()
            self._pipe.send(
                (number, table, replace(frame, pixels=_NO_PIXELS), self._sender.pack(frame.pixels))
            )
            reply: _Reply | TrackerFailed = self._pipe.recv()
        if isinstance(reply, TrackerFailed):
            raise reply
        return reply

    def forget(self, number: int) -> None:
        with self._turn, suppress(OSError):
            self._pipe.send((number, None, None, None))

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        with self._turn:
            self._sender.close()
            self._pipe.close()


class _Served:
    """A camera's tracker, and what the app has been told of its view."""

    def __init__(self) -> None:
        self._tracker, self._sent = Tracker(Table()), CameraView()

    def step(self, frame: Frame, table: Table | None) -> _Reply:
        if table:
            self._tracker.use_table(table)
        snapshot = self._tracker.step(frame)
        before, self._sent = vars(self._sent), self._tracker.view
        return snapshot, {name: now for name, now in vars(self._sent).items() if now != before[name]}


def _serve(pipe: Connection) -> None:
    """Ends when the app's end of the pipe closes, however the app itself ended."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the app's to handle
    cv2.setNumThreads(1)
    give_pictures_back()
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    served, receiver = defaultdict[int, _Served](_Served), PixelReceiver()
    trimmer = HeapTrimmer()
    with suppress(EOFError, ConnectionError):
        pipe.send(True)
        while True:
            number, table, facts, parcel = pipe.recv()
            if facts is None:
                served.pop(number, None)
                continue
            reply: _Reply | TrackerFailed
            try:
                reply = served[number].step(replace(facts, pixels=receiver.unpack(parcel)), table)
            except Exception:
                reply = TrackerFailed(traceback.format_exc())
            pipe.send(reply)
            trimmer.tick()
