import pytest

from tests.games.transformers.table import entry

AWKWARD = "[size=big]Générál <b>Ünstoppable</b> [II]"


def test_a_lopsided_fight_is_evened_out_in_one_tap(app):
    app.tap("Transformers D20")
    assert app.shows("A fair fight")
    app.tap("Speed Dial 800")
    assert not app.shows("A fair fight")
    app.tap("Even it out")
    assert app.shows("A fair fight")


def test_a_third_side_can_be_made_and_one_side_alone_cannot_start(app):
    app.tap("Transformers D20")
    app.tap("Wreckage")
    assert app.find("Wreckage").note == "Green"
    for name in ("Wreckage", "Dreadwing"):
        while app.find(name).note != "Bench":
            app.tap(name)
    assert app.find("Start") is None
    assert app.shows("Put someone on each of two sides.")


def test_house_options_are_remembered_and_frozen_into_the_match(start_app):
    app = start_app()
    for label in ("Transformers D20", "Options", "Less Small-table factor", "Down"):
        app.tap(label)
    app = start_app()
    for label in ("Transformers D20", "Start"):
        app.tap(label)
    assert app.screen.match.lineup.options == {"table_factor": 0.95, "rounding": "down"}


def test_a_name_with_brackets_and_accents_stays_text(app):
    app.services.change_rosters({"transformers": (entry("a", AWKWARD), entry("b", "B"))})
    for label in ("Transformers D20", "Start", "Start the battle", "1", "2"):
        app.tap(label)
    assert app.shows(f"{AWKWARD}’s turn")


@pytest.mark.slow
def test_back_asks_before_it_discards_the_sides_that_were_picked(app):
    for label in ("Transformers D20", "Starscream", "Back", "Stay here"):
        app.tap(label)
    assert app.find("Start")
    for label in ("Back", "Discard"):
        app.tap(label)
    assert app.find("Settings")
