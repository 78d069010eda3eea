"""The relic, the hill and the limits. The sides start 80 in apart, so the middle is at 40."""

from dataclasses import replace

import pytest

from companion.games.answers import LifeSet, PropPlaced, TimeUp
from companion.games.questions import Finished
from companion.games.transformers.house_rules.actions import RAM
from companion.games.transformers.scenarios.relic import PICK_UP
from companion.geometry.pose import Point
from tests.games.transformers.table import Table, apps_turn, box, duel, figure


def contest(scenario, robots=("A", "B"), size=8, **options):
    return Table(figure("A", 0, rank=20), figure("B", 1, size, rank=20), scenario=scenario, **options).begin(
        0, 80, robots=robots
    )


def carrying(**options):
    return contest("relic", **options).move(38).choose(PICK_UP)


def test_only_a_robot_beside_the_relic_picks_it_up():
    assert contest("relic").option(PICK_UP).barred == "It is 3 ft 3 in away: get within 2 in."
    assert "Only robots" in contest("relic", robots=()).move(38).option(PICK_UP).barred
    table = carrying()
    assert (
        table.view.props[0].carrier == "A" and table.battle.actions == 6 and table.option("transform").barred
    )
    assert table.refusal(PropPlaced("relic", Point(0, 0)))


def test_carrying_it_home_wins():
    table = carrying().choose("end").choose("end").move(13.5)
    assert not isinstance(table.question, Finished)
    assert table.move(12.9).question == Finished(0, "Side 1 wins", "A brought the relic home.")
    assert table.events[-1].kind == "end"


def test_a_punch_knocks_it_loose_between_the_two_and_a_shot_does_not():
    table = carrying().choose("end").choose("shoot:A").roll(1).choose("take").move(40.5)
    assert table.choose("punch:A").roll(15).view.props[0].carrier == "A"
    assert table.choose("punch:A").roll(5).view.props[0].point == (39.25, 0)
    assert table.choose(PICK_UP).view.props[0].carrier == "B"


def test_it_lies_where_its_carrier_fell():
    table = Table(figure("A", 0, rank=20), figure("B", 1), figure("C", 0), scenario="relic")
    table.begin((0, 4), 80, (0, -4), robots=["A"]).move(38).choose(PICK_UP).answer(LifeSet("A", 0))
    assert table.view.props[0] == replace(table.view.props[0], point=Point(38, 0), carrier=None)


def test_the_objective_goes_where_the_players_put_it_or_else_on_open_ground():
    def table():
        return Table(figure("A", 0), figure("B", 1), scenario="hill")

    assert table().answer(PropPlaced("hill", Point(9, 9))).begin(0, 80).battle.objective == (9, 9)
    assert table().lay(box(35, -2.5, 45, 9)).begin(0, 80).battle.objective == pytest.approx((40, -6))


def test_with_three_sides_all_carry_as_far():
    table = Table(figure("A", 0), figure("B", 1), figure("C", 2), scenario="relic").begin(0, 90, (45, 30))
    homes = [table.referee.rules.scenario.home(table.battle, side) for side in range(3)]
    carries = [home.pose.point.distance_to(table.battle.objective) - home.footprint.reach for home in homes]
    assert carries == pytest.approx([carries[0]] * 3) and carries[0] > 12


def test_the_biggest_robot_on_the_hill_scores_as_the_round_ends_and_three_points_win():
    table = contest("hill", size=4).move(35).choose("end").move(45)
    assert table.battle.points == (0, 0) and table.choose("end").battle.points == (1, 0)
    assert table.move(34.5).choose("end").choose("end").view.status.startswith("Round 3 · Hill 1–1")
    for _ in range(4):
        table.choose("end")
    assert table.question == Finished(1, "Side 2 wins", "The hill was held for 3 rounds.")


def test_of_equals_the_healthier_holds_it_and_a_vehicle_never_does():
    table = contest("hill").move(36).choose("end").move(44).choose("end")
    assert table.battle.points == (0, 0)
    assert table.answer(LifeSet("A", 9)).choose("end").choose("end").battle.points == (0, 1)
    assert contest("hill", robots=()).move(40).choose("end").choose("end").battle.points == (0, 0)


def test_at_the_limit_the_share_of_strength_decides_and_not_the_life_left():
    table = contest("brawl", size=2, rounds=1).answer(LifeSet("A", 7)).answer(LifeSet("B", 3)).choose("end")
    assert table.view.status.startswith("Round 1 of 1") and "This is the last round." in table.told
    why = "Round 1 was the last. Strength left: 75%, against 70%."
    assert table.choose("end").question == Finished(1, "Side 2 wins", why)
    assert contest("brawl", rounds=1).choose("end").choose("end").question.winner is None


def test_at_the_limit_the_objective_counts_first():
    table = carrying(rounds=1).answer(LifeSet("A", 1)).choose("end").choose("end")
    assert (table.question.winner, table.question.why) == (0, "Round 1 was the last. A has the relic.")


def test_when_time_is_up_the_round_is_finished():
    table = contest("brawl", minutes=20).choose("end").choose("end").answer(TimeUp())
    assert table.refusal(TimeUp()) and table.choose("end").battle.active == "B"
    assert isinstance(table.choose("end").question, Finished)
    assert duel(20).refusal(TimeUp()), "there is no time limit"


@pytest.mark.parametrize("scenario", ["relic", "hill"])
def test_the_app_goes_round_a_wall_for_the_objective_and_wins_unopposed(scenario):
    table = contest(scenario, robots=()).lay(box(20, -10, 22, 10))
    for _ in range(3):
        if not isinstance(apps_turn(table, roll=7).question, Finished):
            table.choose("end")
        if isinstance(table.question, Finished):
            break
    assert (table.question.winner, table.battle.decided_by) == (0, "objective")


def test_correcting_the_carriers_life_is_no_blow():
    table = carrying().choose("end").move(40.5).answer(LifeSet("A", 9))
    assert table.view.props[0].carrier == "A"


def test_a_ram_that_may_be_from_within_reach_knocks_it_loose():
    table = Table(figure("A", 0, rank=20), figure("B", 1), scenario="relic", lists={"action": (RAM,)})
    table.begin(0, 80, robots=["A"], error=0.3).move(38).choose(PICK_UP).choose("end").move(42.2)
    assert table.choose("named:0:A").roll(1).view.props[0].carrier is None


def test_the_app_carries_the_relic_past_scenery_on_the_edge_of_its_home():
    table = Table(figure("A", 0, rank=40), figure("B", 1), figure("C", 2), scenario="relic")
    table.begin(-46, (23, 19), (23, -19), robots=["A"]).move(-2).choose(PICK_UP).lay(box(-23, -11, -18, 11))
    assert apps_turn(table).battle.decided_by == "objective"


def test_the_app_on_the_hill_never_helps_an_enemy():
    gift = {"name": "Gift", "farthest": 99, "repair": 5, "easier_by": 9}
    table = contest("hill", lists={"action": (gift,)}).move(38).answer(LifeSet("B", 4))
    assert "Gift" not in " ".join(apps_turn(table, roll=9).told)


def test_transform_keeps_its_place_when_the_relic_comes_within_reach():
    far, near = contest("relic"), contest("relic").move(38)
    assert far.option(PICK_UP).barred and not near.option(PICK_UP).barred
    assert [each.key for each in far.question.options] == [each.key for each in near.question.options]
