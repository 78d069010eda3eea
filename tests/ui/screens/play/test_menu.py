from dataclasses import replace

import pytest

from companion.games.catalogue import GAMES
from companion.match.picking_sides import line_up
from companion.ui.widgets.basics import PushButton
from tests.ui.driver import LANDSCAPE, PORTRAIT, SMALL
from tests.ui.inspection import flaws
from tests.ui.prepared import enter, to_first_turn

PHONE = (390, 844)
FOLDERS = ("Put something right", "Devices and settings")


def sample_match(app, key, **how):
    game = GAMES[key]
    lineup = line_up(game, game.recruits(app.services.house(game)))
    return enter(app, app.services.new_match(game, replace(lineup, **how)))


def test_new_units_reach_the_match_on_the_way_back_from_settings(app):
    screen = to_first_turn(app)
    for label in ("More", "Devices and settings", "Settings", "Centimetres", "Back"):
        app.tap(label)
    assert app.screen is screen
    assert " cm" in screen.table.scene.lines[0].label
    app.tap("More")
    app.tap("The rules")
    assert app.shows("Under 2.5 cm")


def test_every_range_is_drawn_when_asked_for(app):
    table = to_first_turn(app).table
    usual = len(table.painter.scene.zones)
    app.tap("More")
    app.tap("Show every range")
    assert len(table.painter.scene.zones) > usual + 8
    app.tap("More")
    app.tap("Show less")
    assert len(table.painter.scene.zones) == usual


def offered(app, *path):
    for label in ("More", *path):
        app.tap(label)
    labels = [button.label for button in app.widgets(PushButton)]
    app.tap("Close")
    return labels


def test_the_menu_opens_on_eight_buttons(app):
    to_first_turn(app)
    assert offered(app) == [
        *("The rules", "Change a roll", "Scenery", "Show every range", "Hand a side over", "Concede"),
        *FOLDERS,
    ]


def test_with_tape_only_the_menu_has_nothing_about_a_table(app):
    sample_match(app, "transformers", tape_only=True)
    assert offered(app) == ["The rules", "Change a roll", "Concede", *FOLDERS]
    assert offered(app, FOLDERS[0]) == ["Overrule a life", "Save a support bundle"]
    assert offered(app, FOLDERS[1]) == ["TV and projector", "Play on a tablet", "Dice", "Settings"]


@pytest.mark.slow
@pytest.mark.parametrize("key", GAMES)
def test_the_menu_and_the_rules_fit_every_screen(app, key):
    sample_match(app, key, virtual=True)
    for size in (PHONE, SMALL, PORTRAIT, LANDSCAPE) if key == "transformers" else (PHONE, LANDSCAPE):
        app.resize(size)
        for label in ("More", FOLDERS[0], "Close", "More", FOLDERS[1], "Close", "More", "The rules"):
            app.tap(label)
            assert list(flaws(app)) == [], (label, size)
        app.tap("Back")
