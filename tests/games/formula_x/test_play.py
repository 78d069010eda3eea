"""Whole matches, and the app as an opponent."""

from random import Random

import pytest

from companion.games.answers import Chose
from companion.games.formula_x.game import FORMULA_X
from companion.match.simulation import best_play
from tests.games.formula_x.policies import field_of
from tests.games.formula_x.track import NOVA, ROOK, Track, even_house
from tests.games.playing import RANDOM_MATCHES, check_random_match
from tests.tiers import seeds


def apps_answer(track):
    return best_play(track.referee, track.position, Random(0))


@pytest.mark.parametrize("seed", seeds(5, RANDOM_MATCHES))
def test_random_matches(seed):
    rng = Random(seed)
    referee = field_of(
        12 if seed % 25 == 1 else rng.randint(2, 5),
        length="race" if seed % 5 else "championship",
        map=rng.randint(1, 5),
        pilots=rng.choice(("full", "quick", "stock")),
        death_race=rng.random() < 0.3,
    )
    assert check_random_match(FORMULA_X, referee, seed)


def test_the_app_crosses_the_line_when_it_can():
    track = Track.racing().second_round((12, 0), (1, 0)).roll(6)
    assert track.answer(apps_answer(track)).places()[NOVA] == 1


def test_the_app_races_on_sooner_than_dent_a_rival():
    assert apps_answer(Track.racing().second_round((4, 0), (5, 0))) == Chose("race")


def test_the_app_gives_up_a_move_to_wreck_its_only_rival():
    track = Track.racing().second_round((4, 0), (6, 0)).change(ROOK, armor=0, endurance=5)
    assert apps_answer(track) == Chose(f"attack:{ROOK}")


@pytest.mark.parametrize(("endurance", "shortcut"), [(30, True), (5, False)])
def test_the_app_takes_a_harmful_shortcut_only_if_it_will_live(endurance, shortcut):
    track = Track.racing(house=even_house("F" + "." * 19 + "\n#^" + "#" * 17 + ".\nS" + "." * 19))
    track.change(NOVA, endurance=endurance).roll(1)
    track.answer(apps_answer(track))
    assert track.places().get(NOVA) == 1 if shortcut else track.state[NOVA].cell == (6, 0)


def test_the_app_spends_its_prize_before_the_last_race():
    track = Track.racing(house=even_house())
    while track.state.race < 4:
        track.finish(NOVA).choose("shop", "leave", "leave").start_race()
    assert apps_answer(track.finish(NOVA).choose("shop")).key.startswith("buy:")


def test_the_score_card_stays_up_at_the_end():
    track = Track.racing()
    assert [card.title for card in track.referee.rules.view(track.state).cards if card.at_the_end] == [
        "Score card"
    ]
