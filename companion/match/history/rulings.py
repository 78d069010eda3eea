"""Where on the board an answer's moves and measurements lay."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from companion.games.answers import Moved
from companion.games.events import Event
from companion.games.rules import Rules
from companion.games.view import Line, Piece, Tone, View
from companion.geometry.footprint import Placed
from companion.geometry.grids import Grid, HexGrid
from companion.geometry.lengths import Units
from companion.geometry.pose import Point, Pose
from companion.storage.journal import JournalEntry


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
        before = {piece.id: piece for piece in self.before.pieces}
        way = self._across_mat if self.after.grid else self._across_table
        found = {piece.id: way(before[piece.id], piece) for piece in self.after.pieces}
        return {piece: path for piece, path in found.items() if len(path) > 1}

    def measurements(self, units: Units) -> tuple[Line, ...]:
        """A labelled line for each gap or move that the answer's events measured."""
        placed = {
            piece.id: where
            for piece in (*self.before.pieces, *self.after.pieces)
            if (where := piece.as_measured().placed)
        }
        caught = {piece.id for piece in self.after.pieces if len(piece.route_left) > 1}
        lines = {}
        for event in self.entry.events:
            if event.measured is None or event.piece not in placed:
                continue
            pair, label = (event.piece, event.target), said(event.measured, self.before.grid, units)
            if pair in self._shots:
                lines[pair] = Line(self._shots[pair], _tone(event), label)
            elif event.target in placed:
                lines[pair] = Line(self._tape(placed[event.piece], placed[event.target]), _tone(event), label)
            elif event.target is None and event.piece in self.paths:
                label = "Caught here" if event.piece in caught else label
                lines[pair] = Line(self.paths[event.piece], Tone.REACH, label)
        return tuple(lines.values())

    @cached_property
    def _shots(self) -> dict[tuple[str, str | None], tuple[Point, ...]]:
        """The lines of fire as the players were shown them. A line between centres might cross a wall."""
        lines = self.rules.view(self.asked.position.state).lines
        return {line.shot: line.points for line in lines if line.shot}

    def _across_table(self, was: Piece, now: Piece) -> tuple[Point, ...]:
        if move := self._move_of(now):
            if self.before.scenery and self._walked(now):  # perhaps round it
                return self.rules.preview(self.asked.position.state, move).lines[0].points
            return _points(was.pose, *move.legs) if was.pose else ()
        return (
            _points(was.pose, now.pose) if was.pose and now.pose and was.pose.point != now.pose.point else ()
        )

    def _across_mat(self, was: Piece, now: Piece) -> tuple[Point, ...]:
        """Step by step, as far as it got. A piece that the players put somewhere by hand went no way."""
        move = self._move_of(now)
        if self._walked(now):
            state = self.asked.position.state
            route = self.rules.preview(state, move).route if move else _points(was.pose, now.pose)
        elif not move and now.placed and now.reached != was.reached:
            route = _points(*was.route_left)
        else:
            return ()
        return route[: len(route) - len(now.route_left[1:])]

    def _walked(self, piece: Piece) -> bool:
        return any(event.kind == "move" and event.piece == piece.id for event in self.entry.events)

    def _move_of(self, piece: Piece) -> Moved | None:
        answer = self.entry.answer
        return answer if isinstance(answer, Moved) and answer.piece == piece.id else None

    def _tape(self, a: Placed, b: Placed) -> tuple[Point, Point]:
        return (a.pose.point, b.pose.point) if self.before.grid else a.nearest_points(b)


def said(length: float, grid: Grid | None, units: Units) -> str:
    """A length on the board, in words."""
    if grid is None:
        return units.say(length)
    one, many = ("hex", "hexes") if isinstance(grid, HexGrid) else ("square", "squares")
    return f"{length:g} {one if length == 1 else many}"


def _points(*poses: Pose | None) -> tuple[Point, ...]:
    return tuple(pose.point for pose in poses if pose)


def _tone(event: Event) -> Tone:
    return Tone.BAD if event.succeeded is False or event.kind in ("miss", "fumble") else Tone.GOOD
