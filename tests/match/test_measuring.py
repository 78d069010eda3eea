import pytest

from companion.games.answers import Arranged, Chose, Measurement, Rolled
from companion.games.lineup import Lineup, Side
from companion.games.transformers.game import TRANSFORMERS
from companion.geometry.pose import Pose
from companion.match.history.replay import Replay
from companion.match.match import Match
from tests.games.playing import house_of
from tests.games.transformers.table import figure


@pytest.fixture
def match(tmp_path):
    """A is to act, 12.4 in from B."""
    lineup = Lineup((Side("Red"), Side("Blue")), (figure("A", 0), figure("B", 1)))
    match = Match.begin(tmp_path / "a.match", TRANSFORMERS, lineup, house_of(TRANSFORMERS))
    for answer in (Arranged({"A": Pose(0, 0), "B": Pose(14.4, 0)}), Rolled((1,)), Rolled((2,))):
        match.answer(answer)
    yield match
    match.close()


def b_at(x):
    return Measurement({"A": Pose(0, 0), "B": Pose(x, 0)})


def test_a_measurement_is_ruled_by_but_leaves_no_trace_by_itself(match):
    revision = match.revision
    match.measure(b_at(13.5))
    assert match.refusal(Chose("shoot:B")).startswith("In the void")
    assert match.view.lines[0].inches == 11.5
    match.measure(b_at(14.4))
    assert match.position is match.entry.position
    assert match.revision == revision


def test_a_shot_is_saved_and_replayed_with_what_was_measured(match):
    match.measure(b_at(15.2))
    match.answer(Chose("shoot:B"))
    match.answer(Rolled((19,)))
    match.close()
    again = Match.open(match.journal.file.path)
    replay = Replay(again)
    (tape,) = replay.measurements(len(replay.actions) - 1)
    assert (tape.label, tape.points[1].x) == ("1 ft 1.2 in", pytest.approx(14.2))
    assert not replay.paths(len(replay.actions) - 1)
    again.close()
