"""All that the displays show at one moment, as plain values that another thread may render."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.core.presentation import Presentation
from companion.core.ruler.presentation import RulerPresentation
from companion.core.scene import Scene
from companion.displays.portraits import Portrait
from companion.displays.voice import VoiceCue
from companion.geometry.pose import Degrees, Point


@dataclass(frozen=True)
class ShownFloor:
    scene: Scene
    extent: tuple[Point, ...]
    turn: Degrees  # of the tablet's view
    frame: str | None  # the camera's frame that the scene lies in. None on the virtual table, or when lost.


@dataclass(frozen=True)
class InPlay:
    shown: Presentation
    game: str  # its title
    started: bool  # a first turn has begun
    winner: int | None
    facings: Mapping[int, Degrees]  # by side: which way its player looks across the board
    portraits: Mapping[str, Portrait]  # by piece


@dataclass(frozen=True, eq=False)  # a scene holds a picture, which is too much to compare
class Showing:
    visit: str = ""  # new each time that a match or the ruler is opened
    floor: ShownFloor | None = None
    match: InPlay | None = None
    ruler: RulerPresentation | None = None
    voice: VoiceCue | None = None  # while a TV is asked to do the talking
