"""A base card's geometry, which set-up can assume for a marker that it finds lying flat.

The toy stands centred on a cross, and the marker lies on a tab behind it. Cards that have been
printed are still in use, so these numbers may not change.
"""

import math
from dataclasses import replace

from companion.geometry.footprint import Footprint
from companion.geometry.pose import Inches
from companion.geometry.table import KIT_MARKER_SIZE, Shape

TOY_ROOM: Inches = 3.0  # from the cross back to the marker's white margin: half of the longest toy


def base_card_offset(marker_size: Inches = KIT_MARKER_SIZE) -> Inches:
    """From the marker's centre forward to the cross."""
    return TOY_ROOM + marker_size * 2 / 3


def base_card_shape(
    marker: int, footprint: Footprint, marker_size: Inches = KIT_MARKER_SIZE, print_scale: float = 1.0
) -> Shape:
    """A marker's size is recorded as it was asked for, but an offset as it truly came out."""
    return Shape(marker, marker_size, 0.0, footprint, base_card_offset(marker_size) * print_scale)


def is_on_base_card(shape: Shape) -> bool:
    """A sled counts as one."""
    return bool(shape.sled) or (not shape.height and abs(shape.offset) >= shape.size)


def with_marker_size(shape: Shape, size: Inches, print_scale: float = 1.0) -> Shape:
    """A larger marker lies further back on its base card."""
    if size == shape.size or shape.sled or not is_on_base_card(shape):
        return replace(shape, size=size).seated(print_scale)
    further = (base_card_offset(size) - base_card_offset(shape.size)) * print_scale
    offset = max(round(abs(shape.offset) + further, 3), size)
    return replace(shape, size=size, offset=math.copysign(offset, shape.offset))
