from itertools import combinations
from random import Random

import pytest

from companion.games.answers import ErrorBar, GapSet, Measurement
from companion.geometry.footprint import Footprint
from companion.geometry.pose import Pose
from tests.games.transformers.table import Table, duel, figure


def test_a_nudge_into_the_void_bars_the_shot_and_leaves_the_outline():
    table = duel(12.4).measure(error=0.08, B=13.5)
    assert table.option("shoot:B").barred.startswith("In the void")
    view = table.referee.rules.view(table.battle)
    assert view.lines[0].label == "11.5 in · void: no shot"
    assert (view.pieces[1].pose, view.pieces[1].nudged_to) == (Pose(14.4, 0), Pose(13.5, 0))


def test_a_nudge_onto_a_limit_is_a_close_call():
    assert duel(12.4).measure(error=0.08, B=14.05).choose("shoot:B").question.prompt == "Close call"


def test_a_move_is_charged_from_the_place_and_ends_the_nudge():
    table = duel(40, robots=["A"]).measure(A=0.9).move(3.8)
    assert (table.battle.actions, table.battle.figure("A").nudged_to) == (7, None)


def test_a_declared_shot_keeps_its_gap():
    table = duel(12.4).choose("shoot:B")
    declared = table.battle
    assert table.measure(B=13.5).battle is declared


def test_the_same_measurement_gives_the_same_state():
    table = duel(12.4)
    recorded = table.battle
    assert table.measure(error=0.08).battle is recorded
    nudged = table.measure(error=0.08, B=14.05).battle
    assert table.measure(error=0.08, B=14.05).battle is nudged


@pytest.mark.parametrize(("shift", "gap"), [(0.2, 20), (0.3, 12.7)])
def test_a_called_distance_outlasts_jitter_but_not_a_push(shift, gap):
    table = duel(12.4).answer(GapSet("A", "B", 20)).measure(error=0.08, B=14.4 + shift)
    assert table.referee.rules.field.gap(table.battle, "A", "B").inches == gap


@pytest.mark.parametrize(("shift", "asked_again"), [(0.2, False), (0.3, True)])
def test_close_enough_outlasts_jitter_but_not_a_push(shift, asked_again):
    table = duel(1.5, robots=["A"]).choose("punch:B").choose("yes").roll(19).measure(B=3.5 + shift)
    assert (table.choose("punch:B").battle.step == "ask_reach") == asked_again


def test_a_toy_pushed_to_where_a_lifted_enemy_stood_does_not_engage_it():
    table = duel(1.5)
    state = table.referee.rules.remeasured(table.battle, Measurement({"B": Pose(2.7, 0)}))
    assert not state.engaged_with("A")


@pytest.mark.parametrize("seed", range(10))
def test_nudged_figures_are_ruled_on_as_if_they_had_been_set_down_there(seed):
    rng = Random(seed)
    names = "ABCDEFGH"
    entrants = [figure(name, n % 2, footprint=Footprint(2, 1)) for n, name in enumerate(names)]
    places = [(n % 4 * rng.choice((3, 3.1)) * (1 + seed % 3), n // 4 * 13.5, 0) for n in range(8)]
    table = Table(*entrants).begin(*places)
    field, expected = table.referee.rules.field, table.battle
    nudged = {
        name: (x + rng.uniform(-0.4, 0.4), y + rng.uniform(-0.6, 0.6), rng.uniform(-10, 10))
        for name, (x, y, _) in zip(names, places, strict=True)
    }
    table.measure(error=0.2, **nudged)
    for name, place in nudged.items():
        expected = expected.with_figure(expected.figure(name).set_down(Pose(*place)))
    for name, place in nudged.items():
        bars = tuple(ErrorBar(a, b, 0.2) for a, b in combinations(names, 2))
        expected = field.moved(expected, name, Pose(*place), bars)
    assert rulings(table.battle) == rulings(expected)


def rulings(battle):
    return [(p.ids, p.engaged, p.uncertainty) for p in battle.pairs if p.engaged or p.uncertainty]
