"""The bars of docs/figures/opponents.md: how strongly the app plays, and how fair the house values are.

The matches are seeded, but any change to the rules or the tactics draws a new sample. Beside each sample is
the true rate that it catches at least 95 times in 100, by the binomial law. If a bar is missed, keep the seed
and the size, and measure more matches with tests/benchmarks/opponents.py.
"""

from random import Random

import pytest

from companion.games.catalogue import GAMES
from companion.match.simulation import best_play, random_play, result_of, steps
from tests.games.doom import plain as doom
from tests.games.formula_x import policies as formula_x
from tests.games.playing import referee_for, shares, win_rate
from tests.games.tanks import plain as tanks
from tests.games.transformers import plain as transformers

pytestmark = pytest.mark.slow


def test_no_saber_runs_away_with_twelve_player_races():
    """1,000 races catch a Saber that wins 3%, or 17%. One that wins 4.5% fails one sample in five."""
    won = formula_x.saber_shares(1000)
    print(won)
    assert sum(won.values()) == pytest.approx(1)
    assert {saber: share for saber, share in won.items() if not 0.04 <= share <= 0.15} == {}


@pytest.mark.parametrize(
    ("game", "matches", "least"),
    [
        ("transformers", 400, 0.4),  # catches a side that wins 35%
        ("doom", 200, 0.35),  # 29%
    ],
)
def test_the_sample_sides_are_fair(game, matches, least):
    won = shares(referee_for(GAMES[game]), matches)
    print(won)
    assert min(won[0], won[1]) > least


@pytest.mark.parametrize("scenario", ["relic", "hill"])
def test_a_scenario_is_fair_and_brings_the_toys_together(scenario):
    """300 matches catch a side that wins 35%, and punches in only 76%."""
    referee, matches = referee_for(GAMES["transformers"], scenario=scenario), 300
    wins = punches = 0
    for n in range(matches):
        played = list(steps(referee, [best_play] * 2, Random(f"0/{n}")))
        wins += result_of(referee, played[-1].position).winner == 0
        punches += any(step.position.state.step == "punch" for step in played)
    print(f"The first side wins {wins} of {matches}, and {punches} see a punch")
    assert 0.4 < wins / matches < 0.6 and punches / matches >= 0.8


@pytest.mark.parametrize("scenario", ["relic", "hill"])
def test_the_app_beats_a_player_who_ignores_the_objective(scenario):
    """100 matches catch an app that wins 61%."""
    referee = referee_for(GAMES["transformers"], scenario=scenario)
    check_wins([referee], transformers.ignoring_the_objective, 100, least=0.7)


def check_wins(referees, rival, matches_each, least):
    rate = sum(win_rate(referee, rival, matches_each) for referee in referees) / len(referees)
    print(f"{rate:.1%}")
    assert rate >= least


@pytest.mark.parametrize("game", ["transformers", "tanks", "doom"])
def test_the_app_beats_random_play(game):
    """50 matches catch an app that wins 80%."""
    check_wins([referee_for(GAMES[game])], random_play, 50, least=0.9)


def test_the_app_beats_random_play_in_a_race():
    """200 races catch an app that wins 85%."""
    check_wins([formula_x.field_of(2, length="race")], random_play, 200, least=0.9)


@pytest.mark.parametrize(
    ("game", "rival", "matches"),
    [
        ("transformers", transformers.plain_play, 400),  # catches an app that wins 55%
        ("tanks", tanks.plain_play, 300),  # 55%
        ("doom", doom.plain_play, 100),  # 50%, where the app's own rate is about 90%
    ],
)
def test_the_app_beats_plain_play(game, rival, matches):
    check_wins([referee_for(GAMES[game])], rival, matches, least=0.6)


def test_the_app_beats_plain_play_in_a_race():
    """200 races on each of the five maps catch an app that wins 57%."""
    fields = [formula_x.field_of(2, length="race", map=n) for n in range(1, 6)]
    check_wins(fields, formula_x.plain_play, 200, least=0.6)


def test_the_app_beats_plain_play_over_a_championship():
    """400 championships catch an app that wins 55%."""
    check_wins([formula_x.field_of(2)], formula_x.plain_play, 400, least=0.6)
