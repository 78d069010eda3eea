"""Several cameras, watched as the app watches them, but fed one moment at a time so that none is dropped."""

import time
from dataclasses import replace
from queue import Queue

import numpy as np

from companion.tracking.watching.joint_watcher import JointWatcher
from companion.tracking.watching.watchers import LiveWatcher
from companion.virtual.random_tables import ROOMS, random_camera, random_scene
from tests.benchmarks.memory import family

CAMERAS = 3
LEANING_IN = (15, 40)  # degrees from straight down


def three_cameras(size_px):
    """The usual table under its usual camera, and two more that lean in from the sides."""
    room, rng = replace(ROOMS["table"], size_px=size_px), np.random.default_rng(7)
    scene = random_scene(7, room)
    return scene, [random_camera(rng, replace(room, tilt=LEANING_IN)) for _ in range(CAMERAS - 1)]


def views(scene, other_cameras):
    return [scene, *(replace(scene, camera=camera) for camera in other_cameras)]


class HandFed:
    name, live = "Fed by hand", True

    def __init__(self):
        self.frames, self._has_read = Queue(), False

    def read(self):
        if self._has_read:
            self.frames.task_done()
        self._has_read = True
        return self.frames.get()

    def close(self):
        self.frames.put(None)


class Rig:
    def __init__(self, table):
        self._sources = [HandFed() for _ in range(CAMERAS)]
        watchers = [LiveWatcher(source, table) for source in self._sources]
        self._now_s = 0.0
        self.watcher = JointWatcher(watchers, list("ABC"), table, lambda: self._now_s, None)

    def step(self, frames):
        """Gives the output once every camera's frame has been tracked, straightened, joined and stitched."""
        self._now_s = frames[0].time_s
        for source, frame in zip(self._sources, frames, strict=True):
            source.frames.put(frame)
        for source in self._sources:
            source.frames.join()
        return self.watcher.latest()

    def cost_s(self, frames):
        """The CPU time of that step, in every thread and process."""
        children = family()[1:]
        before_s = _cpu_s(children) + time.process_time()
        self.step(frames)
        return time.process_time() + _cpu_s(children) - before_s

    def close(self):
        self.watcher.close()


def _cpu_s(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)
