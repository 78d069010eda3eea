import numpy as np
import pytest

from companion.geometry.pose import Pose
from companion.virtual.camera import SimulatedCamera, SimulatedLens
from companion.virtual.clips import Clip
from companion.virtual.disturbances import KINDS, Blackouts, FocusHunt, RollingBands, Sway, random_disturbance
from companion.virtual.scene import MarkerCard, SimulatedScene

SCENE = SimulatedScene(
    SimulatedCamera.aimed(SimulatedLens((320, 240)), 34, 5), anchors=(MarkerCard(90, 4, Pose(-12, 8, 10)),)
)
PLACES = np.array([(-12, 8, 0), (12, -8, 0.0)])


def test_black_frames_come_when_they_are_due_and_only_in_the_stated_part():
    clip = Clip(SCENE, fps=10).wait(2).disturb(Blackouts(0.5, 0.15), from_s=0.5, to_s=1.5)
    assert [n for n, frame in enumerate(clip.frames()) if frame.pixels.mean() < 3] == [9, 14]


def test_bands_roll_down_the_picture():
    still = next(Clip(SCENE).wait(0.1).frames()).pixels.mean(axis=(1, 2))
    clip = Clip(SCENE, fps=10).wait(0.3).disturb(RollingBands(0.3, bands=1, beat_hz=1))
    crests = [np.argmax(frame.pixels.mean(axis=(1, 2)) / still) for frame in clip.frames()]
    assert crests == pytest.approx([60, 84, 108], abs=10)


def test_a_focus_hunt_blurs_and_zooms_and_comes_back():
    hunt = FocusHunt(blur_px=3, zoom=0.02, every_s=2, lasting_s=1)
    assert hunt(SCENE, 0.9) == hunt(SCENE, 2.1) == SCENE
    worst = hunt(SCENE, 1.5)
    assert worst.sensor.blur_px == pytest.approx(3, abs=0.1)
    spans = [np.ptp(scene.camera.project(PLACES), axis=0) for scene in (SCENE, worst)]
    assert spans[1] / spans[0] == pytest.approx(1.02)


def test_a_sway_moves_the_whole_picture_and_dies_down():
    sway = Sway(nod=1, swing=0, nod_hz=1, fading_s=1)
    early, late = (sway(SCENE, t).camera.project(PLACES) - SCENE.camera.project(PLACES) for t in (0.25, 5.25))
    assert np.all(early[:, 1] > 2)
    assert np.abs(late).max() < 0.05


@pytest.mark.parametrize("kind", KINDS)
def test_a_random_disturbance_follows_its_seed_and_moves_nothing_on_the_table(kind):
    assert random_disturbance(kind, 1) == random_disturbance(kind, 1) != random_disturbance(kind, 2)
    scenes = Clip(SCENE).wait(3).disturb(random_disturbance(kind, 1)).scenes
    assert len(set(map(repr, scenes))) > 1
    assert {scene.anchors for scene in scenes} == {SCENE.anchors}
