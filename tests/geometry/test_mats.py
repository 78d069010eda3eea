import pytest

from companion.geometry.grids import SquareGrid
from companion.geometry.mats import mat_anchors, table_for_mat
from companion.geometry.table import KIT_ANCHORS, Shape, Table, Tape, Toy

GRID = SquareGrid(20, 14)


def test_printed_mats_keep_their_layout():
    places = [number for pose in mat_anchors(GRID).values() for number in pose.point]
    assert places == pytest.approx([-1.5, 12.6, 21.5, 12.6, 21.5, 1.4, -1.5, 1.4, -1.5, 4.2, 21.5, 9.8])


def test_a_mats_table_keeps_the_toys_and_drops_the_tapes():
    toys = (Toy("a", "A", Shape(1)),)
    table = Table((80, 81, 82), 5.0, toys, tapes=(Tape((80, 81), 60),), print_scale=0.97)
    assert table_for_mat(table, 1.25) == Table(KIT_ANCHORS, 2.5, toys, print_scale=0.97)
