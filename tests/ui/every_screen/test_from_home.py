"""Home, the settings, house rules, dice and saved matches."""

from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import pytest

from companion.cli.measure import SAMPLE
from companion.games.catalogue import GAMES
from companion.storage.table_file import load_table
from companion.storage.tray_file import DieKind
from companion.ui.display_control import DisplayStatus
from companion.ui.link_control import USUAL_CAUSES, LinkStatus
from companion.ui.screens.dice.faces import FacesScreen
from firmware_bridge import PairedDie, Port
from tests.firmware_bridge.fake_die import FakeDie, Pty
from tests.match.saved import begun, photographing, saved
from tests.storage.test_house_rules_file import BEDTIME
from tests.ui.every_screen.tour import ALSO_QUICK, LONG_NAME, SMALL_SCREEN, on
from tests.ui.inspection import flaws
from tests.ui.screens.dice.test_dice import see


@pytest.mark.slow
def test_the_inspection_notices_a_screen_that_is_far_too_small(app):
    app.tap("Settings")
    app.resize((150, 90))
    assert list(flaws(app))


@ALSO_QUICK
def test_home_and_settings(tour):
    app, look = tour()
    look("home")
    look("saved-none", "Saved")
    look("settings", "Back", "Settings")
    look("support-bundle-no-camera", "Save a support bundle")
    look("credits", "OK", "Credits")
    for game in (each for each in GAMES.values() if not each.house_rules):
        look(f"house-rules-{game.key}", "Close", game.title)
    look("house-copied", "Copy the house data")
    look("tablet-off", "OK", "Back", "Play on a tablet")
    url = "http://192.168.100.200:8765/#" + "w" * 22
    status = LinkStatus((url, url), advice=USUAL_CAUSES, url_by_name=url, feed_url=url)
    app.services.link = SimpleNamespace(
        status=status, can_stop=True, start=tuple, revoke=tuple, stop_feed=tuple
    )
    look("tablet", "Back", "Play on a tablet")
    look("live-feed", "Live feed")


@pytest.mark.slow
@on(SMALL_SCREEN)
def test_house_rules(tour, tmp_path, monkeypatch):
    monkeypatch.setattr("companion.ui.screens.roster.picker.usual_places", lambda: {"Downloads": tmp_path})
    (tmp_path / "friend.toml").write_text(BEDTIME.replace("Bedtime", "Our rules"))
    app, look = tour()
    look("options", "Transformers D20", "Options")
    look("rules-authors", "House rules")
    look("rules-page", "Distances", "More A robot’s walk", "Less The void’s edge")
    look("rules-list", "Save", "Actions")
    look("rules-entry", "Ram", "Itself")
    look("rules-names", "An enemy", "Who may", "Wreckage")
    look("rules-own", "Use these", "Save", "Back")
    look("rules-from-a-friend", "Take from a friend", "friend.toml")
    look("rules-naming", "Keep both", "Rename")
    app.shell.typing_in.text = LONG_NAME
    look("sides-house-rules", "Save", "Back")
    app.services.rule_sets(GAMES["transformers"]).chosen().path.write_text("wlak = 4")
    look("rules-unreadable", "Check the rules" if app.screen.short else "Options", "House rules")
    look("rules-why-unreadable", "b-")


@pytest.mark.slow
@ALSO_QUICK
def test_dice(tour, tmp_path):
    app, look = tour()
    with Pty(tmp_path, FakeDie(presses_itself=False)) as pty:
        app.services.dice.list_ports = lambda: [Port(pty.device, "Arduino Uno", location="1-4")]
        look("dice-none", "Dice")
        look("pairing", "Teach a hobby die")
        look("lesson", "Arduino Uno")
        look("lesson-options", "d20")
        app.services.change_settings(die=PairedDie(Port(pty.device)))
        for roll in range(120):
            app.services.dice.tray.add(DieKind("pad", 6), roll % 6 + 1)
            app.services.dice.tray.add(DieKind("usb", 20), roll * roll % 19 + 1)
        for label in ("Close", "Back"):
            app.tap(label)
        see(app, "Die ready")
        look("dice")
        for name, label in (("tap-in", "Tap in"), ("which-die", "d20"), ("clear-tray", "Clear the tray")):
            look(name, label)
            app.tap("Close")
        look("how-it-rolls", "How it rolls")
        app.shell.push(FacesScreen(app.shell, 7))
        look("faces")
        app.tap("Back")
        pty.unplug()
        see(app, "Die unplugged")
        look("die-unplugged")


@pytest.mark.slow
@ALSO_QUICK
def test_saved_matches(tour):
    app, look = tour()
    folder = app.services.folder.matches
    folder.mkdir(parents=True)
    (folder / "torn.match").write_bytes(b"torn")
    for game in list(GAMES)[1:]:
        saved(folder / f"{game}.match", game, answers=12)
    with closing(begun(folder / "photos.match", names=[LONG_NAME])) as match:
        photographing(match, 14)
    app.shell.home()
    look("home-with-matches")
    look("saved", "Saved")
    look("will-not-open", "Why torn")
    look("deleted", "Delete")
    look("match-menu", "OK", "More for Transformers")
    app.tap("Replay")
    app.screen.go_to(app.screen.last)
    app.wait(0.1)
    look("replay")
    look("replay-mat", "Back", "More for Formula X", "Replay", "Next turn")


@pytest.mark.slow
def test_ranges_from_a_photo(tour, tmp_path, monkeypatch):
    monkeypatch.setattr("companion.ui.screens.roster.picker.usual_places", lambda: {"Downloads": SAMPLE})
    monkeypatch.setattr("platformdirs.user_pictures_path", lambda: tmp_path / "none")
    app, look = tour()
    table = load_table(SAMPLE / "table.toml")
    app.services.change_table(
        replace(table, toys=(replace(table.toys[0], name=LONG_NAME), *table.toys[1:-1]))
    )
    look("photo-none", "From a photo")
    look("photo-ranges", "From a file", "photo.jpg")
    app.services.change_table(replace(table, anchors=(80, 81, 82, 83)))
    look("photo-cure", "From a file", "photo.jpg")


@pytest.mark.slow
def test_tv_and_projector(tour):
    displays = SimpleNamespace(
        status=DisplayStatus(), speech=None, start=str, allow=str, revoke=str, stop=str
    )
    app, look = tour(displays=displays)
    look("displays-off", "Settings", "TV and projector")
    addresses = ("192.168.100.200:8600", "10.0.0.2:8600")
    displays.status = DisplayStatus(addresses, "w" * 22, 1, ("4821", "7305"), voice_wanted=True)
    app.wait(0.1)
    look("displays")
    look("displays-overlay", "Stream overlay")
    look("displays-forget", "Close", "Forget screens")
