"""From the PDF to cells: the sheets are joined, photographed, measured and recognised."""

import cv2
import numpy as np
import pytest

from companion.games.printables import Mat
from companion.geometry.grids import Cell, HexGrid, SquareGrid
from companion.geometry.mats import round_token, table_for_mat
from companion.geometry.pose import Pose, Transform
from companion.geometry.table import Table, Toy
from companion.printing.mats import mat_layout
from companion.printing.paper import Paper
from companion.tracking.frames import Frame
from companion.tracking.mat_recognition import recognise_mat
from companion.tracking.tracker import Tracker
from companion.virtual.camera import SimulatedCamera, SimulatedLens
from companion.virtual.render import render
from companion.virtual.scene import ModelKind, SimulatedFigure, SimulatedScene, Surface
from tests.printing.joining import DPI, assembled

PLACES = {51: (Cell(0, 0), 1), 52: (Cell(19, 13), 2), 53: (Cell(9, 6), 0), 54: (Cell(10, 6), 3)}


def photograph(grid):
    """The tokens are filmed on a bare white table, and the mat's ink is then multiplied in round them."""
    world_from_board = Transform(-8, -9, 12)
    figures = tuple(
        SimulatedFigure(
            round_token(m),
            world_from_board.pose(Pose(*grid.centre(cell), grid.heading(facing))),
            look=ModelKind.MINIATURE,
        )
        for m, (cell, facing) in PLACES.items()
    )
    camera = SimulatedCamera.aimed(SimulatedLens(), 28, 12)
    picture = render(SimulatedScene(camera, figures=figures, surface=Surface("felt", (225, 225, 225))))
    ink, whole = assembled(Mat.plain(grid), Paper.A4), mat_layout(grid, Paper.A4).whole
    for cell, _ in PLACES.values():
        x, y = grid.centre(cell)
        cv2.circle(ink, (round((x - whole.left) * DPI), round((whole.top - y) * DPI)), DPI // 2, 255, -1)
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (whole.width, whole.height)
    on_table = [(*world_from_board.point((whole.left + x, whole.top - y)), 0) for x, y in corners]
    warp = cv2.getPerspectiveTransform(
        np.float32(corners * DPI - 0.5), np.float32(camera.project(np.array(on_table)))
    )
    seen = cv2.warpPerspective(cv2.GaussianBlur(ink, (0, 0), 2.5), warp, camera.lens.size_px, borderValue=255)
    return (picture * (0.15 + 0.85 / 255 * seen[..., None])).astype(np.uint8)


@pytest.mark.slow
@pytest.mark.parametrize("grid", [SquareGrid(20, 14), HexGrid(20, 14)])
def test_a_printed_mat_needs_no_registering(grid):
    picture = photograph(grid)

    def watched(table):
        tracker = Tracker(table)
        return [tracker.step(Frame(picture, number / 15)) for number in range(12)][-1]

    with_loose_anchors = Table(toys=tuple(Toy(str(m), "", round_token(m)) for m in PLACES))
    assert recognise_mat(watched(with_loose_anchors), grid, with_loose_anchors.anchor_size)

    table = table_for_mat(with_loose_anchors)
    snapshot = watched(table)
    board_from_table = recognise_mat(snapshot, grid, table.anchor_size)
    for marker, (cell, facing) in PLACES.items():
        pose = board_from_table.pose(snapshot.readings[marker].pose)
        assert pose.point.distance_to(grid.centre(cell)) < 0.06
        assert grid.facing(pose.heading) == facing
