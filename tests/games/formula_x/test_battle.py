"""Who may attack, and what it does."""

from fractions import Fraction

import pytest

from companion.games.answers import LifeSet
from companion.games.formula_x.state import Phase
from tests.games.formula_x.track import NOVA, ROOK, ZEPHYR, Track, even_house

AT_ROOK, AT_NOVA = f"attack:{ROOK}", f"attack:{NOVA}"


def side_by_side(**saber):
    return Track.racing(3, even_house(first=saber)).second_round((4, 0), (5, 0), (15, 3))


def test_moving_into_range_brings_a_free_attack():
    track = Track.racing().second_round((1, 0), (8, 0)).drive((6, 0))
    assert list(track.options) == [AT_ROOK, "hold"]
    assert track.options[AT_ROOK].chance == Fraction(2, 3)
    assert track.choose(AT_ROOK).roll(3).state[ROOK].armor == 5


def test_stopping_just_out_of_range_brings_none():
    assert Track.racing().second_round((1, 0), (8, 0)).drive((5, 0)).state.active == ROOK


def test_a_battle_is_never_compulsory():
    track = Track.racing().second_round((1, 0), (8, 0)).drive((6, 0)).choose("hold")
    assert (track.state.active, track.state[ROOK].armor) == (ROOK, 20)


def test_a_rival_already_in_range_is_attacked_instead_of_moving():
    track = side_by_side()
    assert list(track.options) == ["race", AT_ROOK]
    track.choose(AT_ROOK).roll(6)
    assert (track.state.active, track.state[NOVA].cell) == (ROOK, (4, 0))


def test_moving_gives_up_the_attack_on_a_rival_who_was_already_in_range():
    assert side_by_side().drive((6, 0)).state.active == ROOK


@pytest.mark.parametrize("roll", [1, 6])
def test_a_defender_may_fight_back_from_beyond_its_range_on_its_next_turn_only(roll):
    track = Track.racing(house=even_house(first={"range": 6})).second_round((1, 0), (7, 0))
    track.choose(AT_ROOK).roll(roll)
    assert track.options[AT_NOVA].label == "Fight back: Nova"
    track.stay().stay()
    assert (track.state.active, track.state.phase) == (ROOK, Phase.THROTTLE)


def test_fighting_back_takes_the_move():
    track = side_by_side().choose(AT_ROOK).roll(1).choose(AT_NOVA).roll(4)
    assert (track.state.active, track.state[NOVA].armor) == (ZEPHYR, 5)


@pytest.mark.parametrize("roll", range(1, 7))
def test_a_d6_over_2_hits(roll):
    track = side_by_side().choose(AT_ROOK)
    assert (roll in track.question.good) == (roll > 2)
    shot = next(event for event in track.roll(roll).events if event.chance)
    assert (shot.kind, shot.amount) == (("hit", 15) if roll > 2 else ("miss", None))
    assert (shot.succeeded, shot.side, shot.target, shot.measured) == (roll > 2, 0, ROOK, 1)


def test_nobody_attacks_in_the_first_round_of_any_race():
    track = Track.racing()
    for _ in range(2):
        assert track.state.phase is Phase.THROTTLE
        track.drive((6, 0)).drive((5, 0))
        assert (track.state.active, track.state.phase) == (NOVA, Phase.DECIDE)
        track.finish(NOVA).choose("shop", "leave", "leave").start_race()


def test_armor_goes_first_and_the_rest_to_endurance():
    racer = side_by_side(damage=26).choose(AT_ROOK).roll(3).state[ROOK]
    assert (racer.armor, racer.endurance) == (0, 24)


def test_a_shield_comes_off_each_hit_but_never_all_of_it():
    def armor_left(damage):
        track = side_by_side(damage=damage).change(ROOK, bought=("Deflector",))
        return track.choose(AT_ROOK).roll(3).state[ROOK].armor

    assert (armor_left(15), armor_left(2)) == (10, 19)


def test_a_harpoon_shortens_the_next_move_only():
    track = side_by_side(gadget="Harpoon").choose(AT_ROOK).roll(3).choose("race").roll(3)
    assert track.state.allowance == 6
    assert track.choose("stay").stay().stay().choose("race").roll(3).state.allowance == 8


@pytest.mark.parametrize("death_race", [False, True])
def test_a_wreck_is_out_of_the_race_with_no_points_or_out_of_the_game(death_race):
    track = Track.racing(3, even_house(first={"damage": 50}), death_race=death_race)
    track.second_round((4, 0), (5, 0), (15, 3)).choose(AT_ROOK).roll(3)
    assert (track.piece(ROOK).out, track.piece(ROOK).placed, track.state.active) == (True, None, ZEPHYR)
    track.finish(NOVA).choose("shop", "leave", "leave").start_race()
    assert (track.garage.points(track.state[ROOK]), track.state[ROOK].credits) == (0, 0)
    assert (ROOK in track.state.on_track) != death_race


def test_the_last_saber_left_in_a_death_race_wins_at_once():
    assert Track.racing(death_race=True).answer(LifeSet(NOVA, 0)).question.winner == 1


def test_a_rival_that_the_players_put_in_range_before_the_roll_can_be_attacked_instead_of_moving():
    track = Track.racing().second_round((4, 0), (12, 0)).put(ROOK, (6, 0))
    assert list(track.options) == ["race", f"attack:{ROOK}"]


@pytest.mark.parametrize(
    ("before", "corrected", "free_shot"), [((12, 0), (6, 0), False), ((6, 0), (9, 0), True)]
)
def test_who_was_in_range_as_the_turn_began_follows_the_players_corrections(before, corrected, free_shot):
    track = Track.racing().second_round((4, 0), before).put(ROOK, corrected).drive((7, 0))
    assert (track.state.active == NOVA) is free_shot
