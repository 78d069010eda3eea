"""The record of wins, to look up: the players, and each game's toys."""

import math
from collections.abc import Sequence

from kivy.properties import ColorProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from companion.games.catalogue import GAMES
from companion.games.wording import counted
from companion.match.history.records import Record, Records, ranked, records_of
from companion.match.history.results import ResultsReader
from companion.match.match import Match
from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.services import Services
from companion.ui.shell import Page, Shell
from companion.ui.widgets.basics import Icon
from companion.ui.widgets.fields import Segments
from companion.ui.widgets.portrait import Portrait

PAGE = 12
FILES_A_TICK = 8
PLAYERS = ""  # in place of a game's key
NO_PLAYERS = "Give each side its player’s name when you pick sides, and their wins are counted here."
NO_MATCHES = "Finish a match, and its winners are counted here."


class Counting:
    """The saved matches are read a few at a time, so that hundreds of new ones do not freeze the screen."""

    def __init__(self, services: Services, *open_matches: Match) -> None:
        self.reader = ResultsReader(services.folder, [*services.unsaved, *open_matches])
        self._names = services.players, services.toy_names
        self.records: Records | None = None
        self.step()

    def step(self) -> bool:
        """Says whether that finished it."""
        if self.records or not self.reader.read(FILES_A_TICK):
            return False
        self.finish()
        return True

    def finish(self) -> Records:
        self.records = records_of(self.reader.results(), *self._names)
        return self.records


class RecordCard(BoxLayout):
    record = ObjectProperty()
    ink = ColorProperty(theme.MUTED)

    def __init__(self, record: Record, services: Services) -> None:
        super().__init__(record=record, ink=theme.ink_of(record.colour))
        picture: Widget
        if record.entrant:
            picture = Portrait.of(services.portraits, GAMES[record.game], record.entrant, record.colour)
        else:
            icon = "chip" if record.by_app else "account-circle"
            picture = Icon(icon=icon, points=40, ink=self.ink, size_hint=(1, 1))
        self.ids.picture.add_widget(picture)


class RecordsScreen(Page):
    game = StringProperty(PLAYERS)
    page = NumericProperty(0)
    pages = NumericProperty(1)

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._counting = Counting(self.services)

    def refresh(self) -> None:
        self.ids.tabs.clear_widgets()
        if (records := self._counting.records) is None:
            return
        played = {record.game for record in records.toys.values()}
        if played:
            tabs = [
                (PLAYERS, "Players"),
                *((key, game.title) for key, game in GAMES.items() if key in played),
            ]
            segments = Segments("", tabs, self.game)
            segments.bind(value=self._choose)
            self.ids.tabs.add_widget(segments)
        self._list(records)

    def tick(self, now_s: float) -> None:
        if self._counting.step():
            self.refresh()
        elif self._counting.records is None:
            self.ids.empty.text = f"Reading the saved matches: {self._counting.reader.left} to go."

    def turn_page(self, step: int) -> None:
        self.page += step
        self.ids.scroll.scroll_y = 1
        if records := self._counting.records:
            self._list(records)

    def _choose(self, _segments: Segments, game: str) -> None:
        self.game = game
        self.turn_page(-self.page)

    def _list(self, records: Records) -> None:
        toys = (record for record in records.toys.values() if record.game == self.game)
        rows: Sequence[Record] = ranked(toys if self.game else records.players.values())
        self.pages = max(math.ceil(len(rows) / PAGE), 1)
        self.ids.cards.show(RecordCard(row, self.services) for row in rows[self.page * PAGE :][:PAGE])
        self.ids.empty.text = "" if rows else NO_PLAYERS if records.toys else NO_MATCHES
        hint = "Counted from the finished matches that are saved. Deleting one takes it off the record."
        if unreadable := self._counting.reader.unreadable:
            hint += f" Left out: {counted(unreadable, 'file')} that will not open."
        self.ids.hint.text = hint


load_layout(__file__)
