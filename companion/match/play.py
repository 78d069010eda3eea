"""A match on its table: holds the toys' tracks, and keeps the situation up to date. No screen, no clock."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from companion.games.answers import Answer, ErrorBar, Moved
from companion.games.events import Event
from companion.geometry.grids import Cell
from companion.geometry.pose import Pose
from companion.match.backends.backend import TableBackend
from companion.match.backends.virtual import VirtualBackend
from companion.match.board import Board
from companion.match.match import Match
from companion.match.toys import guidance
from companion.match.toys.observer import Observer
from companion.match.toys.situation import Situation, bars_of, measurement_of, situation_of
from companion.match.toys.tracks import ToyTrack
from companion.tracking.output import TrackerOutput

T = TypeVar("T")


class Play:
    """Every change ends in `_reconcile`, which alone writes `board` and `situation`."""

    def __init__(self, match: Match, backend: TableBackend, auto_move: Callable[[], bool]) -> None:
        """`auto_move` says whether the app's own virtual toys follow their pieces by themselves."""
        self.match, self.backend, self._auto_move = match, backend, auto_move
        self.virtual = backend if isinstance(backend, VirtualBackend) else None
        self.toys = {toy.id: toy for toy in backend.table.toys}
        self.tracked, self._now_s = TrackerOutput(), 0.0
        self.board, self.situation = Board.of(match), Situation()
        self._start_tracks()

    @property
    def filming(self) -> bool:
        """Whether a working camera's positions can be laid on the board."""
        blocked = any(advice.blocking for advice in self.tracked.snapshot.advice)
        return (
            not (self.virtual or self.tracked.trouble or blocked)
            and self.backend.board_from_table is not None
        )

    def see(self, tracked: TrackerOutput, now_s: float) -> None:
        self.tracked, self._now_s = tracked, now_s
        self._observe()

    def answer(self, answer: Answer) -> tuple[Event, ...]:
        """Raises Refused if the rules bar it."""
        events = self.match.answer(answer)
        self._follow_match(self.board)
        return events

    def rewrite(self, change_history: Callable[[], T]) -> T:
        """Runs an undo, a redo or a change of roll, and brings the tracks into line with the result."""
        result = change_history()
        self._follow_match(self.board, rewritten=True)
        return result

    def search(self, step: Callable[[], None]) -> None:
        """Runs one step of finding the board, and then forgets where the toys were on the old one."""
        step()
        self._start_tracks()

    def drag(self, piece: str, pose: Pose) -> None:
        self._change(piece, self.tracks[piece].dragged(self.virtual.on_table(pose) if self.virtual else pose))

    def drop(self, piece: str) -> None:
        self._change(piece, self.tracks[piece].dropped())

    def put_back(self, piece: str) -> None:
        """Returns a virtual toy to its place, or takes the players' word that a real one is back."""
        ghost, track = self.situation.ghosts.get(piece), self.tracks[piece]
        home = ghost.pose if ghost else self.virtual and self.virtual.off_board_pose(self.board.pieces[piece])
        self._change(piece, track.placed_at(home) if home else ToyTrack(filmed_at=track.filmed_at))

    def reroute(self, piece: str, via: tuple[Pose, ...]) -> None:
        self._change(piece, self.tracks[piece].rerouted(via))

    def route_via(self, cell: Cell) -> None:
        """Sends the move in hand through a cell, if it can go that way."""
        board, grid, move = self.board, self.board.view.grid, self.situation.move
        if grid is None or move is None or not move.settled:
            return
        piece, (*stops, end) = move.answer.piece, move.answer.legs
        behind = (
            max(board.entrants[piece].footprint.length - 1, 0) / 2
        )  # a long piece's centre is off its cell
        for facing in range(grid.sides if behind else 1):
            via = (*stops, Pose(*grid.centre(cell), grid.heading(facing)).ahead(behind))
            trial = replace(move.answer, legs=(*via, end))
            path = board.referee.rules.preview(board.position.state, trial).lines[:1]
            if not self.match.refusal(trial) and any(cell in map(grid.cell_at, line.points) for line in path):
                self.reroute(piece, via)
                return

    def left_where_it_is(self, piece: str) -> Moved:
        """The overrule that moves a piece, at no cost, to where its toy now stands."""
        pose = self.situation.toys[piece].pose
        return Moved(piece, (pose,), bars_of([piece], self._bars), length=0, overruled=True)

    def _start_tracks(self) -> None:
        self.tracks = dict.fromkeys(self.board.pieces, ToyTrack())
        self._observer = Observer(self.toys)
        self._bars: tuple[ErrorBar, ...] = ()
        self._follow_match(None, rewritten=True)

    def _follow_match(self, before: Board | None, *, rewritten: bool = False) -> None:
        board = self.board = Board.of(self.match)
        for piece in board.view.pieces:
            track = self.tracks[piece.id]
            if self.virtual:
                by_itself = rewritten or self._auto_move() or not board.by_app(piece.side)
                off_board = self.virtual.off_board_pose(piece)
                track = guidance.on_virtual_table(track, piece, board, before, off_board, by_itself=by_itself)
            else:
                track = guidance.after_answer(track, piece, board, before)
            self.tracks[piece.id] = track
        self._observe()

    def _observe(self) -> None:
        backend, snapshot, was_searching = self.backend, self.tracked.snapshot, self.backend.search
        backend.take(snapshot, self.board)
        search = backend.search
        if bool(search) != bool(was_searching):
            self._start_tracks()
            return
        observations = {}
        if self.filming and backend.board_from_table and (search is None or search.shows_toys):
            observations = self._observer.observe(snapshot, backend.board_from_table, self.board)
        for piece, track in self.tracks.items():
            now = observations.get(piece)
            self.tracks[piece] = track.observed(now, self._now_s) if now else track.without_camera()
        self._reconcile()

    def _change(self, piece: str, track: ToyTrack) -> None:
        self.tracks[piece] = track
        self._reconcile()

    def _reconcile(self) -> None:
        board, tracks = self.board, self.tracks
        for piece in board.in_play:
            tracks[piece.id] = guidance.on_arrival(tracks[piece.id], piece, board, piece.id in self.toys)
        self._bars = self._observer.error_bars(self.tracked.snapshot, board, tracks)
        self.match.measure(measurement_of(board, {} if self.backend.search else tracks, self._bars))
        if self.match.position is not board.position:
            board = self.board = Board.of(self.match)
        situation = situation_of(board, tracks, self._bars, self.toys, self.filming)
        self.situation = replace(situation, move=None, arrangement=None) if self.backend.search else situation
        if self.virtual:
            self.virtual.show(board, tracks)
