"""Where to put the camera, what it will see, and how large to print.

Places are on the table, from the middle of the playing area: x along its width, y away from the camera.
"""

import math
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from companion.games.catalogue import GAMES
from companion.geometry.lengths import Units, in_both_units
from companion.geometry.pose import Degrees, Inches, Point

LOWEST_CAMERA: Inches = 18.0
HIGHEST_CAMERA: Inches = 240.0
LARGEST_SPACE: Inches = 600.0
PICTURE_USED = 0.94  # leaves room for a camera that is aimed by eye
FLATTEST_SIGHT: Degrees = 60.0  # from straight down; beyond it markers are slivers, and toys hide each other
MARKER_PX, ANCHOR_PX = 26, 72  # across the black square, the narrow way, at the worst corner
LEAST_MARKER: Inches = 0.75
LARGEST_MARKER: Inches = 3.0
LEAST_ANCHOR: Inches = 2.0
LARGEST_ANCHOR: Inches = 6.0  # fills a sheet


class Mount(StrEnum):
    OVERHEAD = "overhead"
    SHELF = "shelf"
    TRIPOD = "tripod"


STANDS_BACK: dict[Mount, Inches] = {Mount.SHELF: 4.0, Mount.TRIPOD: 16.0}  # from the area's near edge


@dataclass(frozen=True)
class Wish:
    """Raises ValueError, in words fit to show a player, for what no room or camera is like."""

    width: Inches = 72.0
    depth: Inches = 40.0
    headroom: Inches = 66.0  # the highest that the camera can go, above the playing surface
    mount: Mount = Mount.OVERHEAD
    field_of_view: Degrees = 78.0  # corner to corner, as on a webcam's box
    size_px: tuple[int, int] = (1920, 1080)
    toy_height: Inches = 6.0  # of the highest marker

    def __post_init__(self) -> None:
        for what, value, least, most, say in (
            ("The width", self.width, 6, LARGEST_SPACE, in_both_units),
            ("The depth", self.depth, 6, LARGEST_SPACE, in_both_units),
            ("The camera’s height", self.headroom, LOWEST_CAMERA, HIGHEST_CAMERA, in_both_units),
            ("The field of view", self.field_of_view, 30, 140, "{}°".format),
            ("The picture’s shorter side", min(self.size_px), 240, 8000, "{} pixels".format),
            ("The toys’ height", self.toy_height, 0, self.headroom / 2, in_both_units),
        ):
            if not least <= value <= most:
                raise ValueError(f"{what} must be from {say(least)} to {say(most)}.")

    @property
    def focal_px(self) -> float:
        return math.hypot(*self.size_px) / 2 / math.tan(math.radians(self.field_of_view / 2))


@dataclass(frozen=True)
class Plan:
    wish: Wish
    camera: Point  # the spot straight below it
    camera_height: Inches
    tilt: Degrees  # from straight down
    view: tuple[Point, ...]  # what it sees of the table: near left, near right, far right, far left
    width: Inches  # of the playing area: as wished, or as much of it as can be seen
    depth: Inches
    pixels_an_inch: float  # at the worst corner, the narrow way

    @property
    def fits(self) -> bool:
        return (self.width, self.depth) == (self.wish.width, self.wish.depth)

    @property
    def marker_size(self) -> Inches:
        return min(max(math.ceil(4 * MARKER_PX / self.pixels_an_inch) / 4, LEAST_MARKER), LARGEST_MARKER)

    @property
    def anchor_size(self) -> Inches:
        return min(max(math.ceil(2 * ANCHOR_PX / self.pixels_an_inch) / 2, LEAST_ANCHOR), LARGEST_ANCHOR)

    @property
    def sharp_enough(self) -> bool:
        """False when even the largest markers would be small in the picture."""
        return self.marker_size * self.pixels_an_inch >= MARKER_PX

    @property
    def length(self) -> Inches:
        return max(self.width, self.depth)

    @property
    def small_table_factor(self) -> float:
        """Scales the rules' distances so that any game fits; 1 when all already do."""
        scalings = [game.small_table for game in GAMES.values() if game.small_table]
        return min((scaling.factor_for(self.length) for scaling in scalings), default=1.0)

    def advice(self, units: Units = Units.INCHES) -> tuple[str, ...]:
        say = units.say
        where = "over the middle, looking straight down"
        if self.wish.mount is not Mount.OVERHEAD:
            where = (
                f"{say(STANDS_BACK[self.wish.mount])} back from the middle of the near side, "
                f"tilted {self.tilt:.0f}° from straight down"
            )
        anchor, marker = (say_size(size, units) for size in (self.anchor_size, self.marker_size))
        lines = [
            f"Put the camera {say(self.camera_height)} above the table, {where}.",
            f"It covers {'all' if self.fits else 'only'} {say(self.width)} by {say(self.depth)}."
            + ("" if self.fits else " For more, raise it or use a wider lens."),
            f"Print anchors of {anchor} and markers of {marker}.",
        ]
        if not self.sharp_enough:
            lines.append("Far markers will be hard to read. Use a sharper camera or a smaller space.")
        return tuple(lines)


