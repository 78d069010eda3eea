"""The home screen, the list of saved matches, the replay and the report, by touch."""

import os
import re
import shutil
import sqlite3
from contextlib import closing

import pytest
from PIL import Image

from companion.match.history import summary
from companion.match.history.replay import Replay
from companion.match.match import Match
from companion.storage.house_data import copy_house
from companion.storage.match_photos import add_photo
from companion.ui.screens.home.screen import HomeScreen
from companion.ui.screens.matches.cards import MatchCard
from companion.ui.screens.matches.pictures import BoardThumbnail, PhotoView
from companion.ui.screens.matches.replay import open_replay
from companion.ui.screens.play.screen import PlayScreen
from companion.ui.table.viewport import Rectangle
from companion.ui.widgets.basics import Tappable
from tests.match.saved import begun, photographing, play_on, saved
from tests.ui.driver import LANDSCAPE, PORTRAIT, SMALL


@pytest.fixture
def matches(tmp_path):
    (tmp_path / "data" / "matches").mkdir(parents=True)
    return tmp_path / "data" / "matches"


@pytest.mark.slow
def test_a_newcomer_is_one_tap_from_a_battle_which_home_then_offers_to_continue(app):
    app.tap("Set up a camera")
    assert not isinstance(app.screen, HomeScreen)
    app.shell.home()
    app.wait(0.1)
    app.tap("Try it on the virtual table")
    assert [side.by_app for side in app.screen.match.lineup.sides] == [False, True]
    path = app.screen.match.journal.file.path
    app.tap("Home")
    assert app.shows("Setting up") and not app.find("Try it")
    app.tap("Continue Transformers D20")
    assert app.screen.match.journal.file.path == path


def test_house_data_with_nobody_on_a_side_leads_to_picking_sides(app):
    own = app.services.folder.house("transformers")
    copy_house("companion.games.transformers", own)
    own.write_text(re.sub(r"side = \d", "side = 0", own.read_text("utf-8")), "utf-8")
    app.tap("Try it")
    assert app.shows("Put someone on each of two sides")


def test_a_match_that_could_not_be_saved_waits_on_home_until_it_can_be(app):
    blocked = app.services.folder.matches
    blocked.parent.mkdir(exist_ok=True)
    blocked.write_text("A file, where the folder should be")
    app.tap("Try it")
    match = app.screen.match
    app.tap("Home")
    assert app.shows("Not saved yet")
    app.tap("Continue Transformers D20")
    assert app.screen.match is match
    app.tap("Home")
    blocked.unlink()
    app.wait_until(lambda: app.widgets(MatchCard))
    assert not app.shows("Not saved yet")


def test_a_file_that_is_copied_in_appears_with_its_picture_sides_and_turn(app, matches):
    with closing(Match.open(saved(matches / "From a friend.match", names=["[b]Zoë"]))) as match:
        turn = match.referee.rules.standing(match.entry.position.state).turn
    app.wait_until(lambda: app.widgets(MatchCard))
    assert app.shows("Red ([b]Zoë +1) v Blue") and app.shows(f"Turn {turn} ·")
    assert app.widgets(BoardThumbnail)


@pytest.mark.first_case_quick
@pytest.mark.parametrize("count", [0, 5])
def test_everything_on_home_is_in_reach_at_every_size(start_app, matches, count):
    for number in range(count):
        saved(matches / f"{number}.match", answers=0)
    app = start_app()
    for size in (SMALL, PORTRAIT, LANDSCAPE):
        app.resize(size)
        app.wait(0.2)
        for control in app.widgets(Tappable):
            assert min(control.size) >= 48
            assert min(control.pos) >= 0 and control.right <= size[0] and control.top <= size[1]


@pytest.mark.slow
def test_of_500_matches_only_those_on_show_are_opened(start_app, matches):
    first = saved(matches / "0.match", answers=0)
    for number in range(1, 500):
        os.utime(shutil.copy(first, matches / f"{number}.match"), (number, number))
    summary.summarise.cache_clear()
    app = start_app()
    app.tap("Saved matches")
    app.tap("Older")
    assert app.shows("11–20 of 500")
    assert summary.summarise.cache_info().misses == 20


