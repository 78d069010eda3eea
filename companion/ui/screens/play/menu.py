"""What the play screen keeps behind its More button."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from kivy.uix.widget import Widget

from companion.core.commands import Reply, Request
from companion.core.session import Session
from companion.games.view import ReferenceCard
from companion.ui.screens.dice.screen import DiceScreen
from companion.ui.screens.displays import displays_button
from companion.ui.screens.play.cards import card_table
from companion.ui.screens.play.overrules import Overrules
from companion.ui.screens.play.rules_page import RulesScreen
from companion.ui.screens.scenery.screen import SceneryScreen
from companion.ui.screens.settings import SettingsScreen
from companion.ui.screens.setup.camera_controls import refocus_buttons
from companion.ui.screens.tablet import TabletScreen
from companion.ui.shell import Shell
from companion.ui.support import support_button
from companion.ui.table.view import TableView
from companion.ui.widgets.basics import PushButton, flow

BUTTON_DP = 170  # two to a row


@dataclass(frozen=True)
class MatchMenu:
    shell: Shell
    session: Session
    overrules: Overrules
    table: TableView
    reply: Callable[[Reply], None]
    redraw: Callable[[], None]

    def open(self) -> None:
        """What any match may want. The rest is one tap further."""
        self.shell.open_sheet(
            self.session.match.game.title,
            flow([*self._reference(), *self._play()], BUTTON_DP),
            self._folder(
                "Put something right", "A life, a distance or the table", "wrench", self._corrections
            ),
            self._folder("Devices and settings", "TV, tablet, dice and voice", "cog", self._devices),
        )

    def _folder(self, title: str, detail: str, icon: str, buttons: Callable[[], Iterable[Widget]]) -> Widget:
        def open_it() -> None:
            self.shell.open_sheet(title, *buttons())

        return PushButton(title, open_it, icon=icon, detail=detail, style="quiet")

    def _reference(self) -> Iterator[Widget]:
        shell, match = self.shell, self.session.match
        if match.game.rulebook:
            yield PushButton(
                "The rules", lambda: shell.push(RulesScreen(shell, match)), icon="book-open-variant"
            )
        for card in self.session.presentation.view.cards:
            if card.piece is None:
                yield PushButton(card.title, partial(self._open_card, card), icon="table")

    def _play(self) -> Iterator[Widget]:
        shown = self.session.presentation
        yield PushButton("Change a roll", self.overrules.rolls.pick, icon="dice-d20")
        if shown.has_table:
            yield from self._table()
            yield PushButton("Hand a side over", self.overrules.hand_over, icon="robot")
        yield PushButton("Concede", self.overrules.concede, icon="flag")

    def _table(self) -> Iterator[Widget]:
        closing, shown = self.shell.closing_sheet, self.session.presentation
        if shown.view.scenery is not None and not (shown.finished or self.session.play.backend.search):
            edit = partial(SceneryScreen, self.shell, self.session)
            yield PushButton("Scenery", lambda: self.shell.push(edit()), icon="package-variant-closed")
        if self.table.everything:
            yield PushButton("Show less", closing(self._toggle_ranges), icon="eye-minus")
        elif shown.scene.extras.lines or shown.scene.extras.zones:
            yield PushButton("Show every range", closing(self._toggle_ranges), icon="eye-plus")

    def _corrections(self) -> Iterator[Widget]:
        shown = self.session.presentation
        yield PushButton("Overrule a life", self.overrules.any_life, icon="heart")
        if lines := [line for line in shown.view.lines if line.between]:
            or_sight = " or sight" * any(line.sight for line in lines)
            yield PushButton(f"Overrule a distance{or_sight}", self.overrules.any_gap, icon="tape-measure")
        if shown.has_table and not self.session.play.virtual:
            yield from self._find_board(
                "Find the mat again" if shown.view.grid else "Set the table out again"
            )
            yield from refocus_buttons(self.shell)
        yield support_button(self.shell, self.session)

    def _devices(self) -> Iterator[Widget]:
        shell = self.shell
        yield displays_button(shell)
        yield PushButton("Play on a tablet", lambda: shell.push(TabletScreen(shell)), icon="tablet")
        yield PushButton("Dice", lambda: shell.push(DiceScreen(shell)), icon="dice-multiple")
        if self.session.presentation.has_table:
            if self.session.play.virtual:
                yield from self._find_board("Use the camera")
            yield PushButton("Turn the view", shell.closing_sheet(self._turn_view), icon="screen-rotation")
        yield PushButton("Settings", lambda: shell.push(SettingsScreen(shell)), icon="cog")

    def _find_board(self, label: str) -> list[Widget]:
        find = self.shell.closing_sheet(partial(self.reply, Request.FIND_BOARD_AGAIN))
        return [PushButton(label, find, icon="grid")] if self.session.can_film else []

    def _open_card(self, card: ReferenceCard) -> None:
        self.shell.open_sheet(card.title, card_table(card))

    def _toggle_ranges(self) -> None:
        self.table.everything = not self.table.everything

    def _turn_view(self) -> None:
        services = self.shell.services
        services.change_settings(seat=(services.settings.seat + 90) % 360)
        self.redraw()
