"""The play screen: the table, the pieces' cards, and the panel. It knows no game by name."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate

from companion.games.answers import Answer, Tapped
from companion.games.events import Event
from companion.games.questions import Choice, Finished, Roll
from companion.games.referee import Refused
from companion.games.view import Piece
from companion.geometry.grids import Cell
from companion.geometry.pose import Point, Pose
from companion.match.board import Move
from companion.match.match import Match
from companion.storage import bookmark
from companion.storage.errors import FileProblem
from companion.ui.layouts import load_layout
from companion.ui.play import moments
from companion.ui.play.cards import PieceCard
from companion.ui.play.menu import open_menu
from companion.ui.play.overrules import Overrules
from companion.ui.play.panel import Panel
from companion.ui.play.prompts import prompt_for
from companion.ui.play.scenery import extent_of, pieces_of, scene_of
from companion.ui.shell import Screen, Shell
from companion.ui.widgets.basics import Note

LAST_BLOW_S = 1.6  # how long the final move stays on show before the result
LOG_LINES = 5
LATEST_CHARACTERS = 130  # more would cover the table, and the panel has it all


class PlayScreen(Screen):
    def __init__(self, shell: Shell, match: Match, finished: Callable[[Match], Screen]) -> None:
        super().__init__(shell)
        self.match, self._finished = match, finished
        self.play = self.services.stage(match)
        self.overrules = Overrules(shell, match, self.answer)
        self.table = self.ids.table
        self.table.dragged, self.table.dropped = self._dragged, self.play.drop
        self.table.tapped_piece, self.table.tapped_point = self._tapped_piece, self._tapped_point
        self.table.tapped_line = self.overrules.gap
        self.table.keep_labels_clear_of(self.ids.zoom, self.ids.notes, self.ids.latest)
        self.panel = Panel(self.play, self.answer)
        self._focus: str | Cell | None = None
        self._ended_s: float | None = None
        self._shown: object = None
        self._shown_revision = 0
        self._log: list[Event] = []
        self._notes: list[tuple[str, str]] = []

    def refresh(self) -> None:
        bookmark.mark(self.services.folder, self.match.journal.file.path)
        self.play.settings = self.services.settings
        self.panel = Panel(self.play, self.answer)
        self.ids.panel.clear_widgets()
        self.ids.panel.add_widget(self.panel)
        self._shown = None
        self._draw()

    def tick(self, now_s: float) -> None:
        self.play.tick(now_s)
        rolling = isinstance(self.match.question, Roll) and not self.play.apps_turn
        if rolled := self.services.dice.roll_for(self.match if rolling else None, now_s):
            self.answer(rolled)
        self._draw()
        if not isinstance(self.match.question, Finished):
            self._ended_s = None
        elif self._ended_s is None:
            self._ended_s = now_s
        elif now_s - self._ended_s > LAST_BLOW_S:
            self._ended_s = None
            bookmark.mark(self.services.folder, None)
            self.services.sound("end")
            self.shell.push(self._finished(self.match))

    def leave(self) -> None:
        self.services.dice.roll_for(None, self.services.clock())
        self.services.unstage(self.play)

    def answer(self, answer: Answer) -> None:
        try:
            self.play.answer(answer)
        except Refused as refusal:
            self.shell.toast(str(refusal))
        self._draw()

    def type_length(self, move: Move) -> None:
        self.overrules.length(move)

    def step(self, through_history: Callable[[], None]) -> None:
        """An undo or a redo, which reads the file."""
        try:
            through_history()
        except FileProblem as problem:
            self.shell.tell("That cannot be read back", str(problem))
        self._draw()

    def open_menu(self) -> None:
        open_menu(self.shell, self.play, self.overrules, self.step, self.refresh)

    def _dragged(self, piece: str, pose: Pose) -> None:
        self._focus = piece if piece in self.play.board.spots else self._focus
        self.play.drag(piece, pose)

    def _tapped_piece(self, piece: str) -> None:
        question = self.match.question
        targeted = isinstance(question, Choice) and any(option.target == piece for option in question.options)
        if (targeted or piece in self.play.board.spots) and self._focus != piece:
            self._focus = piece
        else:
            self._open_piece(piece)

    def _open_piece(self, piece: str) -> None:
        self.overrules.life(next(each for each in self.match.view.pieces if each.id == piece))

    def _tapped_point(self, point: Point) -> None:
        grid, question, move = self.match.view.grid, self.match.question, self.play.situation.move
        cell = grid.cell_at(point) if grid and grid.cell_at(point) in grid else None
        if not self.play.aligned:
            self.play.tap_board(point)
        elif cell and isinstance(question, Choice) and question.paints:
            self.answer(Tapped(cell))
        elif cell and move:
            self.play.route_via(cell)
        else:
            self._focus = cell

    def _draw(self) -> None:
        play, match = self.play, self.match
        if match.revision != self._shown_revision:
            self._shown_revision, self._focus = match.revision, None
            self._read_log()
        dice = self.services.dice
        shown = (play.version, self._focus, dice.status, dice.icon, self.compact)
        if shown == self._shown:
            return
        self._shown = shown
        if event := moments.highlight(play.news):
            moments.announce(self.table, event)
            self.services.sound(event.kind)
        play.news.clear()
        selected = self._focus if isinstance(self._focus, str) else None
        self.table.show(scene_of(play, selected), extent_of(play), self.services.settings.seat)
        self.panel.compact = self.compact
        self.panel.show(prompt_for(play, self, self._focus), self._log, dice.cue)
        self.ids.status.text = match.view.status
        self.ids.die.text, self.ids.die_icon.icon = dice.status, dice.icon if dice.status else ""
        self.ids.undo.disabled, self.ids.redo.disabled = (
            not match.journal.can_undo,
            not match.journal.can_redo,
        )
        self._show_cards(pieces_of(play))
        self._show_notes()

    def _read_log(self) -> None:
        try:
            self._log = self.match.recent_events(LOG_LINES)
        except FileProblem:  # the banner says so as soon as an answer cannot be saved
            self._log = list(reversed(self.match.entry.events))
        # A roll's result stays in sight while the next roll is asked for.
        events = self.match.entry.events or self._log[:1]
        told = list(accumulate((e.text for e in events if e.kind != "turn"), lambda a, b: f"{a} {b}"))
        fitting = [text for text in told if len(text) <= LATEST_CHARACTERS]
        self.ids.latest.text = "".join(fitting[-1:] or told[:1])

    def _show_cards(self, pieces: tuple[Piece, ...]) -> None:
        strip, cards = self.ids.cards, self.ids.cards.children[::-1]
        if [card.piece.id for card in cards] != [piece.id for piece in pieces]:
            strip.clear_widgets()
            for piece in pieces:
                strip.add_widget(PieceCard(piece=piece, action=partial(self._open_piece, piece.id)))
            return
        for card, piece in zip(cards, pieces, strict=True):
            if piece.active and not card.piece.active and strip.width > self.ids.strip.width:
                self.ids.strip.scroll_to(card, animate=False)
            card.piece = piece

    def _show_notes(self) -> None:
        sight, problem = self.play.sight, self.match.journal.problem
        notes = [("content-save-off", f"Not saved: {problem.mistakes[0]} Play can go on.")] if problem else []
        if sight.trouble:
            notes.append(("webcam-off", f"{sight.trouble} Until then, drag the pieces."))
        elif not self.play.stage.virtual:
            worst = sorted(sight.snapshot.advice, key=lambda advice: not advice.blocking)[:1]
            notes += [("webcam", advice.message) for advice in worst]
        if notes != self._notes:
            self._notes = notes
            self.ids.notes.show(Note(icon=icon, text=text) for icon, text in notes)


load_layout(__file__)
