"""The play screen: it draws what the core presents, and sends it taps. It knows no game by name."""

from collections.abc import Callable
from functools import partial

from kivy.metrics import dp
from kivy.properties import BooleanProperty, NumericProperty
from kivy.uix.widget import Widget

from companion.core.commands import Drag, Drop, FocusPiece, Gesture, History, Reply, StopRolling, TapTable
from companion.core.presentation import Presentation
from companion.core.prompts import OpenSheet
from companion.core.session import Late, Session
from companion.games.answers import Modified, PropPlaced
from companion.games.referee import Refused
from companion.geometry.pose import Point
from companion.match.match import Match
from companion.storage.errors import FileProblem
from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.screens.play import highlights
from companion.ui.screens.play.cards import CardStrip
from companion.ui.screens.play.menu import MatchMenu
from companion.ui.screens.play.overrules import Overrules
from companion.ui.screens.play.panel import Panel
from companion.ui.screens.play.sheets import PromptSheets
from companion.ui.screens.play.shown_prompts import ShownPrompts
from companion.ui.screens.play.voice_buttons import VoiceButtons
from companion.ui.shell import Screen, Shell
from companion.ui.widgets.basics import Note

LAST_BLOW_S = 1.6  # how long the final move stays on show before the result
NARROW_DP = 780  # across, with the panel beside the table


class PlayScreen(Screen):
    has_table = BooleanProperty(True)
    rolling = BooleanProperty(False)
    panel_needs = NumericProperty(0)  # of the height, to show its number and its pad

    def __init__(self, shell: Shell, session: Session, finished: Callable[[Match], Screen]) -> None:
        super().__init__(shell)
        self.session, self.match, self._finished = session, session.match, finished
        self.overrules = Overrules(shell, session, self.reply)
        self.sheets = PromptSheets(shell, session, self.reply)
        self.table = self.ids.table.__self__  # not the weak proxy, as it may be left off the screen
        self.table.dragged = lambda piece, pose: session.gesture(Drag(piece, pose))
        self.table.dropped = lambda piece: session.gesture(Drop(piece))
        self.table.tapped_piece = self._tapped_piece
        self.table.tapped_point = lambda point: self.reply(TapTable(point))
        self.table.prop_dropped = lambda prop, point: self.reply(PropPlaced(prop, point))
        self.table.tapped_line = self.overrules.gap
        self.table.keep_labels_clear_of(self.ids.corner, self.ids.notes, self.ids.latest)
        self.has_table = session.presentation.has_table
        self.cards = CardStrip(shell, self._tapped_card, large=not self.has_table)
        if self.has_table:
            self.ids.beside_panel.add_widget(self.cards)
        else:  # the cards take the table's place
            self.ids.middle.clear_widgets()
            self.ids.middle.add_widget(self.cards)
            self.ids.middle.padding = 0, 0, 0, dp(theme.TOUCH + theme.GAP)
            self.ids.corner.remove_widget(self.ids.zoom)
        self.panel = self._new_panel()
        self.prompts = ShownPrompts()
        self._ended_s: float | None = None
        self._shown: object = None
        self._announced = 0
        self._notes: tuple[tuple[str, str], ...] = ()

    def under_toasts(self) -> Widget:
        return self.ids.beside_panel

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
        if isinstance(reply, Modified):  # it names its roll, and the last tap's new number need not be read
            self.reply(reply)
            return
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
            self.gesture(FocusPiece(piece))
        else:
            self.overrules.life(piece)

    def _tapped_card(self, piece: str) -> None:
        """An enemy's card takes aim. Any other, and the target's, opens its life and stats."""
        prompt = self.session.presentation.prompt
        aims = (each for each in prompt.actions if each.target == piece and not each.barred)
        if piece != prompt.target and (action := next(aims, None)):
            self._tapped_panel(action.reply)
        else:
            self.overrules.life(piece)

    def _draw(self) -> None:
        shown, dice = self.session.presentation, self.services.dice
        shape = self.compact, self.portrait, *self.shell.size
        if (shown, dice.status, dice.icon, shape) == self._shown:
            return
        self._shown = shown, dice.status, dice.icon, shape
        self._announce(shown)
        self.table.show(shown.scene, shown.extent, self.services.settings.seat)
        self.panel.compact, self.panel.portrait = self.compact, self.portrait
        self.panel.shorter_side, self.panel.screen_height_dp = min(self.shell.size), self.shell.height / dp(1)
        self.panel.show(shown, dice.cue)
        self._show_status(shown)
        self.ids.latest.text = shown.story.latest
        self.ids.reasons.text = self.panel.why if self.panel.why_outside else ""
        self.ids.die.text, self.ids.die_icon.icon = dice.status, dice.icon if dice.status else ""
        self.ids.undo.disabled, self.ids.redo.disabled = not shown.story.can_undo, not shown.story.can_redo
        self.cards.show(shown)
        if shown.notes != self._notes:
            self._notes = shown.notes
            self.ids.notes.show(Note(icon=icon, text=text) for icon, text in shown.notes)

    def _show_status(self, shown: Presentation) -> None:
        """A small screen moves the score to the quiet line beneath, and a narrow one all but the round."""
        parts = shown.view.status.split(" · ")
        if self.compact and (self.portrait or self.shell.width < dp(NARROW_DP)):
            kept, moved = parts[:1], parts[:0:-1]
        else:
            moved = parts[1:-1] if self.compact and shown.view.props else []
            kept = [part for part in parts if part not in moved]
        self.ids.status.text = " · ".join(kept)
        self.ids.asides.text = " · ".join(filter(None, (*moved, shown.time_left)))

    def _announce(self, shown: Presentation) -> None:
        if shown.story.number != self._announced and (event := highlights.highlight(shown.story.news)):
            highlights.announce(self.ids.stage, event, self._where_is)
            self.services.sound(event.kind)
        self._announced = shown.story.number

    def _where_is(self, piece: str | None) -> Point | None:
        """As last drawn, so that one just destroyed still has a place."""
        if not self.has_table:
            card = self.cards.cards.get(piece or "")
            return Point(*card.to_window(*card.center)) if card else None
        pose = next((each.pose for each in self.table.scene.pieces if each.id == piece), None)
        return self.table.screen_from_board.point(pose.point) if pose else None


load_layout(__file__)
