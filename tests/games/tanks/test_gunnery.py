from fractions import Fraction

import icepool
import pytest
import shapely

from companion.games.answers import LifeSet
from companion.games.questions import Finished
from companion.games.tanks.gunnery import damage_odds
from companion.geometry.grids import Cell
from tests.games.tanks.arena import EAST, NORTH, SOUTH, WEST, arena, duel, tank, to

SHOOTER = tank("A", 0, 2, 5, EAST)


@pytest.mark.parametrize(
    ("stance", "in_line"),
    [
        ((23, 5, WEST), True),
        ((4, 6, EAST), True),
        ((9, 3, NORTH), True),  # only its front is in the lane
        ((9, 4, SOUTH), True),  # only its rear
        ((9, 7, EAST), False),
        ((2, 6, EAST), False),  # alongside
        ((0, 5, EAST), False),
    ],
)
def test_the_lane_is_three_wide_ahead_of_the_front_at_any_distance(stance, in_line):
    assert ("shoot:B" in arena(SHOOTER, tank("B", 1, *stance)).options) == in_line


def test_a_wall_or_another_tank_blocks_the_line():
    assert "hides B" in duel(walls=[(6, 5)]).options["shoot"].barred
    screened = arena(SHOOTER, tank("B", 1, 11, 5, WEST), tank("C", 0, 6, 5, NORTH))
    assert "hides B" in screened.options["shoot"].barred


def test_either_square_of_the_target_will_do_and_the_better_line_is_used():
    for obstacle in ("walls", "cover"):
        table = arena(SHOOTER, tank("B", 1, 7, 5, NORTH), **{obstacle: [(6, 5)]})
        assert table.options["shoot:B"].chance == Fraction(7, 10)


def test_the_lane_is_drawn_with_the_shadow_of_a_wall():
    lane = shapely.union_all([shapely.Polygon(zone.outline) for zone in duel(walls=[(6, 5)]).view.zones])
    lit = [
        lane.contains(shapely.Point(x + 0.5, y + 0.5))
        for x, y in ((4, 4), (5, 6), (6, 5), (7, 5), (4, 7), (3, 6))
    ]
    assert lit == [True, True, True, False, False, False]


@pytest.mark.parametrize(("roll", "damage"), [(1, 9), (2, 9), (3, 4), (7, 4)])
def test_the_sources_example_shoot_seven_against_defense_five(roll, damage):
    table = duel().play("shoot:B", roll, 9)
    assert table.state.tank("B").hit_points == 20 - damage
    shot, _, hit = table.events[:3]
    assert (shot.chance, shot.succeeded, shot.side) == (0.7, True, 0)
    assert (hit.kind, hit.target, hit.amount, hit.measured) == ("hit", "B", damage, 7)


def test_a_roll_over_shoot_misses_and_a_partial_hit_does_at_least_one():
    assert [event.kind for event in duel().play("shoot:B", 8).events] == ["roll", "miss", "turn"]
    assert duel().play("shoot:B", 7, 1).state.tank("B").hit_points == 19


@pytest.mark.parametrize(("hit", "full"), [(7, 2), (5, -1), (13, 11), (12, 3), (0, -4)])
def test_the_odds_agree_with_icepool(hit, full):
    d10 = icepool.d10
    damage = d10.map(lambda roll: d10 if roll <= full else (d10 // 2).clip(1, None) if roll <= hit else 0)
    assert damage_odds(hit, full) == {amount: damage.probability(amount) for amount in range(11)}


@pytest.mark.parametrize(
    ("cover", "hit_on"), [([(4, 5)], 7), ([(5, 5)], 5), ([(5, 5), (8, 5)], 5), ([(5, 6)], 7)]
)
def test_cover_costs_two_once_unless_it_is_next_to_the_front(cover, hit_on):
    assert max(duel(cover=cover).play("shoot:B").question.good) == hit_on


def test_a_shot_that_cannot_hit_is_barred():
    assert "Cover spoils" in duel(cover=[(6, 5)], shoot=2).refusal("shoot:B")


def test_a_wall_has_no_defense_adds_up_damage_and_falls_to_cover_at_five():
    table = duel(walls=[(6, 5)]).play("terrain", "clear:6,5", 7, 4)
    assert [mark.label for mark in table.view.marks] == ["4/5"]
    table.play("ambush", "terrain", "clear:6,5", 7, 1)
    assert table.state.terrain.cover == {Cell(6, 5)} and not table.state.terrain.walls
    assert "Swap it for cover" in table.log


def test_cover_is_shot_away_with_no_roll():
    table = duel(cover=[(6, 6)]).play("terrain", "clear:6,6")
    assert not table.state.terrain.cover and table.question.prompt == "B’s turn"
    assert "cover 3 squares ahead, on the left. Take it off" in table.log


def test_under_five_hit_points_a_tank_can_do_anything_but_move_or_turn():
    assert not duel(hit_points=5).options["move"].barred
    table = duel(hit_points=4)
    assert {key for key, option in table.options.items() if not option.barred} == {
        "shoot:B",
        "repair",
        "ambush",
    }
    assert table.refusal(to((2, 5, NORTH))) and table.view.pieces[0].tags == ("Disabled",)


def test_at_zero_a_tank_leaves_the_mat_and_the_last_side_wins():
    table = duel().play(LifeSet("B", 3), "shoot:B", 1, 8)
    assert [event.kind for event in table.events[-3:]] == ["hit", "out", "end"]
    assert isinstance(table.question, Finished) and table.question.winner == 0
    assert table.view.pieces[1].placed is None


@pytest.mark.parametrize(("before", "rolls", "after"), [(4, (3, 6), 10), (18, (1, 9), 20), (4, (4,), 4)])
def test_repair_restores_a_d10_up_to_the_starting_total(before, rolls, after):
    table = duel(hit_points=before).play("repair", *rolls)
    assert (table.state.tank("A").hit_points, table.question.prompt) == (after, "B’s turn")


def test_teammates_are_not_targets_and_in_a_free_for_all_everyone_is():
    def targets(side):
        table = arena(SHOOTER, tank("B", 1, 11, 6, WEST), tank("C", side, 11, 4, WEST))
        return [option.target for option in table.question.options if option.target]

    assert (targets(0), targets(2)) == (["B"], ["B", "C"])


@pytest.mark.parametrize(
    ("answers", "told"),
    [
        (("shoot:B", 1, 9), "A rolls 9 for damage. A hits B for 9."),
        (("shoot:B", 7, 9), "A rolls 9 for damage, halved. A hits B for 4."),
        (("terrain", "clear:6,6", 7, 4), "A rolls 4 for damage. A hits the wall for 4"),
        (("repair", 1, 9), "A rolls 9 and repairs 2 hit points."),
    ],
)
def test_the_die_for_damage_or_repair_is_told(answers, told):
    assert told in duel(walls=[(6, 6)], hit_points=18).play(*answers).log