def say_size(size: Inches, units: Units) -> str:
    return f"{size:g} in" if units is Units.INCHES else units.say(size)


def plan(wish: Wish) -> Plan:
    """The sharpest view of the whole space or, if the room is too low, of as much as can be seen."""
    heights = np.append(np.arange(max(LOWEST_CAMERA, 2 * wish.toy_height), wish.headroom), wish.headroom)
    for percent in range(100, 0, -1):
        width, depth = (
            side if percent == 100 else max(math.floor(side * percent / 100), 1)
            for side in (wish.width, wish.depth)
        )
        back = 0.0 if wish.mount is Mount.OVERHEAD else depth / 2 + STANDS_BACK[wish.mount]
        tilts, sharpness = _sightings(wish, width, depth, back, heights)
        if sharpness.any():
            best = int(sharpness.argmax())
            height, tilt = float(heights[best]), float(tilts[best])
            view = _view(wish, back, height, tilt)
            return Plan(
                wish, Point(0, -back), height, math.degrees(tilt), view, width, depth, float(sharpness[best])
            )
    raise ValueError("From there the camera sees too little of the table. Raise it, or put it overhead.")


def _sightings(
    wish: Wish, width: Inches, depth: Inches, back: Inches, heights: NDArray[np.float64]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """For each height, the tilt in radians and the pixels an inch: 0 if a corner is out of sight."""
    # The near and far corners on one side, each on the table and at the top of a toy.
    away = back + np.array([-1, -1, 1, 1]) * depth / 2
    drop = heights[:, None] - np.array([0, 1, 0, 1]) * wish.toy_height
    angles = np.arctan2(away, drop)
    tilts = (angles.min(axis=1) + angles.max(axis=1)) / 2
    off_axis = angles - tilts[:, None]
    ahead = np.hypot(away, drop) * np.cos(off_axis)
    across, up = width / 2 / ahead, np.tan(off_axis)
    half_width, half_height = np.array(wish.size_px) * PICTURE_USED / 2 / wish.focal_px
    slant = np.arctan2(np.hypot(width / 2, away), drop) if back else np.zeros_like(drop)
    seen = (across <= half_width) & (np.abs(up) <= half_height) & (slant <= math.radians(FLATTEST_SIGHT))

    # How the picture moves for an inch along x and along y; its least stretch is the narrow way.
    sine, cosine = np.sin(tilts)[:, None], np.cos(tilts)[:, None]
    motion = np.array([[np.ones_like(up), -across * sine], [np.zeros_like(up), cosine - up * sine]]) / ahead
    narrow = np.linalg.svd(np.moveaxis(motion, (0, 1), (2, 3)), compute_uv=False)[..., 1]
    return tilts, wish.focal_px * narrow.min(axis=1) * seen.all(axis=1)


def _view(wish: Wish, back: Inches, height: Inches, tilt: float) -> tuple[Point, ...]:
    half_width, half_height = (side / 2 / wish.focal_px for side in wish.size_px)
    edges = []
    for edge in (-math.atan(half_height), math.atan(half_height)):
        angle = min(tilt + edge, math.radians(80))  # the top of the picture may be above the horizon
        ahead = height / math.cos(angle) * math.cos(angle - tilt)
        edges.append((half_width * ahead, height * math.tan(angle) - back))
    (near_x, near_y), (far_x, far_y) = edges
    return Point(-near_x, near_y), Point(near_x, near_y), Point(far_x, far_y), Point(-far_x, far_y)
