import pytest

from companion.core.commands import History, Request
from companion.games.answers import Chose, LifeSet, Rolled, SceneryLaid
from companion.geometry.pose import Pose, Transform
from tests.core.scripted import PLACES, Scripted, box_at


@pytest.fixture
def table(tmp_path):
    return Scripted(tmp_path).begin()


def test_a_carried_toy_shows_its_cost_but_cannot_yet_be_confirmed(table):
    move = table.change("A", pose=Pose(14, 0), at_rest=False).situation.move
    assert (move.preview.summary, move.settled) == ("1 ft 2 in · 2 actions", False)
    assert table.situation.ghosts["A"].pose == PLACES["A"]


def test_a_dropped_snapshot_loses_no_leg(table):
    table.put("A", Pose(0, 15), Pose(10, 15)).tap("Confirm the move")
    assert (table.battle.actions, table.situation.move, table.situation.strays) == (6, None, ())


def test_a_move_carries_the_cameras_error_bars(table):
    table.put("A", Pose(37.03, 0)).tap("Confirm the move")
    assert table.match.question.prompt == "Close call"


def test_a_toy_put_back_was_never_moved(table):
    assert table.put("A", Pose(99, 0)).situation.move.refusal
    assert table.put("A", Pose(0.7, 0)).situation.move is None
    assert len(table.put("A", Pose(9, 0)).situation.move.answer.legs) == 1


def test_a_nudge_may_be_counted_but_is_otherwise_forgotten(table):
    assert not table.put("A", Pose(0.8, 0)).situation.move.binding
    table.reply(Chose("end"))
    assert (table.battle.figure("A").pose, table.situation.strays) == (PLACES["A"], ())


def test_a_toy_moved_out_of_turn_gets_a_ghost_until_it_is_back(table):
    (stray,) = table.put("B", Pose(30, 0)).situation.strays
    assert (stray.piece.id, stray.guided, table.situation.ghosts["B"].pose) == ("B", False, PLACES["B"])
    assert table.put("B", Pose(39.5, 0)).situation.strays == ()


def test_or_is_left_where_it_is(table):
    table.put("B", Pose(30, 0)).tap("Leave it where it is")
    assert (table.battle.figure("B").pose.x, table.battle.actions, table.situation.strays) == (30, 9, ())


def test_a_covered_toy_has_not_moved(table):
    assert table.change("A", seen=False).situation.unseen == {"A"}
    assert (table.situation.move, table.situation.strays) == (None, ())


def test_undo_across_a_move_guides_the_toy_back(table):
    table.put("A", Pose(15, 0)).tap("Confirm the move")
    table.gesture(History.UNDO)
    assert (table.situation.move, table.situation.strays[0].guided) == (None, True)
    assert table.put("A", Pose(0.3, 0)).situation.strays == ()
    assert table.put("A", Pose(5, 0)).situation.move.preview.summary == "5 in · 1 action"


def test_a_transformed_toy_is_confirmed_when_it_is_back_and_not_before(table):
    table.reply(Chose("transform"))
    table.reply(Rolled((1,)))
    assert (
        table.wait(3).change("A", seen=False).wait(1).change("A", seen=True).wait(3).battle.step == "return"
    )
    assert table.put("A", Pose(8, 0)).wait(3).battle.step == "return"
    assert table.put("A", Pose(0.4, 0)).wait(2).battle.step == "act"
    assert table.battle.figure("A").toy_mode == "robot"


def test_a_dead_camera_leaves_the_pieces_to_a_finger(table):
    table.change("A", pose=Pose(3, 0), at_rest=False)
    table.trouble = "Unplugged."
    table.show().drag("A", Pose(20, 0))
    table.tap("Confirm the move")
    assert (table.battle.actions, table.situation.strays) == (7, ())


def test_a_fingers_word_stands_until_the_toy_itself_moves(table):
    table.drag("A", Pose(20, 0))
    table.show().tap("Confirm the move")
    assert table.show().situation.move is None
    assert table.put("A", Pose(26, 0)).situation.move.preview.summary == "6 in · 1 action"


def test_the_app_says_where_to_move_its_piece_and_waits_for_it(tmp_path):
    table = Scripted(tmp_path, auto_roll=True).begin(by_app={0})
    table.put("B", Pose(6, 0)).tap("Leave it where it is")
    table.reply(LifeSet("C", 0))  # which leaves it one enemy, in the void
    (stray,) = table.wait(30).situation.strays
    revision = table.match.revision
    assert (stray.piece.id, stray.guided) == ("A", True)
    assert table.wait(10).match.revision == revision
    assert table.put("A", table.situation.ghosts["A"].pose).wait(2).match.revision > revision


