from contextlib import closing
from itertools import pairwise

import pytest

from companion.games.catalogue import GAMES
from companion.games.view import Tone
from companion.match.history.replay import Replay
from companion.match.match import Match
from companion.match.simulation import best_play, random_play
from tests.match.saved import begun, play_on, saved


@pytest.fixture(scope="module", params=GAMES)
def replay(request, tmp_path_factory):
    # The app's own Transformers may stand and shoot for rounds on end, and these tests need moves.
    policy = best_play if GAMES[request.param].mat else random_play
    path = saved(tmp_path_factory.mktemp("replay") / "a.match", request.param, answers=90, policy=policy)
    with closing(Match.open(path)) as match:
        yield Replay(match)


@pytest.mark.first_case_quick
def test_no_rule_is_applied(replay, monkeypatch):
    monkeypatch.setattr(type(replay.match.referee.rules), "apply", None)
    again = Replay(replay.match)
    assert sum(len(again.measurements(action)) for action in range(len(again.actions))) > 0


def test_the_story_is_every_stored_event_and_its_turns_are_the_games_own(replay):
    entries = list(replay.match.journal.backwards())[::-1]
    assert [told.event for told in replay.story] == [event for entry in entries for event in entry.events]
    standing = replay.match.referee.rules.standing(entries[-1].position.state)
    assert replay.story[-1].turn.number == standing.turn


def test_stepping_by_turns_stops_at_the_end_of_each_both_ways(replay):
    last = len(replay.actions) - 1
    ends = [n for n, (a, b) in enumerate(pairwise(replay.actions)) if a.turn != b.turn]
    stops = sorted({0, *ends, last})
    assert [replay.turn_after(stop) for stop in stops] == [*stops[1:], last]
    assert [replay.turn_before(stop) for stop in stops] == [0, *stops[:-1]]


def test_a_path_ends_where_its_piece_stands_and_goes_through_no_wall(replay):
    moves = [(replay.view(n), *each) for n in range(len(replay.actions)) for each in replay.paths(n).items()]
    assert moves
    for view, mover, path in moves:
        if pose := next(piece.pose for piece in view.pieces if piece.id == mover):
            assert path[-1] == pose.point
            walls = [view.grid.centre(mark.cell) for mark in view.marks if mark.tone is Tone.WALL]
            middles = [a.stepped(a.bearing_to(b), a.distance_to(b) / 2) for a, b in pairwise(path)]
            assert all(wall.distance_to(point) > 0.45 for wall in walls for point in (*path, *middles))


def test_a_drawn_tape_is_as_long_as_the_gap_that_was_ruled(tmp_path):
    with closing(Match.open(saved(tmp_path / "a.match", answers=40))) as match:
        replay = Replay(match)
        shots = [told for told in replay.story if told.event.target and told.event.measured]
        assert shots
        for told in shots:
            (line,) = replay.measurements(told.action)
            assert line.points[0].distance_to(line.points[1]) == pytest.approx(told.event.measured, abs=0.01)
            assert line.label == replay.units.say(told.event.measured)


def test_what_was_undone_is_left_out(tmp_path):
    with closing(begun(tmp_path / "a.match")) as match:
        kept = play_on(match, 8)
        for _ in play_on(match, 6):
            match.undo()
        assert [told.event for told in Replay(match).story] == [e for entry in kept for e in entry.events]