def test_damaged_and_newer_files_say_what_is_wrong(start_app, matches):
    (matches / "torn.match").write_bytes(saved(matches / "new.match", answers=0).read_bytes()[:5000])
    with closing(sqlite3.connect(matches / "new.match")) as database:
        database.execute("PRAGMA user_version = 2")
    app = start_app()
    assert app.shows("From a newer version") and app.shows("Will not open")
    app.tap("Why torn.match")
    assert app.shows("it is damaged")
    app.tap("Delete")
    app.tap("OK")
    assert len(app.widgets(MatchCard)) == 1


def test_a_delete_can_be_undone_at_once_or_another_day(start_app, matches):
    before = saved(matches / "a.match", "tanks", answers=3).read_bytes()
    app = start_app()
    for then in ("Undo", "OK"):
        app.tap("More for Tank arena")
        app.tap("Delete")
        app.tap(then)
        assert len(app.widgets(MatchCard)) == (then == "Undo")
    app = start_app()
    for label in ("Saved matches", "Deleted", "Restore Tank arena", "Restore", "Saved"):
        app.tap(label)
    assert app.find("Continue Tank arena")
    assert (matches / "a.match").read_bytes() == before


def test_the_replay_steps_scrubs_and_runs(start_app, matches):
    path = saved(matches / "a.match", answers=40)
    before = path.read_bytes()
    app = start_app()
    app.tap("More for Transformers")
    app.tap("Replay")
    screen = app.screen
    app.tap("Next turn")
    app.tap("Next turn")
    assert app.shows("ROUND 1 · TURN 1")
    app.tap("Next action")
    assert app.shows("TURN 2") and app.shows(screen.replay.actions[screen.action].entry.events[0].text)
    app.tap("Turn before")
    assert app.shows("TURN 1")
    bar = screen.ids.scrubber
    app.drag(bar.center, (bar.right + 30, bar.center_y))
    assert [p.placed for p in screen.ids.table.scene.pieces] == [
        p.placed for p in screen.replay.match.view.pieces
    ]
    assert not app.find("Next action")
    app.tap("Action before")
    app.tap("Play")
    app.wait_until(lambda: not screen.running)
    assert screen.action == screen.last
    app.tap("Back")
    assert path.read_bytes() == before


def test_a_rulings_photo_is_shown_the_right_way_up(start_app, matches, tmp_path):
    picture = Image.new("RGB", (640, 400), "blue")
    picture.paste("red", (0, 0, 640, 200))
    picture.save(tmp_path / "photo.jpg")
    with closing(begun(matches / "a.match")) as match:
        photographing(match, 12)
        replay = Replay(match)
        action = next(n for n in range(len(replay.actions)) if replay.has_photo(n))
        add_photo(match.journal.file, replay.actions[action].entry.id, (tmp_path / "photo.jpg").read_bytes())
    app = start_app()
    assert app.widgets(PhotoView)
    app.tap("More for Transformers")
    app.tap("Replay")
    app.screen.go_to(action)
    app.tap("Enlarge the photo")
    app.screenshot(tmp_path / "shot.png")
    x, y = app.screen.ids.table.center
    with Image.open(tmp_path / "shot.png") as shot:
        above, below = (shot.getpixel((x, shot.height - y + down)) for down in (-100, 100))
    assert above[0] > 200 > above[2] and below[2] > 200 > below[0]


@pytest.mark.slow
def test_the_result_screen_and_the_list_both_lead_to_the_replay_and_the_report(start_app, matches):
    saved(matches / "a.match", answers=12)
    app = start_app()
    for label in ("Continue Transformers", "More", "Concede", "Blue", "Replay", "Back", "Report"):
        app.tap(label)
    ((name, page),) = app.services.files.offered.items()
    assert name.endswith(".html") and b"<h1>Red wins</h1>" in page
    assert isinstance(app.shell.stack[-2], PlayScreen)
    app.services.files.offered.clear()
    for label in ("Home", "Look back at Transformers", "Battle report"):
        app.tap(label)
    assert app.services.files.offered == {name: page}


@pytest.mark.slow
def test_a_replay_shows_each_sides_home_whole(app, tmp_path):
    with closing(begun(tmp_path / "relic.match", scenario="relic")) as match:
        play_on(match, 5)
        open_replay(app.shell, match)
        app.screen.go_to(app.screen.last)
        app.wait(1)
        table = app.screen.ids.table
        homes = [Rectangle.around(table.screen_from_board.points(zone.outline)) for zone in table.scene.zones]
        assert len(homes) == 2 and all(map(table.screen.holds, homes))
