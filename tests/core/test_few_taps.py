"""A turn played with the die and the toys, and as few taps as can be."""

import pytest

from companion.core.commands import FocusPiece, History, Request, StopRolling
from companion.games.answers import Chose, GapSet, LifeSet, Moved, Rolled, Tallied
from companion.games.referee import Refused
from companion.geometry.pose import Pose
from companion.match.flow.finished_moves import PAUSE_S
from companion.match.match import Match
from tests.core.scripted import PLACES, Scripted

HIT, MISS, DODGE, NO_DODGE, FUMBLE = (Rolled((face,), "pad") for face in (4, 19, 1, 18, 20))
ALL_NINE = Pose(0, 85)  # as far as A's nine actions go


@pytest.fixture
def table(tmp_path):
    return Scripted(tmp_path, photos=False).begin()


def answers(table):
    """Since the turn order was rolled, oldest first."""
    return [entry.answer for entry in table.match.journal.backwards()][::-1][5:]


def shots(table):
    return [answer.key for answer in answers(table) if isinstance(answer, Chose) and "shoot" in answer.key]


def test_seven_shots_take_seven_rolls_and_no_tap(table):
    assert (table.prompt.target, table.prompt.roll.needed) == ("B", (6, "or less"))
    table.reply(*[MISS] * 7)
    assert (shots(table), table.battle.actions) == (["shoot:B"] * 7, 2)


@pytest.mark.parametrize("pick", [lambda t: t.tap("Fire at C"), lambda t: t.gesture(FocusPiece("C"))])
def test_picking_another_target_costs_nothing_and_holds_from_turn_to_turn(table, pick):
    revision = table.match.revision
    assert (pick(table).prompt.target, table.match.revision) == ("C", revision)
    table.reply(MISS, MISS, FUMBLE, Chose("end"), Chose("end"))
    assert (shots(table), table.battle.active, table.prompt.target) == (["shoot:C"] * 3, "A", "C")


def test_a_volley_is_taken_up_again_when_the_match_is_reopened(table):
    path = table.tap("Fire at C").reply(MISS).match.journal.file.path
    table.core.leave_match()
    table.core.enter(Match.open(path))
    assert table.wait(0.2).prompt.target == "C"


def test_a_hit_goes_straight_to_the_dodge_and_then_the_volley_goes_on(table):
    assert table.reply(HIT).prompt.title == "B tries to dodge"
    assert [event.kind for event in table.session.presentation.story.news] == ["roll"]
    assert "a hit" in table.session.presentation.story.latest
    assert (table.reply(NO_DODGE).prompt.target, table.battle.figure("B").life) == ("B", 9)


def test_when_the_target_falls_or_is_in_the_void_the_next_is_offered(table):
    assert table.reply(MISS).put("A", Pose(30, 0)).prompt.target == "C"
    assert table.put("A", PLACES["A"]).reply(LifeSet("B", 1), HIT, NO_DODGE).prompt.target == "C"


def test_no_roll_is_taken_for_a_shot_that_is_a_close_call(table):
    table.reply(MISS).put("A", Pose(20, 0))
    assert table.prompt.roll is None and table.prompt.after_move
    with pytest.raises(Refused):
        table.reply(MISS)
    assert table.battle.actions == 8
    assert table.tap("Fire at B").prompt.title == "Close call"


def test_a_transformation_is_tried_until_it_works_and_no_further(table):
    assert table.tap("Transform").reply(MISS).prompt.roll.attempt == "Transform"
    table.reply(HIT).tap("Leave the toy as it is")
    assert (table.battle.figure("A").mode, table.prompt.roll.attempt) == ("robot", "Hit")


def test_a_move_ends_the_tries_at_transforming(table):
    assert table.tap("Transform").reply(MISS).put("A", Pose(5, 0)).prompt.roll.attempt == "Hit"


def test_a_roll_confirms_the_move_and_is_judged_from_where_it_ended(table):
    table.put("A", Pose(24, 0))
    assert (table.prompt.after_move, table.prompt.roll.needed[0]) == ("2 ft · 3 actions", 8)
    assert (table.battle.actions, table.session.presentation.view.allowance) == (9, "6 actions")
    table.reply(Rolled((8,)))
    assert [type(answer) for answer in answers(table)] == [Moved, Chose, Rolled, Chose]
    assert (table.battle.actions, table.prompt.title) == (5, "B tries to dodge")


def test_no_roll_counts_while_the_toy_is_in_the_air_or_too_far(table):
    for moved in (lambda: table.carry("A", Pose(9, 0)), lambda: table.put("A", Pose(0, 99))):
        assert moved().prompt.roll is None
        with pytest.raises(Refused):
            table.reply(HIT)
    assert answers(table) == []


def test_a_refused_answer_does_not_confirm_the_move(table):
    table.put("A", Pose(30, 0))
    for refused in (Chose("shoot:B"), Rolled((21,)), Tallied(9, {})):
        with pytest.raises(Refused):
            table.reply(refused)
    assert answers(table) == []


def test_a_distance_typed_after_a_move_is_of_the_new_place(table):
    table.put("A", Pose(10, 0)).reply(GapSet("A", "B", 13))
    assert (table.battle.actions, table.prompt.roll.needed[0]) == (8, 8)


def test_a_move_that_spends_the_last_action_passes_the_turn_after_a_pause(table):
    assert table.put("A", ALL_NINE).prompt.title == "7 ft 1 in · 9 actions"
    assert table.wait(PAUSE_S + 0.2).prompt.title == "B’s turn"
    assert table.put("A", Pose(0, 88)).prompt.title.endswith("9 actions"), "it can still be adjusted"
    table.wait(PAUSE_S + 0.2).reply(MISS)
    assert (table.battle.figure("A").pose.y, table.battle.active, table.battle.actions) == (88, "B", 8)


