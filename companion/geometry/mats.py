"""Printed mats and tokens: where a mat's built-in anchors lie.

Mats that have been printed are still on people's tables, so none of these numbers may change.
"""

from collections.abc import Mapping
from dataclasses import replace

from companion.geometry.footprint import Footprint
from companion.geometry.grids import Grid
from companion.geometry.pose import Inches, Pose
from companion.geometry.table import DEFAULT_DICTIONARY, KIT_ANCHORS, Shape, Table

USUAL_CELL: Inches = 1.0
ANCHOR_CELLS = 2.0  # the side of an anchor's black square
ANCHOR_PLOT_CELLS = 2.8  # with its white margin
TANK_MARKERS = range(21, 33)
ROUND_MARKERS = range(51, 75)


def mat_anchors(grid: Grid) -> Mapping[int, Pose]:
    """In board units: three down each side, upright, and clear of the middle, where sheets often meet."""
    width, height = grid.size
    left, right = -ANCHOR_PLOT_CELLS / 2 - 0.1, width + ANCHOR_PLOT_CELLS / 2 + 0.1
    reach = max((height - ANCHOR_PLOT_CELLS) / 2, ANCHOR_PLOT_CELLS)
    bottom, top = height / 2 - reach, height / 2 + reach
    inset = max(reach / 2, ANCHOR_PLOT_CELLS)
    places = (
        (left, top),
        (right, top),
        (right, bottom),
        (left, bottom),
        (left, bottom + inset),
        (right, top - inset),
    )
    return {marker: Pose(x, y, 90) for marker, (x, y) in zip(KIT_ANCHORS, places, strict=True)}


def table_for_mat(table: Table, cell: Inches = USUAL_CELL) -> Table:
    """The same toys, measured against a printed mat's anchors."""
    return replace(
        table, anchors=KIT_ANCHORS, anchor_size=ANCHOR_CELLS * cell, dictionary=DEFAULT_DICTIONARY, tapes=()
    )


def tank_token(marker: int, cell: Inches = USUAL_CELL) -> Shape:
    return Shape(marker, 0.7 * cell, 0.0, Footprint(2 * cell, cell))


def round_token(marker: int, cell: Inches = USUAL_CELL) -> Shape:
    return Shape(marker, 0.55 * cell, 0.0, Footprint(diameter=cell))
