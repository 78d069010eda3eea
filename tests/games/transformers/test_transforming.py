import pytest

from companion.games.answers import Arranged, GapSet
from companion.geometry.footprint import Footprint
from companion.geometry.pose import Pose
from tests.games.transformers.table import duel

LONG = Footprint(8, 3)


def gap(table):
    return table.referee.rules.field.gap(table.battle, "A", "B").inches


def test_it_takes_an_action_and_a_skill_roll():
    table = duel(30).choose("transform").roll(8)
    assert (table.battle.figure("A").mode, table.battle.actions) == ("vehicle", 8)
    assert table.choose("transform").roll(7).battle.figure("A").mode == "robot"


def test_a_twenty_ends_the_turn():
    assert duel(30).choose("transform").roll(20).battle.active == "B"


def test_the_toy_goes_back_for_nothing_with_its_new_footprint():
    table = duel(30, vehicle=LONG)
    assert gap(table) == 27
    table.choose("transform").roll(1)
    assert table.refusal(Arranged({"A": Pose(1.2, 0)})) == "A is not back on its outline yet."
    table.answer(Arranged({"A": Pose(0.8, 0)}))
    assert (gap(table), table.battle.actions) == (29.2, 8)


def test_one_that_was_in_reach_may_be_set_back_in_reach():
    table = duel(3.5, vehicle=LONG).choose("transform").roll(1)
    table.answer(Arranged({"A": table.question.spots[0].pose}))
    assert gap(table) == pytest.approx(0.5, abs=0.13)
    assert table.battle.actions == 8
    assert not table.option("punch:B").barred


def test_one_that_was_not_may_not():
    assert duel(6, vehicle=LONG).choose("transform").roll(1).refusal(Arranged({"A": Pose(5.5, 0)}))


def test_on_screen_only_the_rules_change_and_the_footprint_does_not():
    table = duel(30, vehicle=LONG).choose("transform").roll(1).choose("screen_only")
    assert gap(table) == 27
    assert table.move(6).battle.actions == 6
    assert table.choose("transform").roll(1).battle.step == "act"


def test_the_last_action_waits_for_the_toy_before_the_turn_passes():
    table = duel(30, rank=1).choose("transform").roll(1)
    assert table.battle.active == "A"
    assert table.answer(Arranged({"A": Pose(0, 0)})).battle.active == "B"


def back(table):
    return table.answer(Arranged({"A": table.question.spots[0].pose}))


@pytest.mark.parametrize("typed", [0.5, 13])
def test_a_typed_distance_outlasts_it_and_sends_the_toy_nowhere(typed):
    table = back(duel(30, vehicle=LONG).answer(GapSet("A", "B", typed)).choose("transform").roll(1))
    assert (gap(table), table.battle.figure("A").pose) == (typed, Pose(0, 0))


def test_a_typed_distance_outlasts_a_toy_that_comes_back_a_little_off():
    table = duel(30).answer(GapSet("A", "B", 13)).choose("transform").roll(1)
    assert gap(table.answer(Arranged({"A": Pose(0.6, 0)})).measure(A=0.6)) == 13


def test_a_toy_that_still_reaches_its_foe_goes_back_exactly_where_it_stood():
    assert duel(0.9).choose("transform").roll(1).question.spots[0].pose == Pose(0, 0)


@pytest.mark.parametrize("short", [0, 0.2, 0.44, 0.9])
def test_the_next_move_of_an_engaged_figure_starts_where_its_toy_was_set_down(short):
    table = duel(3.5, vehicle=LONG).choose("transform").roll(1)
    set_down = table.question.spots[0].pose.ahead(-short)
    assert table.answer(Arranged({"A": set_down})).battle.figure("A").pose == set_down
    assert table.move(set_down.x - 2.96).battle.actions == 7
