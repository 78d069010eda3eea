import pytest

from companion.games.catalogue import GAMES
from companion.games.house_rules import HouseRules
from companion.geometry.lengths import Units
from companion.match.house_rules import under_rules
from companion.match.picking_sides import line_up
from companion.ui.screens.house_rules.screen import MID_MATCH, HouseRulesScreen
from companion.ui.widgets.fields import TextField
from tests.storage.test_house_rules_file import BEDTIME, parsed
from tests.ui import prepared
from tests.ui.driver import LANDSCAPE, SMALL
from tests.ui.inspection import inspect

GAME = GAMES["transformers"]


@pytest.fixture
def sets(app):
    return app.services.rule_sets(GAME)


def tap(app, *labels):
    for label in labels:
        app.tap(label)


def edit(app, *labels):
    app.shell.push(HouseRulesScreen(app.shell, GAME))
    app.wait(0.35)
    tap(app, *labels)


def fill(app, text):
    app.widgets(TextField)[0].text = text
    app.wait(0.1)


def test_a_change_to_the_authors_rules_starts_a_set_and_one_tap_goes_back(app, sets):
    edit(app, "Dice and damage", "Fumbles")
    assert app.shows("House rule · usually on") and not sets.saved()
    app.tap("Save")
    assert sets.in_use().options["fumbles"] is False and app.shows("Fumbles: off")
    app.tap("The author’s rules")
    assert sets.in_use() == HouseRules() and len(sets.saved()) == 1


@pytest.mark.slow
def test_lengths_go_by_the_players_units_and_values_that_clash_are_not_saved(app, sets):
    app.services.change_settings(units=Units.CENTIMETRES)
    edit(app, "Distances", "More A robot’s walk", "Less A robot’s walk")
    assert app.shows("7.6 cm") and not app.screen.unsaved()
    tap(app, "More A robot’s walk", "Type Breaking away")
    for typed in ("200", "40"):
        fill(app, typed)
        app.tap("Use it")
        assert app.shows("out of range") == (typed == "200")
    assert app.shows("at least as far as breaking away") and not app.find("Save")
    tap(app, "Back", "Stay here", "Type The void’s edge")
    fill(app, "2 ft")
    tap(app, "Use it", "Save")
    assert 'walk = "8 cm"\nbreak_away = "40 cm"\nvoid_edge = "24 in"\n' in sets.chosen().path.read_text()


@pytest.mark.slow
@pytest.mark.parametrize("size", [(1280, 1200), (800, 1280)], ids=["another scale", "turned"])
def test_a_form_shows_the_names_that_were_picked_across_a_resize(app, size):
    edit(app, "Actions", "A new action", "Who may")
    app.resize(size)
    fill(app, "Gran")
    app.tap("Use these")
    assert app.find("Who may").detail == "Gran"


@pytest.mark.slow
def test_an_action_for_a_trait_follows_its_new_name_and_a_deletion_is_undone(app, sets):
    edit(app, "Traits", "Flying", "Save", "Back", "Actions", "A new action")
    assert app.shows("It does nothing") and not app.find("Save")
    tap(app, "More Damage", "Who may", "Flying")
    fill(app, "Gran")
    app.tap("Use these")
    assert app.shows("Flying, Gran, on an enemy within 2 in")
    tap(app, "Save", "Back", "Traits", "Flying")
    fill(app, " ")
    assert app.shows("Give it a name.") and not app.find("Save")
    fill(app, "Winged")
    app.tap("Save")
    assert sets.in_use().lists["action"][0]["who"] == "Winged, Gran"
    tap(app, "Winged", "Delete")
    assert not sets.in_use().lists["trait"]
    app.tap("Undo")
    assert sets.in_use().lists["trait"][0]["name"] == "Winged"


@pytest.mark.slow
def test_a_set_goes_to_a_friend_who_sees_what_it_replaces(app, sets, tmp_path, monkeypatch):
    monkeypatch.setattr("companion.ui.screens.roster.picker.usual_places", lambda: {"Downloads": tmp_path})
    sets.add(parsed(BEDTIME), "")
    edit(app, "Give to a friend")
    (tmp_path / "gift.toml").write_bytes(app.services.files.offered["bedtime-rules.toml"])
    (tmp_path / "bad.toml").write_text(BEDTIME.replace("walk", "wlak"))
    sets.change(sets.chosen(), HouseRules("Bedtime", {"shot_damage": 3}), "")
    mine = sets.in_use()
    tap(app, "Take from a friend", "bad.toml")
    assert app.shows("line 4, wlak")
    tap(app, "OK", "gift.toml")
    assert app.shows("A shot’s damage: 3") and app.shows("Dad: −3 life.") and sets.in_use() == mine
    app.tap("Replace mine")
    assert sets.in_use() == parsed(BEDTIME)
    tap(app, "Undo", "Copy")
    fill(app, "BEDTIME")
    app.tap("Save")
    assert app.shows("Another set has that name.") and sets.in_use() == mine


@pytest.mark.slow
def test_the_scenario_and_the_set_are_remembered_shown_and_frozen_into_the_match(start_app):
    app = start_app()
    app.services.rule_sets(GAME).add(parsed(BEDTIME), "")
    tap(app, "Transformers D20", "Options")
    assert app.texts().count("None") == 2
    tap(app, "Hill", "More Round limit", "House rules", "Less Small-table factor")
    app = start_app()
    app.tap("Transformers D20")
    assert app.shows("Hill · 1 round · House rules: Bedtime")
    assert app.shows("The handicap names nobody who is in this match: Dad.")
    tap(app, "Where", "Tape only", "Options")
    assert app.shows("the scenario is Brawl") and not app.find("Hill")
    tap(app, "Close", "Where", "Virtual table", "Start")
    lineup = app.screen.match.lineup
    assert [lineup.options[key] for key in ("scenario", "rounds", "table_factor", "rounding")] == [
        "hill",
        1,
        0.95,
        "down",
    ]
    assert lineup.rules_name == "Bedtime" and lineup.rule_lists["action"][0]["name"] == "Ram"


@pytest.mark.slow
def test_a_match_in_play_keeps_its_rules_and_says_so(app):
    match = prepared.to_first_turn(app).match
    edit(app, "Dice and damage", "Fumbles", "Save")
    assert app.shows(MID_MATCH) and match.lineup.options["fumbles"]


def test_a_set_that_cannot_be_read_is_named_before_the_start(app, sets):
    sets.add(parsed(BEDTIME), "")
    sets.chosen().path.write_text("walk = 99")
    app.tap("Transformers D20")
    assert app.shows("bedtime-rules.toml cannot be read, so the author’s rules apply.")


@pytest.mark.slow
def test_a_saved_match_and_its_report_name_the_scenario_and_the_set_as_text(app):
    samples = line_up(GAME, GAME.recruits(app.services.house(GAME)), options={"scenario": "relic"})
    app.services.new_match(GAME, under_rules(GAME, samples, HouseRules("<b>Ours"))).close()
    app.tap("Saved")
    assert app.shows("Relic · House rules: <b>Ours") and not inspect(
        app, "saved-house-rules", (SMALL, LANDSCAPE)
    )
    app.resize(SMALL)
    assert app.shows("<b>Ours · Relic")
    tap(app, "More for Transformers", "Battle report")
    [report] = app.services.files.offered.values()
    assert "Relic · House rules: &lt;b&gt;Ours" in report.decode()
