"""One table, laid with a kit of any sizes. Anchors 90 and 91 are 44 in apart."""

import numpy as np

from companion.geometry.footprint import Footprint
from companion.geometry.pose import Pose
from companion.geometry.table import KIT_ANCHORS, Shape
from companion.printing.base_cards import base_card_shape
from companion.virtual.camera import SimulatedCamera, SimulatedLens
from companion.virtual.scene import MarkerCard, SimulatedFigure, SimulatedScene

ANCHORS = ((-22, 11, 80), (22, 11, 200), (22, -11, 10), (-22, -11, 300), (-2, 11, 45), (3, -11, 120))
TOYS = {1: Pose(-11, 1, 10), 2: Pose(11, -1, 175), 3: Pose(0, 0, 90)}
FOOTPRINT = Footprint(2.4, 3.2)


def laid_out(anchor_sizes, marker_sizes, *, on_cards=True, print_scale=1.0, turned=False):
    """Give one size for all, or one for each. Turned, every anchor lies in the opposite one's place."""
    places = [(-x, -y, heading) for x, y, heading in ANCHORS] if turned else ANCHORS
    anchors = zip(KIT_ANCHORS, np.resize(anchor_sizes, len(ANCHORS)).tolist(), places, strict=True)
    shapes = (
        base_card_shape(m, FOOTPRINT, size, print_scale) if on_cards else Shape(m, size, 3.0 + m, FOOTPRINT)
        for m, size in zip(TOYS, np.resize(marker_sizes, len(TOYS)).tolist(), strict=True)
    )
    return SimulatedScene(
        SimulatedCamera.aimed(SimulatedLens((1280, 720), 66), 46, 6),
        anchors=tuple(MarkerCard(marker, size, Pose(*place)) for marker, size, place in anchors),
        figures=tuple(SimulatedFigure(shape, TOYS[shape.marker]) for shape in shapes),
        print_scale=print_scale,
    )
