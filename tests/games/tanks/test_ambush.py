from companion.games.answers import LifeSet
from companion.games.tanks.driving import Stance
from tests.games.tanks.arena import EAST, NORTH, SOUTH, WEST, arena, tank, to

# B looks down columns 5 to 7. A's front enters them on its second step, and its rear leaves on the sixth.
ACROSS = to((8, 5, EAST))


def trap(*more, hit_points=20, **scenery):
    mover = tank("A", 0, 2, 5, EAST, move=8, defense=2, hit_points=hit_points)
    return arena(tank("B", 1, 6, 11, SOUTH, shoot=9, defense=4), mover, *more, **scenery).play("ambush")


def test_an_ambush_fires_with_defense_at_the_first_step_into_the_lane():
    table = trap().play("move", 6)
    assert "ambush" in table.preview(ACROSS).summary
    table.play(ACROSS)
    assert (table.question.side, table.state.drive.steps[0]) == (1, (4, 5, EAST))
    assert table.play("fire").question.good == {1, 2, 3, 4}
    table.play(2, 7)
    assert (table.state.tank("A").hit_points, table.state.tank("A").stance) == (13, (8, 5, EAST))


def test_a_tank_that_the_ambush_disables_stops_there():
    table = trap(hit_points=8).play("move", 6, ACROSS, "fire", 1, 4)
    assert table.view.pieces[1].placed.pose == Stance(4, 5, EAST).pose
    assert "A stops where it was hit" in table.log
    assert "A sets out to drive 6 squares" in table.log and "A drives" not in table.log


def test_turning_within_the_lane_springs_it_too():
    table = arena(tank("B", 1, 11, 5, WEST), tank("A", 0, 2, 5, EAST)).play("ambush", "turn", "left")
    assert table.question.prompt == "B: ambush!"


def test_it_fires_once_but_may_be_held_for_another_tank():
    def second_tank_meets(*answers):
        table = trap(tank("C", 0, 2, 7, EAST)).play("move", 6, ACROSS, *answers)
        return table.play("move", 3, to((5, 7, EAST), piece="C")).question.prompt

    assert second_tank_meets("fire", 10) == "B’s turn"
    assert second_tank_meets("hold") == "B: ambush!"


def test_it_lapses_at_the_ambushers_next_turn():
    table = trap().play("ambush", "move", 1, "stay", "move", 6, ACROSS)
    assert table.question.prompt == "B’s turn"


def test_allies_and_tanks_behind_walls_pass_safely():
    walled = trap(walls=[(5, 8), (6, 8), (7, 8)]).play("move", 6, ACROSS)
    assert walled.question.prompt == "B’s turn"
    friendly = trap(tank("C", 1, 4, 0, NORTH)).play("ambush", "turn", "right")
    assert friendly.question.prompt == "B’s turn"


def test_two_ambushers_fire_in_the_order_that_the_path_meets_them():
    table = trap(tank("C", 1, 9, 0, NORTH, in_ambush=True)).play("move", 6, ACROSS)
    assert table.question.prompt == "B: ambush!"
    assert table.play("fire", 10).question.prompt == "C: ambush!"


def test_an_ambusher_taken_out_by_hand_loses_its_shot():
    table = trap(tank("C", 1, 20, 0, NORTH)).play("move", 6, ACROSS, "fire", LifeSet("B", 0))
    assert table.question.prompt == "C’s turn"
