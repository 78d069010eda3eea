from dataclasses import replace

import numpy as np
import pytest

from companion.games.catalogue import GAMES
from companion.games.looks import Look
from companion.geometry.footprint import Footprint
from companion.geometry.pose import Pose
from companion.geometry.table import Shape, Table, Toy
from companion.setup.practice import TOYS, Practice
from companion.storage.house_data import load_house
from companion.virtual.figurines.figurine import portrait, token
from companion.virtual.figurines.parts import Paint, slab
from companion.virtual.figurines.studio import rasterise
from companion.virtual.render import Renderer
from companion.virtual.scene import Figurine
from companion.virtual.table import VirtualTable
from tests.virtual.looking import markers_in

RED, BLUE = (255, 122, 112), (111, 168, 255)


def looks_in(key, mode=""):
    game = GAMES[key]
    return {e.name: game.look(e, mode) for e in game.recruits(load_house(game.package, game.house_type))}


def test_each_game_says_what_its_pieces_look_like():
    assert set(looks_in("transformers").values()) == {Look.ROBOT, Look.WINGED_ROBOT}
    assert set(looks_in("transformers", "vehicle").values()) == {Look.JET, Look.CAR, Look.TRUCK}
    assert (set(looks_in("tanks").values()), set(looks_in("formula-x").values())) == (
        {Look.TANK},
        {Look.RACER},
    )
    doom = looks_in("doom")
    assert [doom[name] for name in ("Medic", "Hell Knight", "Ash Imp", "Hellhound", "Bloater")] == [
        Look.MARINE,
        Look.BRUTE,
        Look.IMP,
        Look.HOUND,
        Look.BLOB,
    ]


@pytest.mark.parametrize("look", Look)
def test_every_look_is_mostly_in_its_sides_colour_on_nothing(look):
    pixels = np.asarray(portrait(Figurine(look, BLUE, "toy")))
    red, _, blue = pixels[pixels[..., 3] == 255, :3].mean(axis=0)
    assert blue > red + 30 and 0.2 < (pixels[..., 3] > 0).mean() < 0.85


def test_toys_differ_from_each_other_and_never_from_themselves():
    pictures = [token.__wrapped__(Figurine(Look.ROBOT, RED, toy)).tobytes() for toy in "abcda"]
    assert len(set(pictures)) == 4 and pictures[0] == pictures[-1]


def test_the_nearer_of_two_parts_shows_whichever_comes_first():
    low, high = (slab(Paint(RED), (2, 18), (2, 18), (0, top), bevel=0.01) for top in (3, 5))
    for parts in ([low, high], [high, low]):
        raster = rasterise(parts, np.eye(3), (0, 0, 0), (20, 20))
        assert raster.depth[10, 10] == pytest.approx(5) and raster.face[0, 0] == 0
        assert parts[raster.owners[raster.face[10, 10]] - 1] is high


def test_on_the_table_a_vehicle_covers_its_footprint_and_a_robot_stays_upright():
    toy = Toy("a", "", Shape(1, 2, 2.0, Footprint(6, 3)))
    world, renderer = VirtualTable(Table(anchors=(), toys=(toy,)), 40, 20, tilt=0), Renderer()

    def covered(figurine, heading):
        world.place("a", Pose(5, 2, heading), figurine=figurine, marked=False)
        pixels = renderer.draw(world.scene()).astype(int)
        places = world.scene().camera.on_table(np.argwhere(pixels[..., 0] > pixels[..., 2] + 20)[:, ::-1])
        return (places.max(axis=0) + places.min(axis=0)) / 2, np.ptp(places, axis=0)

    tank, robot = Figurine(Look.TANK, BLUE, "a"), Figurine(Look.ROBOT, BLUE, "a")
    centre, sides = covered(tank, 90)
    assert centre == pytest.approx((5, 2), abs=0.4) and sides == pytest.approx((3, 5.3), abs=0.7)
    width, height = covered(robot, 0)[1]
    assert height > width and covered(robot, 270)[1] == pytest.approx((width, height), abs=0.1)
    assert covered(replace(robot, up=0), 270)[1] == pytest.approx((height, width), abs=0.1)


def test_the_practice_toys_markers_are_read_in_both_modes():
    practice, markers = Practice(), {toy.shape.marker for toy in TOYS}
    practice.put_toys_down()
    camera = practice.world.camera(paced=False)
    assert markers_in(camera.read().pixels).keys() == markers
    for marker in markers:
        practice.transform(marker, "vehicle")
    assert markers_in(camera.read().pixels).keys() == markers
