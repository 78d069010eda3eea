"""How a play area is shared among cameras, and where its anchors go so that their views can be joined."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from companion.geometry.pose import Inches, Point
from companion.planning.optics import Floats
from companion.planning.plan import Area, PlannedAnchor, PlannedCamera
from companion.planning.sizes import ANCHOR_REACH, LARGEST_ANCHOR
from companion.planning.spots import Boxes

PAST_THE_SEAM: Inches = 9.0  # each camera sees this far into its neighbour's part: an anchor, laid by eye
WELL_JOINED = 3  # anchors that two cameras share; two would do


class Split(NamedTuple):
    """A play area cut into equal parts, one for each camera."""

    along: int
    across: int

    def parts(self, areas: Boxes) -> Iterator[Boxes]:
        length, width = (areas.right - areas.left) / self.along, (areas.top - areas.bottom) / self.across
        for row, column in product(range(self.across), range(self.along)):
            yield Boxes(
                np.maximum(areas.left + column * length - PAST_THE_SEAM, areas.left),
                np.maximum(areas.bottom + row * width - PAST_THE_SEAM, areas.bottom),
                np.minimum(areas.left + (column + 1) * length + PAST_THE_SEAM, areas.right),
                np.minimum(areas.bottom + (row + 1) * width + PAST_THE_SEAM, areas.top),
            )

    @property
    def gaps(self) -> tuple[int, int]:
        """Between the places for anchors, along the area and across it."""
        return max(self.along, 2), 1 if self == (1, 1) else 2

    def largest_anchor(self, length: Floats, width: Floats) -> Floats:
        """The largest size, to half an inch, at which no two anchors' sheets overlap."""
        along, across = (max(3 * gaps, 4) for gaps in self.gaps)
        halves: Floats = np.floor(2 * np.minimum(length / along, width / across))
        return np.minimum(halves / 2, LARGEST_ANCHOR)


SPLITS = {1: (Split(1, 1),), 2: (Split(2, 1), Split(1, 2)), 3: (Split(3, 1),), 4: (Split(2, 2),)}


def lay_anchors(
    area: Area, split: Split, cameras: Sequence[PlannedCamera], size: Inches
) -> tuple[PlannedAnchor, ...]:
    """In the corners and at the ends of each seam, and in a seam's middle if its cameras share too few."""
    xs, ys = (
        np.linspace(low, high, gaps + 1).clip(low + ANCHOR_REACH * size, high - ANCHOR_REACH * size).tolist()
        for low, high, gaps in zip(area[:2], area[2:], split.gaps, strict=True)
    )

    def anchor(x: Inches, y: Inches) -> PlannedAnchor:
        seen_by = (number for number, each in enumerate(cameras) if each.reads_anchor(Point(x, y), size))
        return PlannedAnchor(Point(x, y), frozenset(seen_by))

    on_long_sides = xs if split.along > 1 or split.across == 1 else [xs[0], xs[-1]]
    anchors = [anchor(x, y) for y in (ys[-1], ys[0]) for x in on_long_sides]
    if split.across > 1:
        anchors += [anchor(x, ys[1]) for x in (xs[0], xs[-1])]
    if len(cameras) > 1:
        for middle in (anchor(x, ys[1]) for x in xs[1:-1]):
            if sum(middle.seen_by <= each.seen_by for each in anchors) < WELL_JOINED:
                anchors.append(middle)
    return tuple(sorted(anchors, key=lambda each: (-each.place.y, each.place.x)))
