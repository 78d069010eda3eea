"""The best play area and camera places for some cameras and mounts.

A few hundred areas are tried at once, each from every spot that the mounts offer.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import permutations, product
from typing import NamedTuple

import numpy as np

from companion.geometry.pose import Inches, Point
from companion.planning import sizes
from companion.planning.anchors import SPLITS, Split, lay_anchors
from companion.planning.optics import FLATTEST_SIGHT, Floats, Offsets, PlannedLens
from companion.planning.plan import Area, Plan, PlannedCamera
from companion.planning.spots import Boxes, spots
from companion.planning.starts import TOYS_AT_THE_ENDS, wanted_start
from companion.planning.wish import LOWEST_CAMERA, Device, DeviceKind, Mount, PlayArea, Wish

STRIP = 0.4  # the narrowest area worth playing in, as a share of its length
STRIP_WIDTH: Inches = 48.0  # and wide enough at any length
ROOMY: Inches = 72.0  # a width that leaves room to go round the enemy
SHORTEST_AREA: Inches = 12.0
# Where the area may lie, along and across: 0 is the middle of the space, and 1 is against its edge.
SHIFTS = tuple(product((0, 0.5, 1), (0, 1 / 3, 2 / 3, 1)))
APART: Inches = 4.0  # between two cameras, at the least
TILT_COST = 0.15  # the share of its sharpness that a spot is marked down by, for each radian of tilt
UPRIGHT_COST = 0.02


def worth(space: PlayArea, length: Floats, width: Floats, pixels_an_inch: Floats) -> Floats:
    """Room for the game to start counts most, then width to move in, the whole space, and small markers."""
    whole_length, whole_width = space.usable
    least, most = wanted_start()

    def share(have: Floats, wanted: Inches, whole: Inches) -> Floats:
        return (have / min(wanted, whole)).clip(max=1)

    return (
        4 * share(length, least + TOYS_AT_THE_ENDS, whole_length)
        + 8 * share(length, most, whole_length)
        + 3 * share(width, ROOMY, whole_width)
        + 2 * length * width / (whole_length * whole_width)
        - 0.5 * sizes.MARKER_PX / pixels_an_inch
    )


def worth_of(plan: Plan) -> float:
    return float(worth(plan.wish.space, *np.array([plan.area.length, plan.area.width, plan.pixels_an_inch])))


@lru_cache(maxsize=128)
def best_plan(
    wish: Wish, cameras: int = 1, mount: Mount | None = None, *, longest: bool = False
) -> Plan | None:
    """With so many of the wish's cameras, on one kind of mount or on any. None if nothing can be read.

    `longest` gives up width for length, as far as the game can use it.
    """
    supports = tuple(each for each in wish.space.supports if mount in (None, each.mount))
    devices = tuple(d for d in wish.devices if any(wish.space.holds(each.mount, d) for each in supports))
    if len(devices) < cameras or min(wish.space.usable) <= 0:
        return None
    narrowed = replace(wish, space=replace(wish.space, supports=supports), devices=devices)
    plans = [plan for split in SPLITS[cameras] if (plan := _best_for_split(narrowed, split, longest))]
    return replace(max(plans, key=worth_of), wish=wish) if plans else None


def _best_for_split(wish: Wish, split: Split, only_longest: bool) -> Plan | None:
    """Finds the longest strip, and then how far that and a few other lengths can be widened."""
    whole_length, whole_width = wish.space.usable
    most = wanted_start()[1]

    def strip(length: Inches) -> Inches:
        return min(math.ceil(STRIP * length / 6) * 6, STRIP_WIDTH, whole_width, length)

    lengths = _steps(SHORTEST_AREA, min(whole_length, most + TOYS_AT_THE_ENDS))
    longest = _Trial(wish, split, [(length, strip(length)) for length in lengths]).longest()
    if longest is None:
        return None
    worthwhile = {min(longest, most)}
    if not only_longest:
        worthwhile |= set([length for length in lengths if length <= longest][-4:])
        if longest == lengths[-1]:
            worthwhile |= {max((longest + whole_length) // 24 * 12, longest), whole_length}
    shapes = [
        (length, width)
        for length in sorted(worthwhile)
        for width in _steps(strip(length), min(whole_width, length))
    ]
    return _Trial(wish, split, shapes).best()


def _steps(least: Inches, most: Inches) -> list[Inches]:
    """Both ends, and between them round lengths that grow coarser as they grow longer."""
    round_lengths = (*range(12, 36, 3), *range(36, 132, 6), *range(132, 240, 12), *range(240, 600, 36))
    return sorted({min(least, most), most, *(float(each) for each in round_lengths if least < each < most)})


class _Choice(NamedTuple):
    """One camera's best spot, for each area."""

    sharpness: Floats
    mount: Floats  # by its order in Mount
    x: Floats
    y: Floats
    height: Floats
    bearing: Floats
    upright: Floats
    tilt: Floats


