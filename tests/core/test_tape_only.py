"""Tape only, through the core: with a camera set up that must never be opened."""

from dataclasses import replace
from random import Random

import pytest

from companion.core.commands import ChangeRoll, History, Request
from companion.core.scene import Scene
from companion.games.answers import Chose, Rolled
from companion.games.transformers.game import TRANSFORMERS
from companion.match.history.replay import Replay
from companion.match.match import Match
from companion.match.picking_sides import line_up
from companion.report.page import battle_report
from tests.core.scripted import ENTRANTS, TABLE, Headless

MISS, HIT, NO_DODGE = (Rolled((face,), "pad") for face in (19, 4, 19))


def opened(folder):
    def no_camera(*_):
        raise AssertionError("The camera was opened")

    table = Headless(folder, camera_flag="Webcam", watch=no_camera)
    table.core.change_table(TABLE)
    return table


@pytest.fixture
def table(tmp_path):
    table = opened(tmp_path)
    lineup = replace(line_up(TRANSFORMERS, ENTRANTS), tape_only=True)
    table.core.enter(table.core.new_match(TRANSFORMERS, lineup))
    return table.wait(0.3).tap("Start the battle").reply(*(Rolled((face,)) for face in (1, 2, 3)))


def test_there_is_no_table_to_draw(table):
    shown = table.wait(1).session.presentation
    assert (shown.has_table, shown.scene, shown.notes) == (False, Scene(), ())
    assert not any(piece.placed for piece in shown.pieces)


def test_after_two_taps_a_volley_is_only_rolls(table):
    assert table.prompt.roll is None
    table.tap("Attack C").tap("−2").reply(MISS, MISS, MISS)
    assert (table.battle.actions, table.prompt.target, table.prompt.roll.needed[0]) == (6, "C", 6)


def test_after_a_move_no_roll_is_taken_until_the_range_is_told_again(table):
    table.tap("Attack C").tap("−2").reply(MISS).tap("Move 2")
    assert table.prompt.roll is None


def test_undo_takes_back_a_move_and_a_wrong_range(table):
    table.tap("Attack C").tap("−2").gesture(History.UNDO)
    assert table.battle.pair("A", "C").called is None
    table.tap("−1").reply(MISS).tap("Move 2").gesture(History.UNDO)
    assert (table.battle.actions, table.prompt.roll.needed[0]) == (8, 7)


def test_a_changed_roll_keeps_the_rest_of_the_turn(table):
    table.tap("Attack C").tap("−2").reply(HIT, NO_DODGE)
    table.tap("Move 2").tap("Attack B").tap("−1").reply(MISS)
    hit = next(roll for roll in table.session.recent_rolls() if roll.values == HIT.values)
    table.session.change_roll(ChangeRoll(hit.id, (18,), table.match.revision))
    assert (table.battle.actions, table.battle.figure("C").life) == (5, 10)
    assert table.action("Fire at B")


def test_a_match_resumes_in_the_middle_of_a_question(table, tmp_path):
    table.tap("Attack C").tap("−2").reply(MISS).tap("Attack B")
    path, asked = table.match.journal.file.path, replace(table.prompt, revision=0)
    table.core.close()
    again = opened(tmp_path)
    again.core.enter(Match.open(path))
    assert replace(again.wait(0.3).prompt, revision=0) == asked
    assert again.reply(Chose("back")).action("Fire at C")


@pytest.mark.slow
def test_a_whole_match_can_be_replayed_and_reported(table):
    rng = Random(3)
    while not table.session.presentation.finished:
        offered = [action for action in table.prompt.actions if not (action.barred or action.minor)]
        rolls = table.prompt.roll and (not offered or rng.random() < 0.9)
        table.reply(Request.ROLL_FOR_ME if rolls else rng.choice(offered).reply)
    replay = Replay(table.match)
    assert {"move", "hit", "dodge", "out"} <= {told.event.kind for told in replay.story}
    assert not any(replay.paths(n) or replay.measurements(n) for n in range(len(replay.actions)))
    assert table.match.ending.prompt in battle_report(replay)
