"""Matches that are waiting for a roll."""

from random import Random

from companion.games.questions import Finished, Roll
from companion.match.dice.app_die import roll_dice
from companion.match.match import Match
from companion.match.picking_sides import line_up
from companion.match.simulation import best_play
from companion.storage.house_data import load_house


def sample_match(path, game):
    house = load_house(game.package, game.house_type)
    return Match.begin(path, game, line_up(game, game.recruits(house)), house)


def play_to_a_roll(match, least_dice=1):
    """False if the match ends first."""
    rng = Random(match.revision)
    while not isinstance(question := match.question, Finished):
        if not isinstance(question, Roll):
            match.answer(best_play(match.referee, match.entry.position, rng))
        elif question.count < least_dice:
            match.answer(roll_dice(question, rng))
        else:
            return True
    return False
