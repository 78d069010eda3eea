import multiprocessing
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from companion.tracking.frames import Frame
from companion.tracking.watching.tracker_process import RemoteTracker, TrackerFailed
from companion.virtual.render import render
from tests.tracking.truth import small_scene, worst_error

pytestmark = pytest.mark.slow


def test_cameras_share_a_process_and_none_disturbs_another():
    scenes, others = (
        [small_scene(), small_scene(2, size_px=(1280, 720))],
        set(multiprocessing.active_children()),
    )
    frames = [Frame(render(scene), 0) for scene in scenes]
    with closing(RemoteTracker()) as first:
        before, _ = first.step(frames[0], scenes[0].table)
        with closing(RemoteTracker()) as second:
            assert worst_error(second.step(frames[1], scenes[1].table)[0], scenes[1]) < 0.06
            assert len(set(multiprocessing.active_children()) - others) <= 1
            with pytest.raises(TrackerFailed, match="BGR"):
                second.step(replace(frames[1], pixels=frames[1].pixels[..., 0]), scenes[1].table)
        after, _ = first.step(frames[0], scenes[0].table)
    assert (after.frame_id, after.readings) == (before.frame_id, before.readings)
    assert all(reading.seen for reading in after.readings.values())
    assert set(multiprocessing.active_children()) <= others


def test_the_measuring_process_loads_nothing_large_that_it_does_not_need():
    large = "{'scipy', 'av', 'kivy', 'pydantic'}"
    code = f"import sys, companion.tracking.watching.tracker_process; print(*{large} & {{*sys.modules}})"
    assert not subprocess.check_output([sys.executable, "-c", code]).strip()
