"""Everything that is truly on a virtual table, as plain values. Change one with `dataclasses.replace`."""

import math
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, TypeAlias

from companion.games.looks import Look
from companion.geometry.bases import Base
from companion.geometry.footprint import Placed
from companion.geometry.pose import Degrees, Inches, Point, Pose
from companion.geometry.table import Shape, Table
from companion.virtual.camera import SimulatedCamera

Colour: TypeAlias = tuple[int, int, int]  # red, green and blue, from 0 to 255

STEEL_BLUE: Colour = (70, 130, 200)


class ModelKind(StrEnum):
    ROBOT = "robot"
    VEHICLE = "vehicle"
    TANK = "tank"
    MINIATURE = "miniature"


@dataclass(frozen=True)
class Figurine:
    """A toy as it is drawn for show."""

    look: Look
    colour: Colour
    toy: str  # an id, from which its details come
    up: Degrees = 90.0  # the bearing that is up on the players' screen, and so the way that its head points


@dataclass(frozen=True)
class Warp:
    """How paper bends, besides a plain curl. Each is a height, and a negative one bends it downward."""

    cup: Inches = 0.0  # at the middle of all four edges of the black square
    twist: Inches = 0.0  # at its front left and back right corners; the other two drop as far
    dog_ear: Inches = 0.0  # at one corner, which alone lifts
    corner: int = 0  # which one, in OpenCV's order


@dataclass(frozen=True)
class Blemish:
    """A stroke with round ends over a marker: putty, an aerial, a line that the printer missed.

    Places are forward and left of the marker's middle. All lengths are in sides of the black square.
    """

    start: tuple[float, float]
    end: tuple[float, float]
    width: float
    reflectance: float  # paper is 0.8, and ink 0.035


@dataclass(frozen=True)
class MarkerCard:
    """A printed marker with its white margin."""

    marker: int
    size: Inches  # of the black square, before the scene's print scale
    pose: Pose
    height: Inches = 0.0
    lean: tuple[Degrees, Degrees] = (0.0, 0.0)  # about its own forward and leftward axes
    curl: Inches = 0.0  # how far the black square's left and right edges lift
    curl_axis: Degrees = 0.0  # turns the line that it curls about, from forward toward the left
    warp: Warp = Warp()
    blemishes: tuple[Blemish, ...] = ()


@dataclass(frozen=True)
class SimulatedFigure:
    shape: Shape  # as it truly is, whatever the table file states
    centre: Pose
    colour: Colour = STEEL_BLUE
    look: ModelKind = ModelKind.ROBOT
    lean: tuple[Degrees, Degrees] = (0.0, 0.0)  # of its topper
    lift: Inches = 0.0  # in a hand, or standing on a book
    tipped: Degrees = 0.0  # over to its right; 90 is lying on its side
    marked: bool = True  # False once its marker has come off
    curl: Inches = 0.0  # of its marker, as for a card
    curl_axis: Degrees = 0.0
    blemishes: tuple[Blemish, ...] = ()
    figurine: Figurine | None = None  # in place of the plain model, under a camera that looks straight down

    @property
    def marker(self) -> int:
        return self.shape.marker

    @property
    def marker_pose(self) -> Pose:
        return self.shape.marker_pose(self.centre)

    @property
    def marker_height(self) -> Inches:
        return (self.shape.height or 0.0) + self.lift

    @property
    def placed(self) -> Placed:
        return Placed(self.shape.footprint, self.centre)


@dataclass(frozen=True)
class Miniature:
    """A painted wargame model, which has no marker."""

    base: Base
    centre: Pose
    colour: Colour = STEEL_BLUE
    seed: int = 0  # from which its stance, its weapons and the thickness of its base come
    height_mm: float = 32.0
    rim: Colour = (28, 28, 30)
    ground: tuple[Colour, Colour] = (
        (170, 144, 100),
        (92, 122, 54),
    )  # on its base: sand, and patches of grass
    lift: Inches = 0.0  # standing on scenery
    clear_base: bool = False  # of acrylic, which the camera cannot see

    @property
    def placed(self) -> Placed:
        return Placed(self.base.footprint, self.centre)


class Landscape(StrEnum):
    MEADOW = "meadow"
    DESERT = "desert"
    CITY = "city"
    FOUNDRY = "foundry"
    TUNDRA = "tundra"


@dataclass(frozen=True)
class BattleMat:
    """A printed cloth, with the origin at its centre."""

    terrain: Landscape = Landscape.MEADOW
    width: Inches = 60.0
    depth: Inches = 44.0
    seed: int = 0


@dataclass(frozen=True)
class SceneryBox:
    """Scenery. A figure that stands on it has its height as `lift`."""

    centre: Pose
    length: Inches
    width: Inches
    height: Inches
    colour: Colour = (176, 138, 92)


