"""Who won, and what next."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from kivy.animation import Animation
from kivy.properties import ColorProperty, NumericProperty

from companion.games.questions import Finished
from companion.match.match import Match
from companion.match.replay import Replay
from companion.storage.errors import FileProblem
from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.play.cards import PieceCard, card_table
from companion.ui.play.screen import PlayScreen
from companion.ui.screens.matches.replay import offer_report, open_replay
from companion.ui.shell import Screen, Shell
from companion.ui.widgets.basics import Card, PushButton, Text


class ResultScreen(Screen):
    colour = ColorProperty(theme.MUTED)
    glory = NumericProperty(0)

    def __init__(self, shell: Shell, match: Match, rematch: Callable[[], object]) -> None:
        super().__init__(shell)
        self.match, self._rematch, self._pieces = match, rematch, match.view.pieces
        with suppress(FileProblem):  # only the history knows what life a conceded piece had left
            self._pieces = tuple(replace(piece, active=False) for piece in Replay(match).last_view.pieces)
        Animation(glory=1, duration=0.9, transition="out_back").start(self)

    def refresh(self) -> None:
        ending, view = self.match.ending or self.match.question, self.match.view
        winner = ending.winner if isinstance(ending, Finished) else None
        self.colour = theme.side_colour(self.match.palette, winner)
        self.ids.cup.icon = "handshake" if winner is None else "trophy"
        self.ids.title.text, self.ids.why.text = ending.prompt, ending.why
        pieces = sorted(self._pieces, key=lambda piece: (piece.side != winner, piece.side))
        self.ids.cards.show(
            PieceCard(piece=piece, palette=self.match.palette, size_hint_y=None, height="64dp")
            for piece in pieces
        )
        tables = (card for card in view.cards if card.at_the_end)
        self.ids.tables.show(Card(Text(text=card.title, bold=True), card_table(card)) for card in tables)
        self.ids.actions.show(
            [
                PushButton("Play again", self._rematch, style="primary", centred=True),
                PushButton("Replay", partial(open_replay, self.shell, self.match), icon="movie-open-play"),
                PushButton("Report", partial(offer_report, self.shell, self.match), icon="file-chart"),
                PushButton("Undo", self._undo, icon="undo"),
                PushButton("Home", self.shell.home, icon="home"),
            ]
        )

    def _undo(self) -> None:
        self.shell.back()
        if isinstance(screen := self.shell.screen, PlayScreen):
            screen.undo()


load_layout(__file__)
