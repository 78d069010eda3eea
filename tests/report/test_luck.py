from itertools import product
from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.games.events import Event
from companion.report.luck import luck_of
from tests.games.transformers.test_corrected_gaps import hit, typed


def rolls(*tests, side=0):
    return [Event("roll", f"{chance}", side, chance=chance, succeeded=won) for chance, won in tests]


@given(st.lists(st.tuples(st.integers(0, 20).map(lambda n: n / 20), st.booleans()), max_size=7))
def test_the_odds_are_those_of_every_way_the_rolls_could_have_gone(tests):
    luck = luck_of(0, [*rolls(*tests), *rolls((0.5, True), side=1), Event("roll", "For turn order", 0)])
    ways = [
        (sum(way), prod(p if won else 1 - p for (p, _), won in zip(tests, way, strict=True)))
        for way in product((0, 1), repeat=len(tests))
    ]
    assert (luck.rolls, luck.successes) == (len(tests), sum(won for _, won in tests))
    assert luck.expected == pytest.approx(sum(count * p for count, p in ways))
    assert luck.at_least == pytest.approx(sum(p for count, p in ways if count >= luck.successes))
    assert luck.at_most == pytest.approx(sum(p for count, p in ways if count <= luck.successes))
    assert luck.successes in luck.counts_shown


@pytest.mark.parametrize(
    ("wins", "verdict"),
    [(1, "Very unlucky"), (3, "Unlucky"), (5, "About par"), (7, "Lucky"), (9, "Very lucky")],
)
def test_the_verdict_on_ten_even_chances(wins, verdict):
    assert luck_of(0, rolls(*((0.5, n < wins) for n in range(10)))).verdict == verdict


def test_the_longest_shot_is_one_that_came_off():
    assert luck_of(0, rolls((0.05, False), (0.3, True), (0.1, True))).longest_shot.chance == 0.1


@pytest.mark.parametrize(("gap", "successes"), [(13, 1), (11, 0), (20, 0)])
def test_a_hit_that_a_corrected_gap_takes_back_is_no_success(gap, successes):
    luck = luck_of(0, typed(hit(dodging=False), gap).events)
    assert (luck.rolls, luck.successes) == (successes, successes)
