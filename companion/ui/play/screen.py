"""The play screen: it draws what the core presents, and sends it taps. It knows no game by name."""

from collections.abc import Callable
from functools import partial

from kivy.properties import BooleanProperty, NumericProperty

from companion.core.commands import Drag, Drop, Focus, Gesture, History, Reply, StopRolling, TapTable
from companion.core.presentation import Presentation
from companion.core.prompts import OpenSheet
from companion.core.session import Late, Session
from companion.games.referee import Refused
from companion.games.view import Piece
from companion.match.match import Match
from companion.storage.errors import FileProblem
from companion.ui.layouts import load_layout
from companion.ui.play import moments
from companion.ui.play.cards import PieceCard
from companion.ui.play.menu import MatchMenu
from companion.ui.play.overrules import Overrules
from companion.ui.play.panel import Panel
from companion.ui.play.reading import ShownPrompts
from companion.ui.play.sheets import PromptSheets
from companion.ui.play.voice_buttons import VoiceButtons
from companion.ui.shell import Screen, Shell
from companion.ui.widgets.basics import Note

LAST_BLOW_S = 1.6  # how long the final move stays on show before the result


class PlayScreen(Screen):
    rolling = BooleanProperty(False)
    panel_needs = NumericProperty(0)  # of the height, to show its number and its pad

    def __init__(self, shell: Shell, session: Session, finished: Callable[[Match], Screen]) -> None:
        super().__init__(shell)
        self.session, self.match, self._finished = session, session.match, finished
        self.overrules = Overrules(shell, session, self.reply)
        self.sheets = PromptSheets(shell, session, self.reply)
        self.table = self.ids.table
        self.table.dragged = lambda piece, pose: session.gesture(Drag(piece, pose))
        self.table.dropped = lambda piece: session.gesture(Drop(piece))
        self.table.tapped_piece = self._tapped_piece
        self.table.tapped_point = lambda point: self.reply(TapTable(point))
        self.table.tapped_line = self.overrules.gap
        self.table.keep_labels_clear_of(self.ids.zoom, self.ids.voice, self.ids.notes, self.ids.latest)
        self.panel = self._new_panel()
        self.prompts = ShownPrompts()
        self._ended_s: float | None = None
        self._shown: object = None
        self._announced = 0
        self._notes: tuple[tuple[str, str], ...] = ()

    def refresh(self) -> None:
        self.panel = self._new_panel()
        self.ids.panel.clear_widgets()
        self.ids.panel.add_widget(self.panel)
        self.ids.voice.show([VoiceButtons(self.shell)])
        self._shown, self._announced = None, self.session.presentation.story.number
        self._draw()

    def tick(self, now_s: float) -> None:
        self._draw()
        self.table.tick(now_s)
        if self.overrules.rolls.is_open or self.sheets.is_open:  # or the match would outrun them
            self.session.hold()
        # Timed from here and not from the answer, as a slow computer takes a while to show it.
        self.prompts.showing(self.session.presentation.prompt.revision, now_s)
        if not self.session.presentation.finished:
            self._ended_s = None
        elif self._ended_s is None:
            self._ended_s = now_s
        elif now_s - self._ended_s > LAST_BLOW_S:
            self._ended_s = None
            self.services.sound("end")
            self.shell.push(self._finished(self.match))

    def leave(self) -> None:
        self.services.leave_match()

    def reply(self, reply: Reply, revision: int | None = None) -> None:
        """To the present prompt, unless another is named."""
        try:
            self.session.reply(revision or self.session.presentation.prompt.revision, reply)
        except Refused as refusal:
            self.shell.toast(str(refusal))
        self._draw()

    def undo(self) -> None:
        self.gesture(History.UNDO)

    def redo(self) -> None:
        self.gesture(History.REDO)

    def gesture(self, gesture: Gesture) -> None:
        try:
            self.session.gesture(gesture)
        except FileProblem as problem:
            self.shell.tell("That cannot be read back", str(problem))
        self._draw()

    def open_menu(self) -> None:
        MatchMenu(self.shell, self.session, self.overrules, self.table, self.reply, self.refresh).open()

    def _new_panel(self) -> Panel:
        panel = Panel(self._tapped_panel, partial(self.gesture, StopRolling()), self.match.refusal)
        panel.bind(least_height=self.setter("panel_needs"), rolling=self.setter("rolling"))
        return panel

    def _tapped_panel(self, reply: Reply | OpenSheet) -> None:
        revision = self.prompts.at(self.shell.looked_s)
        if isinstance(reply, OpenSheet):
            if revision == self.session.presentation.prompt.revision:
                self.sheets.open(reply)
            return
        try:
            self.session.reply(revision, reply)
        except Late:  # a second finger, or a second tablet, and what it meant has been done
            return
        except Refused as refusal:
            self.shell.toast(str(refusal))
        self._draw()

    def _tapped_piece(self, piece: str) -> None:
        if piece in self.session.presentation.focusable:
            self.gesture(Focus(piece))
        else:
            self.overrules.life(piece)

    def _draw(self) -> None:
        shown, dice = self.session.presentation, self.services.dice
        shape = self.compact, self.portrait, min(self.shell.size)
        if (shown, dice.status, dice.icon, shape) == self._shown:
            return
        self._shown = shown, dice.status, dice.icon, shape
        self._announce(shown)
        self.table.show(shown.scene, shown.extent, self.services.settings.seat)
        self.panel.compact, self.panel.portrait, self.panel.shorter_side = shape
        self.panel.show(shown, dice.cue)
        self.ids.status.text, self.ids.latest.text = shown.view.status, shown.story.latest
        self.ids.die.text, self.ids.die_icon.icon = dice.status, dice.icon if dice.status else ""
        self.ids.undo.disabled, self.ids.redo.disabled = not shown.story.can_undo, not shown.story.can_redo
        self._show_cards(shown.pieces)
        if shown.notes != self._notes:
            self._notes = shown.notes
            self.ids.notes.show(Note(icon=icon, text=text) for icon, text in shown.notes)

    def _announce(self, shown: Presentation) -> None:
        if shown.story.number != self._announced and (event := moments.highlight(shown.story.news)):
            moments.announce(self.table, event)
            self.services.sound(event.kind)
        self._announced = shown.story.number

    def _show_cards(self, pieces: tuple[Piece, ...]) -> None:
        strip, cards = self.ids.cards, self.ids.cards.children[::-1]
        if [card.piece.id for card in cards] != [piece.id for piece in pieces]:
            strip.clear_widgets()
            for piece in pieces:
                strip.add_widget(
                    PieceCard(
                        piece=piece, palette=self.match.palette, action=partial(self.overrules.life, piece.id)
                    )
                )
            return
        for card, piece in zip(cards, pieces, strict=True):
            if piece.active and not card.piece.active and strip.width > self.ids.strip.width:
                self.ids.strip.scroll_to(card, animate=False)
            card.piece = piece


load_layout(__file__)
