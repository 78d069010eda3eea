"""A recorded table, and an app whose only webcam plays it."""

from dataclasses import replace

from companion.geometry.footprint import Footprint
from companion.geometry.pose import Pose
from companion.geometry.table import KIT_ANCHORS, Shape
from companion.printing.base_cards import base_card_shape
from companion.tracking.sources.opening import CameraDevice, open_source
from companion.virtual.camera import SimulatedCamera, SimulatedLens
from companion.virtual.clips import Clip
from companion.virtual.scene import MarkerCard, SimulatedFigure, SimulatedScene

WEBCAM = "Overhead webcam"
ANCHORS = ((-22, 11, 80), (22, 11, 200), (22, -11, 10), (-22, -11, 300), (-2, 11, 45), (3, -11, 120))
THROWN_ELSEWHERE = ((21, -9, 33), (-5, -11, 170), (-21, 9, 260), (20, 10, 95), (-22, -8, 5), (6, 11, 310))
ON_TOP = SimulatedFigure(Shape(1, height=4.0, footprint=Footprint(3.2, 4.6)), Pose(-9, 1, 10), (220, 80, 70))
ON_CARD = SimulatedFigure(base_card_shape(2, Footprint(2.4, 3.2)), Pose(9, -1, 175))


def room(*figures, anchors=ANCHORS, print_scale=1.0):
    cards = tuple(
        MarkerCard(marker, 4.0, Pose(*place)) for marker, place in zip(KIT_ANCHORS, anchors, strict=False)
    )
    return SimulatedScene(
        SimulatedCamera.aimed(SimulatedLens((1280, 720), 66), 44, 6),
        anchors=cards,
        figures=figures,
        print_scale=print_scale,
    )


def film(path, scene):
    """The bare table, and then its toys."""
    return Clip(replace(scene, figures=()), fps=10).wait(0.3).cut_to(scene).wait(0.3).write(path)


def plug_in(monkeypatch, video):
    """Gives what `start_app` needs."""
    monkeypatch.setattr("companion.ui.screens.setup.camera.list_cameras", lambda: [CameraDevice(WEBCAM, 0)])
    return {"open_source": lambda name: open_source(str(video) if name == WEBCAM else name)}
