from collections import Counter
from random import Random

from companion.match.dice.fairness import FairnessFinding, judge


def findings(weights, rolls, trials):
    rng = Random(3)
    tallies = (Counter(rng.choices(range(20), weights, k=rolls)) for _ in range(trials))
    return Counter(judge(tuple(tally[face] for face in range(20))).finding for tally in tallies)


def test_too_few_rolls_say_how_many_more_are_needed():
    verdict = judge((29, 0, 0, 0, 0, 0))
    assert (verdict.finding, verdict.why) == (FairnessFinding.TOO_FEW, "A d6 needs 30, so roll 1 more.")
    assert judge((30, 0, 0, 0, 0, 0)).finding is FairnessFinding.BIASED


def test_the_odds_are_those_of_the_chi_square_table():
    # Chi-square is 15 on 5 degrees of freedom; the tables give 15.09 for 1 in 100.
    verdict = judge((20, 5, 5, 10, 10, 10))
    assert verdict.finding is FairnessFinding.DOUBTFUL
    assert "Face 1: 20 of 60 rolls, where about 10 were expected" in verdict.why
    assert "1 test in 100," in verdict.why


def test_a_fair_die_is_seldom_accused_and_a_loaded_one_is_caught():
    fair = findings([1] * 20, rolls=100, trials=1000)
    assert fair[FairnessFinding.FAIR] > 960
    assert fair[FairnessFinding.BIASED] <= 5
    assert findings([1] * 19 + [3], rolls=600, trials=100)[FairnessFinding.BIASED] >= 95
