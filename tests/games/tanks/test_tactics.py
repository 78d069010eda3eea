from random import Random

from companion.games.answers import Chose
from companion.games.square_mat.terrain import Terrain
from companion.games.tanks.driving import Stance
from companion.games.tanks.scouting import posts
from companion.geometry.grids import Cell
from companion.match.simulation import best_play, next_answer
from tests.games.tanks.arena import EAST, NORTH, WEST, arena, duel, tank


def choice(table):
    return best_play(table.referee, table.position, Random(0))


def test_it_finishes_off_the_weaker_of_two_targets():
    table = arena(
        tank("A", 0, 2, 5, EAST), tank("B", 1, 11, 6, WEST), tank("C", 1, 11, 4, WEST, hit_points=3)
    )
    assert choice(table) == Chose("shoot:C")


def test_disabled_and_with_nothing_to_shoot_it_repairs():
    assert choice(arena(tank("A", 0, 2, 5, NORTH, hit_points=2), tank("B", 1, 11, 5, WEST))) == Chose(
        "repair"
    )


def test_it_shoots_through_a_wall_that_it_cannot_get_round():
    table, rng = duel(walls=[(7, row) for row in range(12)]), Random(0)
    while answer := next_answer(table.referee, table.position, [best_play] * 2, rng):
        table.play(answer)
    assert table.question.winner is not None


def test_it_drives_round_a_teammate_that_blocks_its_shot():
    table = arena(tank("A", 0, 0, 5, EAST), tank("C", 1, 22, 5, WEST), tank("B", 0, 19, 5, EAST))
    assert choice(table) == Chose("move")


def test_no_post_has_a_hull_in_its_line():
    terrain, target = Terrain.blank(12, 6), Stance(11, 3, WEST)
    assert Stance(0, 3, EAST) in dict(posts(terrain, target, hulls=frozenset()))
    assert Stance(0, 3, EAST) not in dict(posts(terrain, target, hulls={Cell(5, 3)}))
