"""What the players are deciding at this moment, which may be a step or two beyond the game's question."""

from dataclasses import dataclass

from companion.games.answers import Answer, Chose, GapSet, Modified, Moved, Rolled, SightSet, Tallied, Tapped
from companion.games.questions import Choice, Option, Roll
from companion.games.referee import Refused
from companion.match.board import Board
from companion.match.flow.aims import Aim, Aims
from companion.match.flow.bumps import bumps
from companion.match.flow.finished_moves import board_ahead, finished_move
from companion.match.play import Play
from companion.match.toys.situation import Stray


@dataclass(frozen=True)
class Decision:
    board: Board  # whose question is put to them
    after_move: Moved | None = None  # the move in hand, if that board lies beyond it
    aim: Aim | None = None
    strays: tuple[Stray, ...] = ()  # those that hold up play

    @property
    def roll(self) -> Roll | None:
        question = self.board.question
        return question if isinstance(question, Roll) else self.aim.roll if self.aim else None

    @property
    def options(self) -> tuple[Option, ...]:
        return self.board.question.options if isinstance(self.board.question, Choice) else ()

    def spelt_out(self, answer: Answer) -> tuple[Answer, ...]:
        """The answer, after the move and the choice that it implies. Raises Refused if the rules bar it."""
        if not isinstance(answer, Chose | Rolled | Tallied | Tapped | GapSet | SightSet | Modified):
            return (answer,)
        implied: list[Answer] = [self.after_move] if self.after_move else []
        board = self.board
        if self.aim and isinstance(answer, Rolled):
            implied.append(choice := Chose(self.aim.option.key))
            board = board.after(choice).board
        if refusal := board.referee.refusal(board.position, answer):
            raise Refused(refusal)
        return (*implied, answer)


def decision_of(play: Play, aims: Aims, *, paused: bool, relaxed: bool) -> Decision:
    """`paused` says that the toy of the move in hand has rested a while."""
    excused, move = bumps(play) if relaxed else (), play.situation.move
    strays = tuple(stray for stray in play.situation.strays if stray not in excused)
    if strays or play.backend.search:
        return Decision(play.board, strays=strays)
    if ahead := board_ahead(play, paused=paused):
        return Decision(ahead, finished_move(play), aims.aim(ahead))
    return Decision(play.board, aim=None if move and move.binding else aims.aim(play.board))
