"""What the next roll is for, when the game is asking for a choice and the players would rather just roll."""

from collections.abc import Iterable
from dataclasses import dataclass

from companion.games.answers import Chose
from companion.games.events import Event
from companion.games.questions import Choice, Option, Roll
from companion.match.board import Board


@dataclass(frozen=True)
class Aim:
    option: Option
    roll: Roll
    picked: bool  # by the players in this turn, and not merely the likeliest


class Aims:
    """A figure keeps its target from turn to turn. None of this is stored: the roll's answer says it all."""

    def __init__(self, recent: Iterable[Event]) -> None:
        """From what has happened lately, newest first."""
        attacks = [event for event in recent if event.piece and event.target and event.chance is not None]
        self._targets = {event.piece: event.target for event in reversed(attacks)}
        self._used: dict[tuple[str | None, str], int] = {}  # by figure and key, the turn of its last use
        self._picked: tuple[int, str, str] | None = None

    def pick(self, board: Board, option: Option) -> None:
        if option.repeats or option.retries:
            self._picked = _named(board, option)
        if option.repeats and option.target:
            self._targets[board.active] = option.target
            self._used[board.active, option.key] = board.turn

    def start_afresh(self) -> None:
        """Forgets which option was last tried, so that after a move a roll does not retry it."""
        self._picked = None

    def aim(self, board: Board) -> Aim | None:
        """None also if the likeliest option needs more than a roll: firing at another would be a surprise."""
        option = self._likeliest(board)
        roll = option and roll_for_option(board, option)
        return Aim(option, roll, self._picked == _named(board, option)) if option and roll else None

    def _likeliest(self, board: Board) -> Option | None:
        if not isinstance(board.question, Choice) or board.by_app(board.question.side):
            return None
        offered = [option for option in board.question.options if not option.barred]
        if picked := next((option for option in offered if _named(board, option) == self._picked), None):
            return picked
        usual = [option for option in offered if option.repeats]
        at_target = [each for each in usual if each.target and each.target == self._targets.get(board.active)]
        favourite = max(
            at_target, key=lambda each: self._used.get((board.active, each.key), -1), default=None
        )
        return favourite or next(iter(usual), None)


def roll_for_option(board: Board, option: Option) -> Roll | None:
    """The roll that an option leads straight to, if rolling may choose it with no tap."""
    if option.barred or not (option.repeats or option.retries):
        return None
    question = board.after(Chose(option.key)).board.question
    return question if isinstance(question, Roll) and question.side == board.question.side else None


def _named(board: Board, option: Option) -> tuple[int, str, str]:
    """An option's key and label. One key may turn a figure into a robot and then back."""
    return board.turn, option.key, option.label
