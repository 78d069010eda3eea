"""The quick ways are checked against brute force."""

from dataclasses import replace
from itertools import product

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.geometry.arcs import Arc
from companion.geometry.bases import USUAL_BASES, Base
from companion.geometry.gaps import Gap
from companion.geometry.pose import Point, Transform
from companion.geometry.sight import Obstacle, seen_from, sight_between
from companion.ruler.coherency import stragglers
from companion.ruler.figures import Figures, unmarked_figures
from companion.ruler.gauge import Gauge, Verdict
from companion.ruler.objectives import Control, controls
from companion.ruler.ranges import bands_of, nearest, reaching, who_is_within
from companion.ruler.sightlines import sight_of
from companion.storage.preset_file import Band
from companion.storage.ruler_file import TappedPoint
from tests.ruler.armies import box, table_of

EXACT, FILMED = Gauge(), Gauge(0.1)
PLACES = st.lists(st.tuples(st.floats(-9, 9), st.floats(-9, 9), st.floats(0, 360)), min_size=1, max_size=4)


def units(*arguments, **places):
    figures = Figures(unmarked_figures(table_of(*arguments, **places), 0, (), Transform()))
    return [unit.members for unit in figures.units.values()]


@settings(max_examples=40)
@given(st.sampled_from(USUAL_BASES), PLACES, PLACES, st.floats(0.5, 12))
def test_nearest_partly_and_wholly_agree_with_brute_force(base, ours, theirs, distance):
    red, blue = units(base, red=ours, blue=theirs)
    least = min(a.placed.gap_to(b.placed) for a, b in product(red, blue))
    assert nearest(EXACT, red, blue).gap.inches == pytest.approx(least)
    within = {each.figure.id: each for each in who_is_within(EXACT, red, [*red, *blue], distance, None)}
    inner, outer = (
        shapely.union_all([shapely.Polygon(each.placed.outline(distance + slack)) for each in red])
        for slack in (-0.12, 0.12)
    )
    for each in blue:
        assert (each.id in within) == any(a.placed.gap_to(each.placed) <= distance + 1e-6 for a in red)
        shape = shapely.Polygon(each.placed.outline())
        wholly = each.id in within and within[each.id].wholly is Verdict.YES
        assert inner.covers(shape) <= wholly <= outer.covers(shape)


@settings(max_examples=40)
@given(PLACES, PLACES, st.floats(0.5, 12))
def test_skipping_the_error_bars_of_clear_cases_changes_no_verdict(ours, theirs, limit):
    red, blue = units(USUAL_BASES[3], 0.3, red=ours, blue=theirs)
    gaps = [[FILMED.gap(a, b) for b in blue] for a in red]
    assert FILMED.within(red, blue, limit).tolist() == [
        [Verdict.of(gap.inches, gap.uncertainty, limit) for gap in row] for row in gaps
    ]


@pytest.mark.parametrize(
    ("place", "verdict"),
    [
        ((9, 0), "YES"),
        ((9, 8.5), "YES"),
        ((9, 9.7), "CLOSE"),
        ((9, 11), "NO"),
        ((-5, 0), "NO"),
        ((19, 0), "NO"),
    ],
)
def test_a_base_is_in_an_arc_if_any_of_it_is(place, verdict):
    red, blue = units(USUAL_BASES[1], 0.05, red=[(0, 0, 90)], blue=[place])
    assert reaching(FILMED, red, blue, 15, Arc("Right", 90, -90)) == [Verdict[verdict]]


def test_a_gap_astride_two_bands_may_be_in_either():
    bands = short, long = Band("Short", 6), Band("Long", 12)
    assert [bands_of(Gap(inches, 0.1), bands) for inches in (5.9, 6, 12.05, 13)] == [
        [short],
        [short, long],
        [long, None],
        [None],
    ]


