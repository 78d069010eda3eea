"""When the game moves a piece, its toy must follow. These say what that does to the toy's track."""

from dataclasses import replace

from companion.games.view import Piece
from companion.geometry.pose import Pose
from companion.match.board import Board
from companion.match.toys.tracks import ToyTrack, TrackState


def after_answer(track: ToyTrack, piece: Piece, board: Board, before: Board | None) -> ToyTrack:
    """A real toy's track after an answer, undo, redo or start. It is guided to its piece's new place."""
    moved = before is None or before.pieces[piece.id].pose != piece.pose
    if moved and track.by_finger and track.settled and not track.seen:
        # There is no toy in sight to follow, so the piece simply goes.
        track = track.placed_at(piece.pose) if piece.pose else ToyTrack()
    guided = track.guided or moved
    still_away = not guided and board.is_displaced(piece, track.pose)
    return replace(track, guided=guided, rests=track.rests if still_away else (), set_down=False)


def on_virtual_table(
    track: ToyTrack, piece: Piece, board: Board, before: Board | None, off_board: Pose, *, by_itself: bool
) -> ToyTrack:
    """A virtual toy goes `by_itself` wherever the game has put its piece. Otherwise it is guided there."""
    home, was = board.home(piece), before.pieces[piece.id] if before else None
    if piece.out:
        return ToyTrack()
    stays = bool(before and was and not was.out and before.home(was) == home)
    reshaped = bool(before and was and before.mode(was) != board.mode(piece))
    if stays and track.pose:
        still_away = not track.guided and board.is_displaced(piece, track.pose)
        return replace(track, rests=track.rests if still_away else (), set_down=reshaped)
    if track.pose and not (by_itself or piece.id in board.spots):
        return replace(track, guided=True, rests=(), set_down=False)
    return ToyTrack().placed_at(home or off_board)


def on_arrival(track: ToyTrack, piece: Piece, board: Board, has_toy: bool) -> ToyTrack:
    """Ends the guiding of a toy that has reached its place, and forgets a move that was put back."""
    if not (track.guided or track.rests):
        return track
    place = piece.pose
    if not track.settled or board.is_displaced(piece, track.pose):
        return replace(track, guided=track.guided and place is not None)
    was_away = any(not (place and board.stands_at(piece, rest, place)) for rest in track.rests)
    awaited = track.guided and place is not None and has_toy and track.state is TrackState.UNKNOWN
    return replace(track, guided=awaited, rests=() if was_away or track.guided else track.rests)
