import pytest

from companion.core.commands import ChangeRoll, History
from companion.games.answers import HandedOver
from companion.games.referee import Refused
from companion.geometry.pose import Pose
from companion.match.match import Match
from tests.core.scripted import PLACES, Headless, Scripted


def test_the_app_plays_a_side_from_when_it_is_handed_over_until_it_is_taken_back(tmp_path):
    table = Headless(tmp_path).begin().reply(HandedOver(0, to_app=True))
    assert table.session.presentation.story.latest == "The app takes over Red."
    revision = table.match.revision
    assert table.wait(1.5).match.revision > revision
    revision = table.reply(HandedOver(0, to_app=False)).match.revision
    assert table.wait(5).match.revision == revision and (table.prompt.roll or table.prompt.actions)


def test_it_is_saved_outlasts_a_changed_roll_and_can_be_undone(tmp_path):
    table = Headless(tmp_path).begin(by_app={1}).reply(HandedOver(1, to_app=False))
    table.session.change_roll(ChangeRoll(table.session.recent_rolls()[0].id, (19,), table.match.revision))
    table.core.enter(Match.open(table.match.journal.file.path))
    assert not table.session.play.board.by_app(1)
    assert table.gesture(History.UNDO, History.UNDO).session.play.board.by_app(1)


def test_a_toy_that_was_half_way_through_a_move_goes_back_first(tmp_path):
    table = Scripted(tmp_path).begin().put("A", Pose(10, 0)).reply(HandedOver(0, to_app=True))
    revision = table.match.revision
    assert table.wait(3).prompt.title == "Put A back" and table.match.revision == revision
    assert table.put("A", PLACES["A"]).wait(1.5).match.revision > revision


@pytest.mark.parametrize("answer", [HandedOver(0, to_app=False), HandedOver(2, True), HandedOver(-1, True)])
def test_one_that_changes_nothing_is_refused(tmp_path, answer):
    with pytest.raises(Refused):
        Headless(tmp_path).begin().reply(answer)
