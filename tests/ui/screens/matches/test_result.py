"""The honours and the record of wins, on the result and from Saved matches."""

from dataclasses import replace

import pytest

from companion.games.answers import Conceded, SceneryLaid, Tallied
from companion.games.catalogue import GAMES
from companion.games.lineup import Side
from companion.games.referee import DRAW, DRAW_OFFER
from companion.match.picking_sides import line_up
from companion.match.simulation import random_play
from companion.ui.screens import playing
from companion.ui.screens.matches.records import FILES_A_TICK
from tests.core.scripted import box_at
from tests.games.transformers.table import figure
from tests.match.saved import play_on
from tests.report.scripted import duel, play
from tests.ui.driver import LANDSCAPE, PORTRAIT, SMALL
from tests.ui.inspection import inspect

EVERY_SIZE = ((390, 844), SMALL, PORTRAIT, LANDSCAPE)
SIDES = (Side("Ann", player="Ann", colour="Gold"), Side("[b]Ben", player="[b]Ben", colour="Teal"))


def won_by_ann(app, name):
    match = duel(app.services.folder.matches / f"{name}.match", SIDES)
    return play(match, "shoot:B", 6, "dodge", 1, "shoot:B", 6, "take", Tallied(2, {"B": 9}))


def to_result(app, match):
    playing.enter(app.shell, match)
    app.wait_until(lambda: app.find("Play again"))


def test_play_again_keeps_the_scenery_until_it_is_undone(app):
    ended, layout = duel(app.services.folder.matches / "a.match", SIDES), (box_at(0, 20),)
    ended.answer(SceneryLaid(layout))
    ended.answer(Conceded(1))
    playing.play_again(app.shell, ended)
    ended.close()
    match = app.screen.match
    assert (match.lineup, match.view.scenery) == (ended.lineup, layout)
    match.undo()
    assert match.view.scenery == ()


def test_the_result_gives_the_honours_and_a_record_that_an_undo_takes_back(app):
    won_by_ann(app, "earlier").close()
    match = won_by_ann(app, "now")
    to_result(app, match)
    assert {"MOST DAMAGE", "10 damage", "BEST SHOT", "40% chance", "25% chance"} <= set(app.texts())
    assert app.texts().count("Won 2 of 2 · 2 in a row") == 2  # Ann, and her toy
    app.tap("Undo")
    app.shell.home()
    for label in ("Saved matches", "Wins"):
        app.tap(label)
    assert {"Ann", "Won 1 of 1", "[b]Ben", "Won 0 of 1"} <= set(app.texts())


@pytest.mark.slow
def test_a_draw_has_its_honours_and_counts_for_both(app):
    match = play(duel(app.services.folder.matches / "a.match", SIDES), "shoot:B", 6, "take")
    while match.question is not DRAW_OFFER:
        play(match, "end")
    to_result(app, play(match, DRAW))
    assert app.shows("1 damage") and app.texts().count("Won 0 of 1 · 1 drawn") == 4
    app.screen.glory = 1
    assert not inspect(app, "result-draw", (SMALL, LANDSCAPE))


@pytest.mark.slow
def test_many_matches_are_counted_over_several_ticks_and_toys_come_a_page_at_a_time(app):
    for label in ("Saved matches", "Wins"):
        app.tap(label)
    assert app.shows("Finish a match")
    app.tap("Back")
    for number in range(2 * FILES_A_TICK + 1):
        entrants = (figure("A", 0), figure(f"Rival {number:02}", 1))
        play(duel(app.services.folder.matches / f"{number}.match", SIDES, entrants), Conceded(1)).close()
    (app.services.folder.matches / "bad.match").write_bytes(b"not a match")
    app.tap("Wins")
    assert app.shows("Won 17 of 17") and app.shows("1 file that will not open")
    assert not inspect(app, "records-players", EVERY_SIZE)
    app.tap("Transformers D20")
    assert not inspect(app, "records-toys", EVERY_SIZE)
    app.tap("Fewer wins")
    assert app.shows("Rival 16") and not app.shows("Rival 00")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("key", "tape_only"), [("transformers", False), ("transformers", True), ("formula-x", False)]
)
def test_the_result_the_replay_and_the_card_fit_every_size(app, key, tape_only):
    game, name = GAMES[key], key + "-tape" * tape_only
    lineup = line_up(game, game.recruits(app.services.house(game)))
    sides = (
        replace(SIDES[0], name=lineup.sides[0].name) if game.solo else SIDES[0],
        replace(lineup.sides[1], by_app=True),
        *lineup.sides[2:],
    )
    match = app.services.new_match(game, replace(lineup, sides=sides, tape_only=tape_only))
    play_on(match, 160, **{"policy": random_play} if tape_only else {})
    while not match.ending:
        match.answer(Conceded(max(piece.side for piece in match.view.pieces if not piece.out)))
    to_result(app, match)
    app.screen.glory = 1
    flaws = inspect(app, f"result-{name}", EVERY_SIZE)
    app.tap("Replay")
    app.screen.go_to(app.screen.replay.turn_after(app.screen.last // 2))
    app.wait(0.1)
    flaws += inspect(app, f"replay-{name}", EVERY_SIZE)
    app.shell.home()
    app.wait(0.4)
    flaws += inspect(app, f"home-{name}", EVERY_SIZE)
    app.tap("Saved matches")
    assert not flaws + inspect(app, f"saved-{name}", EVERY_SIZE)
