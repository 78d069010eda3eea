"""Who won, and what next."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from kivy.animation import Animation
from kivy.properties import NumericProperty

from companion.games.questions import Finished
from companion.games.view import Piece
from companion.match.history.records import Record, Records
from companion.match.history.replay import Replay
from companion.match.history.results import result_of
from companion.match.match import Match
from companion.report.honours import Honour, honours_of
from companion.storage.errors import FileProblem
from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.screens.matches.honours import HonourCard
from companion.ui.screens.matches.records import Counting, RecordCard
from companion.ui.screens.matches.replay import offer_report, open_replay
from companion.ui.screens.play.cards import PieceCard, card_table
from companion.ui.screens.play.screen import PlayScreen
from companion.ui.shell import Screen, Shell
from companion.ui.widgets.basics import Card, Column, Icon, PushButton, Text
from companion.ui.widgets.portrait import Portrait

MOST_ON_PODIUM = 4


class ResultScreen(Screen):
    glory = NumericProperty(0)

    def __init__(self, shell: Shell, match: Match, rematch: Callable[[], object]) -> None:
        super().__init__(shell)
        self.match, self._rematch, self._pieces = match, rematch, match.view.pieces
        self._honours: tuple[Honour, ...] = ()
        with suppress(FileProblem):  # only the history knows what life a conceded piece had left
            replay = Replay(match, self.services.settings.units)
            self._pieces = tuple(replace(piece, active=False) for piece in replay.last_view.pieces)
            self._honours = honours_of(replay)
        self._counting = Counting(self.services, match)
        self.bind(compact=self._reshaped)
        Animation(glory=1, duration=0.9, transition="out_back").start(self)

    def tick(self, now_s: float) -> None:
        if self._counting.step():
            self.refresh()

    def refresh(self) -> None:
        ending, view = self.match.ending or self.match.question, self.match.view
        winner = ending.winner if isinstance(ending, Finished) else None
        self.ids.title.text, self.ids.why.text = ending.prompt, ending.why
        self._show_podium(winner)
        self.ids.honours.show(
            HonourCard(honour, self.match, self.services.portraits, compact=self.compact)
            for honour in self._honours
            if any(each.holders for each in self._honours)
        )
        records, result = self._counting.records or Records(), result_of(self.match)
        self.ids.players.show(RecordCard(record, self.services) for record in records.of_players_in(result))
        toys = records.of_toys_in(result)
        pieces = sorted(self._pieces, key=lambda piece: (piece.side != winner, piece.side))
        self.ids.cards.show(self._card(piece, toys.get(piece.id)) for piece in pieces)
        tables = (card for card in view.cards if card.at_the_end)
        self.ids.tables.show(Card(Text(text=card.title, bold=True), card_table(card)) for card in tables)
        button = partial(PushButton, small=self.compact)
        self.ids.actions.show(
            [
                button("Play again", self._rematch, style="primary", centred=True),
                button("Replay", partial(open_replay, self.shell, self.match), icon="movie-open-play"),
                button("Report", partial(offer_report, self.shell, self.match), icon="file-chart"),
                button("Undo", self._undo, icon="undo"),
                button("Home", self.shell.home, icon="home"),
            ]
        )

    def _show_podium(self, winner: int | None) -> None:
        match, podium = self.match, self.ids.podium
        podium.clear_widgets()
        icon, ink = "handshake" if winner is None else "trophy", theme.side_colour(match.palette, winner)
        podium.add_widget(Icon(icon=icon, points=52 if self.compact else 110, ink=ink, size_hint=(1, 1)))
        for entrant in [e for e in match.lineup.entrants if e.side == winner][:MOST_ON_PODIUM]:
            colour = match.palette[entrant.side or 0]
            podium.add_widget(Portrait.of(self.services.portraits, match.game, entrant, colour))

    def _card(self, piece: Piece, record: Record | None) -> Column:
        return Column(
            PieceCard.of(self.services.portraits, self.match, piece, size_hint_y=None, height="64dp"),
            Text(text=record.summary if record else "", points=theme.SMALL, ink=theme.MUTED, halign="center"),
            spacing="3dp",
        )

    def _reshaped(self, *_: object) -> None:
        if self.parent:
            self.refresh()

    def _undo(self) -> None:
        self.shell.back()
        if isinstance(screen := self.shell.screen, PlayScreen):
            screen.undo()


load_layout(__file__)
