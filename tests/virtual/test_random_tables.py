from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from companion.virtual.random_tables import ROOMS, Room, random_scene
from companion.virtual.render import render
from tests.virtual.looking import markers_in


def test_a_seed_is_a_table():
    assert random_scene(3) == random_scene(3) != random_scene(9)


def test_tables_vary_and_their_stated_heights_are_a_rulers_error_out():
    scenes = [random_scene(seed) for seed in range(24)]
    assert {len(scene.anchors) for scene in scenes} <= set(range(3, 11))
    assert {scene.camera.lens.fisheye for scene in scenes} == {False, True}
    errors = [
        toy.shape.height - scene.figure(toy.shape.marker).marker_height
        for scene in scenes
        for toy in scene.table.toys
        if toy.shape.height
    ]
    assert np.std(errors) == pytest.approx(1 / 16, rel=0.2)
    assert all(
        scene.gap(a.marker, b.marker) > 0 for scene in scenes for a, b in combinations(scene.figures, 2)
    )


@pytest.mark.first_case_quick
@pytest.mark.parametrize("room", ["table", "floor", "mat", "tripod", "wide"])
def test_every_marker_can_be_found(room):
    scene = random_scene(1, ROOMS[room])
    assert markers_in(render(scene)).keys() == {thing.marker for thing in (*scene.anchors, *scene.figures)}


@pytest.mark.slow
def test_eighty_figures_in_4k():
    scene = random_scene(0, replace(ROOMS["crowd"], size_px=(3840, 2160)))
    picture = render(scene)
    assert picture.shape == (2160, 3840, 3)
    assert len(markers_in(picture)) == 86


def test_heights_can_be_withheld():
    assert {toy.shape.height for toy in random_scene(0, Room(heights_stated=False)).table.toys} == {None}
