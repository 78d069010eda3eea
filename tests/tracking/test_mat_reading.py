"""Printed tokens, set down carelessly on printed mats, read as the right cells and facings."""

import math
from dataclasses import replace
from random import Random

import pytest

from companion.games.tanks.driving import Stance, readings
from companion.geometry import mats
from companion.geometry.grids import HexGrid, SquareGrid
from companion.geometry.pose import Pose, Transform
from companion.geometry.table import Table, Toy
from companion.tracking.frames import Frame
from companion.tracking.mat_recognition import recognise_mat
from companion.tracking.tracker import Tracker
from companion.virtual.camera import SimulatedCamera
from companion.virtual.random_tables import Room, random_scene
from companion.virtual.render import render
from companion.virtual.scene import MarkerCard, SimulatedFigure
from companion.virtual.toys import usual_look

PLACEMENTS = 1000
ROOM = Room(view_width=40, figures=0)
SLOP_CELLS, SLOP_DEGREES = 0.2, 12


def lay_out(grid, rng):
    """Each token's shape, its true place, and what it should read as."""
    free, tokens = set(grid), []
    for marker in mats.TANK_MARKERS if isinstance(grid, SquareGrid) else ():
        stances = (Stance(*rng.choice(sorted(free)), rng.randrange(4)) for _ in range(99))
        stance = next(stance for stance in stances if free.issuperset(stance.squares))
        free -= {near for square in stance.squares for near in (square, *grid.neighbours(square))}
        tokens.append((mats.tank_token(marker), stance.pose, [stance]))
    for marker in mats.ROUND_MARKERS:
        cell = rng.choice(sorted(free))
        free -= {cell, *grid.neighbours(cell)}
        tokens.append((mats.round_token(marker), Pose(*grid.centre(cell), rng.uniform(0, 360)), [cell]))
    return tokens


def carelessly(pose, rng):
    point = pose.point.stepped(rng.uniform(0, 360), rng.uniform(0, SLOP_CELLS))
    return Pose(*point, pose.heading + rng.uniform(-SLOP_DEGREES, SLOP_DEGREES))


def readings_of_one_picture(seed):
    rng, grid = Random(seed), (SquareGrid, HexGrid)[seed % 2](20, 14)
    world_from_board = Transform(turn=rng.uniform(-8, 8)).after(Transform(-grid.size.x / 2, -grid.size.y / 2))
    tokens = lay_out(grid, rng)
    table = mats.table_for_mat(Table(toys=tuple(Toy(str(shape.marker), "", shape) for shape, _, _ in tokens)))
    room = random_scene(seed, ROOM)
    lens = room.camera.lens
    scene = replace(
        room,
        camera=SimulatedCamera.aimed(
            lens, 20 / math.tan(math.radians(lens.field_of_view / 2)), rng.uniform(0, 20)
        ),
        table=table,
        anchors=tuple(
            MarkerCard(m, 2.0, world_from_board.pose(p)) for m, p in mats.mat_anchors(grid).items()
        ),
        figures=tuple(
            SimulatedFigure(shape, world_from_board.pose(carelessly(pose, rng)), look=usual_look(shape))
            for shape, pose, _ in tokens
        ),
    )
    snapshot = Tracker(table).step(Frame(render(scene, seed), 0))
    board_from_table = recognise_mat(snapshot, grid, table.anchor_size)
    for shape, _, truth in tokens:
        if board_from_table and (reading := snapshot.readings.get(shape.marker)):
            pose = board_from_table.pose(reading.pose)
            yield truth == (
                readings(pose, grid) if shape.footprint.length else list(grid.candidates(pose.point))
            )
        else:
            yield False


@pytest.mark.first_case_quick
@pytest.mark.parametrize("seed", [0, 1], ids=["squares", "hexes"])
def test_every_token_in_a_picture_reads_right(seed):
    assert set(readings_of_one_picture(seed)) == {True}


@pytest.mark.slow
def test_999_in_1000_placements_read_right():
    right = [each for seed in range(34) for each in readings_of_one_picture(seed)]
    print(f"{sum(right)} of {len(right)}")
    assert len(right) >= PLACEMENTS
    assert right.count(False) <= len(right) // 1000