@dataclass
class _Trial:
    """Play areas of these lengths and widths, everywhere that they may lie."""

    wish: Wish
    split: Split
    shapes: Sequence[tuple[Inches, Inches]]

    def __post_init__(self) -> None:
        self._areas = _placed(self.wish.space, self.shapes)
        self._length, self._width = self._areas.right - self._areas.left, self._areas.top - self._areas.bottom
        self._largest_anchor = self.split.largest_anchor(self._length + 1e-6, self._width + 1e-6)
        self._parts = list(self.split.parts(self._areas))
        self._choices = {
            (device, part): self._best_spots(device, part)
            for device in set(self.wish.devices)
            for part in range(len(self._parts))
        }
        # Each way of giving a camera to each part, and its pixels an inch in each area.
        self._crews = list(dict.fromkeys(permutations(self.wish.devices, len(self._parts))))
        sharpness = np.array(
            [np.min([self._choices[d, part].sharpness for part, d in enumerate(c)], 0) for c in self._crews]
        )
        readable = (
            (sharpness * sizes.LARGEST_MARKER >= sizes.MARKER_PX)
            & (sharpness * self._largest_anchor >= sizes.LEAST_ANCHOR_PX + 1)
            & (self._largest_anchor >= sizes.LEAST_ANCHOR)
        )
        self._sharpness = np.where(readable, sharpness, np.nan)

    def longest(self) -> Inches | None:
        lengths = self._length[~np.isnan(self._sharpness).all(axis=0)]
        if not len(lengths):
            return None
        return min((length for length, _ in self.shapes), key=lambda length: abs(length - lengths.max()))

    def best(self) -> Plan:
        worths = worth(self.wish.space, self._length, self._width, self._sharpness)
        crew, at = np.unravel_index(np.nanargmax(worths.round(6)), worths.shape)
        cameras = tuple(self._camera(device, part, int(at)) for part, device in enumerate(self._crews[crew]))
        area = _area(self._areas, int(at))
        size = sizes.anchor_size(float(self._sharpness[crew, at]), float(self._largest_anchor[at]))
        return Plan(self.wish, area, cameras, lay_anchors(area, self.split, cameras, size), size)

    def _camera(self, device: Device, part: int, at: int) -> PlannedCamera:
        sharpness, mount, x, y, height, bearing, upright, tilt = (
            float(values[at]) for values in self._choices[device, part]
        )
        return PlannedCamera(
            device,
            list(Mount)[round(mount)],
            Point(x, y),
            height,
            bearing % 360,
            math.degrees(tilt),
            bool(upright),
            _area(self._parts[part], at),
            sharpness,
        )

    def _best_spots(self, device: Device, number: int) -> _Choice:
        space, part, toy = self.wish.space, self._parts[number], self.wish.toy_height
        rows = [
            np.broadcast_arrays(list(Mount).index(support.mount), *spot, upright)
            for support in space.supports
            if space.holds(support.mount, device)
            for spot in spots(space, support, self._areas, part)
            for upright in (False, True)
            if not upright or _can_be_upright(device, support.mount)
        ]
        mount, x, y, height, bearing, upright = np.array(rows, float).swapaxes(0, 1)  # by spot, then area
        possible = height >= max(LOWEST_CAMERA, 2 * toy)
        # Most spots fail this quick test, that the furthest corner is not too oblique.
        far_x, far_y = np.maximum(part.right - x, x - part.left), np.maximum(part.top - y, y - part.bottom)
        possible &= np.hypot(far_x, far_y) <= (height - toy) * math.tan(math.radians(FLATTEST_SIGHT))
        own = np.hypot(x - part.x, y - part.y)
        for other in (each for each in self._parts if each is not part):
            possible &= own + APART <= np.hypot(x - other.x, y - other.y)

        # The part's corners, on the floor and at the top of the tallest toy.
        corners = np.array(list(product((part.left, part.right), (part.bottom, part.top))) * 2)
        areas = possible.nonzero()[1]
        down = height[possible] - np.repeat([0, toy], 4)[:, None]
        places = Offsets.turned(
            corners[:, 0, areas] - x[possible], corners[:, 1, areas] - y[possible], down, bearing[possible]
        )
        lens, tilt, sharpness = PlannedLens(device, upright[possible] > 0), np.zeros_like(x), np.zeros_like(x)
        tilt[possible] = lens.tilt_for(places)
        sharpness[possible] = lens.sharpness(places, tilt[possible]).min(axis=0)

        merit = sharpness * (1 - TILT_COST * np.abs(tilt) - UPRIGHT_COST * upright)
        best = merit.round(6).argmax(axis=0), np.arange(x.shape[1])
        return _Choice(*(each[best] for each in (sharpness, mount, x, y, height, bearing, upright, tilt)))


def _can_be_upright(device: Device, mount: Mount) -> bool:
    """A webcam's clip holds it level on a shelf."""
    return device.kind is DeviceKind.PHONE or mount not in (Mount.SHELF, Mount.CORNER)


def _placed(space: PlayArea, shapes: Sequence[tuple[Inches, Inches]]) -> Boxes:
    """The most central come first, so that they win a tie."""
    half = np.array(shapes) / 2
    middles = -np.floor(np.array(sorted(SHIFTS, key=sum))[:, None] * (np.array(space.usable) / 2 - half))
    boxes = np.concatenate([middles - half, middles + half], axis=-1).reshape(-1, 4)
    return Boxes(*boxes[np.sort(np.unique(boxes, axis=0, return_index=True)[1])].T)


def _area(boxes: Boxes, at: int) -> Area:
    return Area(*(float(edge[at]) for edge in boxes))
