from itertools import combinations
from random import Random

import pytest

from companion.games.answers import Conceded, LifeSet
from companion.games.transformers.game import TRANSFORMERS
from tests.games.playing import RANDOM_MATCHES, check_random_match, referee_for
from tests.games.transformers.table import Table, duel, figure
from tests.tiers import seeds


def three_sides():
    return Table(figure("A", 0), figure("B", 1), figure("C", 2)).deploy(0, 30, 60)


def test_the_lowest_roll_goes_first_and_ties_roll_again():
    table = three_sides().roll(9, 20, 9, 15, 4)
    assert [table.battle.active, *(table.choose("end").battle.active for _ in range(3))] == list("CABC")
    assert table.battle.round == 2


def test_a_side_that_concedes_leaves_the_others_to_it():
    table = three_sides().roll(1, 2, 3).answer(Conceded(0))
    assert table.battle.active == "B"
    assert table.refusal(Conceded(0))
    assert table.answer(Conceded(2)).question.winner == 1


def test_a_life_overrule_can_fell_the_figure_whose_shot_is_in_the_air():
    table = three_sides().roll(1, 2, 3).choose("shoot:B").roll(1).answer(LifeSet("A", 0))
    assert (table.battle.active, table.battle.step, table.life("B")) == ("B", "act", 10)


def test_or_raise_one_that_fell():
    table = three_sides().roll(1, 2, 3).answer(LifeSet("B", 0)).answer(LifeSet("B", 3))
    assert table.choose("end").battle.active == "B"


def test_ten_rounds_without_progress_bring_the_offer_of_a_draw():
    table = duel(30)
    for _ in range(20):
        table.choose("end")
    assert table.question.prompt == "Call it a draw?"
    offered = table.position
    assert table.choose("draw").question.winner is None

    table.position = offered
    table.choose("play_on")
    for _ in range(20):
        table.choose("end")
    assert table.question.prompt == "Call it a draw?"


def test_damage_puts_the_offer_off():
    table = duel(12)
    for _ in range(18):
        table.choose("end")
    assert table.choose("shoot:B").roll(5).choose("take").choose("end").choose("end").question.mover == "A"


@pytest.mark.parametrize(("sides", "each"), [(2, 1), (2, 12), (3, 4), (6, 3), (12, 1)])
def test_the_suggested_places_do_not_overlap(sides, each):
    table = Table(*(figure(f"{side}-{n}", side) for side in range(sides) for n in range(each)))
    pieces = table.referee.rules.view(table.battle).pieces
    assert min(a.placed.gap_to(b.placed) for a, b in combinations(pieces, 2)) > 1


@pytest.mark.parametrize("seed", seeds(6, RANDOM_MATCHES))
def test_random_play(seed):
    rng = Random(seed)
    sides = rng.randint(2, 3)
    entrants = [
        figure(f"F{n}", n % sides, size=1, rank=rng.randint(1, 6)) for n in range(rng.randint(sides, 5))
    ]
    options = {"table_factor": rng.choice((1, 0.4)), "rounding": rng.choice(("nearest", "down", "up"))}
    assert check_random_match(TRANSFORMERS, referee_for(TRANSFORMERS, entrants, **options), seed)
