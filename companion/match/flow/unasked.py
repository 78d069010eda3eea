"""The answers that need no player: the app's own side's, and those that nobody would turn down."""

from random import Random

from companion.games.answers import Answer, Chose
from companion.games.questions import Arrange, Choice, Finished, Option, Question, Roll
from companion.match.dice.app_die import roll_dice
from companion.match.play import Play
from companion.match.simulation import best_play
from companion.storage.settings import Settings


def apps_answer(play: Play, rng: Random) -> Answer:
    board = play.board
    if isinstance(board.question, Roll):
        return roll_dice(board.question, rng)
    if play.situation.arrangement:
        return play.situation.arrangement.answer
    return best_play(board.referee, board.position, rng)


def unasked_answer(play: Play, settings: Settings, rng: Random) -> Answer | None:
    question, situation = play.board.question, play.situation
    apps_turn = play.board.by_app(question.side)
    if isinstance(question, Finished) or play.backend.search:
        return None
    if isinstance(question, Roll):
        return apps_answer(play, rng) if apps_turn or settings.auto_roll else None
    if situation.strays or not situation.settled:
        return None
    if isinstance(question, Arrange):
        return _finished_arrangement(play, question, apps_turn)
    return apps_answer(play, rng) if apps_turn else None


def obvious_option(question: Question) -> Option | None:
    options = question.options if isinstance(question, Choice) else ()
    return next((option for option in options if option.obvious), None)


def obvious_answer(play: Play, settings: Settings) -> Chose | None:
    """An answer that nobody would turn down. It is given at once, so its question never shows."""
    option = obvious_option(play.board.question)
    return Chose(option.key) if option and settings.auto_dodge else None


def _finished_arrangement(play: Play, question: Arrange, apps_turn: bool) -> Answer | None:
    """A toy that went away and is back needs no tap; nor do the app's own toys, once they are set out."""
    arrangement = play.situation.arrangement
    if arrangement is None or arrangement.missing or play.match.refusal(arrangement.answer):
        return None
    leaving = [play.tracks[spot.piece] for spot in question.spots if spot.leaves_first]
    done = all(track.set_down for track in leaving) if leaving else apps_turn
    return arrangement.answer if done else None
