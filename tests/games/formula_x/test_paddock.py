"""Pilots, Sabers and the order of play."""

import pytest

from companion.games.answers import Chose, Conceded, Filled, HandedOver
from companion.games.formula_x.game import FORMULA_X
from companion.games.questions import Form
from companion.match.picking_sides import objection
from tests.games.formula_x.track import NOVA, ROOK, ZEPHYR, Track, even_house
from tests.games.playing import house_of

SEVENS = (3, 4) * 4


def specs_after(dice, house=None):
    track = Track(house=house, pilots="quick").roll(dice, SEVENS, 1, 2).choose("Alion")
    return track.garage.specs(track.state[NOVA])


def test_a_race_takes_2_to_12_pilots():
    pilots = FORMULA_X.recruits(house_of(FORMULA_X))
    assert len(pilots) == FORMULA_X.most_sides == 12
    assert objection(FORMULA_X, pilots[:1])
    assert not objection(FORMULA_X, pilots[:2])
    assert len(Track.racing(12).state.on_track) == 12


def test_a_pilot_has_a_name_a_gender_and_four_rolls_of_2d6():
    track = Track(pilots="full")
    assert isinstance(track.question, Form)
    track.answer(Filled({"name": " Kit  [b]Vane ", "gender": "man"}))
    for stat in ("Strength", "Expertise", "Intelligence", "Perception"):
        assert (track.question.prompt, track.question.count, track.question.sides) == (
            f"Kit [b]Vane’s {stat}",
            2,
            6,
        )
        track.roll((2, 4))
    assert (track.state[NOVA].gender, track.state[NOVA].stat_rolls) == ("man", (6, 6, 6, 6))
    assert track.question.side == 1


def test_two_pilots_cannot_share_a_name():
    assert "already" in Track(pilots="full").refusal(Filled({"name": "rook", "gender": "man"}))


def test_each_stat_changes_its_own_number():
    specs = specs_after((1, 1, 2, 2, 4, 5, 6, 6))
    assert (specs.damage, specs.speed, specs.armor, specs.endurance) == (15 - 10, 50 - 5, 20 + 5, 30 + 10)


@pytest.mark.parametrize(
    ("total", "bonus"),
    [(2, -10), (3, -10), (4, -5), (5, -5), (6, 0), (7, 0), (8, 0), (9, 5), (10, 5), (11, 10), (12, 10)],
)
def test_the_bonus_for_each_total(total, bonus):
    assert specs_after((*SEVENS[:6], total // 2, total - total // 2)).endurance == 30 + bonus


def test_no_stat_falls_below_1():
    specs = specs_after((1,) * 8, even_house(first={"speed": 5, "damage": 10, "armor": 3, "endurance": 9}))
    assert (specs.speed, specs.damage, specs.armor, specs.endurance) == (1, 1, 1, 1)


def test_there_are_twelve_sabers_each_with_a_gadget_and_the_alion_has_speed_50():
    track = Track(house=house_of(FORMULA_X)).roll(1, 2)
    assert len(track.options) == 12
    assert all(saber.gadget in track.options[name].detail for name, saber in track.garage.sabers.items())
    specs = track.garage.specs(track.choose("Alion").state[NOVA])
    assert (specs.speed, len(specs.gadgets)) == (50, 1)


def test_no_saber_is_picked_twice():
    track = Track().roll(1, 2).choose("Alion")
    assert "Alion" not in track.options
    assert track.refusal(Chose("Alion"))


def test_the_pick_goes_by_d12_lowest_first_and_ties_roll_again():
    track = Track(3)
    assert track.question.sides == 12
    track.roll(9, 9, 10, 12, 1)
    assert [racer.id for racer in track.state.racers] == [ROOK, NOVA, ZEPHYR]
    assert track.question.prompt == "Rook, pick a Saber"


def test_each_race_has_an_order_of_its_own():
    track = Track().roll(1, 2).choose("Alion", "Saber 2", "go").roll(7, 7, 5, 4)
    assert track.state.active == ROOK
    track.finish(NOVA).choose("shop", "leave", "leave", "go")
    assert (track.question.sides, track.question.side) == (12, 1)
    assert track.roll(8, 3).state.active == NOVA


def test_a_pilot_who_concedes_is_left_out_of_the_rest():
    track = Track(3).roll(1).answer(Conceded(0)).roll(2, 1).choose("Alion", "Saber 2").start_race()
    assert list(track.state.on_track) == [ZEPHYR, ROOK]
    assert track.answer(Conceded(2)).question.winner == 1


def test_a_renamed_pilots_side_is_handed_over_under_the_new_name():
    track = Track(pilots="full").answer(
        Filled({"name": "Zoë", "gender": "other"}), HandedOver(0, to_app=False)
    )
    assert track.log == "The players take over Zoë."
    sides = track.referee.named_lineup(track.position, track.view).sides
    assert [(side.name, side.by_app) for side in sides] == [("Zoë", False), ("Rook", True)]
