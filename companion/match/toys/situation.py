"""Compares where the toys stand with where the game has its pieces. It changes neither."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from companion.games.answers import Arranged, ErrorBar, Measurement, Moved
from companion.games.questions import Finished
from companion.games.rules import Preview
from companion.games.view import Piece
from companion.geometry.footprint import Placed
from companion.geometry.pose import Degrees, Pose
from companion.geometry.table import Toy
from companion.match.board import Board
from companion.match.toys.tracks import ToyTrack, TrackState

# Less than a nudge, but worth offering as a move.
DELIBERATE_SHARE = 0.2
DELIBERATE_TURN: Degrees = 12.0

Tracks = Mapping[str, ToyTrack]


@dataclass(frozen=True)
class MoveInHand:
    """A move that the player has yet to confirm."""

    answer: Moved
    preview: Preview
    refusal: str | None
    settled: bool
    binding: bool  # too far to pass as a nudge: it must be confirmed or put back


@dataclass(frozen=True)
class Stray:
    """A toy that is not where the game has it."""

    piece: Piece
    pose: Pose
    guided: bool  # the game moved the piece, and the toy has yet to follow


@dataclass(frozen=True)
class Arrangement:
    answer: Arranged
    missing: tuple[str, ...]  # pieces not yet seen, or not yet on their spot or in their mode
    settled: bool


@dataclass(frozen=True)
class Situation:
    toys: dict[str, Placed] = field(default_factory=dict)
    ghosts: dict[str, Placed] = field(default_factory=dict)
    unseen: frozenset[str] = frozenset()
    settled: bool = True  # no toy that is still in the game is in the air
    move: MoveInHand | None = None
    strays: tuple[Stray, ...] = ()
    arrangement: Arrangement | None = None
    in_other_mode: tuple[str, ...] = ()  # toys that show the marker of a mode that is not their piece's


def measurement_of(board: Board, tracks: Tracks, bars: Sequence[ErrorBar]) -> Measurement:
    """Exactly where each toy rests, of those that count as standing in their pieces' places."""
    poses = {
        piece.id: track.pose
        for piece in board.in_play
        if (track := tracks.get(piece.id, ToyTrack())).state is TrackState.RESTING
        and track.pose
        and piece.pose
        and not board.is_displaced(piece, track.pose)
    }
    return Measurement(poses, tuple(bar for bar in bars if bar.a in poses and bar.b in poses))


def situation_of(
    board: Board, tracks: Tracks, bars: Sequence[ErrorBar], with_toys: Mapping[str, Toy], filming: bool
) -> Situation:
    """`with_toys` are the pieces that a camera could see, and it is `filming` once it has found the table."""
    pieces, spots = board.in_play, board.spots
    toys = {p.id: board.placed(p, pose) for p in pieces if (pose := tracks[p.id].pose or board.home(p))}
    settled = all(tracks[piece.id].settled for piece in pieces)
    if isinstance(board.question, Finished):
        return Situation(toys, settled=settled)
    awaited = {piece for piece in tracks if piece in with_toys and tracks[piece].state is TrackState.UNKNOWN}
    mover = board.mover if board.mover and not tracks[board.mover.id].guided else None
    move = _move(board, mover, tracks[mover.id], bars) if mover else None
    strays = tuple(
        Stray(piece, toys[piece.id].pose, track.guided)
        for piece in pieces
        if piece is not mover and piece.id not in spots and piece.placed
        for track in [tracks[piece.id]]
        if board.is_displaced(piece, track.pose) or (filming and track.guided and piece.id in awaited)
    )
    away = [stray.piece for stray in strays] + ([mover] if mover and move else [])
    ghosts = {piece.id: piece.placed for piece in away if piece.placed}
    ghosts |= {p: board.placed(board.pieces[p], spot.pose) for p, spot in spots.items() if spot.exact}
    unseen = frozenset(piece for piece in toys if not (tracks[piece].seen or tracks[piece].by_finger))
    in_other_mode = tuple(
        p.id
        for p in pieces
        if p.id in with_toys and tracks[p.id].shows_other_than(with_toys[p.id].shape_in(board.mode(p)).marker)
    )
    arrangement = _arrangement(board, tracks, toys, bars, {*awaited, *in_other_mode}) if spots else None
    return Situation(toys, ghosts, unseen, settled, move, strays, arrangement, in_other_mode)


def bars_of(pieces: Collection[str], bars: Sequence[ErrorBar]) -> tuple[ErrorBar, ...]:
    return tuple(bar for bar in bars if bar.a in pieces or bar.b in pieces)


def _move(board: Board, piece: Piece, track: ToyTrack, bars: Sequence[ErrorBar]) -> MoveInHand | None:
    binding = board.is_displaced(piece, track.pose)
    if not (binding or _is_deliberate(board, piece, track)):
        return None
    answer = Moved(piece.id, _legs(board, piece, track.route), bars_of([piece.id], bars))
    preview = board.referee.rules.preview(board.position.state, answer)
    return MoveInHand(answer, preview, board.referee.refusal(board.position, answer), track.settled, binding)


def _legs(board: Board, piece: Piece, route: Sequence[Pose]) -> tuple[Pose, ...]:
    """A stop that was refused is no part of the way: the player moved on from it when told to."""
    stops: tuple[Pose, ...] = ()
    for stop in route[:-1]:
        if board.could_end(Moved(piece.id, (*stops, stop))):
            stops += (stop,)
    return (*stops, route[-1])


def _is_deliberate(board: Board, piece: Piece, track: ToyTrack) -> bool:
    handled = track.rests or track.state is TrackState.DRAGGED
    if board.view.grid or not (handled and piece.pose and track.pose):
        return False
    shifted = track.pose.distance_to(piece.pose) > DELIBERATE_SHARE * board.view.put_back_within
    return shifted or abs(track.pose.turn_to(piece.pose)) > DELIBERATE_TURN


def _arrangement(
    board: Board,
    tracks: Tracks,
    toys: Mapping[str, Placed],
    bars: Sequence[ErrorBar],
    awaited: Collection[str],
) -> Arrangement:
    def is_missing(piece: Piece) -> bool:
        spot = board.spots[piece.id]
        on_spot = board.stands_at(piece, toys[piece.id].pose, spot.pose)
        return piece.id in awaited or (spot.exact and not spot.leaves_first and not on_spot)

    answer = Arranged({piece: toys[piece].pose for piece in board.spots}, bars_of(board.spots, bars))
    missing = tuple(piece.id for piece in board.in_play if piece.id in board.spots and is_missing(piece))
    return Arrangement(answer, missing, all(tracks[piece].settled for piece in board.spots))
