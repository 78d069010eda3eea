import pytest
from kivy.metrics import Metrics

from companion.games.catalogue import GAMES
from companion.geometry.lengths import Units
from companion.storage.settings import Settings
from companion.ui.screens.settings import SWITCHES


def test_every_setting_is_there_after_a_restart(start_app):
    app = start_app()
    for label in ("Settings", "Centimetres", *(label for label, _ in SWITCHES.values()), "125%"):
        app.tap(label)
    assert Metrics.density == 1.25
    app.tap("Transformers")
    app.tap("Less Small-table factor")
    settings = start_app().services.settings
    assert (settings.units, settings.ui_scale) == (Units.CENTIMETRES, 1.25)
    assert all(getattr(settings, key) != getattr(Settings, key) for key in SWITCHES)
    assert settings.options["transformers"]["table_factor"] == 0.95


@pytest.mark.slow
def test_house_data_is_copied_once_and_never_over_an_edit(app):
    app.tap("Settings")
    for game in GAMES.values():
        for label in (game.title, "Copy the house data to edit", "OK"):
            app.tap(label)
        if game.house_rules:
            app.tap("Back")
        assert app.services.folder.house(game.key).exists()
    own = app.services.folder.house("transformers")
    own.write_text("mine")
    app.tap("Transformers")
    app.tap("Copy the house data to edit")
    assert app.shows("You already have a copy") and own.read_text() == "mine"


def test_the_credits_name_every_games_source(app):
    app.tap("Settings")
    app.tap("Credits")
    assert all(app.shows(game.credit) for game in GAMES.values())
