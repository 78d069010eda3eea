"""From a match in play to what the table view draws."""

from collections import defaultdict
from dataclasses import replace
from itertools import combinations

from companion.core.overlay import at_rest, carried, close_up, split
from companion.core.scene import Scene
from companion.games.questions import Arrange
from companion.games.view import Line, Tone
from companion.geometry.lengths import Units
from companion.geometry.pose import Point, Transform, mean_point
from companion.match.board import Board
from companion.match.play import Play

MAT_MARGIN_CELLS = 0.6
OFF_BOARD_CELLS = 1.6  # while pieces wait beside the mat
BLIND_MARGIN_INCHES = 14


def scene_of(play: Play, selected: str | None, units: Units, ahead: Board | None = None) -> Scene:
    """`selected` is the present target. `ahead` is the board as it will be once the move in hand counts."""
    if play.match.lineup.tape_only:
        return Scene()
    view, situation, move = (ahead or play.board).view, play.situation, play.situation.move
    transform = play.backend.board_from_table
    if (search := play.backend.search) and search.blank:
        return Scene(play.tracked.top_down, in_view=_in_view(play), lines=search.taps)
    move = move if move and move.binding else None
    moving = move if ahead is None else None
    overlay = carried(view, moving) if moving else at_rest(view, move)
    shown, extras = split(overlay, selected, moving=bool(moving))
    calm = situation.settled and not (situation.strays or (move and move.refusal))
    arranging = isinstance(play.board.question, Arrange)
    turnable = selected if arranging else getattr(play.board.question, "mover", None)
    by_finger = turnable and (play.tracks[turnable].by_finger or turnable in situation.unseen)
    return Scene(
        top_down=play.tracked.top_down if transform else None,
        board_from_table=transform or Transform(),
        in_view=_in_view(play),
        grid=view.grid,
        marks=view.marks + (moving.preview.marks if moving else ()),
        callouts=moving.preview.marks if moving and moving.preview.close_call else (),
        zones=shown.zones,
        lines=shown.lines or _front_line(play, units),
        extras=extras,
        close_up=close_up(shown.lines, situation.toys) if calm else (),
        pieces=tuple(
            replace(piece, name=play.backend.label(piece), placed=situation.toys.get(piece.id))
            for piece in view.pieces
        ),
        palette=play.match.palette,
        scenery=view.scenery or (),
        props=tuple(replace(prop, point=prop.point or _midway(play)) for prop in view.props),
        filmed=bool(transform and play.tracked.top_down and not play.virtual),
        ghosts=situation.ghosts,
        unseen=situation.unseen,
        handle_on=turnable
        if by_finger
        and turnable
        and not play.board.by_app(play.board.question.side)
        and _has_a_front(play, turnable)
        else None,
    )


def extent_of(play: Play) -> tuple[Point, ...]:
    """The mat; or else what the camera sees, and any piece beyond that."""
    view = play.board.view
    if play.match.lineup.tape_only:
        return ()
    if (search := play.backend.search) and search.blank and (seen := _in_view(play)):
        return seen
    if view.grid:
        waiting = any(not (piece.placed or piece.out) for piece in view.pieces)
        (x, y), margin = (
            view.grid.size,
            OFF_BOARD_CELLS if waiting or play.backend.search else MAT_MARGIN_CELLS,
        )
        return (
            Point(-margin, -margin),
            Point(x + margin, -margin),
            Point(x + margin, y + margin),
            Point(-margin, y + margin),
        )
    if play.virtual:
        return play.virtual.corners
    seen = _in_view(play)
    margin = 2 if seen else BLIND_MARGIN_INCHES
    # While sides are set out, the game's place for a toy that the camera sees is only a suggestion.
    loose = play.situation.toys.keys() - play.situation.unseen if seen and play.situation.arrangement else ()
    pieces = (piece for piece in view.pieces if piece.id not in loose or play.tracks[piece.id].by_finger)
    return (
        *seen,
        *(point for piece in pieces if piece.placed for point in piece.placed.outline(margin)[::4]),
        *(point for scenery in view.scenery or () for point in scenery.outline),
        *(prop.point for prop in view.props if prop.point),
    )


def _front_line(play: Play, units: Units) -> tuple[Line, ...]:
    """While sides are set out on an open table, the gap between the two nearest enemies."""
    view, toys = play.board.view, play.situation.toys
    if view.grid or not play.situation.arrangement:
        return ()
    placed = [(piece.side, toys[piece.id]) for piece in view.pieces if piece.id in toys]
    enemies = [(a, b) for (ours, a), (theirs, b) in combinations(placed, 2) if ours != theirs]
    nearest = sorted(enemies, key=lambda pair: pair[0].pose.distance_to(pair[1].pose))[:1]
    return tuple(Line(a.nearest_points(b), Tone.REACH, units.say(a.gap_to(b))) for a, b in nearest)


def _midway(play: Play) -> Point | None:
    """The point between the sides, where a prop waits until a finger gives it a place."""
    camps = defaultdict(list)
    for piece, placed in play.situation.toys.items():
        camps[play.board.pieces[piece].side].append(placed.pose.point)
    return mean_point([mean_point(camp) for camp in camps.values()]) if camps else None


def _in_view(play: Play) -> tuple[Point, ...]:
    transform = play.backend.board_from_table
    return tuple(map(transform.point, play.tracked.snapshot.in_view)) if transform else ()


def _has_a_front(play: Play, piece: str) -> bool:
    return piece in play.situation.toys and bool(play.situation.toys[piece].footprint.length)
