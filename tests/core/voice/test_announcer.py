"""What is said in a battle, and when. A is to act, with nine actions, and hits B on six or less."""

import pytest

from companion.core.commands import FocusPiece, History, Request
from companion.games.answers import Chose, LifeSet, Rolled
from companion.geometry.pose import Pose
from tests.core.scripted import PLACES
from tests.core.voice.listening import Talking

CRITICAL, HIT, MISS, FUMBLE = (Rolled((face,), "pad") for face in (1, 4, 19, 20))
NO_DODGE = MISS
OPENING = "A, nine actions. At B. Six or less."


@pytest.fixture
def fresh(tmp_path):
    return Talking(tmp_path).begin()


@pytest.fixture
def table(fresh):
    assert fresh.listen() == f"Three. {OPENING}"
    return fresh


def roll(table, *rolls):
    for each in rolls:
        table.reply(each).wait(0.1)
    return table.listen()


def set_down(table, piece, pose):
    return table.put(piece, pose).change(piece, at_rest=True).listen()


def test_nothing_is_said_twice_while_nothing_changes(table):
    assert table.show().listen(10) == ""


def test_a_new_target_or_another_roll_is_named(table):
    assert table.gesture(FocusPiece("C")).listen() == "At C. Six or less."
    assert table.tap("Transform").listen() == "Transform on seven."
    assert roll(table, MISS) == "Stuck. Transform on seven."
    assert table.gesture(FocusPiece("C")).listen() == "At C. Six or less."


def test_a_fumble_passes_the_turn(table):
    assert roll(table, FUMBLE) == "Fumble! B, nine actions. At A. Six or less."


def test_the_fallen_and_the_winner(table):
    table.reply(LifeSet("C", 0)).listen()
    assert table.reply(LifeSet("B", 1)).listen() == "B is down to one. Six or less."
    assert roll(table, HIT) == "Hit! Dodge on five."
    assert roll(table, NO_DODGE) == f"One damage. B falls to pieces. {table.prompt.title}."
    assert table.session.presentation.finished


def test_a_quick_roll_cuts_off_its_question_and_loses_neither_result_nor_name(fresh):
    fresh.wait(1.0).reply(MISS)
    assert fresh.listen() == "Three. Miss. A, eight actions. At B. Six or less."
    assert fresh.ear.cut[-1] == "A, nine actions."


def test_a_newer_result_replaces_a_waiting_one_but_not_a_life_total(table):
    assert roll(table, CRITICAL, NO_DODGE, MISS) == "Critical! B is down to eight. Miss. Six or less."


def test_a_life_total_that_has_become_untrue_is_never_finished(table):
    table.reply(HIT).wait(0.1).reply(NO_DODGE)
    while table.ear.started[-1] != "B is down to nine.":
        table.wait(0.1)
    heard = roll(table, HIT, NO_DODGE)
    assert "B is down to eight." in heard and "nine" not in heard


def test_an_undo_cuts_off_what_it_undid_and_says_where_things_stand(table):
    table.reply(CRITICAL).wait(0.2).gesture(History.UNDO)
    assert (table.listen(), table.ear.cut[-1]) == (OPENING, "Critical!")


def test_rolling_them_all_gives_only_results_and_keeps_up(table):
    before = len(table.ear.started)
    table.reply(Request.ROLL_THEM_ALL)
    while table.prompt.rolling_on:
        table.wait(0.1)
    during, ended_s = table.ear.started[before:], table.now_s
    assert "Miss." in during and not [line for line in during if "or less" in line or "Dodge on" in line]
    assert table.listen().endswith("B, nine actions. At A. Six or less.") and table.now_s - ended_s < 8


def test_with_roll_for_me_nobody_is_asked_for_the_dodge(table):
    table.core.change_settings(auto_roll=True)
    table.reply(HIT).wait(1)
    assert table.ear.started[-1] == "Hit!"


def test_a_carried_toy_tells_its_cost_as_it_changes(table):
    places = (Pose(0, -5), Pose(0, -7), Pose(0, -15), Pose(0, -95), Pose(0, -85))
    said = [table.carry("A", place).listen(1.2) for place in places]
    assert said == ["One action.", "", "Two actions.", "Too far.", "Nine actions."]


def test_a_sweep_and_a_trembling_hand_cause_no_chatter(table):
    for y in range(2, 18, 2):
        table.carry("A", Pose(0, -2 * y))
    assert table.listen(0.5) == "Four actions."
    for y in (29, 31) * 10:
        table.carry("A", Pose(0, -y)).wait(0.4)
    assert table.listen() in ("Three actions.", "Three actions. Four actions.")


def test_a_toy_that_is_put_back_costs_nothing_and_the_roll_is_asked_for_again(table):
    table.carry("A", Pose(0, -5)).listen(0.5)
    assert set_down(table, "A", PLACES["A"]) == "At B. Six or less."


def test_a_move_that_takes_every_action_hands_over_after_a_pause(table):
    assert set_down(table, "A", Pose(0, 85)) == "Nine actions."
    assert table.listen(3).startswith("B, nine actions. At A.")
    assert roll(table, MISS).startswith("Miss. ")


def test_no_shot_says_why_and_asks_for_no_roll(table):
    table.reply(LifeSet("C", 0)).listen()
    assert set_down(table, "A", Pose(32, 0)) == "Four actions. In the void. Five actions left."


def test_a_close_call_sends_the_players_to_the_screen(table):
    set_down(table, "A", Pose(26, 0))
    assert table.tap("Fire at B").listen() == "Close call. Choose on the screen."


def test_a_toy_out_of_place_and_a_camera_that_stops(table):
    assert set_down(table, "C", Pose(60, 20)) == "Put C back."
    assert set_down(table, "C", PLACES["C"]) == "Six or less."
    assert table.unplug().listen(5) == "No picture from the camera."


def test_the_apps_turn_is_told_and_its_toy_asked_for(tmp_path):
    table = Talking(tmp_path)
    table.begin(by_app=(1,)).listen()
    assert set_down(table, "A", Pose(32, 0))  # in B’s void
    heard = table.reply(Chose("end")).listen(8)
    assert heard.startswith("B’s turn. ") and heard.endswith("Move B to its outline.")
    assert "B attacks A. " in set_down(table, "B", table.battle.figure("B").pose) + table.listen(5)


def test_hush_is_at_once_and_repeat_still_answers(table):
    table.reply(CRITICAL).wait(0.1).announcer.hush()
    assert roll(table, NO_DODGE) == "" and table.ear.cut[-1] == "Critical!"
    table.announcer.repeat()
    assert table.listen() == "Two damage. B is down to eight. A, eight actions. At B. A, six or less."
    assert roll(table, MISS) == ""
    table.announcer.hush(False)
    assert table.listen() == "A, seven actions. At B. Six or less."


def test_leaving_the_match_stops_the_voice(fresh):
    fresh.wait(0.1).core.leave_match()
    assert fresh.listen(5) == "" and not fresh.ear.speaking
