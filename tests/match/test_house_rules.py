from contextlib import closing
from dataclasses import replace

import pytest

from companion.games.catalogue import GAMES
from companion.games.house_rules import HouseRules
from companion.games.lineup import Side
from companion.match.house_rules import departures, for_nobody, under_new_names, under_rules
from companion.match.match import Match
from companion.match.picking_sides import line_up
from companion.storage.house_data import load_house

GAME = GAMES["transformers"]
HOUSE = load_house(GAME.package, GAME.house_type)
LINEUP = replace(
    line_up(
        GAME, GAME.recruits(HOUSE), options={"table_factor": 0.5, "scenario": "hill", "rounds": 4, "walk": 9}
    ),
    sides=(Side("Sam", colour="Teal", player="Sam"), Side("Blue")),
)


def test_a_set_is_frozen_into_the_match_beside_the_table_and_the_scenario(tmp_path):
    rules = HouseRules("Ours", {"fumbles": False}, {"handicap": ({"who": "Sam", "life": 2},)})
    Match.begin(tmp_path / "a.match", GAME, under_rules(GAME, LINEUP, rules), HOUSE).close()
    with closing(Match.open(tmp_path / "a.match")) as match:
        lineup = match.lineup
    assert [lineup.options[key] for key in ("table_factor", "fumbles", "walk")] == [0.5, False, 3]
    assert lineup.rule_lists == {"handicap": ({"who": "Sam", "life": 2, "actions": 0, "rolls": 0},)}
    assert departures(GAME, lineup) == ["Hill", "4 rounds", "House rules: Ours"]


def test_a_tape_keeps_the_limit_but_plays_the_usual_scenario():
    assert departures(GAME, under_rules(GAME, replace(LINEUP, tape_only=True), HouseRules())) == ["4 rounds"]


@pytest.mark.parametrize(
    ("who", "unused"),
    [
        ("", []),
        ("starscream", []),
        ("Nobody, TEAL", []),
        ("sam", []),
        ("Starscreem", ["action", "trait", "handicap"]),
    ],
)
def test_an_entry_for_nobody_is_found_and_so_is_an_action_that_needs_its_trait(who, unused):
    lists = {
        "action": ({"name": "Swoop", "who": "flying", "damage": 1},),
        "trait": ({"name": "Flying", "who": who},),
        "handicap": ({"who": who},),
    }
    lineup = under_rules(GAME, LINEUP, HouseRules("Ours", {}, lists))
    assert [kind.key for kind, _ in for_nobody(GAME, lineup)] == unused


@pytest.mark.parametrize(
    ("first", "second", "handicapped"),
    [
        ("Jo", "Prowl", ["Jo", "Prowl"]),
        ("Prowl", "Jazz", ["Prowl", "Jazz"]),
        ("Prowl", "Jo", ["Prowl", "Jo"]),
    ],
    ids=["a new name", "a swap", "one takes the name that the other left"],
)
def test_each_handicap_follows_its_own_toy_to_its_new_name(first, second, handicapped):
    a, b, *rest = LINEUP.entrants
    lineup = replace(LINEUP, entrants=(replace(a, name="Jazz"), replace(b, name="Prowl"), *rest))
    lineup = under_rules(
        GAME, lineup, HouseRules("Ours", {}, {"handicap": ({"who": "Jazz"}, {"who": "Prowl"})})
    )
    renamed = under_new_names(GAME, lineup, {a.id: first, b.id: second}, str)
    assert [row["who"] for row in renamed.rule_lists["handicap"]] == handicapped
