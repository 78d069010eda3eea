import pytest

from companion.games.answers import Chose, Rolled
from companion.games.referee import Refused
from companion.match.match import Match
from tests.core.scripted import Scripted


@pytest.fixture
def match(tmp_path):
    return Scripted(tmp_path).begin().match


def test_undo_and_redo_reach_the_start_and_back_across_a_restart(match):
    positions = [entry.position for entry in match.journal.backwards()]
    for position in positions[1:]:
        match.undo()
        assert match.entry.position == position
    assert not match.journal.can_undo
    match.close()

    match = Match.open(match.journal.file.path)
    for position in reversed(positions[:-1]):
        match.redo()
        assert match.entry.position == position
    assert not match.journal.can_redo


def test_a_refused_answer_changes_nothing(match):
    revision = match.revision
    with pytest.raises(Refused):
        match.answer(Rolled((4,)))
    assert match.revision == revision


def test_recent_events_come_newest_first(match):
    for answer in (Chose("shoot:B"), Rolled((1,)), Chose("take")):
        match.answer(answer)
    assert [event.kind for event in match.recent_events(2)] == ["critical", "roll"]
