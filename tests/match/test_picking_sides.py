from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from companion.games.lineup import Entrant
from companion.games.transformers.game import TRANSFORMERS
from companion.geometry.footprint import Footprint
from companion.geometry.table import Shape, Table, Toy
from companion.match import picking_sides
from tests.games.playing import house_of
from tests.games.transformers.table import entry

HOUSE = house_of(TRANSFORMERS)


def entrants(*worths_and_sides):
    return [Entrant(str(n), str(n), side, worth=worth) for n, (worth, side) in enumerate(worths_and_sides)]


def test_the_sample_line_up_is_fair_and_ready():
    bench = picking_sides.bench(TRANSFORMERS, HOUSE)
    assert picking_sides.is_fair(bench)
    assert picking_sides.objection(TRANSFORMERS, bench) is None


def test_own_toys_replace_the_samples_and_bring_their_footprints():
    car = Shape(3, footprint=Footprint(6, 3))
    toys = (Toy("jazz", "Jazz", Shape(3), {"vehicle": car}), Toy("other", "starscream", Shape(4)))
    jazz, other = picking_sides.bench(TRANSFORMERS, HOUSE, [entry("jazz", "Jazz")], Table(toys=toys))
    assert (jazz.footprint_in("vehicle"), jazz.stats["size"], jazz.side) == (Footprint(6, 3), 4, 0)
    assert (other.id, other.stats["rank"], other.side) == ("other", 9, 1)
    assert other.summary.endswith("house stats")


def test_a_side_that_nobody_joined_is_closed_up():
    lineup = picking_sides.line_up(
        TRANSFORMERS, entrants((1, 0), (1, None), (1, 2)), by_app={2}, options={"rounding": "no"}
    )
    assert [(side.name, side.by_app) for side in lineup.sides] == [("Red", False), ("Blue", True)]
    assert [entrant.side for entrant in lineup.entrants] == [0, 1]
    assert lineup.options == {field.key: field.default for field in TRANSFORMERS.options}


def test_one_side_or_a_crowd_cannot_play():
    assert picking_sides.objection(TRANSFORMERS, entrants((1, 0), (1, 0)))
    assert "80" in picking_sides.objection(TRANSFORMERS, entrants(*[(1, n % 2) for n in range(81)]))


def test_a_lopsided_fight_is_evened_out():
    lopsided = entrants((30, 0), (20, 0), (10, 1), (20, 1), (99, None))
    assert not picking_sides.is_fair(lopsided)
    assert picking_sides.worth_by_side(picking_sides.evened(lopsided)) == {0: 40, 1: 40}


@given(st.lists(st.tuples(st.integers(1, 40), st.none() | st.integers(0, 2)), max_size=10))
def test_evening_out_keeps_the_players_and_the_sides_and_never_widens_the_spread(picks):
    before = entrants(*picks)
    after = picking_sides.evened(before)
    assert [replace(e, side=e.side is None) for e in after] == [
        replace(e, side=e.side is None) for e in before
    ]
    assert picking_sides.sides_of(after) == picking_sides.sides_of(before)
    assert max(picking_sides.worth_by_side(after).values(), default=0) <= max(
        picking_sides.worth_by_side(before).values(), default=0
    )
