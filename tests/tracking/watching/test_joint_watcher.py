"""As the app runs it: a thread for each camera, the trackers' process, and the joining on another thread."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from companion.geometry.pose import Pose
from companion.tracking.frames import Frame, SourceError
from companion.tracking.watching.joint_watcher import JointWatcher
from companion.tracking.watching.watchers import LiveWatcher
from tests.tracking.truth import worst_error
from tests.tracking.two_views import FLOOR, NAMES, TABLE, picture, views


class Camera:
    live, name = True, "A camera"

    def __init__(self, scene):
        self.pixels = picture(scene)

    def read(self):
        time.sleep(0.1)
        if (pixels := self.pixels) is None:
            raise SourceError("Unplugged.")
        return Frame(pixels, time.monotonic())

    def close(self):
        pass


def once(watcher, condition):
    deadline_s = time.monotonic() + 120
    while not condition(output := watcher.latest()):
        assert time.monotonic() < deadline_s, output.snapshot.advice
        time.sleep(0.02)
    return output


@pytest.mark.slow
def test_it_follows_a_new_toy_a_move_and_a_lost_camera_in_the_background(caplog):
    cameras, table = [Camera(view) for view in views()], replace(TABLE, toys=TABLE.toys[:3])
    watchers = [LiveWatcher(camera, table) for camera in cameras]
    with (
        ThreadPoolExecutor(1) as background,
        closing(JointWatcher(watchers, NAMES, table, time.monotonic, background)) as watcher,
    ):
        first = once(watcher, lambda output: len(output.pictures) == 2 and output.top_down)
        watcher.use_table(TABLE)
        once(watcher, lambda output: 4 in output.snapshot.readings)
        moved = FLOOR.with_figure(2, centre=Pose(-10, 3, 0))
        cameras[0].pixels, cameras[1].pixels = picture(views(moved)[0]), None
        last = once(watcher, lambda o: o.cameras[1].trouble and len(o.snapshot.readings[2].rests) == 2)
    assert last.snapshot.frame_id == first.snapshot.frame_id and worst_error(last.snapshot, moved) < 0.08
    assert not caplog.records
