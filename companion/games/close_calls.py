"""A toy set down between the cells of a mat: the places that it could mean, for the players to pick."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from companion.games.answers import Moved
from companion.games.rules import Preview
from companion.games.view import Mark, Tone
from companion.geometry.grids import Cell
from companion.geometry.pose import Pose

LETTERS = "ABCD"


class MoveReading(NamedTuple):
    pose: Pose
    cell: Cell  # where its letter is drawn
    summary: str


def ending_at(move: Moved, pose: Pose) -> Moved:
    return replace(move, legs=(*move.legs[:-1], pose))


def close_call(move: Moved, readings: Sequence[MoveReading], between: str) -> Preview:
    """The first few readings, lettered: the view turns with the player's seat, so "left" would mislead."""
    lettered = list(zip(LETTERS, readings, strict=False))
    letters_on = {r.cell: " ".join(k for k, same in lettered if same.cell == r.cell) for _, r in lettered}
    return Preview(
        f"Between {between}",
        marks=tuple(Mark(cell, Tone.WARNING, label=letters) for cell, letters in letters_on.items()),
        close_call=tuple((f"{letter} · {r.summary}", ending_at(move, r.pose)) for letter, r in lettered),
    )
