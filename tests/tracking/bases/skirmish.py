"""A corner of a battle, seen from one side in as much detail as 4K gives over a whole table."""

from functools import cache

import numpy as np

from companion.geometry.bases import Base
from companion.geometry.pose import Pose
from companion.tracking.frames import Frame
from companion.tracking.output import TrackerOutput
from companion.virtual.camera import SimulatedCamera, SimulatedLens
from companion.virtual.render import render
from companion.virtual.scene import BattleMat, Landscape, Miniature, SimulatedScene
from tests.tracking.battles import true_camera

MODELS = (
    Miniature(Base.round(25), Pose(-3, 1, 10), (170, 40, 40), seed=1),
    Miniature(Base.round(32), Pose(0, 1.2, 200), (40, 70, 170), seed=2, rim=(74, 52, 36)),
    Miniature(Base.round(32), Pose(1.27, 1.2, 170), (40, 70, 170), seed=3, rim=(74, 52, 36)),
    Miniature(Base.oval(60, 35), Pose(-2, -1.5, 35), (200, 190, 60), seed=4, height_mm=45),
    Miniature(Base.square(40), Pose(2.5, -1.5, 68), (120, 50, 150), seed=5, height_mm=40),
)
LENS = SimulatedLens((480, 320), 11)
SCENE = SimulatedScene(
    SimulatedCamera.aimed(LENS, 56, 20), mat=BattleMat(Landscape.DESERT), miniatures=MODELS
)
FROM_BEHIND = SimulatedCamera.aimed(LENS, 56, 20, bearing=180)


@cache
def seen(scene=SCENE, survey_error=(0, 0)):
    """With no survey: the camera is the true one, but for an error in its place."""
    camera = true_camera(scene.camera).moved(0, np.array(survey_error))
    return TrackerOutput(frame=Frame(render(scene), 0.0), camera=camera)
