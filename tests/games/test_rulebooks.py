from dataclasses import replace

import pytest

from companion.games.catalogue import GAMES
from companion.games.transformers.house_rules.actions import RAM
from companion.geometry.lengths import Units
from tests.games.playing import house_data, house_of, referee_for


def page(key, units=Units.INCHES, house=None, tape_only=False, **options):
    game = GAMES[key]
    house = game.house_type.model_validate(house_data(game) | house) if house else house_of(game)
    lineup = replace(referee_for(game, **options).lineup, tape_only=tape_only)
    sections = game.rulebook(lineup, house, units)
    return "\n".join(line for s in sections for line in (*map(": ".join, s.table), *s.rules))


def test_transformers_gives_this_matchs_own_distances():
    text = page("transformers", Units.CENTIMETRES, table_factor=0.5, rounding="down")
    assert "15.2 cm to 30.5 cm: Fire\n30.5 cm to 45.7 cm: Fire at −1" in text
    assert "until they are 7.6 cm apart" in text
    assert "a robot walks 3.8 cm" in text
    assert "Exactly 1 ft: Fire" in page("transformers", rounding="up")


@pytest.mark.parametrize(
    ("key", "change", "words"),
    [
        ("transformers", {"tape_only": True}, "tap the actions that it took"),
        ("tanks", {"house": {"turn_without_roll": False}}, "move, shoot"),
        ("doom", {"house": {"actions": 3}}, "A turn is 3 actions"),
        ("formula-x", {"death_race": True}, "out of the whole game"),
        ("formula-x", {"length": "race"}, "This match is one race"),
        ("formula-x", {"house": {"peaceful_rounds": 2}}, "the first 2 rounds"),
    ],
)
def test_a_page_follows_the_house_rules(key, change, words):
    assert words in page(key, **change)
    assert words not in page(key)


def test_house_lengths_shrink_with_a_small_table():
    game = GAMES["transformers"]
    lists = {"action": (RAM,), "trait": ({"name": "Turbo", "extra_move": 4},)}
    lineup = replace(referee_for(game, table_factor=0.2, walk=10).lineup, rule_lists=lists)
    (house,) = (each for each in game.rulebook(lineup, house_of(game), Units.INCHES) if "House" in each.title)
    assert ("A robot’s walk", "2 in") in house.table
    assert "within 0.4 in" in house.rules[0] and "pushes 0.6 in" in house.rules[0]
    assert "moves 0.8 in more" in house.rules[1]
