"""Sight, cover, hills and ways round. A is at the origin and B 20 in along x, so their gap is 18 in: −1."""

from fractions import Fraction
from functools import partial
from random import Random

import pytest

from companion.games.answers import Arranged, Chose, Moved, SceneryLaid, SightSet
from companion.games.transformers.house_rules.traits import FLIGHT
from companion.geometry.footprint import Footprint
from companion.geometry.pose import Point, Pose
from companion.geometry.scenery import MAX_SCENERY, Scenery
from companion.match.simulation import best_play
from tests.games.transformers.table import Table, apps_turn, block, box, duel, figure

ACROSS, HALF = box(9, -3, 11, 3), box(16, 0, 17, 9)
LOW_WALL = block("Books", 9, -9, 10, 9, cover=3, solid=True)


def facing(*layout, **options):
    return duel(18, options=options).lay(*layout)


def needs(table):
    return max(table.choose("shoot:B").question.good)


def test_cover_is_in_the_number_the_odds_and_the_explanation():
    table = facing(HALF)
    assert table.option("shoot:B").chance == Fraction(5, 20) * Fraction(15, 20)
    assert needs(table) == 5
    assert table.question.why.startswith("Hit on 5 or less: Fireblast 8, −1 at 1 ft 6 in; house: −2 for Box.")
    assert table.roll(6).events[-1].kind == "miss" and table.events[-1].chance == 0.25


def test_a_blocked_shot_is_barred_and_following_the_advice_gives_a_clear_one():
    table = facing(box(9, -6, 11, 2))
    assert table.option("shoot:B").barred == "Blocked by Box. Step 5 in left for a clear shot."
    assert (
        table.view.lines[0].label.endswith("blocked: no shot")
        and sum(li.faint for li in table.view.lines) == 8
    )
    assert facing(box(9, -6, 11, 2)).move((0, 4)).view.lines[0].sight == "partly"
    assert table.move((0, 5)).view.lines[0].sight == "clear"


def test_a_figure_fires_freely_over_the_low_wall_that_it_touches():
    assert needs(facing(LOW_WALL)) == 4
    table = facing(block("Books", 1.5, -9, 2.5, 9, cover=3, solid=True))
    assert table.option("shoot:B").detail.startswith("Hit on 7")
    assert table.choose("end").option("shoot:A").detail.startswith("Hit on 4")


def test_a_figure_in_a_wood_is_covered_and_sees_out():
    table = facing(block("Wood", 15, -5, 25, 5, blocks_sight=True, cover=1))
    assert table.option("shoot:B").detail.startswith("Hit on 6")
    assert table.choose("end").option("shoot:A").detail.startswith("Hit on 7")


def test_a_hill_sees_over_a_box_but_not_over_another_hill():
    hill = block("Cushion", -3, -3, 3, 3, hill=True, blocks_sight=True)
    assert "house: −2 for Box, +1 from Cushion" in facing(hill, ACROSS).option("shoot:B").detail
    assert facing(hill, block("Sofa", 9, -3, 11, 3, hill=True, blocks_sight=True)).option("shoot:B").barred


def test_figures_block_only_by_a_house_rule():
    def past_an_ally(**options):
        table = Table(figure("A", 0), figure("B", 1), figure("C", 0, footprint=Footprint(4, 4)), **options)
        return table.begin(0, 20, 10).option("shoot:B").barred

    assert not past_an_ally() and past_an_ally(figures_block=True).startswith("Blocked by C.")


def test_a_near_thing_is_put_to_the_players_and_their_word_holds_until_a_move():
    table = facing(box(9, -1.1, 11, 1.1, uncertainty=0.3))
    assert "close call" in table.view.lines[0].label
    options = table.choose("shoot:B").question.options
    assert [(o.label, o.detail) for o in options] == [
        ("Partly hidden: at −2", ""),
        ("Blocked", "As measured"),
    ]
    assert max(table.choose("sight:partly").question.good) == 5
    assert needs(table.roll(19)) == 5
    assert table.roll(19).move((-2, 0)).choose("shoot:B").question.prompt == "Close call"
    actions = table.battle.actions
    assert table.choose("sight:blocked").option("shoot:B").barred and table.battle.actions == actions


def test_the_players_overrule_sight_either_way_and_a_hit_is_judged_again():
    table = facing(ACROSS).answer(SightSet("A", "B", "clear"))
    assert needs(table) == 7
    table.roll(6).answer(SightSet("A", "B", "partly"))
    assert table.events[-1].kind == "miss" and table.battle.step == "act"
    assert duel(18).refusal(SightSet("A", "B", "blocked")), "there is nothing to see past"


def test_a_move_costs_the_shortest_way_round_with_room_for_the_toy():
    table, move = duel(60).lay(box(4, -3.25, 6, 9)), Moved("A", (Pose(10, 0),))
    way = table.referee.rules.preview(table.battle, move).lines[0].points
    assert way == ((0, 0), (3.25, -4), (6.75, -4), (10, 0))
    assert table.answer(move).told[-1] == "A moves 1 ft 1.8 in for 2 actions, going round."


