from collections import Counter
from random import Random

import pytest

from companion.games.answers import Chose, Moved
from companion.games.formula_x.state import Phase
from companion.games.questions import Roll
from companion.match.dice.app_die import roll_dice
from companion.match.simulation import Result, best_play, play_out, random_play, result_of
from tests.games.formula_x.track import Track


def test_rolls_cover_the_die_and_nothing_else():
    assert set(roll_dice(Roll(0, "Roll", sides=6, count=200), Random(0)).values) == {1, 2, 3, 4, 5, 6}


def test_ties_for_the_best_answer_are_drawn_by_lot():
    track = Track().roll(1, 2)  # twelve Sabers that are all alike
    picks = [best_play(track.referee, track.position, Random(seed)) for seed in (0, 0, 1, 2, 3)]
    assert picks[0] == picks[1]
    assert len(set(picks)) > 1


def test_random_play_counts_all_moves_as_one_answer():
    track, rng = Track.racing().roll(1), Random(0)
    answers = Counter(random_play(track.referee, track.position, rng) for _ in range(100))
    assert 35 <= answers[Chose("stay")] <= 65
    assert sum(isinstance(answer, Moved) for answer in answers) > 10


def test_a_match_that_goes_nowhere_is_drawn():
    def idle(referee, position, rng):
        key = {Phase.MOVE: "stay", Phase.DECIDE: "race"}.get(position.state.phase)
        return Chose(key) if key else best_play(referee, position, rng)

    assert play_out(Track().referee, [idle, idle], Random(0)) == Result(None, turns=23)


def test_an_unfinished_match_has_no_result():
    track = Track()
    with pytest.raises(ValueError, match="still going"):
        result_of(track.referee, track.position)
