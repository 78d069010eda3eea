"""The physical facts of a table: its anchors and its toys. Stats belong to the roster."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from companion.geometry.footprint import Footprint, Placed
from companion.geometry.kit import SLEDS, Kit
from companion.geometry.pose import Inches, Pose

DEFAULT_DICTIONARY = "DICT_4X4_100"
KIT_ANCHORS = (90, 91, 92, 93, 94, 95)
KIT_ANCHOR_SIZE: Inches = 4.0
KIT_MARKER_SIZE: Inches = 1.5
MAX_OTHER_KITS = 5


@dataclass(frozen=True)
class Shape:
    """A toy in one mode: where its marker sits, and what it covers."""

    marker: int
    size: Inches = KIT_MARKER_SIZE  # side of the black square
    height: Inches | None = None  # of the marker above the table; None leaves it to the camera
    footprint: Footprint = field(default_factory=Footprint)
    offset: Inches = 0.0  # the figure's centre lies this far ahead of the marker's
    sled: str = ""  # the size of sled that it stands on, if any. Its height and offset then follow.

    def seated(self, print_scale: float | None) -> Self:
        """This shape with its front at the nose of its sled, if it has one."""
        if not self.sled:
            return self
        nose = SLEDS[self.sled].nose(self.size) * (print_scale or 1.0)
        return replace(self, height=0.0, offset=round(nose - _length(self.footprint) / 2, 3))

    def with_footprint(self, footprint: Footprint) -> Self:
        """About the same centre or, on a sled, with the same front."""
        if not self.sled:
            return replace(self, footprint=footprint)
        return replace(self, footprint=footprint, offset=round(self.front - _length(footprint) / 2, 3))

    @property
    def front(self) -> Inches:
        """How far the figure's front lies ahead of the marker's centre."""
        return self.offset + _length(self.footprint) / 2

    def placed(self, marker_pose: Pose) -> Placed:
        return Placed(self.footprint, marker_pose.ahead(self.offset))

    def marker_pose(self, centre: Pose) -> Pose:
        return centre.ahead(-self.offset)


def _length(footprint: Footprint) -> Inches:
    return footprint.length or footprint.diameter


@dataclass(frozen=True)
class Toy:
    id: str  # joins it to the roster, and survives a new name or marker
    name: str
    shape: Shape
    modes: Mapping[str, Shape] = field(default_factory=dict)  # only those that differ from `shape`

    def shape_in(self, mode: str) -> Shape:
        return self.modes.get(mode, self.shape)

    @property
    def shapes(self) -> tuple[Shape, ...]:
        return (self.shape, *self.modes.values())

    @property
    def markers(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(shape.marker for shape in self.shapes))


@dataclass(frozen=True)
class Tape:
    """A distance measured by tape, from the centre of one anchor to the centre of another."""

    between: tuple[int, int]
    distance: Inches


@dataclass(frozen=True)
class Table:
    anchors: tuple[int, ...] = KIT_ANCHORS
    anchor_size: Inches = KIT_ANCHOR_SIZE
    toys: tuple[Toy, ...] = ()
    dictionary: str = DEFAULT_DICTIONARY
    tapes: tuple[Tape, ...] = ()
    print_scale: float | None = None  # printed size over stated size, once a tape has settled it
    # Taken in set-up since the camera last found the anchors. They are never saved, for anchors get moved.
    fresh_tapes: tuple[Tape, ...] = ()
    other_kits: tuple[Kit, ...] = ()  # printed, but not in use

    @property
    def markers(self) -> set[int]:
        """Every number in use."""
        return {*self.anchors, *(shape.marker for toy in self.toys for shape in toy.shapes)}

    def with_shapes(self, changed: Callable[[Shape], Shape]) -> Self:
        toys = tuple(
            replace(toy, shape=changed(toy.shape), modes={m: changed(s) for m, s in toy.modes.items()})
            for toy in self.toys
        )
        return replace(self, toys=toys)

    def with_print_scale(self, scale: float | None) -> Self:
        """Replaces every tape with this scale. Base cards came from the same printer, so they follow."""

        def rescaled(shape: Shape) -> Shape:
            if shape.sled:
                return shape.seated(scale)
            offset = round(shape.offset * (scale or 1.0) / (self.print_scale or 1.0), 3)
            return replace(shape, offset=offset) if shape.height == 0 and scale != self.print_scale else shape

        return replace(self.with_shapes(rescaled), tapes=(), print_scale=scale, fresh_tapes=())
