"""From a reply, which holds no measurement, to the answer that it stands for at this moment."""

from dataclasses import replace
from random import Random

from companion.core.commands import ConfirmMove, FinishArranging, LeaveInPlace, Request
from companion.games.answers import Answer
from companion.games.referee import OUT_OF_PLACE, Refused
from companion.match.dice.app_die import roll_dice
from companion.match.flow.decision import Decision
from companion.match.flow.unasked import apps_answer
from companion.match.play import Play


def meant_by(
    reply: Answer | ConfirmMove | FinishArranging | LeaveInPlace | Request,
    play: Play,
    decision: Decision,
    rng: Random,
) -> Answer:
    """Raises Refused if it means nothing now."""
    situation = play.situation
    match reply:
        case ConfirmMove(overruled, length) if situation.move:
            return replace(situation.move.answer, overruled=overruled or length == 0, length=length)
        case FinishArranging(overruled) if situation.arrangement:
            return replace(situation.arrangement.answer, overruled=overruled)
        case LeaveInPlace(piece) if piece in situation.toys:
            return play.left_where_it_is(piece)
        case Request.ROLL_FOR_ME | Request.ROLL_THEM_ALL if decision.roll:
            return roll_dice(decision.roll, rng)
        case Request.PLAY_ON if play.board.by_app(play.board.question.side):
            return apps_answer(play, rng)
        case ConfirmMove() | FinishArranging() | LeaveInPlace() | Request():
            raise Refused(OUT_OF_PLACE)
    return reply
