"""The app as an opponent."""

from dataclasses import replace
from itertools import islice, pairwise
from random import Random

import pytest
import shapely

from companion.games.answers import Arranged, Chose, ErrorBar, Moved, Rolled
from companion.games.questions import Finished
from companion.games.transformers.fighter import Fighter, Stats
from companion.games.transformers.game import TRANSFORMERS
from companion.games.transformers.recruits import enlist
from companion.games.transformers.stations import MARGIN, rough_gap
from companion.geometry.footprint import Footprint, Placed
from companion.geometry.pose import Pose
from companion.match.simulation import best_play, next_answer, steps
from tests.games.playing import MOST_ANSWERS, referee_for
from tests.games.transformers.table import Table, figure
from tests.tiers import seeds

ALL_ROUNDER = Stats(7, 6, 7, 6, 6, 6, 7, 7)


def duel(gap, *, robot=False, error=0.0, foe=ALL_ROUNDER, **stats):
    """At the first turn of "a", which faces "b" across this gap."""
    fighters = (Fighter("a", "A", 4, replace(ALL_ROUNDER, **stats)), Fighter("b", "B", 4, foe))
    disc = {"footprint": Footprint(diameter=3), "mode_footprints": {}}
    referee = referee_for(TRANSFORMERS, [replace(enlist(f, side), **disc) for side, f in enumerate(fighters)])
    places = Arranged({"a": Pose(0, 0), "b": Pose(gap + 3, 0, 180)}, (ErrorBar("a", "b", error),))
    position = referee.start()
    for answer in (*[Chose("mode:a")] * robot, places, Rolled((1,)), Rolled((2,))):
        position = referee.apply(position, answer).state
    return referee, position


def first_turn(referee, position):
    """What the app does when every roll is a 7."""
    answers = []
    while position.state.turn == 1 and not isinstance(referee.question(position), Finished):
        answer = next_answer(referee, position, [best_play] * 2, Random(0))
        answers.append(Rolled((7,)) if isinstance(answer, Rolled) else answer)
        position = referee.apply(position, answers[-1]).state
    return [a.key if isinstance(a, Chose) else a.kind for a in answers if not isinstance(a, Rolled)]


@pytest.mark.parametrize("robot", [False, True])
@pytest.mark.parametrize("gap", [1.5, 3, 6, 9, 11.9])
def test_from_the_void_one_move_leads_to_an_attack(gap, robot):
    done = [step for step in first_turn(*duel(gap, robot=robot)) if step not in ("transform", "arranged")]
    assert done[0] == "moved"
    assert done[1] in ("shoot:b", "punch:b")


def test_a_brawler_transforms_and_punches():
    assert first_turn(*duel(0.5, strength=12, fireblast=2))[:3] == ["transform", "arranged", "punch:b"]


def test_a_marksman_breaks_off_to_fire():
    assert first_turn(*duel(0.5, strength=2, fireblast=12))[:2] == ["moved", "shoot:b"]


def test_figures_with_one_action_close_in_sooner_than_drift_to_a_draw():
    assert first_turn(*duel(84, rank=1, foe=replace(ALL_ROUNDER, rank=1))) == ["moved"]


def test_an_outgunned_figure_does_not_walk_into_the_fire():
    assert first_turn(*duel(84, rank=1)) == ["shoot:b"]


def test_a_fast_brawler_charges_across_the_table():
    assert first_turn(*duel(84, strength=10, fireblast=4, speed=9, rank=8)) == ["moved"]


def test_it_darts_into_a_better_band_and_out_again():
    assert first_turn(*duel(80, rank=8, foe=replace(ALL_ROUNDER, rank=8))) == [
        "moved",
        *["shoot:b"] * 6,
        "moved",
    ]


