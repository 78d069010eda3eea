"""What the camera sees of a toy's mode, when the toy has a marker for each."""

from collections.abc import Mapping

from companion.games.answers import Chose
from companion.games.questions import Arrange
from companion.geometry.snapshot import Reading
from companion.geometry.table import Shape, Toy
from companion.match.board import Board


def shape_shown(toy: Toy, mode: str, readings: Mapping[int, Reading]) -> Shape:
    """The toy's shape in `mode`, unless the camera sees only another mode's marker."""
    shapes = (toy.shape_in(mode), *toy.shapes)
    return next((shape for shape in shapes if shape.marker in readings), shapes[0])


def option_for_mode(board: Board, toy: Toy, marker: int) -> Chose | None:
    """While toys are being set out: the choice that starts this one in the mode of that marker."""
    spot = board.spots.get(toy.id)
    if not isinstance(board.question, Arrange) or spot is None or spot.leaves_first:
        return None
    for answer in (Chose(option.key) for option in board.question.options if not option.barred):
        after = board.after(answer).board
        if toy.id in after.spots and toy.shape_in(after.mode(after.pieces[toy.id])).marker == marker:
            return answer
    return None
