from dataclasses import replace

import pytest

from companion.core.player_files import PlayerFiles
from companion.core.rule_sets import RuleSets
from companion.games.catalogue import GAMES
from companion.games.house_rules import HouseRules
from companion.storage.errors import FileProblem
from companion.storage.folder import DataFolder
from companion.storage.named_files import MAX_SETS
from companion.storage.settings import ignored_options, load_settings

BEDTIME = HouseRules("Bedtime", {"walk": 6})


@pytest.fixture
def start(tmp_path):
    return lambda: RuleSets(PlayerFiles(DataFolder(tmp_path)), GAMES["transformers"])


@pytest.fixture
def sets(start):
    sets = start()
    sets.add(BEDTIME, "Made Bedtime")
    return sets


def stored(sets):
    return {each.path.name: each.path.read_bytes() for each in sets.saved()}, sets.in_use()


def test_the_set_in_use_is_remembered_and_the_authors_rules_lose_nothing(sets, start):
    assert start().in_use().options["walk"] == 6
    sets.use(None)
    assert start().in_use() == HouseRules() and [each.name for each in start().saved()] == ["Bedtime"]


def test_every_change_is_undone_in_turn(sets):
    path = sets.chosen().path
    path.write_text(f"# Agreed at Christmas\n{path.read_text()}")
    changes = [
        lambda: sets.change(sets.chosen(), replace(BEDTIME, options={"walk": 5}), "Changed it"),
        lambda: sets.rename(sets.chosen(), "Early night"),
        lambda: sets.add(sets.in_use(), "Copied it"),
        lambda: sets.delete(sets.chosen()),
    ]
    earlier = []
    for change in changes:
        earlier.append(stored(sets))
        change()
    [left] = sets.saved()
    assert left.path.name == "early-night-rules.toml" and "Christmas" in left.path.read_text()
    assert sets.chosen() is None and earlier[-1][1].name == "Early night 2"
    assert len(list(sets.folder.glob("early-night-2-rules.old-*"))) == 1
    while earlier:
        sets.undo()
        assert stored(sets) == earlier.pop()


def test_what_was_typed_meanwhile_is_never_saved_over_or_undone(sets):
    opened = sets.chosen()
    for typed, said in (("walk = 9", "edited meanwhile"), ("walk = nine", "line 1")):
        opened.path.write_text(typed)
        with pytest.raises(FileProblem, match=said):
            sets.change(opened, BEDTIME, "Changed it")
    with pytest.raises(FileProblem, match="edited since"):
        sets.undo()
    assert opened.path.read_text() == "walk = nine" and sets.in_use() == HouseRules()


def test_names_that_make_one_file_name_get_a_file_each(sets):
    sets.add(HouseRules("Bedtime!"), "Made it")
    assert sorted(each.name for each in sets.saved()) == ["Bedtime", "Bedtime!"]


def test_there_is_a_limit_to_the_sets(sets):
    for number in range(MAX_SETS - 1):
        (sets.folder / f"{number}.toml").write_text("walk = 4")
    with pytest.raises(FileProblem, match="Delete one first"):
        sets.add(BEDTIME, "Made it")


def test_rules_among_the_settings_count_and_move_to_a_set_while_the_table_keeps_its_own(start, tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text('[options.transformers]\ntable_factor = 0.5\nrounding = "up"\nunknown = 1\n')
    assert start().in_use().options == {"rounding": "up"}
    for _ in range(2):
        start().adopt_options()
    [only] = start().saved()
    assert only.rules == start().in_use() and only.rules.options["rounding"] == "up"
    assert load_settings(path).options == {"transformers": {"table_factor": 0.5, "unknown": 1}}
    path.write_text(path.read_text().replace("unknown = 1", "walk = 4"))
    assert list(ignored_options(load_settings(path))) == [
        "options, transformers, walk: the house rules in our-rules.toml are in use. Move it there."
    ]


def naming(sets, who, **lists):
    sets.add(HouseRules("Ours", {}, {"handicap": ({"who": who, "life": 3},), **lists}), "Made it")


def named(sets, kind="handicap"):
    return sets.in_use().lists[kind][0]["who"]


def test_a_rename_is_followed_back_though_the_file_was_edited_between(sets):
    naming(sets, "Sam")
    sets.follow({"Sam": ["Max"]})
    path = sets.chosen().path
    path.write_text(f"# Agreed at Christmas\n{path.read_text()}")
    sets.follow({"Max": ["Sam"]})
    assert named(sets) == "Sam" and "Christmas" in path.read_text()


@pytest.mark.parametrize("who, new", [("Sam, " + "x" * 590, "Sam the Magnificent"), ("Sam", ",")])
def test_a_name_that_its_list_cannot_hold_neither_spoils_the_set_nor_means_everybody(sets, who, new):
    naming(sets, who)
    with pytest.raises(FileProblem, match="cannot hold the new name"):
        sets.follow({"Sam": [new]})
    assert named(sets) == who


def test_a_trait_keeps_its_action_when_a_toy_of_the_same_name_is_renamed(sets):
    trait, action = {"name": "Sniper", "who": "Jazz"}, {"name": "Snipe", "who": "Sniper", "damage": 1}
    naming(sets, "Sniper", trait=(trait,), action=(action,))
    sets.follow({"Sniper": ["Bob"]})
    assert (named(sets), named(sets, "action")) == ("Bob", "Sniper, Bob")
