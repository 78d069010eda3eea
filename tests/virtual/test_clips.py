import numpy as np
import pytest

from companion.geometry.footprint import Footprint
from companion.geometry.pose import Pose
from companion.geometry.table import Shape
from companion.tracking.sources.opening import open_source
from companion.virtual.camera import SimulatedCamera, SimulatedLens
from companion.virtual.clips import Clip
from companion.virtual.render import render
from companion.virtual.scene import MarkerCard, SimulatedFigure, SimulatedScene
from tests.virtual.looking import markers_in

SCENE = SimulatedScene(
    SimulatedCamera.aimed(SimulatedLens((800, 600)), 34, 5),
    anchors=(MarkerCard(90, 4, Pose(-16, 10, 10)),),
    figures=(SimulatedFigure(Shape(3, 2, 4.0, Footprint(3, 4)), Pose(6, -2, 350)),),
)
THERE = Pose(0, 6, 20)


def last_seen(clip):
    return markers_in(render(clip.wait(0.1).scenes[-1]))


@pytest.mark.parametrize("hidden", [False, True])
def test_a_carried_toy_is_lifted_turned_the_short_way_and_set_down(hidden):
    clip = Clip(SCENE, fps=10).carry(3, THERE, hidden=hidden).wait(0.5)
    midway = clip.scenes[4]
    assert len(clip.scenes) == 15
    assert (midway.figure(3).lift, midway.figure(3).centre.heading) == pytest.approx((1.5, 5))
    assert (3 not in markers_in(render(midway))) == hidden
    assert clip.scenes[-1] == SCENE.with_figure(3, centre=THERE)


@pytest.mark.parametrize(("covered", "left"), [((3,), {90}), ((90,), {3}), ((3, 90), set())])
def test_a_hand_hides_a_marker_for_as_long_as_it_is_told(covered, left):
    clip = Clip(SCENE).cover(*covered, seconds=0.3)
    assert all(markers_in(frame.pixels).keys() == left for frame in clip.frames())
    assert last_seen(clip).keys() == {3, 90}


def test_mishaps_show_in_the_picture():
    before = last_seen(Clip(SCENE))

    def moved(clip):
        after = last_seen(clip)
        return {m for m in before if m not in after or np.abs(after[m] - before[m]).max() > 3}

    assert moved(Clip(SCENE).knock()) == {3, 90}
    assert moved(Clip(SCENE).push_anchor(90, Pose(-15, 10, 10))) == {90}
    assert moved(Clip(SCENE).topple(3)) == {3}
    assert moved(Clip(SCENE).drop_marker(3, THERE)) == {3}
    assert moved(Clip(SCENE).dim()) == set()
    assert render(Clip(SCENE).dim().now).mean() < 0.7 * render(SCENE).mean()


@pytest.mark.parametrize("name", ["clip.mp4", "clip.avi"])
def test_a_clip_plays_back_from_a_file(tmp_path, name):
    path = Clip(SCENE, fps=10).wait(0.2).cover(3, seconds=0.2).wait(0.1).write(tmp_path / name)
    frames = list(iter(open_source(str(path)).read, None))
    assert [3 in markers_in(frame.pixels) for frame in frames] == [True, True, False, False, True]
    assert frames[-1].time_s == pytest.approx(0.4)
