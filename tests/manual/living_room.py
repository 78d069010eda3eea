"""The floor that the manual's pictures show: four toys on a wooden floor, under a rendered webcam."""

from collections import deque
from dataclasses import replace

from companion.games.looks import Look
from companion.games.transformers.game import TRANSFORMERS
from companion.geometry.footprint import Footprint
from companion.geometry.pose import Pose
from companion.geometry.table import KIT_ANCHORS, Shape, Table, Toy
from companion.storage.roster_file import RosterEntry
from companion.tracking.frames import Frame
from companion.virtual.camera import SimulatedCamera, SimulatedLens
from companion.virtual.clips import Clip
from companion.virtual.render import Renderer
from companion.virtual.scene import (
    Figurine,
    MarkerCard,
    SceneryBox,
    Sensor,
    SimulatedFigure,
    SimulatedScene,
    Surface,
)

FPS = 15
RED, BLUE = (232, 84, 74), (84, 144, 240)
ANCHORS = ((-31, 16, 80), (31, 16, 200), (31, -16, 10), (-31, -16, 300), (-11, 16, 45), (8, -16, 120))
TOY_CHEST = SceneryBox(Pose(3, 11, 8), 11, 7, 3, (196, 160, 110))
# In the order of the game's sample fighters, whose names and stats they take.
TOYS = {
    "starscream": (Look.JET, BLUE, Footprint(8, 6.5), Pose(-21, -7, 5)),
    "speed-dial-800": (Look.ROBOT, BLUE, Footprint(4, 5), Pose(-21, 7, 350)),
    "wreckage": (Look.ROBOT, RED, Footprint(5, 6), Pose(20, -5, 185)),
    "dreadwing": (Look.JET, RED, Footprint(7, 6), Pose(21, 8, 190)),
}
MARKERS = {toy: marker for marker, toy in enumerate(TOYS, 1)}


def figure(toy):
    look, colour, footprint, place = TOYS[toy]
    shape = Shape(MARKERS[toy], height=0, footprint=footprint, offset=footprint.length / 2 + 1.3)
    return SimulatedFigure(shape, place, colour, figurine=Figurine(look, colour, toy))


class LivingRoom:
    """A frame source. With no toys named, it shows the bare anchors."""

    name, live = "Webcam", True

    def __init__(self, *toys, boxes=()):
        self.scene = SimulatedScene(
            SimulatedCamera.aimed(SimulatedLens((1920, 1080), 60), 68, 4),
            anchors=tuple(MarkerCard(n, 4.0, Pose(*at)) for n, at in zip(KIT_ANCHORS, ANCHORS, strict=True)),
            figures=tuple(map(figure, toys)),
            boxes=boxes,
            surface=Surface("wood", (128, 92, 62)),
            sensor=Sensor(noise=0, jpeg_quality=None),  # noise would make the animation ten times the size
        )
        self._to_come, self._renderer, self._frames = deque(), Renderer(), 0

    def put_down(self, figure):
        self.scene = replace(self.scene, figures=(*self.scene.figures, figure))

    def carry(self, toy, to, seconds):
        clip = Clip(self.scene, FPS).carry(MARKERS[toy], to, seconds)
        self.scene = clip.now
        self._to_come += clip.scenes

    def read(self):
        self._frames += 1
        scene = self._to_come.popleft() if self._to_come else self.scene
        return Frame(self._renderer.draw(scene), self._frames / FPS)

    def close(self):
        pass


def enrol(app):
    """As set-up would leave the toys."""
    fighters = dict(zip(TOYS, TRANSFORMERS.recruits(app.services.house(TRANSFORMERS)), strict=False))
    toys = tuple(Toy(toy, each.name, figure(toy).shape) for toy, each in fighters.items())
    app.services.change_table(Table(toys=toys))
    roster = tuple(RosterEntry(toy, each.name, each.stats) for toy, each in fighters.items())
    app.services.change_rosters({TRANSFORMERS.key: roster})
