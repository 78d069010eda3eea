"""How races end, and what they are worth."""

from companion.games.answers import Chose, LifeSet
from companion.games.formula_x.game import FORMULA_X
from companion.games.formula_x.state import RACING, Phase
from companion.games.referee import DRAW_OFFER
from tests.games.formula_x.track import FLINT, JUNO, NOVA, ROOK, ZEPHYR, Track, even_house
from tests.games.playing import house_of


def on_to_the_next_race(track):
    while track.state.phase is Phase.SHOP:
        track.choose("shop" if track.state.on_the_map else "leave")
    return track.start_race() if track.state.phase is Phase.BRIEFING else track


def championship(*winners, house=None):
    track = Track.racing(house=house)
    for winner in winners:
        on_to_the_next_race(track.finish(winner))
    return track


def test_a_race_ends_when_three_have_finished():
    track = Track.racing(5).put(ROOK, (3, 0)).finish(JUNO, NOVA)
    assert track.state.phase in RACING
    assert track.finish(FLINT).places() == {JUNO: 1, NOVA: 2, FLINT: 3, ROOK: 4, ZEPHYR: 5}


def test_driving_onto_f_finishes():
    assert Track.racing().second_round((12, 0), (1, 0)).drive((19, 0)).places() == {NOVA: 1, ROOK: 2}


def test_a_race_of_four_or_more_ends_when_three_are_left_finishers_included():
    track = Track.racing(5).put(ROOK, (3, 0)).finish(JUNO).answer(LifeSet(FLINT, 0))
    assert track.state.phase in RACING
    assert track.answer(LifeSet(ZEPHYR, 0)).places() == {JUNO: 1, ROOK: 2, NOVA: 3, ZEPHYR: None, FLINT: None}


def test_a_smaller_race_goes_on_until_one_is_still_racing():
    track = Track.racing(3).answer(LifeSet(ZEPHYR, 0))
    assert track.state.phase in RACING
    assert track.finish(ROOK).places() == {ROOK: 1, NOVA: 2, ZEPHYR: None}


def test_the_unfinished_rank_by_distance_then_by_endurance():
    track = Track.racing(4).put(NOVA, (9, 0)).put(ROOK, (9, 1)).put(ZEPHYR, (12, 0))
    track.answer(LifeSet(ZEPHYR, 1)).answer(LifeSet(NOVA, 29)).answer(LifeSet(JUNO, 0))
    assert track.places() == {ZEPHYR: 1, ROOK: 2, NOVA: 3, JUNO: None}


def test_distance_to_f_goes_round_cliffs():
    track = Track.racing(4, even_house("F.....\n#####.\nS....."))
    track.put(NOVA, (1, 0)).put(ROOK, (5, 0)).answer(LifeSet(JUNO, 0))
    assert track.places()[ROOK] == 1


def test_a_dead_heat_for_a_prize_is_rolled_off():
    track = Track.racing(4).put(NOVA, (9, 0)).answer(LifeSet(JUNO, 0))
    assert (track.question.prompt, track.question.sides) == ("Rook, roll for a dead heat", 12)
    assert track.roll(5, 5, 8, 2).places() == {NOVA: 1, ZEPHYR: 2, ROOK: 3, JUNO: None}


def test_a_dead_heat_for_nothing_is_shared():
    places = Track.racing(5).finish(NOVA, ROOK, ZEPHYR).places()
    assert (places[JUNO], places[FLINT]) == (4, 4)


def test_points_and_credits_go_to_the_first_three():
    track = Track.racing(4).finish(JUNO, NOVA, ROOK)
    assert track.view.cards[0].rows == (
        ("Pilot", "Places", "Points", "GC"),
        ("Juno", "1", "10", "300"),
        ("Nova", "2", "6", "250"),
        ("Rook", "3", "4", "200"),
        ("Zephyr", "4", "0", "0"),
    )