@pytest.mark.parametrize(
    ("xs", "neighbours", "marked"),
    [
        ((0, 2, 4), 1, {}),
        ((0, 2, 4), 2, {"red0": "YES", "red2": "YES"}),
        ((0, 2), 2, {}),
        ((0, 2, 4, 9, 11), 1, {"red3": "YES", "red4": "YES"}),
        ((0, 2, 5), 1, {"red2": "CLOSE"}),
    ],
)
def test_a_straggler_is_short_of_neighbours_or_cut_off(xs, neighbours, marked):
    (red,) = units(uncertainty=0.05, red=[(x, 0) for x in xs])
    assert {key: verdict.name for key, verdict in stragglers(FILMED, red, 2, neighbours).items()} == marked


@pytest.mark.parametrize(
    ("counts", "holder", "close"),
    [
        ({}, None, False),
        ({0: (0, 1)}, None, True),
        ({0: (3, 0), 1: (1, 1)}, 0, False),
        ({0: (2, 0), 1: (1, 1)}, None, True),
        ({0: (2, 0), 1: (2, 0)}, None, False),
    ],
)
def test_an_objective_is_held_only_if_no_close_call_could_change_that(counts, holder, close):
    control = Control(None, counts)
    assert (control.holder, control.too_close_to_call) == (holder, close)


def test_a_hidden_marker_that_counts_for_an_objective_is_named():
    (flag,), (tank,) = units(red=[(0, 0)], blue=[(2, 0)])
    (control,) = controls(FILMED, [flag], [replace(tank, name="Tank", unit="", marker=33, stale=True)], 3)
    assert (control.holder, control.hidden) == (1, ("Tank",))


def test_sight_is_out_of_what_one_stands_in_and_over_a_wall_from_a_hill():
    looker, target = units(red=[(0, 0)], blue=[(10, 0)])
    wall, wood = (
        box("Wall", 4, -5, 5, 5, blocks_sight=True, cover=2),
        box("Wood", -2, -2, 2, 2, blocks_sight=True),
    )
    hill, corner = box("Hill", -2, -2, 2, 2, hill=True), box("Hut", 4, 0.6, 6, 5, cover=1, uncertainty=0.5)
    seen = [sight_of(looker, target, scenery) for scenery in ((wall,), (wood,), (wall, hill))]
    assert [(sight.seen, sight.close) for sight in seen] == [
        ("blocked", False),
        ("clear", False),
        ("partly", False),
    ]
    assert sight_of(looker, target, (corner,)).seen == "clear"
    assert sight_of(looker, target, (box("Hut", 4, 0.3, 6, 5, cover=1, uncertainty=0.6),)).close


@settings(max_examples=40)
@given(st.sampled_from(USUAL_BASES), PLACES, PLACES)
def test_sight_of_many_at_once_agrees_with_a_battles(base, ours, theirs):
    red, blue = ([each.placed for each in unit] for unit in units(base, red=ours, blue=theirs))
    obstacles = [
        Obstacle("Wall", box("", -1, -6, 0, 3).outline, True, 2),
        Obstacle("Hedge", box("", 2, 2, 7, 3).outline, False, 1),
    ]
    for looker in red:
        assert seen_from(looker, blue, obstacles) == [sight_between(looker, b, obstacles).seen for b in blue]


def test_one_part_of_a_base_must_be_both_in_the_arc_and_in_range():
    (gun,), (tray,) = units(red=[(0, 0, 0)]), units(Base.square(200, 20), blue=[(2, 4, 0)])
    answers = [reaching(EXACT, gun, tray, distance, Arc("Front", 90)) for distance in (4, 5)]
    assert gun[0].placed.gap_to(tray[0].placed) < 4 and answers == [[Verdict.NO], [Verdict.YES]]


def test_a_point_in_the_middle_of_an_arc_is_surely_in_it():
    (gun,) = units(uncertainty=0.05, red=[(0, 0, 0)])
    point = Figures().group(TappedPoint(Point(9, 0), 0.2)).members
    assert reaching(FILMED, gun, point, None, Arc("Front", 90)) == [Verdict.YES]