def test_or_as_soon_as_the_next_toy_is_picked_up(table):
    table.put("A", ALL_NINE).carry("B", Pose(35, 0))
    assert (table.battle.active, table.situation.strays, table.prompt.title) == ("B", (), "5 in · 1 action")


def test_but_not_when_another_is(table):
    assert table.put("A", ALL_NINE).put("C", Pose(30, 20, 180)).wait(5).prompt.title == "Put C back"
    assert answers(table) == []


def test_the_app_takes_its_turn_after_the_pause(tmp_path):
    table = Scripted(tmp_path).begin(by_app={1}).put("A", ALL_NINE)
    assert table.wait(PAUSE_S - 0.3).battle.active == "A"
    assert table.wait(0.5).battle.active == "B"


def test_undo_and_redo_go_one_action_at_a_time(table):
    def now():
        return table.prompt.title, table.prompt.target, table.battle.actions, table.battle.figure("C").life

    seen = []
    table.put("A", Pose(10, 0)).tap("Confirm the move").tap("Fire at C")
    for roll in (MISS, HIT, NO_DODGE, MISS):
        seen.append(now())
        table.reply(roll)
    last = now()
    table.tap("Fire at B")
    assert [table.gesture(History.UNDO) and now() for _ in seen] == seen[::-1]
    assert [table.gesture(History.REDO) and now() for _ in seen] == [*seen[1:], last]
    assert not table.match.journal.can_redo


def test_undo_takes_back_a_move_that_was_never_confirmed_and_nothing_else(table):
    table.reply(MISS).put("A", Pose(10, 0)).gesture(History.UNDO)
    assert (table.prompt.title, table.battle.actions) == ("Move A", 8)
    assert (table.gesture(History.REDO).battle.actions, table.situation.strays) == (7, ())


def test_roll_them_all_stops_at_the_end_of_the_turn(table):
    table.tap("Fire at C").reply(LifeSet("C", 99), Request.ROLL_THEM_ALL)
    assert table.prompt.rolling_on and table.session.players_roll is None
    table.wait(30)
    assert (set(shots(table)), table.battle.active, table.battle.actions) == ({"shoot:C"}, "B", 9)
    assert len(shots(table)) > 1 and not table.prompt.rolling_on


def test_or_when_the_target_falls(table, monkeypatch):
    faces = iter([4, 18] * 9)
    monkeypatch.setattr("companion.match.flow.flow.roll_dice", lambda *_: Rolled((next(faces),)))
    table.reply(LifeSet("B", 3), HIT, Request.ROLL_THEM_ALL).wait(30)
    assert (table.battle.figure("B").life, set(shots(table)), table.battle.active) == (0, {"shoot:B"}, "A")


@pytest.mark.parametrize("stop", [StopRolling(), History.UNDO, FocusPiece("C")])
def test_or_when_a_player_steps_in(table, stop):
    revision = table.reply(Request.ROLL_THEM_ALL).gesture(stop).match.revision
    assert table.wait(5).match.revision == revision


def test_a_turn_rolled_without_the_app_is_one_answer_after_its_move(table):
    table.put("A", Pose(15, 0))
    assert table.prompt.tally.actions == 7
    table.reply(Tallied(7, {"B": 10, "C": 2}))
    news = [event.kind for event in table.session.presentation.story.news]
    assert news == ["move", "note", "hit", "out", "hit", "turn"]
    assert [figure.life for figure in table.battle.figures] == [10, 0, 8]
    assert (table.gesture(History.UNDO).battle.actions, table.battle.figure("B").life) == (7, 10)


@pytest.mark.parametrize(
    "tally", [Tallied(0, {}), Tallied(10, {}), Tallied(1, {"A": 1}), Tallied(1, {"B": -1})]
)
def test_a_tally_must_fit_the_turn(table, tally):
    assert table.match.refusal(tally) and not table.match.refusal(Tallied(1, {"B": 0}))


class TestRelaxed:
    @pytest.fixture
    def table(self, tmp_path):
        return Scripted(tmp_path, relaxed=True, photos=False).begin()

    def test_a_bumped_bystander_is_taken_where_it_stands(self, table):
        assert table.tap("Fire at B").carry("B", Pose(42, 0, 180)).prompt.title == "A’s turn"
        table.put("B", Pose(45, 0, 180))
        assert (table.battle.figure("B").pose.x, table.battle.actions) == (45, 9)
        assert (table.prompt.title, table.prompt.roll.needed[0]) == ("A’s turn", 5)
        [(_, note)] = table.session.presentation.notes
        assert note.startswith("Bumped") and note.endswith("B.")
        assert table.reply(MISS).session.presentation.notes == ()

    def test_the_move_in_hand_outlives_a_bump(self, table):
        table.put("A", Pose(0, 8), Pose(8, 8)).put("C", Pose(42, 22, 180))
        assert table.prompt.after_move == "1 ft 4 in · 2 actions"

    def test_a_toy_carried_off_is_no_bump(self, table):
        assert table.put("B", Pose(30, 0, 180)).prompt.title == "Put B back"

    def test_a_bump_waits_for_the_dodge(self, table):
        assert table.reply(HIT).put("B", Pose(45, 0, 180)).battle.figure("B").pose.x == 40
        assert table.reply(DODGE).wait(0.1).battle.figure("B").pose.x == 45

    def test_an_undone_bump_is_not_taken_again(self, table):
        table.put("B", Pose(45, 0, 180)).gesture(History.UNDO)
        assert table.wait(3).prompt.title == "Move B"
