"""What becomes of a deleted toy's wins, and of its place in a match."""

from dataclasses import replace

import pytest

from companion.games.answers import LifeSet
from companion.games.transformers.game import TRANSFORMERS
from companion.geometry.pose import Point
from companion.storage.roster_file import load_roster
from companion.ui.screens.matches.records import Counting
from tests.games.transformers.table import entry, figure
from tests.report.scripted import duel, play
from tests.ui import films
from tests.ui.inspection import inspect


def taps(app, *labels):
    for label in labels:
        app.tap(label)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "wins"), [("Jazz", {"Prowl": 1}), ("prowl", {"prowl": 1})])
def test_only_the_name_that_it_last_played_under_brings_back_its_wins(app, name, wins):
    app.services.change_rosters({"transformers": (entry("jazz", "Prowl", 4),)})  # it was renamed
    entrants = replace(figure("jazz", 0), name="Prowl"), figure("B", 1)
    play(duel(app.services.folder.matches / "a.match", entrants=entrants), LifeSet("B", 0)).close()
    taps(app, "Toys", "Prowl", "Delete")
    assert not app.shows("unfinished")
    taps(app, "Delete it", "Add a toy")
    app.screen.name.text = name
    app.tap("Save")
    (saved,) = load_roster(app.services.folder.roster(TRANSFORMERS), TRANSFORMERS.roster)
    assert (saved.id == "jazz") == (name == "prowl")
    assert {each.name: each.won for each in Counting(app.services).finish().toys.values() if each.won} == wins


@pytest.mark.slow
def test_the_sheet_says_how_an_unfinished_match_will_go_on_and_it_does(start_app, tmp_path):
    app = start_app(table_flag=films.table_file(tmp_path), **films.under(films.two_toys()))
    taps(
        app, "Transformers D20", "Start", "Start the battle", "5", "9", "Home", "Toys", "Starscream", "Delete"
    )
    assert app.shows("It is in an unfinished match") and app.shows("on the screen by finger")
    assert not inspect(app, "delete-toy-in-a-match")
    taps(app, "Delete it", "Back", "Continue")
    app.wait_until(lambda: app.shows("Starscream’s turn") or app.find("It stands here"))
    if app.find("It stands here"):
        app.tap("It stands here")
    start = app.play.situation.toys["starscream"].pose
    app.drag_piece("starscream", Point(start.x, start.y + 5))
    app.tap("19")
    assert app.screen.session.presentation.story.news[0].measured == pytest.approx(5, abs=0.5)