@dataclass(frozen=True)
class Sag:
    """A top that bows between its supports like a loaded beam, along its length and across it."""

    depth: tuple[Inches, Inches] = (0.0, 0.0)  # at the middle, from each of the two bows; negative is a hump
    span: tuple[Inches, Inches] = (72.0, 40.0)  # between the supports
    middle: tuple[Inches, Inches] = (0.0, 0.0)
    turn: Degrees = 0.0  # of its length, from x

    def height_at(self, x: Inches, y: Inches) -> Inches:
        turn = math.radians(self.turn)
        x, y = x - self.middle[0], y - self.middle[1]
        places = (x * math.cos(turn) + y * math.sin(turn), y * math.cos(turn) - x * math.sin(turn))
        bows = zip(self.depth, places, self.span, strict=True)
        return -sum(depth * math.cos(math.pi * place / span) for depth, place, span in bows)


@dataclass(frozen=True)
class Hand:
    palm: Pose  # the fingers point along the heading, and the arm trails behind
    height: Inches = 8.0
    colour: Colour = (214, 160, 130)


@dataclass(frozen=True)
class Surface:
    material: str = "wood"  # or "felt" or "carpet"
    colour: Colour = (84, 58, 42)
    span: Inches = 128.0  # after which its pattern repeats
    turn: Degrees = 0.0


@dataclass(frozen=True)
class Glare:
    centre: Point
    radius: Inches = 5.0
    strength: float = 0.4  # light added at its centre; white paper gives about 0.8


@dataclass(frozen=True)
class Lighting:
    level: float = 1.0
    bearing: Degrees = 125.0  # toward the lamp
    elevation: Degrees = 66.0
    unevenness: float = 0.1  # brighter by this much toward the lamp, at the edge of the picture
    vignette: float = 0.2  # darker by this much in the corners
    glare: tuple[Glare, ...] = ()
    shadow_edge: Pose | None = None  # all that lies ahead of it is in hard shadow


@dataclass(frozen=True)
class Banding:
    """A lamp's flicker, which a rolling shutter lays down the picture in bands."""

    depth: float  # the share by which the light swings either way
    period_px: float
    phase: Degrees = 0.0


@dataclass(frozen=True)
class Sensor:
    blur_px: float = 0.7
    sharpening: float = 0.0
    gamma: float = 2.2
    noise: float = 2.0  # grey levels, fresh in every frame
    jpeg_quality: int | None = 88
    mirrored: bool = False
    exposure: float = 1.0  # above about 1.25 white paper clips, and 0 is a black frame
    bloom: float = 0.0  # the share of the light that is scattered into a halo
    bloom_px: float = 3.0  # the halo's spread
    denoising: float = 0.0  # differences of about this many grey levels are smoothed away
    banding: Banding | None = None
    # What is captured, and then stretched to the lens's size. Blur, bloom and bands are in these pixels.
    native_px: tuple[int, int] | None = None
    bars_px: tuple[int, int, int, int] = (0, 0, 0, 0)  # black, at the left, top, right and bottom


@dataclass(frozen=True)
class SimulatedScene:
    camera: SimulatedCamera
    table: Table = field(default_factory=Table)  # what the players state; only its dictionary is drawn
    anchors: tuple[MarkerCard, ...] = ()
    figures: tuple[SimulatedFigure, ...] = ()
    strays: tuple[MarkerCard, ...] = ()  # a marker that came off, a duplicate, one from another game
    hands: tuple[Hand, ...] = ()
    surface: Surface = Surface()
    light: Lighting = Lighting()
    sensor: Sensor = Sensor()
    print_scale: float = 1.0
    markers_on_top: bool = False  # no toy hides a marker, which suits play but is not how rooms are
    boxes: tuple[SceneryBox, ...] = ()
    sag: Sag = Sag()  # every height in the scene is from the surface beneath it
    mat: BattleMat | None = None
    miniatures: tuple[Miniature, ...] = ()

    def figure(self, marker: int) -> SimulatedFigure:
        return {figure.marker: figure for figure in self.figures}[marker]

    def anchor(self, marker: int) -> MarkerCard:
        return {anchor.marker: anchor for anchor in self.anchors}[marker]

    def gap(self, a: int, b: int) -> Inches:
        """The true gap between the figures that carry two markers."""
        return self.figure(a).placed.gap_to(self.figure(b).placed)

    def with_figure(self, marker: int, **changes: Any) -> "SimulatedScene":
        old = self.figure(marker)
        return replace(self, figures=tuple(replace(f, **changes) if f is old else f for f in self.figures))

    def with_anchor(self, marker: int, **changes: Any) -> "SimulatedScene":
        old = self.anchor(marker)
        return replace(self, anchors=tuple(replace(a, **changes) if a is old else a for a in self.anchors))