def test_a_race_ends_with_its_places_and_points_and_nothing_is_repaired_until_they_are_seen():
    track = on_to_the_next_race(Track.racing(5).finish(JUNO, NOVA, ROOK))
    track.put(ROOK, (9, 0)).answer(LifeSet(JUNO, 0)).finish(NOVA, FLINT, ROOK)
    assert (track.question.side, track.question.prompt) == (None, "Nova wins race 2")
    assert track.question.card.rows == (
        ("Place", "Pilot", "Points", "Total"),
        ("1st", "Nova", "+10", "16"),
        ("2nd", "Flint", "+6", "6"),
        ("3rd", "Rook", "+4", "8"),
        ("4th", "Zephyr", "+0", "0"),
        ("Out", "Juno", "+0", "10"),
    )
    assert (track.piece(JUNO).life, track.piece(JUNO).tags[-1]) == (0, "Wrecked")
    assert track.choose("shop").piece(JUNO).life == 30
    assert track.question.prompt == "Nova has 550 GC to spend"


def test_credits_buy_upgrades_once_each_and_the_rest_carry_over():
    track = Track.racing().finish(NOVA).choose("shop")
    assert track.refusal(Chose("buy:Afterburner")) == "Needs 250 GC more."
    track.choose("buy:Hull Plating")
    assert "buy:Hull Plating" not in track.options
    racer = on_to_the_next_race(track).state[NOVA]
    assert (racer.armor, racer.credits) == (30, 200)


def test_the_shop_is_not_offered_to_those_who_can_buy_nothing():
    track = Track.racing().finish(NOVA).choose("shop", "buy:Rail Gun")
    assert track.question.side == 1


def test_sabers_start_each_race_repaired_on_s():
    track = Track.racing().change(ROOK, armor=0, endurance=2, drag=2).put(ROOK, (4, 0)).finish(NOVA)
    racer = on_to_the_next_race(track).state[ROOK]
    assert (racer.armor, racer.endurance, racer.drag, racer.cell) == (20, 30, 0, (0, 0))


def test_five_races_are_run_on_five_maps():
    track = Track(house=house_of(FORMULA_X)).roll(1, 2).choose("Alion", "Gale").start_race()
    courses = []
    while track.state.phase is not Phase.OVER:
        courses.append(track.state.course)
        on_to_the_next_race(track.finish(NOVA))
    assert len(set(courses)) == len(courses) == 5


def test_points_name_the_top_planets():
    ending = championship(ROOK, ROOK, ROOK, NOVA, NOVA).question
    assert (ending.winner, ending.prompt) == (1, "Rook wins")
    assert ending.why == "1st: Saber 2 (Rook), 42 points. 2nd: Alion (Nova), 38 points."


def test_a_tie_on_points_goes_to_the_better_last_race():
    house = even_house(points=[5, 5, 5])
    assert championship(NOVA, NOVA, NOVA, NOVA, ROOK, house=house).question.winner == 1
    assert championship(ROOK, ROOK, ROOK, ROOK, NOVA, house=house).question.winner == 0


def test_a_tie_that_the_last_race_cannot_break_is_rolled_off():
    track = Track.racing(5, length="race").change(JUNO, places=(1, 1)).change(FLINT, places=(1, 1))
    track.finish(NOVA, ROOK, ZEPHYR)
    assert track.question.prompt == "Juno, roll for a tie on points"
    assert track.roll(9, 2).state.podium == (FLINT, JUNO, NOVA)


def test_one_race_can_be_played_on_any_map():
    track = Track(length="race", map=4).roll(1, 2).choose("Alion", "Saber 2")
    assert track.question.prompt == "Race 1: Map 4"
    assert track.start_race().finish(ROOK).question.winner == 1


def test_ten_rounds_without_progress_bring_the_offer_of_a_draw_and_a_new_race_is_progress():
    track = Track.racing()
    for _ in range(2 * 10):
        track.stay()
    on_to_the_next_race(track.finish(NOVA))
    turns = 0
    while track.question is not DRAW_OFFER:
        track.stay()
        turns += 1
    assert turns == 2 * 11
