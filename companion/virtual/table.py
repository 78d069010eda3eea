"""The table that the app plays on when there is no camera."""

import math
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from companion.geometry.pose import Degrees, Inches, Pose
from companion.geometry.table import Table, Toy
from companion.tracking.frames import Frame, FrameSource
from companion.virtual.camera import SimulatedCamera, SimulatedLens
from companion.virtual.render import Renderer
from companion.virtual.scene import (
    STEEL_BLUE,
    Colour,
    Figurine,
    Lighting,
    MarkerCard,
    ModelKind,
    Sensor,
    SimulatedFigure,
    SimulatedScene,
    Surface,
)
from companion.virtual.toys import usual_height, usual_look

FRAME_S = 1 / 15
PICTURE_PIXELS = 1920 * 1080
FIELD_OF_VIEW = 30.0  # a long lens, high up: a tall toy's marker stays over its feet, and off its neighbour's
TILT = 3.0
BORDER = 1.8  # round the playing area, in anchor sizes: the anchors lie there, where no toy covers them


@dataclass(frozen=True)
class _Standing:
    centre: Pose
    mode: str
    colour: Colour
    figurine: Figurine | None
    marked: bool


class VirtualTable:
    """A playing area with the origin at its centre. Any thread may move its toys."""

    def __init__(self, table: Table, width: Inches, depth: Inches, tilt: Degrees = TILT) -> None:
        self.width, self.depth, self._tilt = width, depth, tilt
        self._lock = threading.Lock()
        self._standing: dict[str, _Standing] = {}
        self._scene: SimulatedScene | None = None
        self.use_table(table)

    @property
    def anchor_poses(self) -> Mapping[int, Pose]:
        return {anchor.marker: anchor.pose for anchor in self._bare.anchors}

    def place(
        self,
        toy_id: str,
        centre: Pose,
        mode: str = "",
        colour: Colour = STEEL_BLUE,
        *,
        figurine: Figurine | None = None,
        marked: bool = True,
    ) -> None:
        """Puts a toy down, or moves it. It shows for as long as the table lists a toy with that id."""
        with self._lock:
            standing = _Standing(centre, mode, colour, figurine, marked)
            if self._standing.get(toy_id) != standing:
                self._standing[toy_id], self._scene = standing, None

    def remove(self, toy_id: str) -> None:
        with self._lock:
            if self._standing.pop(toy_id, None):
                self._scene = None

    def use_table(self, table: Table) -> None:
        with self._lock:
            self._bare = _bare_scene(table, self.width, self.depth, self._tilt)
            self._scene = None

    def scene(self) -> SimulatedScene:
        """The truth, as it stands now."""
        with self._lock:
            if self._scene is None:
                toys = [toy for toy in self._bare.table.toys if toy.id in self._standing]
                figures = tuple(_figure(toy, self._standing[toy.id]) for toy in toys)
                self._scene = replace(self._bare, figures=figures)
            return self._scene

    def camera(self, paced: bool = True) -> FrameSource:
        """Unpaced, `read` never sleeps, and each frame is still 1/15 s after the last."""
        return _VirtualCamera(self.scene, paced)


class _VirtualCamera:
    name = "Virtual table"
    live = True

    def __init__(self, scene: Callable[[], SimulatedScene], paced: bool) -> None:
        self._scene, self._paced = scene, paced
        self._renderer = Renderer()
        self._started = time.monotonic()
        self._time_s = -FRAME_S

    def read(self) -> Frame:
        self._time_s += FRAME_S
        if self._paced:
            now_s = time.monotonic() - self._started
            time.sleep(max(self._time_s - now_s, 0))
            self._time_s = max(self._time_s, now_s)
        return Frame(self._renderer.draw(self._scene()), self._time_s)

    def close(self) -> None:
        self._renderer = Renderer()


def _figure(toy: Toy, standing: _Standing) -> SimulatedFigure:
    shape = toy.shape_in(standing.mode)
    # A toy that turns into a vehicle is a robot the rest of the time.
    mode = standing.mode or (ModelKind.ROBOT if ModelKind.VEHICLE in toy.modes else "")
    look = usual_look(shape, mode)
    if shape.height is None:
        shape = replace(shape, height=usual_height(shape, look))
    return SimulatedFigure(
        shape, standing.centre, standing.colour, look, marked=standing.marked, figurine=standing.figurine
    )


def _bare_scene(table: Table, width: Inches, depth: Inches, tilt: Degrees) -> SimulatedScene:
    border = BORDER * table.anchor_size
    view_width, view_depth = (1.04 * (side + 2 * border) for side in (width, depth))
    pixels_an_inch = math.sqrt(PICTURE_PIXELS / (view_width * view_depth))
    columns, rows = (16 * math.ceil(side * pixels_an_inch / 16) for side in (view_width, view_depth))
    focal_px = max(columns, rows) / 2 / math.tan(math.radians(FIELD_OF_VIEW / 2))
    lens = SimulatedLens((columns, rows), 2 * math.degrees(math.atan(columns / 2 / focal_px)))
    places = _round_the_edge(len(table.anchors), (width + border) / 2, (depth + border) / 2)
    return SimulatedScene(
        SimulatedCamera.aimed(lens, focal_px / pixels_an_inch, tilt),
        table,
        tuple(
            MarkerCard(marker, table.anchor_size, pose)
            for marker, pose in zip(table.anchors, places, strict=True)
        ),
        surface=Surface(colour=(74, 53, 42), span=1.15 * max(view_width, 2 * view_depth)),
        light=Lighting(vignette=0.42, unevenness=0.08),
        sensor=Sensor(blur_px=0.6, noise=0, jpeg_quality=None),
        print_scale=table.print_scale or 1.0,
        markers_on_top=True,
    )


def _round_the_edge(count: int, x: Inches, y: Inches) -> list[Pose]:
    """The corners first, then evenly along the near and far sides."""
    places = [Pose(-x, y, 90), Pose(x, y, 90), Pose(x, -y, 90), Pose(-x, -y, 90)]
    spare = max(count - len(places), 0)
    for side, share in ((y, spare - spare // 2), (-y, spare // 2)):
        places += [Pose(x * (2 * (step + 1) / (share + 1) - 1), side, 90) for step in range(share)]
    return places[:count]
