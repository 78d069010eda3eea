"""Saved matches to test with."""

from dataclasses import replace
from random import Random

import numpy as np

from companion.games.answers import Arranged, Rolled
from companion.games.catalogue import GAMES
from companion.games.lineup import Lineup, Side
from companion.games.questions import Finished
from companion.games.transformers.game import TRANSFORMERS
from companion.geometry.pose import Point, Pose, Transform
from companion.match.history.photos import keep_photo
from companion.match.match import Match
from companion.match.picking_sides import line_up
from companion.match.simulation import best_play, next_answer
from companion.storage.house_data import load_house
from companion.tracking.frames import TopDown
from companion.tracking.output import TrackerOutput
from tests.games.transformers.table import figure

BARE_TABLE = TrackerOutput(
    top_down=TopDown(np.full((200, 200, 4), 90, np.uint8), Point(-100, -100), 200, 200)
)


def begun(path, game="transformers", names=(), **options):
    game = GAMES[game]
    house = load_house(game.package, game.house_type)
    recruits = list(game.recruits(house))
    for number, name in enumerate(names):
        recruits[number] = replace(recruits[number], name=name)
    return Match.begin(path, game, line_up(game, recruits, options=options), house)


def shot_lined_up(path):
    """A is to act, 13 in from the app's B."""
    lineup = Lineup((Side("Red"), Side("Blue", by_app=True)), (figure("A", 0), figure("B", 1)))
    match = Match.begin(path, TRANSFORMERS, lineup, load_house(TRANSFORMERS.package, TRANSFORMERS.house_type))
    for answer in (Arranged({"A": Pose(0, 0), "B": Pose(15, 0)}), Rolled((1,)), Rolled((2,))):
        match.answer(answer)
    return match


def answer_once(match, rng, policy=best_play):
    policies = [policy] * len(match.lineup.sides)
    return match.answer(next_answer(match.referee, match.entry.position, policies, rng))


def play_on(match, answers, seed=1, policy=best_play):
    """Gives the entries that it made, and stops early if the match ends."""
    rng, entries = Random(seed), []
    with match.journal.batch():
        while len(entries) < answers and not isinstance(match.question, Finished):
            answer_once(match, rng, policy)
            entries.append(match.entry)
    return entries


def saved(path, game="transformers", answers=20, names=(), policy=best_play):
    match = begun(path, game, names)
    play_on(match, answers, policy=policy)
    match.close()
    return path


def photographing(match, answers):
    rng = Random(1)
    for _ in range(answers):
        answer_once(match, rng)
        keep_photo(match, BARE_TABLE, Transform())
