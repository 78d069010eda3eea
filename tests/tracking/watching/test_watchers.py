import multiprocessing
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import replace
from unittest.mock import patch

import cv2
import numpy as np
import pytest

from companion.geometry.pose import Pose
from companion.geometry.snapshot import TableSnapshot
from companion.geometry.table import Table
from companion.tracking.frames import Frame, SourceError
from companion.tracking.sources.opening import open_source
from companion.tracking.tracker import CameraView
from companion.tracking.watching.watchers import LiveWatcher
from companion.virtual.clips import Clip
from companion.virtual.render import render
from tests.tracking.stepped_watcher import SteppedWatcher
from tests.tracking.truth import small_scene, worst_error

PATIENCE_S = 90


class FakeCamera:
    name, live = "Test camera", True

    def __init__(self, scene):
        self.scene, self.plugged_in, self.time_s = scene, True, 0.0
        self.pictures = [render(scene, seed) for seed in range(2)]

    def read(self):
        time.sleep(0.005)
        if not self.plugged_in:
            raise SourceError("Plug it in.")
        self.time_s += 1 / 15
        self.pictures.reverse()
        return Frame(self.pictures[0], self.time_s)

    def close(self):
        pass


def wait_for(watcher, test):
    deadline = time.monotonic() + PATIENCE_S
    while not test(output := watcher.latest()):
        assert time.monotonic() < deadline, output
        time.sleep(0.02)
    return output


def test_the_output_stays_the_same_object_through_mere_noise():
    watcher = SteppedWatcher(FakeCamera(small_scene()), small_scene().table)
    outputs = [watcher.step() for _ in range(20)]
    assert all(output is outputs[6] for output in outputs[6:])


@pytest.mark.parametrize("mirrored", [False, True])
def test_the_top_down_picture_shows_each_anchor_where_it_was_measured(mirrored):
    scene = small_scene(tilt=(25, 25))
    output = SteppedWatcher(
        FakeCamera(replace(scene, sensor=replace(scene.sensor, mirrored=mirrored))), scene.table
    ).step()
    top_down = output.top_down
    rows, columns, _ = top_down.rgba.shape
    assert columns <= 1600
    assert {0, 255} <= set(np.unique(top_down.rgba[..., 3]))
    detector = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_100))
    corners, ids, _ = detector.detectMarkers(top_down.rgba[::-1, :, 1].copy())
    centres = dict(zip(np.ravel(ids), np.reshape(corners, (-1, 4, 2)).mean(axis=1) + 0.5, strict=True))
    for marker, anchor in output.snapshot.anchors.items():
        x, y = centres[marker] / (columns, rows)
        drawn = Pose(top_down.corner.x + x * top_down.width, top_down.corner.y + (1 - y) * top_down.height)
        assert drawn.distance_to(anchor.pose) < 0.06
    assert set(np.ravel(detector.detectMarkers(output.frame.pixels)[1])) >= set(scene.table.anchors)


def test_a_stepped_watcher_reports_trouble_and_keeps_its_last_output():
    camera = FakeCamera(small_scene())
    watcher = SteppedWatcher(camera, small_scene().table)
    first = watcher.step()
    camera.plugged_in = False
    assert watcher.step().trouble == "Plug it in."
    assert watcher.latest().snapshot is first.snapshot
    camera.plugged_in = True
    assert watcher.step().trouble == ""


@pytest.mark.slow
def test_a_live_watcher_outlasts_an_unplugged_camera_and_a_dead_tracker():
    scene = small_scene()
    camera, others = FakeCamera(scene), set(multiprocessing.active_children())
    with closing(LiveWatcher(camera, scene.table)) as watcher:
        assert worst_error(wait_for(watcher, lambda output: output.top_down).snapshot, scene) < 0.06
        camera.plugged_in = False
        assert wait_for(watcher, lambda output: output.trouble).snapshot.readings
        camera.plugged_in = True
        wait_for(watcher, lambda output: not output.trouble)
        (tracker,) = set(multiprocessing.active_children()) - others
        tracker.kill()
        wait_for(watcher, lambda output: output.trouble)
        wait_for(watcher, lambda output: not output.trouble and output.snapshot.readings)
    wait_for(watcher, lambda _: set(multiprocessing.active_children()) <= others)


def test_a_video_is_played_to_its_end_and_its_last_picture_stays(tmp_path):
    scene = small_scene()
    mover, other = scene.figures[:2]
    video = (
        Clip(scene).wait(0.2).cut_to(scene.with_figure(mover.marker, centre=mover.centre.ahead(1))).wait(0.1)
    )
    source = open_source(str(video.write(tmp_path / "play.avi")))
    with closing(LiveWatcher(source, replace(scene.table, toys=scene.table.toys[:1]))) as watcher:
        output = wait_for(watcher, lambda s: any(len(r.rests) == 2 for r in s.snapshot.readings.values()))
        start, end = output.snapshot.readings[mover.marker].rests
        assert start.pose.distance_to(end.pose) == pytest.approx(1, abs=0.08)
        watcher.use_table(scene.table)
        wait_for(watcher, lambda output: other.marker in output.snapshot.readings)


@pytest.mark.slow
def test_a_photo_is_measured_again_after_its_tracker_dies(tmp_path):
    scene, others = small_scene(), set(multiprocessing.active_children())
    cv2.imwrite(str(tmp_path / "photo.png"), render(scene))
    with closing(
        LiveWatcher(open_source(str(tmp_path / "photo.png")), replace(scene.table, toys=()))
    ) as watcher:
        wait_for(watcher, lambda output: output.top_down)
        (tracker,) = set(multiprocessing.active_children()) - others
        tracker.kill()
        tracker.join()
        watcher.use_table(scene.table)
        wait_for(watcher, lambda output: output.snapshot.readings and not output.trouble)


@pytest.mark.slow
def test_the_tracker_process_ends_when_the_app_is_killed():
    app = "from companion.tracking.watching.tracker_process import *; tracker = TrackerProcess(); os._exit(0)"
    # The tracker inherits the pipe for standard output, so this returns only once it has ended too.
    done = subprocess.run([sys.executable, "-c", app], capture_output=True, timeout=PATIENCE_S)
    assert (done.returncode, done.stdout) == (0, b"")
    assert b"Traceback" not in done.stderr


class StillPhone:
    """Hands over the very same pixels for ten seconds, then others, and then nothing."""

    name, live = "Phone", True

    def __init__(self):
        pictures = [np.zeros((90, 90, 3), np.uint8)] * 150 + [np.ones((90, 90, 3), np.uint8)]
        self._frames = (Frame(pixels, number / 15) for number, pixels in enumerate(pictures))

    def read(self):
        return next(self._frames, None)

    def close(self):
        pass


def test_the_same_pixels_are_tracked_until_they_have_settled_and_then_seldom():
    with patch("companion.tracking.watching.watchers.RemoteTracker") as remote:
        step = remote.return_value.step
        step.return_value = TableSnapshot(), CameraView()
        with closing(LiveWatcher(StillPhone(), Table())) as watcher:
            wait_for(watcher, lambda _: step.called and step.call_args.args[0].pixels.any())
    numbers = [round(15 * call.args[0].time_s) for call in step.call_args_list]
    assert numbers[:30] == list(range(30))
    assert 36 < len(numbers) < 42
    assert numbers[-1] == 150
