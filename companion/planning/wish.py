"""What the players have: a space, places for a camera, and cameras.

Each value raises ValueError, in words fit to show a player, for what no room or camera is like.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from companion.geometry.lengths import in_both_units
from companion.geometry.pose import Degrees, Inches
from companion.tracking.sources.picture_sizes import NAMED_SIZES, USUAL_SIZE, SizePx

LEAST_SIDE: Inches = 6.0
LARGEST_SIDE: Inches = 600.0
LOWEST_CAMERA: Inches = 18.0
HIGHEST_CAMERA: Inches = 240.0
NARROWEST_LENS: Degrees = 30
WIDEST_LENS: Degrees = 140
MOST_CAMERAS = 4
CLEAR_OF_WALLS: Inches = 6.0  # for the play area and for a lens


def _check(
    what: str, value: float, least: float, most: float, say: Callable[[float], str] = in_both_units
) -> None:
    if not least <= value <= most:
        raise ValueError(f"{what} must be from {say(least)} to {say(most)}.")


class SurfaceKind(StrEnum):
    CARPET = "carpet"
    FLOOR = "floor"
    TABLE = "table"


class Mount(StrEnum):
    OVERHEAD = "overhead"
    SHELF = "shelf"
    CORNER = "corner"
    TRIPOD = "tripod"
    ARM = "arm"


class DeviceKind(StrEnum):
    WEBCAM = "webcam"
    PHONE = "phone"


class Support(NamedTuple):
    """Something that can hold a camera. A shelf or a corner is at this height, and the rest go up to it."""

    mount: Mount
    height: Inches


@dataclass(frozen=True)
class Device:
    kind: DeviceKind = DeviceKind.WEBCAM
    size_px: SizePx = NAMED_SIZES[USUAL_SIZE]
    field_of_view: Degrees = 78.0  # corner to corner, as on a webcam's box

    def __post_init__(self) -> None:
        _check("The field of view", self.field_of_view, NARROWEST_LENS, WIDEST_LENS, "{}°".format)
        _check("The picture’s shorter side", min(self.size_px), 240, 8000, "{} pixels".format)


WEBCAM = Device()
PHONE = Device(DeviceKind.PHONE, NAMED_SIZES["4K"], 74.0)  # a 26 mm main lens, cut to 16:9
USUAL_DEVICES = {device.kind: device for device in (WEBCAM, PHONE)}


@dataclass(frozen=True)
class PlayArea:
    """A floor from wall to wall, or a table's top. Heights are from that surface."""

    surface: SurfaceKind
    length: Inches
    width: Inches
    headroom: Inches  # a room's ceiling, or the highest that a camera can go above a table
    supports: tuple[Support, ...]

    def __post_init__(self) -> None:
        _check("The length", self.length, LEAST_SIDE, LARGEST_SIDE)
        _check("The width", self.width, LEAST_SIDE, LARGEST_SIDE)
        _check("The height", self.headroom, LOWEST_CAMERA, HIGHEST_CAMERA)
        for mount, height in self.supports:
            _check(f"The {mount}’s height", height, LOWEST_CAMERA, self.headroom)

    @property
    def walled(self) -> bool:
        return self.surface is not SurfaceKind.TABLE

    @property
    def sides(self) -> tuple[Inches, Inches]:
        """Along x and along y: the longer first, whichever way round they were given."""
        return max(self.length, self.width), min(self.length, self.width)

    @property
    def usable(self) -> tuple[Inches, Inches]:
        """The largest play area."""
        along, across = (side - 2 * CLEAR_OF_WALLS * self.walled for side in self.sides)
        return along, across

    def holds(self, mount: Mount, device: Device) -> bool:
        """A phone must be tapped and charged, so it goes on a ceiling only if there is nowhere else."""
        out_of_reach = self.walled and mount is Mount.OVERHEAD and device.kind is DeviceKind.PHONE
        return not out_of_reach or len(self.supports) == 1


@dataclass(frozen=True)
class Wish:
    space: PlayArea
    devices: tuple[Device, ...] = (WEBCAM,)
    toy_height: Inches = 6.0  # of the highest marker

    def __post_init__(self) -> None:
        _check("The number of cameras", len(self.devices), 1, MOST_CAMERAS, str)
        _check("The toys’ height", self.toy_height, 0, self.space.headroom / 2)
