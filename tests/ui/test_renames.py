"""A new name for a toy or a player, which house rules, saved matches and the record of wins depend on."""

import pytest

from companion.games.answers import Arranged, Conceded, Rolled
from companion.games.catalogue import GAMES
from companion.games.house_rules import HouseRules
from companion.storage.house_data import copy_house
from companion.ui.screens import playing
from companion.ui.screens.matches.records import Counting
from companion.ui.widgets.fields import TextField
from tests.games.transformers.table import entry
from tests.ui.prepared import new_match

GAME = GAMES["transformers"]


def tap(app, *labels):
    for label in labels:
        app.tap(label)


def save_as(app, name):
    app.widgets(TextField)[0].text = name
    app.tap("Save")


def about_the_player(app, label):
    red = min(app.screen.ids.arena.panels, key=app.centre_of)
    tap(app, f"Who plays {red.title}?", label)


def rename_the_player(app, name):
    about_the_player(app, "Rename")
    save_as(app, name)


def named(app):
    return [row["who"] for row in app.services.rule_sets(GAME).in_use().lists["handicap"]]


@pytest.fixture
def family(app):
    app.services.change_rosters({GAME.key: (entry("jazz", "Jazz"), entry("prowl", "Prowl"))})
    handicaps = {"who": "Sam", "life": 10}, {"who": "Jazz", "life": 1}
    app.services.rule_sets(GAME).add(HouseRules("Ours", {}, {"handicap": handicaps}), "Made it")
    app.tap(GAME.title)
    about_the_player(app, "New player")
    save_as(app, "Sam")
    return app


@pytest.mark.slow
def test_a_handicap_follows_its_player_there_and_back(family):
    app = family
    rename_the_player(app, "Samira")
    assert named(app) == ["Samira", "Jazz"] and app.shows("17 life") and not app.shows("A fair fight")
    rename_the_player(app, "Jazz")
    tap(app, "Undo", "Undo")
    assert named(app) == ["Sam", "Jazz"]


@pytest.mark.slow
def test_a_toy_keeps_its_handicap_when_its_namesake_is_renamed(family):
    family.services.follow_renames(["Jazz"], ["Jo"])
    assert named(family) == ["Sam", "Jazz, Jo"]


@pytest.mark.slow
def test_a_rematch_of_a_saved_match_goes_by_the_new_names_and_adds_to_the_same_record(family):
    app = family

    def win():
        match = app.screen.match
        spots = {spot.piece: spot.pose for spot in match.question.spots}
        for answer in (Arranged(spots), Rolled((1,)), Rolled((2,)), Conceded(1)):
            app.screen.reply(answer)
        app.tap("Home")
        return match.journal.file.path

    app.tap("Start")
    path = win()
    app.tap(GAME.title)
    rename_the_player(app, "Samira")
    tap(app, "Back", "Toys", "Jazz")
    save_as(app, "Jazz, the Great")
    assert named(app) == ["Samira", "Jazz the Great"]
    assert [toy.name for toy in Counting(app.services).finish().toys.values()] == ["Jazz, the Great", "Prowl"]
    playing.resume(app.shell, path)
    app.tap("Play again")
    assert (piece := app.screen.match.view.pieces[0]).name == "Jazz, the Great" and piece.life == 17
    win()
    records = Counting(app.services).finish()
    assert [(record.name, record.won) for record in records.players.values()] == [("Samira", 2)]


def test_a_rematch_outlasts_a_change_to_the_house_data(app):
    ended = new_match(app, "doom", ("marine-1", "demon-1"))
    copy_house(ended.game.package, path := app.services.folder.house("doom"))
    path.write_text(path.read_text("utf-8").replace("Sergeant", "Captain"), "utf-8")
    again = app.services.rematch(ended)
    assert again.view.pieces == ended.view.pieces
    for match in (ended, again):
        match.close()
