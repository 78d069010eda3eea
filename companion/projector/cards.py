"""Where each marker's paper is, as far as the cameras know."""

import math
from dataclasses import dataclass

import numpy as np

from companion.geometry.pose import Inches, Point, Pose
from companion.geometry.table import Table
from companion.projector.patterns import Floats
from companion.tracking.output import TrackerOutput

CARD_SIDES = 4 / 3  # a marker with its white margin


@dataclass(frozen=True)
class MarkerPaper:
    pose: Pose
    height: Inches
    side: Inches
    rough: bool = False  # it is on the move, or has not been surveyed

    def corners(self, margin: Inches = 0.0) -> Floats:
        reach = (self.side / 2 + margin) * math.sqrt(2)
        return np.array([self.pose.point.stepped(self.pose.heading + 45 + 90 * n, reach) for n in range(4)])


def cards_of(tracked: TrackerOutput, table: Table) -> dict[int, MarkerPaper]:
    """By marker. One that is hidden is taken to be where it was."""
    snapshot = tracked.snapshot
    sizes = {shape.marker: shape.size for toy in table.toys for shape in toy.shapes}
    sizes |= dict.fromkeys(table.anchors, table.anchor_size)
    sizes = {marker: size * snapshot.print_scale for marker, size in sizes.items()}
    cards = {
        marker: MarkerPaper(
            reading.pose, max(reading.height, 0), CARD_SIDES * sizes[marker], not reading.at_rest
        )
        for marker, reading in {**snapshot.anchors, **snapshot.readings}.items()
        if marker in sizes and not reading.fallen
    }
    # One that has just come into view, or has fallen, is only an outline. Its size says how high it is.
    for own, camera in [(each.own, each.camera) for each in tracked.cameras] or [(tracked, tracked.camera)]:
        for marker in (own.snapshot.outlines.keys() & sizes.keys()) - cards.keys() if camera else ():
            assert camera
            pixels = np.array(own.snapshot.outlines[marker])
            on_floor = camera.to_table(pixels)
            side = np.linalg.norm(on_floor - np.roll(on_floor, 1, axis=0), axis=1).mean()
            height = max(float(camera.position[2] * (1 - sizes[marker] / side)), 0)
            corners = camera.to_table(pixels, height)
            heading = Point(*corners[3]).bearing_to(Point(*corners[0]))
            x, y = corners.mean(axis=0).tolist()
            cards[marker] = MarkerPaper(Pose(x, y, heading), height, CARD_SIDES * sizes[marker], rough=True)
    return cards
