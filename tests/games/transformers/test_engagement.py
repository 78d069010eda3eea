import pytest

from companion.games.answers import Chose, GapSet, LifeSet
from tests.games.transformers.table import Table, duel, figure


def engaged(table):
    return table.battle.engaged_with("A")


def test_enemies_engage_under_an_inch_and_part_at_six():
    table = duel(5)
    assert [engaged(table.move(x)) for x in (4, 4.1, -0.9, -1)] == [(), ("B",), ("B",), ()]


def test_backing_off_and_returning_in_one_move_breaks_it():
    assert engaged(duel(0.5).move(-6, -2)) == ()


def test_allies_never_engage():
    assert engaged(Table(figure("A", 0), figure("B", 0), figure("C", 1)).begin(0, 2.2, 40)) == ()


def test_it_ends_when_one_is_destroyed():
    table = Table(figure("A", 0), figure("B", 1), figure("C", 1)).begin(0, 2.2, 40)
    assert table.option("shoot:C").barred
    assert not table.answer(LifeSet("B", 0)).option("shoot:C").barred


def test_an_engaged_robot_may_punch_any_enemy_in_reach():
    table = Table(figure("A", 0), figure("B", 1), figure("C", 1)).begin(0, 2.2, -2.2, robots="A")
    assert not (table.option("punch:B").barred or table.option("punch:C").barred)


def test_up_to_two_inches_the_other_player_may_agree_to_a_punch():
    table = duel(2, robots="A").choose("punch:B")
    assert (table.question.prompt, table.question.side) == ("Close enough to punch?", 1)
    assert engaged(table.choose("yes")) == ("B",)
    assert table.roll(5).choose("punch:B").roll(5).life("B") == 8


def test_a_no_costs_nothing_and_holds_until_someone_moves():
    table = duel(2, robots="A").choose("punch:B").choose("no")
    assert (table.battle.actions, engaged(table)) == (9, ())
    assert table.refusal(Chose("punch:B"))
    assert table.move(0.5).refusal(Chose("punch:B")) is None


def test_past_two_inches_nobody_is_asked():
    assert duel(2.1, robots="A").option("shoot:B").barred.startswith("In the void")


@pytest.mark.parametrize(("key", "partners"), [("call:0", ("B",)), ("call:1", ())])
def test_a_close_call_at_an_inch_is_put_to_the_players_at_once(key, partners):
    table = duel(5).move(3.97, error=0.1)
    assert [option.label for option in table.question.options] == [
        "Under 1 in: melee",
        "1 in to 1 ft: the void",
    ]
    assert engaged(table.choose(key)) == partners
    assert table.question.mover == "A"


def test_so_is_one_at_six_inches_between_the_engaged():
    table = duel(0.5).move(-5.55, error=0.1)
    assert [option.label for option in table.question.options] == [
        "Under 6 in: still engaged",
        "6 in or more: free",
    ]
    assert engaged(table.choose("call:0")) == ("B",)


def test_a_close_call_on_range_waits_for_a_shot():
    table = duel(30).move(12.04, error=0.1)
    assert table.question.mover == "A"
    assert table.choose("shoot:B").question.prompt == "Close call"
    assert max(table.choose("call:1").question.good) == 7
    assert max(table.roll(19).choose("shoot:B").question.good) == 7


def test_a_shot_called_into_the_void_costs_nothing():
    table = duel(30).move(17.96, error=0.1).choose("shoot:B").choose("call:0")
    assert table.battle.actions == 7
    assert table.option("shoot:B").barred


def test_a_typed_gap_holds_until_either_moves():
    table = duel(30).answer(GapSet("A", "B", 13))
    assert max(table.choose("shoot:B").question.good) == 8
    assert max(table.roll(19).move(1).choose("shoot:B").question.good) == 7


def test_a_typed_gap_changes_a_shot_that_is_about_to_be_rolled():
    assert max(duel(30).choose("shoot:B").answer(GapSet("A", "B", 13)).question.good) == 8
    assert duel(30).choose("shoot:B").answer(GapSet("A", "B", 5)).battle.step == "act"
