"""A is to act, and hits B or C on six or less."""

import pytest

from companion.core.commands import FocusPiece, History
from companion.games.answers import Modified, Rolled
from companion.geometry.pose import Pose
from tests.core.scripted import Scripted


@pytest.fixture
def table(tmp_path):
    return Scripted(tmp_path, photos=False).begin()


def tap(table, by):
    prompt = table.reply(Modified(table.prompt.roll.key, by)).prompt
    return prompt.target, prompt.roll.needed[0], prompt.roll.modifier


def test_the_aim_is_kept_though_another_target_is_now_easier(table):
    assert [tap(table, -1), tap(table, -1), tap(table, 1)] == [("B", 5, -1), ("B", 4, -2), ("B", 5, -1)]
    assert table.gesture(History.UNDO).prompt.roll.modifier == -2


def test_it_counts_the_move_in_hand_and_keeps_the_aim(table):
    table.put("A", Pose(0, 10)).gesture(FocusPiece("C"))
    assert table.prompt.after_move
    assert tap(table, 1) == ("C", 7, 1)
    assert table.battle.figure("A").pose == Pose(0, 10)
    assert table.reply(Rolled((7,))).prompt.roll.attempt == "Dodge"
