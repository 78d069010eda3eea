"""How to know a printed mat when it is seen."""

from companion.geometry.grids import Grid
from companion.geometry.mats import ANCHOR_CELLS, mat_anchors
from companion.geometry.pose import Degrees, Inches, Transform
from companion.geometry.snapshot import TableSnapshot
from companion.tracking.alignment import fit_transform

# What taping sheets together and measuring them can leave, and no scatter of loose anchors would match.
LEAST_ANCHORS = 4
MOST_SHIFT_CELLS = 0.25
MOST_TURN: Degrees = 8.0
MOST_STRETCH = 0.02


def recognise_mat(snapshot: TableSnapshot, grid: Grid, anchor_size: Inches) -> Transform | None:
    """`board_from_table` if the anchors are those of this grid's printed mat, and otherwise None.

    `anchor_size` is that of the Table being watched. It need not be the mat's own for this to work.
    """
    printed = mat_anchors(grid)
    pairs = [(seen.pose, printed[marker]) for marker, seen in snapshot.anchors.items() if marker in printed]
    if len({seen.point for seen, _ in pairs}) < LEAST_ANCHORS:
        return None
    board_from_table = fit_transform(
        [seen.point for seen, _ in pairs], [known.point for _, known in pairs], scaled=True
    )
    anchor_cells = anchor_size * snapshot.print_scale * board_from_table.scale
    on_board = [(board_from_table.pose(seen), known) for seen, known in pairs]
    fits = abs(anchor_cells / ANCHOR_CELLS - 1) <= MOST_STRETCH and all(
        seen.distance_to(known) <= MOST_SHIFT_CELLS and abs(seen.turn_to(known)) <= MOST_TURN
        for seen, known in on_board
    )
    return board_from_table if fits else None
