"""The places that a mount offers a camera. None is above the ceiling, outside the walls or in the way."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from companion.geometry.pose import Degrees, Inches
from companion.planning.optics import Floats
from companion.planning.wish import CLEAR_OF_WALLS, LOWEST_CAMERA, Mount, PlayArea, Support

UNDER_THE_CEILING: Inches = 4.0  # the lens hangs this far below it
BEHIND_A_TABLE: Inches = 4.0  # a shelf's lens, from the table's edge
TRIPOD_LEGS: Inches = 14.0  # kept clear of the play area and the walls
TRIPOD_STEP_BACK: Inches = 24.0
ARM_REACH: Inches = 24.0  # in over the play area's edge
OFF_CENTRE = (0.2, 0.4, 0.6, 0.8)  # a hanging camera's distance from the middle of its part, in heights
CORNER_TURNS: tuple[Degrees, ...] = (-10, 0, 10)
BEARINGS: tuple[Degrees, ...] = (90, 270, 0, 180)  # the way that a camera on each side faces


class Boxes(NamedTuple):
    """Many rectangles, from the middle of the space."""

    left: Floats
    bottom: Floats
    right: Floats
    top: Floats

    @property
    def x(self) -> Floats:
        return (self.left + self.right) / 2

    @property
    def y(self) -> Floats:
        return (self.bottom + self.top) / 2


class CameraPlace(NamedTuple):
    """One way to place a camera, worked out for each of many play areas."""

    x: Floats
    y: Floats
    height: Floats | Inches
    bearing: Floats | Degrees


def spots(space: PlayArea, support: Support, areas: Boxes, parts: Boxes) -> Iterator[CameraPlace]:
    """For a camera that is to see `parts` of the play `areas`. Its height is NaN where it cannot go."""
    height = min(support.height, space.headroom - UNDER_THE_CEILING * space.walled)
    x, y = (np.full_like(parts.x, side / 2) for side in space.sides)
    whole = Boxes(-x, -y, x, y)
    shelves = _grown(whole, -CLEAR_OF_WALLS if space.walled else BEHIND_A_TABLE)
    in_the_way = areas if space.walled else whole  # of whatever stands on the floor
    match support.mount:
        case Mount.OVERHEAD:
            heights = [height] if space.walled else _heights(height, 32)
            return _hanging(shelves if space.walled else whole, parts, heights)
        case Mount.SHELF:
            return _round(shelves, parts, height)
        case Mount.CORNER:
            return _in_corners(shelves, parts, height)
        case Mount.TRIPOD:
            return _on_tripods(space, in_the_way, parts, height)
        case Mount.ARM:
            return _on_arms(in_the_way, parts, height)


def _hanging(within: Boxes, parts: Boxes, heights: list[Inches]) -> Iterator[CameraPlace]:
    """Over the middle or, to take in more, off it toward whichever side has the more room."""
    yield from (CameraPlace(parts.x, parts.y, height, 90) for height in heights)
    way_x, way_y = (np.where(middle < 0, 1, -1) for middle in (parts.x, parts.y))
    for off in (round(share * heights[0]) for share in OFF_CENTRE):
        x = np.clip(parts.x + way_x * off, within.left, within.right)
        y = np.clip(parts.y + way_y * off, within.bottom, within.top)
        yield CameraPlace(parts.x, y, heights[0], np.where(way_y < 0, 90.0, 270.0))
        yield CameraPlace(x, parts.y, heights[0], np.where(way_x < 0, 0.0, 180.0))


def _in_corners(ring: Boxes, parts: Boxes, height: Inches) -> Iterator[CameraPlace]:
    for y, x in product((ring.bottom, ring.top), (ring.left, ring.right)):
        toward = np.degrees(np.arctan2(parts.y - y, parts.x - x))
        yield from (CameraPlace(x, y, height, toward + turn) for turn in CORNER_TURNS)


def _on_tripods(space: PlayArea, clear_of: Boxes, parts: Boxes, highest: Inches) -> Iterator[CameraPlace]:
    room_x, room_y = (side / 2 - TRIPOD_LEGS if space.walled else np.inf for side in space.sides)
    for back, height in product((TRIPOD_LEGS, TRIPOD_LEGS + TRIPOD_STEP_BACK), _heights(highest, 3)):
        for spot in _round(_grown(clear_of, back), parts, height):
            stands = (np.abs(spot.x) <= room_x) & (np.abs(spot.y) <= room_y)
            yield spot._replace(height=np.where(stands, height, np.nan))


def _on_arms(clear_of: Boxes, parts: Boxes, highest: Inches) -> Iterator[CameraPlace]:
    """As near the middle of the part as an arm reaches."""
    left, bottom, right, top = _grown(clear_of, -ARM_REACH)
    x, y = parts.x, parts.y
    ring = Boxes(np.minimum(left, x), np.minimum(bottom, y), np.maximum(right, x), np.maximum(top, y))
    for height in _heights(highest, 6):
        yield from _round(ring, parts, height)


def _round(ring: Boxes, parts: Boxes, height: Inches) -> Iterator[CameraPlace]:
    """On each side of the ring, square on to the middle of the part."""
    places = (parts.x, ring.bottom), (parts.x, ring.top), (ring.left, parts.y), (ring.right, parts.y)
    return (CameraPlace(x, y, height, bearing) for (x, y), bearing in zip(places, BEARINGS, strict=True))


def _grown(boxes: Boxes, margin: Inches) -> Boxes:
    return Boxes(boxes.left - margin, boxes.bottom - margin, boxes.right + margin, boxes.top + margin)


def _heights(highest: Inches, count: int) -> list[Inches]:
    """For a mount that can be lowered, which makes a small area sharper."""
    lower = np.geomspace(highest, min(LOWEST_CAMERA, highest), count)[1:].round()
    return [highest, *(height for height in lower.tolist() if height < highest)]
