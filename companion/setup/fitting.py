"""Fitting a footprint to a toy's picture. Places are inches from the marker: x to its right, y ahead."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.geometry.footprint import Footprint
from companion.geometry.pose import Inches, Point
from companion.geometry.table import Shape
from companion.tracking.frames import Pixels

CLOSE_UP_PX = 480  # across its span, which is its shorter side
MIDDLE = 0.2  # of the picture's width, from its centre
LEAST_SIDE: Inches = 0.4
LARGEST_SIDE: Inches = 60.0


def close_up(
    pixels: Pixels,
    outline: Sequence[Point],
    marker_side: Inches,
    ahead: Inches,
    span: Inches,
    aspect: float = 1.0,
) -> Pixels:
    """Part of the picture, at least `span` each way and centred `ahead` of the marker, with the front up.

    It is true to scale at the marker's own height, wherever the camera is. The view from above is true
    only on the table, and would show a tall toy's top well away from its marker.
    """
    corners = np.array([(-1, 1), (1, 1), (1, -1), (-1, -1)]) * marker_side / 2
    size = round(CLOSE_UP_PX * max(aspect, 1)), round(CLOSE_UP_PX / min(aspect, 1))
    close = (corners - [0, ahead]) * [1, -1] * CLOSE_UP_PX / span + (np.array(size) - 1) / 2
    # Affine, as four corners this close together say too little about perspective.
    frame_from_close = np.linalg.lstsq(np.column_stack([close, np.ones(4)]), np.array(outline))[0].T
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return np.asarray(cv2.warpAffine(pixels, frame_from_close, size, flags=flags), np.uint8)


def off_centre(pixels: Pixels, outline: Sequence[Point]) -> bool:
    """Out there the camera sees a toy's side, and its feet seem to stand away from its top."""
    rows, columns = pixels.shape[:2]
    return bool(outline[0].distance_to(Point(columns / 2, rows / 2)) > MIDDLE * columns)


def sides(footprint: Footprint) -> tuple[Inches, Inches]:
    """Length and width, of a disc too."""
    return footprint.length or footprint.diameter, footprint.width or footprint.diameter


def sized(shape: Shape, length: Inches, width: Inches, *, round_base: bool) -> Shape:
    length, width = (round(min(max(side, LEAST_SIDE), LARGEST_SIDE), 2) for side in (length, width))
    return shape.with_footprint(
        Footprint(diameter=max(length, width)) if round_base else Footprint(length, width)
    )


def stretched(shape: Shape, corner: Point, *, at_front: bool = False) -> Shape:
    """About its centre, until a corner of its box lies there. On a sled, its front stays at the nose."""
    length, width = (round(2 * abs(half), 1) for half in (corner.y - shape.offset, corner.x))
    if shape.sled:
        length = sides(shape.footprint)[0] if at_front else round(shape.front - corner.y, 1)
    return sized(shape, length, width, round_base=bool(shape.footprint.diameter))


def slid(shape: Shape, forward: Inches) -> Shape:
    return shape if shape.sled else replace(shape, offset=round(shape.offset + forward, 2))