def test_nobody_stands_on_what_is_solid_or_squeezes_through_a_crack():
    yard = box(8, -9, 9, -0.5), box(8, 0.5, 9, 9), box(8, 8, 20, 9), box(8, -9, 20, -8), box(19, -9, 20, 9)
    table = duel(60).lay(*yard)
    assert table.refusal(Moved("A", (Pose(8.5, 4),))) == "A cannot stand on Box: set it down clear."
    assert "no way round" in table.refusal(Moved("A", (Pose(14, 0),)))
    assert table.move((14, 0), overruled=True).battle.actions == 7


def test_a_figure_can_leave_scenery_that_was_laid_on_it():
    assert duel(60).lay(box(-3, -3, 3, 3)).move((10, 0)).battle.actions == 8


def test_a_flyer_goes_over_and_sees_over_but_only_as_a_vehicle():
    flying = {"trait": ({**FLIGHT, "who": "a"},)}
    table = facing(ACROSS, lists=flying)
    assert not table.option("shoot:B").barred and "Flying" in table.view.pieces[0].tags
    assert not table.refusal(Moved("A", (Pose(10, 0),)))
    assert "−1 at Flying" in table.choose("end").option("shoot:A").detail
    assert duel(18, ["A"], {"lists": flying}).lay(ACROSS).option("shoot:B").barred


@pytest.mark.parametrize(
    ("layout", "reason"),
    [
        ((ACROSS,) * (MAX_SCENERY + 1), "at most"),
        ((Scenery("Bow", (Point(0, 0), Point(4, 4), Point(4, 0), Point(0, 4))),), "crosses itself"),
        ((Scenery("Line", (Point(0, 0), Point(4, 4))),), "corners"),
        ((box(0, 0, 3, 3, cover=10),), "cover"),
    ],
)
def test_a_layout_that_cannot_be_played_on_is_refused(layout, reason):
    assert reason in duel(18).refusal(SceneryLaid(layout))


def test_the_app_finds_its_way_to_a_shot():
    table = apps_turn(facing(box(8, -12, 10, 12)))
    assert any("A fires at B" in text for text in table.told)


def test_the_app_fights_from_cover():
    table = apps_turn(duel(30).lay(block("Books", 15, 4, 16, 12, cover=4, solid=True)))
    shots = [event for event in table.events if event.piece == "A" and event.target]
    assert shots and "−4 for Books" in table.option("shoot:A").detail and shots[0].chance >= 0.35


def test_the_app_answers_a_close_call_as_measured():
    table = facing(box(9, -1.1, 11, 1.1, uncertainty=0.3)).choose("shoot:B")
    assert best_play(table.referee, table.position, Random(0)) == Chose("sight:blocked")


def test_a_wall_thinner_than_its_error_bar_is_still_a_wall():
    table = facing(box(9, -15, 9.5, 15, uncertainty=0.4))
    assert table.option("shoot:B").barred.startswith("Blocked by Box.")
    assert "cannot stand on Box" in table.refusal(Moved("A", (Pose(9.2, 0),)))


def test_a_toy_that_grows_as_it_transforms_comes_back_clear_of_what_is_solid():
    table = Table(figure("A", 0, vehicle=Footprint(8, 2)), figure("B", 1)).begin(0, 40, robots=["A"])
    (spot,) = table.lay(box(1.2, -9, 6, 9)).choose("transform").roll(1).question.spots
    assert spot.pose.point == pytest.approx((-2.75, 0))
    assert table.answer(Arranged({"A": spot.pose})).battle.step == "act"


def test_the_step_that_is_advised_is_not_onto_another_figure():
    table = Table(figure("A", 0), figure("B", 1), figure("C", 0)).begin(0, 20, (0, 8)).lay(ACROSS)
    assert table.option("shoot:B").barred == "Blocked by Box. Step 7 in right for a clear shot."


def test_a_hit_that_cover_turns_into_a_miss_says_so():
    table = facing(box(50, 50, 55, 55)).choose("shoot:B").roll(7).answer(SightSet("A", "B", "partly"))
    assert table.told[-1] == "With that cover A’s roll of 7 is a miss."


def test_a_figure_starts_on_top_of_something_solid_only_if_the_players_say_so():
    table = Table(figure("A", 0), figure("B", 1))
    spots = {spot.piece: spot.pose for spot in table.question.spots}
    x, y = spots["B"].point
    table.lay(box(x - 3, y - 3, x + 3, y + 3))
    refusal = partial(table.referee.refusal, table.position)
    assert refusal(Arranged(spots)) == "B is on top of Box: set it down clear."
    assert not refusal(Arranged(spots | {"B": spots["B"].ahead(5)}))
    assert not refusal(best_play(table.referee, table.position, Random(1)))


def test_the_ring_of_a_move_says_when_going_round_would_shorten_it():
    assert facing(ACROSS).view.zones[-1].label == "9 actions, going straight"
    assert facing(box(0, 200, 2, 202)).view.zones[-1].label == "9 actions"
