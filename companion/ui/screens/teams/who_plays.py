"""The sheets that give a side its player and its colour."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

from kivy.metrics import dp
from kivy.properties import BooleanProperty, ColorProperty
from kivy.uix.label import Label
from kivy.uix.widget import Widget

from companion.match.colours import NAMED_COLOURS, SIDE_COLOURS
from companion.match.picks import Picks
from companion.storage.players_file import MOST_NAME_CHARACTERS, Player, Players
from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.shell import Shell
from companion.ui.widgets.basics import PushButton, Row, Tappable, Text, flow
from companion.ui.widgets.fields import TextField


class Swatch(Tappable, Label):
    ink = ColorProperty()
    chosen = BooleanProperty(False)


class WhoPlays:
    """Each choice is one call of `change`, and closes the sheet."""

    def __init__(
        self, shell: Shell, picks: Picks, side: int, change: Callable[[Picks, Players], object]
    ) -> None:
        self._shell, self._picks, self._side, self._change = shell, picks, side, change
        self._players, self._player = shell.services.players, picks.player(side)

    def open(self) -> None:
        picks, side, name = self._picks, self._side, self._player
        people = [self._person(player) for player in self._players.known]
        people.append(PushButton("New player", self._ask_new, icon="account-plus", style="quiet"))
        swatches = (
            Swatch(
                label=colour.name,
                ink=theme.ink_of(colour),
                chosen=colour == picks.colour(side),
                action=partial(self._wear, colour.name),
            )
            for colour in SIDE_COLOURS
        )
        more = []
        if name:
            more += [
                PushButton("No name", partial(self._seat, None), icon="account-off-outline"),
                PushButton("Rename", self._ask_rename, icon="pencil"),
                PushButton("Forget", self._ask_forget, icon="delete-outline", tint=theme.BAD),
            ]
        if len(picks.seats) > 2 and not picks.game.solo:
            gone = partial(self._done, picks.without_side(side))
            more.append(PushButton("Remove side", gone, icon="close", tint=theme.BAD))
        colours = Text(text="Colour", bold=True), flow(swatches, 84)
        self._shell.open_sheet(
            "Who plays this side?",
            flow(people, 170 if all(len(each.label) <= 11 for each in people) else 340),
            *colours,
            flow(more, 170),
        )

    def _person(self, player: Player) -> Widget:
        here = player.name == self._player
        elsewhere = not here and player.name in map(self._picks.player, range(len(self._picks.seats)))
        return PushButton(
            player.name,
            partial(self._seat, player),
            detail="Changes places" if elsewhere else "",
            icon="check-circle" if here else "account",
            style="chosen" if here else "plain",
            tint=theme.ink_of(NAMED_COLOURS.get(player.colour, self._picks.colour(self._side))),
        )

    def _done(self, picks: Picks, players: Players | None = None) -> None:
        self._shell.close_sheet()
        self._change(picks, players or self._players)

    def _seat(self, player: Player | None) -> None:
        self._done(self._picks.seated(self._side, player))

    def _wear(self, colour: str) -> None:
        picks = self._picks.coloured(self._side, colour)
        self._done(picks, self._players.wearing({self._player: colour}))
        if picks.seats[self._side].colour != colour:
            self._shell.toast(f"A player is called {colour}. Give this side a player first.")

    def _ask_new(self) -> None:
        def add(typed: str) -> None:
            players = self._players.with_player(typed, self._picks.seats[self._side].colour)
            self._done(self._picks.seated(self._side, players.called(typed)), players)

        self._ask_name("New player", "", add)

    def _ask_rename(self) -> None:
        def rename(typed: str) -> None:
            players = self._players.renamed(self._player, typed, datetime.now(UTC))
            player = players.called(typed)
            assert player
            self._done(self._picks.renamed(self._player, player.name), players)

        self._ask_name(f"Rename {self._player}", self._player, rename)

    def _ask_forget(self) -> None:
        name = self._player
        forget = partial(self._done, self._picks.renamed(name, ""), self._players.without(name))
        what = "The name is no longer offered. Saved matches keep it, and Undo brings it back."
        self._shell.confirm(f"Forget {name}?", what, ("Forget", forget), ("Keep it", self.open))

    def _ask_name(self, title: str, text: str, take: Callable[[str], None]) -> None:
        def entered(*_: object) -> None:
            try:
                take(field.text)
            except ValueError as refusal:
                hint.text, hint.ink = str(refusal), theme.WARNING

        field = TextField(text=text, hint_text="Name", most_characters=MOST_NAME_CHARACTERS)
        field.text_validate_unfocus = field.unfocus_on_touch = False  # a refused name can be put right
        field.bind(on_text_validate=entered)
        hint = Text(text=f"Up to {MOST_NAME_CHARACTERS} characters", points=theme.SMALL, ink=theme.MUTED)
        save = PushButton("Save", entered, style="primary", centred=True, size_hint_x=None, width=dp(96))
        self._shell.open_sheet(title, Row(field, save), hint)
        field.focus = True


load_layout(__file__)
