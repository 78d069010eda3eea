"""Matches on the virtual table that are ready to play, with no taps spent on getting there."""

from dataclasses import replace

from companion.games.answers import Arranged, Rolled
from companion.games.catalogue import GAMES
from companion.match.picking_sides import line_up
from companion.ui.screens import playing

STARSCREAM, WRECKAGE = "sample-1", "sample-3"


def new_match(app, key, ids, by_app=()):
    """Of these recruits, each on a side of its own."""
    game = GAMES[key]
    recruits = {entrant.id: entrant for entrant in game.recruits(app.services.house(game))}
    entrants = [replace(recruits[each], side=side) for side, each in enumerate(ids)]
    lineup = line_up(game, entrants, by_app, app.services.settings.options.get(key))
    return app.services.new_match(game, replace(lineup, virtual=True))


def enter(app, match):
    playing.enter(app.shell, match)
    app.wait(0.35)
    return app.screen


def to_first_turn(app):
    """Starscream against Wreckage, with Starscream to act."""
    match = new_match(app, "transformers", (STARSCREAM, WRECKAGE))
    match.answer(Arranged({spot.piece: spot.pose for spot in match.question.spots}))
    for face in (5, 9):
        match.answer(Rolled((face,), "pad"))
    screen = enter(app, match)
    assert app.shows("Starscream’s turn")
    return screen
