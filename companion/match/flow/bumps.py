"""Relaxed play: a bystander that has been bumped is taken where it now stands."""

from companion.games.questions import Choice
from companion.match.play import Play
from companion.match.toys.situation import Stray

FARTHEST_NUDGES = 6  # any further, and somebody has moved it out of turn


def bumps(play: Play) -> tuple[Stray, ...]:
    """The toys that were only bumped. Empty during a roll, which keeps the gap that it began at."""
    if not isinstance(play.board.question, Choice) or play.backend.search:
        return ()
    farthest = FARTHEST_NUDGES * play.board.view.put_back_within
    return tuple(
        stray
        for stray in play.situation.strays
        if not stray.guided
        and stray.piece.pose
        and stray.piece.pose.distance_to(stray.pose) <= farthest
        and not play.match.refusal(play.left_where_it_is(stray.piece.id))
    )
