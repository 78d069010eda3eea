from dataclasses import replace

import pytest

from companion.games.answers import GapSet, HandedOver, LifeSet, Modified, Moved, Tallied
from companion.games.questions import Roll
from companion.games.transformers.game import TRANSFORMERS
from companion.games.transformers.house_rules.actions import AIM
from companion.geometry.lengths import Units
from companion.geometry.pose import Pose
from tests.games.playing import check_random_match
from tests.games.transformers.table import figure
from tests.games.transformers.tape.battles import TapeTable, one_against_two, tape_referee

MISS = 19


def test_the_range_is_asked_once_and_holds_for_both_figures():
    table = one_against_two().choose("attack:B", "range:3")
    assert table.question.needed == (5, "or less")
    assert "−3 at 3 ft 6 in or more" in table.question.why
    assert table.roll(MISS).option("shoot:B").repeats
    assert isinstance(table.choose("shoot:B").question, Roll)
    assert table.roll(MISS).choose("end", "shoot:A").question.needed == (5, "or less")


def test_a_move_costs_what_was_tapped_and_forgets_only_its_own_ranges():
    table = one_against_two(robots=["B"]).choose("attack:B", "range:1").roll(MISS)
    table.choose("attack:C", "range:2").roll(MISS).choose("end")
    assert table.brief[:2] == [("Move 1", "3 in"), ("Move 2", "6 in")]
    assert table.choose("move:2").battle.actions == 7
    assert len(table.brief) == 7
    assert {"attack:B", "shoot:C"} <= set(table.choose("end", "end").keys)


def test_the_bands_follow_the_house_options_and_the_players_units():
    table = one_against_two(table_factor=0.5, rounding="down", units=Units.CENTIMETRES).choose("attack:B")
    assert table.brief[:4] == [
        ("Melee", "under 1.3 cm"),
        ("The void", "1.3 cm to 15.2 cm"),
        ("No penalty", "15.2 cm to 30.5 cm"),
        ("−1", "30.5 cm to 45.7 cm"),
    ]


def test_the_bands_stop_where_neither_figure_could_do_worse():
    table = TapeTable(figure("A", 0, fireblast=2), figure("B", 1, fireblast=4)).choose("attack:B")
    assert table.brief[-1] == ("−3", "3 ft 6 in or more")


def test_a_very_long_shot_is_behind_further():
    table = TapeTable(figure("A", 0, fireblast=14), figure("B", 1)).choose("attack:B", "further")
    assert [label for label, _ in table.brief] == ["−10", "−11", "−12", "−13"]
    assert table.choose("range:11").question.needed == (3, "or less")


def test_the_void_costs_nothing_and_says_what_to_do():
    table = one_against_two().choose("attack:B", "range:void")
    assert table.battle.actions == 9
    assert table.option("shoot:B").barred == "In the void: back off to 1 ft, or close to under 1 in."


def test_breaking_away_is_asked_only_after_a_move_and_before_a_shot():
    table = one_against_two(robots=["A"]).choose("attack:C", "range:0").roll(MISS)
    table.choose("attack:B", "range:melee").roll(MISS)
    assert table.option("shoot:C").barred == "Engaged with B: get 6 in away first."
    table.choose("move:1", "attack:C", "range:0")
    assert table.question.prompt == "Has A broken away from B?"
    assert table.choose("held:B").option("shoot:C").barred
    table.choose("move:1", "attack:C", "range:0", "freed:B")
    assert isinstance(table.question, Roll)
    assert table.events[-1].text == "A and B break apart."


def test_an_enemy_that_moved_is_asked_about_unless_it_has_fired_since():
    def after_bs_turn(*keys):
        table = TapeTable(figure("A", 0), figure("B", 1), figure("C", 1), figure("D", 0))
        table.choose("attack:C", "range:2").roll(MISS).choose("end", *keys)
        return (table.roll(MISS) if isinstance(table.question, Roll) else table).choose(
            *["end"] * 3, "shoot:C"
        )

    assert after_bs_turn("move:3").question.prompt == "Is A free to fire?"
    assert after_bs_turn("move:3").choose("held:B").option("shoot:C").barred
    assert isinstance(after_bs_turn("move:3", "attack:D", "range:1").question, Roll)
    assert isinstance(after_bs_turn().question, Roll)


def test_transforming_goes_straight_on_and_keeps_the_range():
    table = one_against_two().choose("attack:B", "range:1").roll(MISS).choose("transform").roll(1)
    assert "shoot:B" in table.keys
    assert table.referee.rules.view(table.battle).pieces[0].mode == "robot"


def test_a_typed_distance_answers_the_question_and_corrects_a_shot_in_flight():
    table = one_against_two().choose("attack:B").answer(GapSet("A", "B", 20))
    assert table.events[-1].text == "The players call it 1 ft 8 in from A to B."
    assert table.roll(7).question.prompt == "B is under fire"
    assert table.answer(GapSet("A", "B", 40)).events[-1].kind == "miss"


def test_the_asking_ends_when_either_figure_is_struck_off():
    assert one_against_two().choose("attack:B").answer(LifeSet("B", 0)).question.prompt == "A’s turn"
    table = TapeTable(figure("A", 0), figure("B", 1), figure("C", 0)).choose("attack:B")
    assert table.answer(LifeSet("A", 0)).question.prompt == "B’s turn"


def test_after_a_tally_the_range_is_asked_again():
    table = one_against_two().choose("attack:B", "range:1").roll(MISS).answer(Tallied(3, {"B": 2}))
    assert (table.battle.actions, table.life("B")) == (5, 8)
    assert "attack:B" in table.keys


def test_whatever_needs_a_place_is_refused():
    table = one_against_two()
    assert "does not know where" in table.refusal(Moved("A", (Pose(1, 1),), overruled=True))
    assert "cannot play a side" in table.refusal(HandedOver(1, to_app=True))


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 8))])
def test_random_matches_end_and_measure_nothing_that_was_not_typed(seed):
    entrants = [figure(name, n % 2, size=1, fireblast=4 + 3 * n) for n, name in enumerate("ABCD")]
    entrants[-1] = replace(entrants[-1], side=1 + seed % 2)
    referee = tape_referee(entrants, rounding=("nearest", "down", "up")[seed % 3])
    events = check_random_match(TRANSFORMERS, referee, seed)
    assert all(event.kind == "overrule" for event in events if event.measured is not None)


def test_a_plus_lapses_with_a_move():
    table = one_against_two().choose("attack:B", "range:3").answer(Modified("shoot:B", 2)).roll(MISS)
    assert table.choose("move:1", "attack:B", "range:3").question.needed == (5, "or less")


def test_the_last_band_is_beyond_the_help_of_an_action_still_to_come():
    table = one_against_two(lists={"action": (AIM,)}).choose("attack:B")
    last = [key for key in table.keys if key.startswith("range:")][-1]
    table.choose(last).roll(MISS).choose("named:0:A").roll(1)
    assert table.choose("shoot:B").question.good == {1}