def test_it_fires_first_on_the_most_threat_for_the_least_life():
    wall, cannon = (
        Fighter("wall", "Wall", 16, ALL_ROUNDER),
        Fighter("gun", "Gun", 1, replace(ALL_ROUNDER, courage=8)),
    )
    referee = referee_for(
        TRANSFORMERS, [enlist(Fighter("a", "A", 8, ALL_ROUNDER), 0), enlist(wall, 1), enlist(cannon, 1)]
    )
    position = referee.start()
    places = Arranged({"a": Pose(0, 0), "wall": Pose(22, 0, 180), "gun": Pose(0, 20, 270)})
    for answer in (places, Rolled((1,)), Rolled((2,)), Rolled((3,))):
        position = referee.apply(position, answer).state
    assert {step for step in first_turn(referee, position) if ":" in step} == {"shoot:gun"}


def test_a_close_call_is_taken_as_measured():
    referee, position = duel(12.1, error=0.3)
    position = referee.apply(position, Chose("shoot:b")).state
    details = {option.key: option.detail for option in referee.question(position).options}
    assert details[best_play(referee, position, Random(0)).key] == "As measured"


def test_a_rough_gap_is_never_over_the_true_one_nor_far_under():
    rng = Random(0)
    for _ in range(200):
        a, b = (
            Placed(Footprint(5.5, 3), Pose(rng.uniform(0, 25), rng.uniform(0, 25), rng.uniform(0, 360)))
            for _ in range(2)
        )
        assert a.gap_to(b) - (1.5 if a.gap_to(b) > 12 else 3) <= rough_gap(a, b) <= a.gap_to(b) + 1e-9


@pytest.mark.parametrize("seed", seeds(4, 100))
def test_any_line_up_fights_to_the_end_on_the_table_and_without_dithering(seed):
    rng, sides = Random(seed), 2 + (seed % 4 == 3)
    stats = (Stats(*(rng.randint(3, 10) for _ in range(8))) for _ in range(rng.randint(sides, 4)))
    entrants = [
        enlist(Fighter(f"f{n}", f"F{n}", rng.choice((1, 2, 4)), s), n % sides) for n, s in enumerate(stats)
    ]
    referee = referee_for(TRANSFORMERS, entrants, table_factor=rng.choice((1, 1, 0.5)))
    field, starts = referee.rules.field, [figure.pose.point for figure in referee.start().state.figures]
    table = shapely.MultiPoint(starts).convex_hull.buffer(MARGIN + 0.01)

    played = list(islice(steps(referee, [best_play] * sides, rng), MOST_ANSWERS))
    assert referee.question(played[-1].position).winner is not None
    for step in played:
        if isinstance(step.answer, Moved):
            battle = step.position.state
            toy = field.placed(battle.figure(step.answer.piece))
            others = [field.placed(f) for f in battle.figures if f.standing and f.id != step.answer.piece]
            assert table.contains(shapely.Point(toy.pose.point))
            assert all(toy.gap_to(other) > 0 for other in others)
    assert Chose("end") not in [step.answer for step in played]
    moves_running = sum(
        isinstance(a.answer, Moved) and isinstance(b.answer, Moved) and a.answer.piece == b.answer.piece
        for a, b in pairwise(played)
    )
    assert moves_running <= 1


def test_the_sample_sides_have_equal_fight_values():
    entrants = referee_for(TRANSFORMERS).lineup.entrants
    red, blue = (sum(entrant.worth for entrant in entrants if entrant.side == side) for side in (0, 1))
    assert red == pytest.approx(blue, abs=0.5)


def test_under_a_camera_it_never_spends_an_action_on_less_than_a_nudge():
    def shortest_move(error_bar):
        table = Table(figure("A", 0), figure("B", 1)).begin(0, 15.8)
        table.position = replace(table.position, state=replace(table.battle, error_bar=error_bar))
        moves = (c.answer for c in table.referee.tactics(table.position) if isinstance(c.answer, Moved))
        return min(move.legs[-1].distance_to(table.battle.figure("A").pose) for move in moves)

    assert shortest_move(0) < 1 < shortest_move(0.05)
