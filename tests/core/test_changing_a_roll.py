import pytest

from companion.core.commands import ChangeRoll, History
from companion.core.session import Late
from companion.games.answers import Chose, LifeSet, Rolled
from companion.geometry.pose import Pose
from tests.core.scripted import PLACES, Scripted

SHOOT, HIT, MISS, FUMBLE = Chose("shoot:B"), (2,), (15,), (20,)


def previewed(table, values):
    """A change to the players' latest shot."""
    roll = next(roll for roll in table.session.recent_rolls() if roll.asked.prompt == "A fires at B")
    plan = table.session.preview_change(roll.id, values)
    return plan, ChangeRoll(roll.id, values, plan.revision)


def test_an_overrule_outlives_a_change_to_the_roll_before_it(tmp_path):
    table = Scripted(tmp_path, auto_dodge=False).begin()
    table.reply(SHOOT, Rolled(HIT), Chose("take"), LifeSet("C", 3))
    before, (plan, change) = table.battle, previewed(table, MISS)
    assert (plan.kept, table.battle) == (("The players set C’s life to 3.",), before)

    table.session.change_roll(change)
    assert [piece.life for piece in table.session.presentation.pieces] == [10, 10, 3]
    assert [event.kind for event in table.session.presentation.story.news] == ["overrule", "miss"]
    assert table.gesture(History.UNDO).battle == before


def test_against_the_app_your_roll_is_changed_and_its_dodge_goes(tmp_path):
    table = Scripted(tmp_path).begin(by_app=(1,)).reply(SHOOT, Rolled(HIT)).wait(4)
    assert table.session.recent_rolls()[0].by_app
    plan, change = previewed(table, MISS)
    (undone,) = plan.undone
    assert "dodge" in undone

    table.session.change_roll(change)
    assert (table.wait(4).match.entry.answer.values, table.prompt.title) == (MISS, "A’s turn")


def test_the_app_dodges_a_miss_that_becomes_a_hit(tmp_path):
    table = Scripted(tmp_path).begin(by_app=(1,)).reply(SHOOT, Rolled(MISS))
    table.session.change_roll(previewed(table, HIT)[1])
    assert table.prompt.title == "B tries to dodge"
    assert table.wait(4).prompt.title == "A’s turn"


def test_a_change_that_comes_late_is_dropped(tmp_path):
    table = Scripted(tmp_path).begin().reply(SHOOT, Rolled(MISS))
    _, change = previewed(table, FUMBLE)
    entry = table.reply(LifeSet("C", 3)).match.entry
    with pytest.raises(Late):
        table.session.change_roll(change)
    assert table.match.entry == entry


def test_a_toy_in_the_hand_does_not_make_a_change_late_but_a_second_tap_is(tmp_path):
    table = Scripted(tmp_path).begin().reply(SHOOT, Rolled(MISS))
    _, change = previewed(table, (16,))
    table.carry("A", Pose(5, 5)).session.change_roll(change)
    assert table.match.entry.answer.values == (16,)
    with pytest.raises(Late):
        table.session.change_roll(change)


def test_a_toy_whose_move_is_undone_is_guided_back(tmp_path):
    table = Scripted(tmp_path).begin().reply(SHOOT, Rolled(MISS))
    table.put("A", Pose(15, 0)).tap("Confirm the move")
    table.session.change_roll(previewed(table, FUMBLE)[1])
    assert (table.prompt.title, table.situation.ghosts["A"].pose) == ("Move A", PLACES["A"])


def test_the_app_waits_for_as_long_as_it_is_held(tmp_path):
    table = Scripted(tmp_path).begin(by_app=(1,)).reply(SHOOT, Rolled(HIT))
    revision = table.match.revision
    for _ in range(3):
        table.session.hold()
        table.now_s += 5  # a slow computer's frame
        table.core.tick()
    assert table.match.revision == revision
    assert table.wait(1.5).match.revision > revision
