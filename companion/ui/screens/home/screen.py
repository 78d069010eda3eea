"""The home screen: the games, the latest saved matches, and the tools."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from kivy.properties import BooleanProperty, ColorProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from companion.games.catalogue import GAMES
from companion.games.rules import Game
from companion.match import picking_sides
from companion.match.match import Match
from companion.printing.known_kits import waiting_kit
from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.screens import playing
from companion.ui.screens.home.tools import TOOLS, Tool
from companion.ui.screens.matches.cards import MatchCards
from companion.ui.screens.matches.saved import Listing, SavedScreen
from companion.ui.screens.setup.kit_offers import IS_IT_THERE
from companion.ui.screens.setup.screen import set_up
from companion.ui.screens.teams.screen import SidesScreen
from companion.ui.shell import Page, Shell
from companion.ui.widgets.basics import Tappable

RETRY_SAVING_S = 5.0
FIRST_GAME = next(iter(GAMES.values()))


class GameTile(Tappable, BoxLayout):
    game = ObjectProperty()
    compact = BooleanProperty(False)


class ToolTile(Tappable, BoxLayout):
    icon = StringProperty()
    compact = BooleanProperty(False)


class ShortcutCard(Tappable, BoxLayout):
    """A first step, or a match that has no file yet, among the saved matches."""

    icon = StringProperty()
    detail = StringProperty()
    first = BooleanProperty(False)
    tint = ColorProperty(theme.ACCENT)
    compact = BooleanProperty(False)


class HomeScreen(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._listing, self._cards = Listing(self.services.folder.matches), MatchCards(shell)
        self._unsaved: list[Match] = []
        self._retry_s = 0.0

    def refresh(self) -> None:
        cameras = len(self.services.cameras)
        self.ids.where.text = f"Under your camera{'s' * (cameras > 1)}" if cameras else "On the virtual table"
        self.ids.games.clear_widgets()
        for game in GAMES.values():
            self.ids.games.add_widget(
                GameTile(game=game, compact=self.compact, action=partial(self._pick_sides, game))
            )
        self.ids.tools.show(
            ToolTile(label=tool.label, icon=tool.icon, compact=self.compact, action=partial(self._open, tool))
            for tool in TOOLS
        )
        self.services.save_unsaved()
        self._unsaved = self.services.unsaved
        self._listing.look()
        self._show_latest()

    def tick(self, now_s: float) -> None:
        if self._listing.changed(now_s):
            self._show_latest()
        if self._unsaved and now_s >= self._retry_s:
            self._retry_s = now_s + RETRY_SAVING_S
            self.services.save_unsaved()
            if self.services.unsaved != self._unsaved:
                self.refresh()

    def open_saved(self) -> None:
        self.shell.push(SavedScreen(self.shell))

    def _show_latest(self) -> None:
        files = self._listing.files
        room = 2 if self.compact else 3 if self.portrait else 4
        held = {match.journal.file.path for match in self._unsaved}
        latest = [file for file in files if file.path not in held][:room]
        cards = [
            *self._rescues(),
            *self._kit_reminder(),
            *(self._cards.card(file, compact=self.compact) for file in latest),
        ][:room]
        self.ids.heading.text = "Pick up where you left off" if cards else "New here?"
        self.ids.all.note = str(len(files)) if files else ""
        self.ids.latest.clear_widgets()
        for card in [*cards, *self._pointers()][: max(len(cards), 2)]:
            self.ids.latest.add_widget(card)

    def _rescues(self) -> Iterator[Widget]:
        for match in self._unsaved:
            if problem := match.journal.problem:
                yield ShortcutCard(
                    label=f"Continue {match.game.title}",
                    detail=f"Not saved yet: {problem.mistakes[0]}",
                    icon="content-save-alert",
                    tint=theme.WARNING,
                    compact=self.compact,
                    action=partial(playing.enter, self.shell, match),
                )

    def _pointers(self) -> Iterator[Widget]:
        pointer = partial(ShortcutCard, compact=self.compact)
        never_played = not (self._listing.files or self._unsaved)
        if never_played and self.services.camera and len(self.services.table.toys) > 1:
            yield pointer(
                label="Play your first battle",
                detail="Your camera and your toys are set up. Pick sides, and start.",
                icon="play",
                first=True,
                action=partial(self._pick_sides, FIRST_GAME),
            )
        elif never_played:
            yield pointer(
                label="Try it on the virtual table",
                detail="A sample battle against the app. No camera, printer or toys needed.",
                icon="play",
                first=True,
                action=self._try_it,
            )
        camera = next((tool for tool in TOOLS if tool.screen is set_up), None)
        if camera and not self.services.camera:
            yield pointer(
                label="Set up a camera",
                detail="Any phone or webcam will do. Then play with your own toys.",
                icon=camera.icon,
                action=partial(self._open, camera),
            )

    def _kit_reminder(self) -> Iterator[Widget]:
        """The camera cannot always tell two kits apart, and a game can be started without Set up."""
        if self.services.camera and waiting_kit(self.services.table):
            yield ShortcutCard(
                label=IS_IT_THERE,
                detail="Until you say so, the app measures by the sizes of the old one.",
                icon="qrcode",
                tint=theme.WARNING,
                compact=self.compact,
                action=lambda: self.shell.push(set_up(self.shell)),
            )

    def _try_it(self) -> None:
        game = FIRST_GAME
        samples = game.recruits(self.services.house(game))
        if picking_sides.objection(game, samples):  # the player's own house data may leave a side empty
            self._pick_sides(game)
        else:
            playing.begin(self.shell, game, picking_sides.line_up(game, samples, by_app={1}))

    def _pick_sides(self, game: Game[Any, Any]) -> None:
        self.shell.push(SidesScreen(self.shell, game))

    def _open(self, tool: Tool) -> None:
        self.shell.push(tool.screen(self.shell))


load_layout(__file__)
