import pytest
from kivy.metrics import Metrics

from companion.games.catalogue import GAMES
from companion.geometry.lengths import Units
from companion.storage.settings import Settings
from companion.ui.screens.settings import SWITCHES
from companion.ui.widgets.basics import Key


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


@pytest.mark.first_case_quick
@pytest.mark.parametrize(
    ("size", "usual", "offered"),
    [
        ((800, 480), 1, [80, 100, 123]),
        ((1280, 800), 1, [80, 100, 125, 150, 200]),
        ((1024, 768), 1, [80, 100, 125, 150, 160]),
        ((1920, 1080), 1.35, [80, 100, 125, 150, 200]),
        ((390, 844), 390 / 440, [80, 100, 112]),
    ],
)
def test_only_sizes_that_the_screen_gives_are_offered(start_app, size, usual, offered):
    app = start_app(size=size)
    app.services.change_settings(ui_scale=2)
    app.shell.rescale()
    app.lay_out()
    app.tap("Settings")
    keys = [key for key in app.widgets(Key) if key.label.endswith("%")]
    assert [key.label for key in keys] == [f"{each}%" for each in offered] and keys[-1].chosen
    assert Metrics.density == pytest.approx(usual * offered[-1] / 100, abs=0.005)
    assert app.shows(f"This screen has room for {offered[-1]}%") == (offered[-1] < 200)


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
