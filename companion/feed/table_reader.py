"""Reads the table from the core, whatever it is doing."""

from collections.abc import Callable
from uuid import NAMESPACE_OID, uuid5

from companion.core.core import Core
from companion.core.ruler.ruler import Ruler
from companion.core.session import Session
from companion.feed.surface import AnchoredSurface, Surface
from companion.feed.table_state import Figure, Space, TableState, exact, filmed, state_of_snapshot
from companion.geometry.pose import Point
from companion.match.toys.modes import shape_shown
from companion.ruler.figures import Figure as RulerFigure
from companion.tracking.output import TrackerOutput


class TableReader:
    def __init__(self, core: Core) -> None:
        self._core, self._surface = core, AnchoredSurface()
        self._read_from: object = None
        self._state = TableState()

    def read(self) -> TableState:
        """The same object until something changes. With no match, this keeps the chosen camera open."""
        core = self._core
        if session := core.session:
            self._refresh(session.presentation, lambda: self._of_match(session))
        elif ruler := core.ruler:
            self._refresh((ruler.ground.tracked, ruler.now), lambda: self._of_ruler(ruler))
        elif core.camera and not core.cameras_lent:
            tracked, toys = core.look(), core.table.toys
            self._refresh(
                (tracked, toys),
                lambda: state_of_snapshot(tracked.snapshot, toys, self._surface, _trouble(tracked)),
            )
        else:
            self._refresh(None, TableState)
        return self._state

    def _refresh(self, source: object, read: Callable[[], TableState]) -> None:
        if source != self._read_from:
            self._state, self._read_from = read(), source

    def _of_ruler(self, ruler: Ruler) -> TableState:
        now, ground, trouble = ruler.now, ruler.ground, _trouble(ruler.ground.tracked)
        if ground.adrift or (board_from_table := ground.board_from_table) is None:
            return TableState(trouble=trouble)
        snapshot, edges, by_id = ground.tracked.snapshot, now.table.edges, now.figures.by_id
        anchored = self._surface.of(snapshot)
        surface = Surface.around(edges.corners()) if edges else anchored and anchored.moved(board_from_table)
        name = uuid5(NAMESPACE_OID, f"ruler {snapshot.frame_id} {board_from_table}")

        def figure(each: RulerFigure) -> Figure:
            reading = None if each.marker is None else snapshot.readings.get(each.marker)
            seen, at_rest = not (each.stale or trouble), reading is None or reading.at_rest
            return Figure(each.id, each.name, each.marker, each.placed, seen, at_rest, each.unit or None)

        return TableState(
            Space(name, now.gauge.exact, surface=surface),
            tuple(map(figure, now.figures)),
            None if now.secret else lambda a, b: now.gauge.uncertainty(by_id[a], by_id[b]),
            trouble,
        )

    def _of_match(self, session: Session) -> TableState:
        play, shown = session.play, session.presentation
        if not shown.has_table or play.backend.search:
            return TableState(trouble=_trouble(play.tracked))
        snapshot, figures, measured = play.tracked.snapshot, [], {}
        for piece in shown.scene.pieces:
            if piece.placed is None:
                continue
            toy, track = play.toys.get(piece.id), play.tracks[piece.id]
            shape = toy and shape_shown(toy, play.board.mode(piece), snapshot.readings)
            seen = bool(play.virtual) or track.seen or track.by_finger
            name = play.board.pieces[piece.id].name
            figures.append(
                Figure(piece.id, name, shape.marker if shape else None, piece.placed, seen, track.settled)
            )
            if shape and shape.marker in snapshot.readings and play.filming and not track.by_finger:
                measured[piece.id] = shape
        uncertainty = (
            exact if play.virtual else filmed(snapshot, measured, shown.scene.board_from_table.scale)
        )
        return TableState(self._board(session), tuple(figures), uncertainty, _trouble(play.tracked))

    def _board(self, session: Session) -> Space:
        play, grid = session.play, session.presentation.scene.grid
        snapshot, board_from_table = play.tracked.snapshot, play.backend.board_from_table
        # A match that has yet to begin takes up each new survey's axes.
        survey = None if play.virtual or grid else snapshot.frame_id
        name = uuid5(NAMESPACE_OID, f"{session.match.journal.file.path.name} {survey}")
        if grid:
            (x, y), origin = grid.size, Point(0, 0)
            return Space(
                name,
                bool(play.virtual),
                "cells",
                Surface.around([origin, Point(x, 0), grid.size, Point(0, y)]),
            )
        if play.virtual:
            return Space(name, True, surface=Surface.around(play.virtual.corners))
        surface = self._surface.of(snapshot)
        return Space(name, surface=surface.moved(board_from_table) if surface and board_from_table else None)


def _trouble(tracked: TrackerOutput) -> str:
    """Never a source's own words, which may hold its address."""
    if tracked.trouble:
        return "The camera is giving no pictures."
    return next((advice.message for advice in tracked.snapshot.advice if advice.blocking), "")