@pytest.mark.parametrize(("auto_dodge", "step"), [(True, "dodge"), (False, "offer_dodge")])
def test_the_obvious_dodge_is_taken_unless_that_is_switched_off(tmp_path, auto_dodge, step):
    table = Scripted(tmp_path, auto_dodge=auto_dodge).begin()
    table.reply(Chose("shoot:B"))
    table.reply(Rolled((1,)))
    assert table.wait(3).battle.step == step


def test_nothing_answers_by_itself_after_an_undo(tmp_path):
    table = Scripted(tmp_path, auto_roll=True).begin()
    table.reply(Chose("transform"))
    assert isinstance(table.wait(1.5).match.entry.answer, Rolled)
    revision = table.gesture(History.UNDO).match.revision
    assert table.wait(5).match.revision == revision and table.prompt.roll.attempt == "Transform"


ELSEWHERE = Transform(13, -70, 125)


def test_toys_that_still_stand_find_the_board_under_a_moved_camera(table):
    again = table.reopened({**PLACES, "C": Pose(20, 9)}, ELSEWHERE)
    assert not again.session.play.backend.search
    assert [stray.piece.id for stray in again.situation.strays] == ["C"]


def test_on_a_cleared_table_the_first_toy_back_fixes_place_and_direction(table):
    again = table.reopened({"B": PLACES["B"]}, ELSEWHERE)
    assert again.prompt.title == "Place B"
    again.tap("It stands here")
    assert [(stray.piece.id, stray.guided) for stray in again.situation.strays] == [("A", True), ("C", True)]

    assert len(again.put("A", Pose(5, 5)).situation.strays) == 2
    assert again.put("A", PLACES["A"]).put("C", PLACES["C"]).situation.strays == ()
    assert again.put("A", Pose(10, 0)).situation.move.preview.summary == "10 in · 1 action"


def test_on_a_cleared_table_the_players_are_told_to_put_the_scenery_back_too(tmp_path):
    table = Scripted(tmp_path).begin().reopened({"B": PLACES["B"]}, ELSEWHERE)
    assert "scenery" not in table.prompt.why
    table.tap("It stands here").put("A", PLACES["A"]).put("C", PLACES["C"]).reply(
        SceneryLaid((box_at(9, 9),))
    )
    assert table.reopened({"B": PLACES["B"]}, ELSEWHERE).prompt.why.endswith("So does the scenery.")


def test_a_piece_whose_toy_is_never_seen_can_be_dragged_turn_after_turn(table):
    again = table.reopened({"B": PLACES["B"], "C": PLACES["C"]}, ELSEWHERE)
    again.tap("It is on its outline")
    for x in (10, 20):
        again.drag("A", Pose(x, 0))
        again.tap("Confirm the move")
    assert (again.battle.actions, again.situation.strays) == (7, ())


@pytest.mark.parametrize(("heading", "astray"), [(190, False), (0, False), (90, True)])
def test_a_long_toy_turned_enough_to_change_a_gap_has_moved(table, heading, astray):
    assert bool(table.put("C", Pose(40, 20, heading)).situation.strays) is astray


def test_a_destroyed_toy_in_someones_hand_holds_nothing_up(table):
    table.reply(LifeSet("C", 0))
    table.change("C", at_rest=False).reply(Chose("shoot:B"))
    table.reply(Rolled((1,)))
    assert table.wait(3).battle.step == "dodge"


def test_a_toy_that_only_happens_to_be_the_right_distance_away_fixes_nothing(table):
    again = table.reopened({"A": PLACES["A"], "B": Pose(0, 40, 180)}, ELSEWHERE)
    assert again.session.play.backend.search
    assert again.change("B", pose=ELSEWHERE.pose(PLACES["B"]), at_rest=False).session.play.backend.search
    assert not again.put("B", PLACES["B"]).session.play.backend.search


def test_the_table_can_be_set_out_again_somewhere_else(table):
    table.reply(Request.FIND_BOARD_AGAIN)
    table.show().put("A", Pose(5, 5)).tap("It stands here")
    assert table.situation.ghosts["B"].pose.point == pytest.approx((40, 0))
    assert table.put("B", Pose(45, 5, 180)).put("C", Pose(45, 25, 180)).situation.strays == ()
