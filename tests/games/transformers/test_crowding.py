from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from companion.games.answers import Arranged, ErrorBar, LifeSet, Moved
from companion.geometry.footprint import Footprint
from companion.geometry.pose import Pose
from tests.games.transformers.table import Table, duel, figure

ON_TOP = "A is on top of B: set it down clear."
LONG = Footprint(8, 3)


def to(x, error=0, **more):
    return Moved("A", (Pose(x, 0),), (ErrorBar("A", "B", error),), **more)


@pytest.mark.parametrize(
    ("overlap", "error", "refusal"),
    [(0, 0, None), (0.2, 0, None), (0.3, 0, ON_TOP), (0.3, 0.1, None), (0.4, 0.1, ON_TOP), (2, 0, ON_TOP)],
)
@pytest.mark.parametrize("footprint", [Footprint(diameter=2), Footprint(2, 5)])
def test_bases_may_touch_give_or_take_the_error_bar(footprint, overlap, error, refusal):
    assert duel(8, footprint=footprint).refusal(to(8 + overlap, error)) == refusal


def test_the_players_may_allow_it_at_the_usual_cost():
    assert duel(8).answer(to(10, overruled=True)).battle.actions == 8


def test_an_ally_is_in_the_way_until_it_is_destroyed():
    table = Table(figure("A", 0), figure("B", 0), figure("C", 1)).begin(0, 10, 40)
    assert table.refusal(to(10)) == ON_TOP
    assert table.answer(LifeSet("B", 0)).refusal(to(10)) is None


def test_a_nudged_figure_is_in_the_way_where_it_really_rests():
    table = duel(8).measure(B=10.9)
    assert (table.refusal(to(8.8)), table.refusal(to(12))) == (None, ON_TOP)


def test_nor_may_figures_be_set_out_on_top_of_each_other():
    table, heap = Table(figure("A", 0), figure("B", 1)), Arranged({"A": Pose(0, 0), "B": Pose(1, 0)})
    assert table.refusal(heap) == ON_TOP
    assert table.refusal(replace(heap, overruled=True)) is None


def test_a_toy_that_grows_is_sent_clear_of_its_neighbour():
    table = Table(figure("A", 0, vehicle=LONG), figure("B", 0), figure("C", 1)).begin(0, 3, 40, robots="A")
    table.choose("transform").roll(1)
    assert table.refusal(Arranged({"A": Pose(0, 0)})) == ON_TOP
    assert table.question.spots[0].pose.point == pytest.approx((-2.25, 0), abs=0.26)


def gaps(table):
    field = table.referee.rules.field
    toys = [field.placed(figure) for figure in table.battle.figures if figure.standing]
    return [a.gap_to(b) for a, b in combinations(toys, 2)]


@pytest.mark.parametrize(("figures", "sides", "factor"), [(80, 2, 1), (12, 2, 0.2), (24, 6, 0.3)])
def test_the_suggested_places_are_clear_on_a_crowded_table(figures, sides, factor):
    entrants = [figure(f"F{n}", n % sides, vehicle=LONG) for n in range(figures)]
    assert min(gaps(Table(*entrants, table_factor=factor))) > 0


@pytest.mark.parametrize("seed", range(12))
def test_in_a_scrum_the_app_never_thinks_of_standing_on_anybody(seed):
    rng = Random(seed)
    names = "ABCDEF"
    table = Table(*(figure(name, n % 2, vehicle=LONG) for n, name in enumerate(names)))
    places = [(n % 3 * 2.8 + rng.random() / 2, n // 3 * 2.8, rng.uniform(0, 360)) for n in range(6)]
    table.begin(*rng.sample(places, 6), robots=names)
    moves = [c.answer for c in table.referee.tactics(table.position) if isinstance(c.answer, Moved)]
    assert moves
    assert not any(map(table.refusal, moves))
    table.choose("transform").roll(1)
    assert min(gaps(table.answer(table.referee.tactics(table.position)[0].answer))) > 0
