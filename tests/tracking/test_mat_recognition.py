from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.geometry.grids import HexGrid, SquareGrid
from companion.geometry.mats import mat_anchors
from companion.geometry.pose import Pose, Transform
from companion.geometry.snapshot import Reading, TableSnapshot
from companion.geometry.table import KIT_ANCHORS
from companion.tracking.mat_recognition import recognise_mat

GRID = SquareGrid(20, 14)
grids = st.builds(SquareGrid, st.integers(6, 40), st.integers(6, 40)) | st.builds(
    HexGrid, st.integers(6, 40), st.integers(6, 40)
)
places = st.builds(Transform, st.floats(-99, 99), st.floats(-99, 99), st.floats(0, 360), st.floats(0.7, 2))


def snapshot_of(poses, print_scale=1.0):
    return TableSnapshot(
        anchors={m: Reading(pose, 0.0) for m, pose in poses.items()}, print_scale=print_scale
    )


@settings(derandomize=True, deadline=None)
@given(grids, places, st.sets(st.sampled_from(KIT_ANCHORS), min_size=4))
def test_a_mat_is_recognised_anywhere_from_any_four_anchors(grid, table_from_board, seen):
    poses = {m: table_from_board.pose(pose) for m, pose in mat_anchors(grid).items() if m in seen}
    board_from_table = recognise_mat(snapshot_of(poses), grid, 2 * table_from_board.scale)
    for cell in list(grid)[::17]:
        assert grid.candidates(board_from_table.point(table_from_board.point(grid.centre(cell)))) == (cell,)


def test_a_shrunken_print_and_crooked_taping_are_allowed_for():
    poses = {
        m: Pose(0.94 * p.x + 0.1 * (p.x > 0), 0.94 * p.y + 0.12 * (p.x > 0), 91)
        for m, p in mat_anchors(GRID).items()
    }
    assert recognise_mat(snapshot_of(poses, 0.94), GRID, 2.0).scale == pytest.approx(1 / 0.94, rel=0.01)


@pytest.mark.parametrize(
    "other", [HexGrid(20, 14), SquareGrid(21, 14), SquareGrid(20, 15), SquareGrid(14, 20)]
)
def test_another_mat_is_not_mistaken_for_it(other):
    assert recognise_mat(snapshot_of(mat_anchors(other)), GRID, 2.0) is None


def test_loose_anchors_or_too_few_are_no_mat():
    poses = dict(mat_anchors(GRID))
    assert recognise_mat(snapshot_of(poses), GRID, 4.0) is None
    assert recognise_mat(snapshot_of(poses | {90: replace(poses[90], heading=120)}), GRID, 2.0) is None
    assert recognise_mat(snapshot_of({m: poses[m] for m in (90, 91, 92)}), GRID, 2.0) is None
    assert recognise_mat(TableSnapshot(), GRID, 2.0) is None
