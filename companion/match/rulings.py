"""Where on the board an answer's moves and measurements lay."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from companion.games.answers import Moved
from companion.games.events import Event
from companion.games.rules import Rules
from companion.games.view import Line, Tone, View
from companion.geometry.footprint import Placed
from companion.geometry.grids import HexGrid
from companion.geometry.lengths import Units
from companion.geometry.pose import Point
from companion.storage.journal import JournalEntry

SAME_PLACE_CELLS = 0.75


@dataclass(frozen=True)
class Ruling:
    rules: Rules[Any]
    asked: JournalEntry  # the one that `entry` answered
    entry: JournalEntry
    before: View
    after: View

    @cached_property
    def paths(self) -> dict[str, tuple[Point, ...]]:
        """The way that each piece went, for those that moved."""
        starts, ends, move = _places(self.before), _places(self.after), self.entry.answer
        found: dict[str, tuple[Point, ...]] = {
            piece: (start.pose.point, ends[piece].pose.point)
            for piece, start in starts.items()
            if piece in ends and ends[piece].pose.point != start.pose.point
        }
        if isinstance(move, Moved):
            # On a mat the rules may stop a piece short of where its toy was put.
            end = (ends[move.piece].pose if move.piece in ends else move.legs[-1]).point
            if route := self._route(move, end):
                found[move.piece] = route
            elif move.piece in starts:
                found[move.piece] = (starts[move.piece].pose.point, *(p.point for p in move.legs[:-1]), end)
        return found

    def measurements(self, units: Units) -> tuple[Line, ...]:
        """A labelled line for each gap or move that the answer's events measured."""
        placed = {
            piece.id: where
            for piece in (*self.before.pieces, *self.after.pieces)
            if (where := piece.as_measured().placed)
        }
        lines = {}
        for event in self.entry.events:
            if event.measured is None or event.piece not in placed:
                continue
            label = self._said(event.measured, units)
            if event.target in placed:
                tape = self._tape(placed[event.piece], placed[event.target])
                lines[event.piece, event.target] = Line(tape, _tone(event), label)
            elif event.target is None and event.piece in self.paths:
                lines[event.piece, event.piece] = Line(self.paths[event.piece], Tone.REACH, label)
        return tuple(lines.values())

    def _route(self, move: Moved, end: Point) -> tuple[Point, ...]:
        """Across a mat, cell by cell as the players were shown it: a straight line would go through walls."""
        if self.before.grid is None or move.overruled:
            return ()
        lines = self.rules.preview(self.asked.position.state, move).lines
        points = lines[0].points if lines else ()
        there = [n for n, point in enumerate(points) if n and point.distance_to(end) < SAME_PLACE_CELLS]
        return (*points[: there[-1]], end) if there else ()

    def _tape(self, a: Placed, b: Placed) -> tuple[Point, Point]:
        return (a.pose.point, b.pose.point) if self.before.grid else a.nearest_points(b)

    def _said(self, length: float, units: Units) -> str:
        if self.before.grid is None:
            return units.say(length)
        one, many = ("hex", "hexes") if isinstance(self.before.grid, HexGrid) else ("square", "squares")
        return f"{length:g} {one if length == 1 else many}"


def _places(view: View) -> dict[str, Placed]:
    return {piece.id: piece.placed for piece in view.pieces if piece.placed}


def _tone(event: Event) -> Tone:
    return Tone.BAD if event.succeeded is False or event.kind in ("miss", "fumble") else Tone.GOOD
