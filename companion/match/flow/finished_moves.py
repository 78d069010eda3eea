"""A move counts once the players go on to the next thing. Until then the toy can still be adjusted."""

from companion.games.answers import Moved
from companion.games.questions import Choice, Roll
from companion.match.board import Board
from companion.match.play import Play
from companion.match.toys.tracks import TrackState

PAUSE_S = 2.5  # a toy that has rested this long is not merely being set down on the way
UNEVENTFUL = ("move", "turn", "note")


def finished_move(play: Play) -> Moved | None:
    """The move in hand, if its toy has been seen to stop and there is nothing to ask about it."""
    move = play.situation.move
    if not (move and move.binding) or move.refusal or move.preview.close_call:
        return None
    return move.answer if play.tracks[move.answer.piece].state is TrackState.RESTING else None


def board_ahead(play: Play, *, paused: bool) -> Board | None:
    """The board once the move in hand counts, if the players can go straight on to its question."""
    if (move := finished_move(play)) is None:
        return None
    now, (ahead, events) = play.board, play.board.after(move)
    question = ahead.question
    if not isinstance(question, Choice | Roll) or ahead.by_app(question.side):
        return None
    others_stay = all(p.pose == now.pieces[p.id].pose for p in ahead.view.pieces if p.id != move.piece)
    if not (others_stay and all(event.kind in UNEVENTFUL for event in events)):
        return None
    # Nobody may see that a move would be interrupted, and then think better of it.
    goes_on = paused if ahead.turn != now.turn else question.side in (None, now.question.side)
    return ahead if goes_on else None


def move_that_ends_the_turn(play: Play, *, paused: bool) -> Moved | None:
    """Such a move counts with no tap when the next toy is lifted, or after a pause if the app is next."""
    if (move := finished_move(play)) is None:
        return None
    ahead = play.board.after(move).board
    if ahead.turn == play.board.turn:
        return None
    if ahead.by_app(ahead.question.side):
        # On a mat even a short move ends the turn, so a pause may only be someone counting cells.
        return move if paused and not ahead.view.grid else None
    lifted = {stray.piece.id for stray in play.situation.strays if not stray.guided}
    return move if ahead.mover and ahead.mover.id in lifted else None


class Pause:
    """Times how long the toy of the move in hand has rested at its latest stop."""

    def __init__(self) -> None:
        self._stop: tuple[int, int] | None = None
        self._since_s = 0.0

    def follow(self, play: Play, now_s: float) -> bool:
        """Whether it has just come to a new stop."""
        move = finished_move(play)
        earlier, self._stop = self._stop, (play.match.revision, len(move.legs)) if move else None
        if self._stop != earlier:
            self._since_s = now_s
        return self._stop not in (None, earlier)

    def hold(self, now_s: float) -> None:
        """The players are busy with the move, so its pause has not begun."""
        if not self.is_long(now_s):
            self._since_s = now_s

    def is_long(self, now_s: float) -> bool:
        return self._stop is not None and now_s - self._since_s >= PAUSE_S
