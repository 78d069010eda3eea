"""The player's toys: edit them, and take them to and from a spreadsheet."""

from functools import partial
from pathlib import Path
from typing import Any

from kivy.uix.widget import Widget

from companion.games.roster import RosterSpec
from companion.games.rules import Game
from companion.games.wording import counted
from companion.setup.enrolment import known_toys
from companion.setup.toy_draft import ToyDraft
from companion.storage.errors import FileProblem
from companion.storage.roster_sheet import export_csv, import_roster
from companion.ui import theme
from companion.ui.file_trouble import trouble_buttons
from companion.ui.layouts import load_layout
from companion.ui.screens.roster.picker import FilePicker, shown_name
from companion.ui.screens.roster.preview import ImportPreview
from companion.ui.screens.setup.safeguards import files_are_sound, undo_row
from companion.ui.screens.setup.screen import set_up
from companion.ui.screens.setup.stats import game_picker
from companion.ui.screens.setup.toy import ToyScreen
from companion.ui.screens.setup.workspace import Workspace
from companion.ui.shell import Page, Shell
from companion.ui.widgets.basics import Card, Icon, PushButton, Text, flow

PAGE = 30


class RosterScreen(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.workspace = Workspace(self.services)
        self._most = PAGE
        self.ids.search.bind(text=lambda *_: self.refresh())

    @property
    def _game(self) -> Game[Any, Any]:
        assert self.workspace.game
        return self.workspace.game

    @property
    def _spec(self) -> RosterSpec[Any]:
        assert self._game.roster
        return self._game.roster

    def refresh(self) -> None:
        self.workspace.catch_up()
        toys = {toy.id: toy for toy in self.services.table.toys}
        rows = {toy.id: (toy.name, "House stats") for toy in toys.values()}
        rows |= {each.id: (each.name, self._spec.enlist(each).summary) for each in self.workspace.roster}
        wanted = self.ids.search.text.strip().casefold()
        found = [(toy_id, *row) for toy_id, row in rows.items() if wanted in row[0].casefold()]
        guesses = {
            each: self.workspace.guess_about(toys[each]) for each, *_ in found[: self._most] if each in toys
        }
        buttons = [
            PushButton(
                name,
                partial(self._edit, toy_id),
                detail=f"{summary}\n{guesses.get(toy_id, '')}".strip(),
                icon=self._game.icon,
                note=f"Marker {toys[toy_id].shape.marker}" if toy_id in toys else "No marker",
                tint=theme.ACCENT if toy_id in toys else theme.MUTED,
            )
            for toy_id, name, summary in found[: self._most]
        ]
        if len(found) > self._most:
            more = f"{len(found) - self._most} more"
            buttons.append(
                PushButton("Show more", self._show_more, icon="chevron-down", detail=more, style="quiet")
            )
        troubles = trouble_buttons(self.shell, self.workspace.files)
        listing = [flow(buttons, 360)] if found else [] if troubles else [self._nobody(bool(rows))]
        self.ids.toys.show([*troubles, *game_picker(self.workspace, self.refresh), *listing])
        self.ids.undo.show(undo_row(self.shell, self.workspace))
        self.ids.bar.title = counted(len(rows), "toy") if rows and not troubles else "Toys"
        self.ids.search.opacity, self.ids.search.disabled = min(len(rows), 1), not rows
        self.ids.export.disabled = not self.workspace.roster

    def leave(self) -> None:
        self.workspace.close()

    def add(self) -> None:
        if files_are_sound(self.shell, self.workspace):
            draft = ToyDraft.new(self.workspace.game, self.workspace.house)
            self.shell.push(ToyScreen(self.shell, self.workspace, draft, "A new toy"))

    def pick_sheet(self) -> None:
        if files_are_sound(self.shell, self.workspace):
            self.shell.push(FilePicker(self.shell, self._preview))

    def export(self) -> None:
        named = self._spec.named_values(self.workspace.house)
        self.shell.offer_file("roster.csv", export_csv(self.workspace.roster, self._spec, named))

    def _nobody(self, searched: bool) -> Widget:
        if searched:
            return Text(text="No toy has that in its name.", ink=theme.MUTED)
        shell, middle = self.shell, {"center_x": 0.5}
        begin = PushButton(
            "Set up", lambda: shell.home(then=lambda: set_up(shell)), style="primary", centred=True
        )
        begin.size_hint_x, begin.pos_hint = 0.4, middle
        robot = Icon(icon="robot-happy-outline", points=72, ink=theme.ACCENT)
        robot.pos_hint = middle
        words = "Put one under the camera in Set up, add one here, or import your spreadsheet."
        return Card(
            robot,
            Text(text="No toys yet", bold=True, points=theme.HEADING, halign="center"),
            Text(text=words, ink=theme.MUTED, halign="center"),
            begin,
            spacing=self.spacing,
            padding=2 * self.spacing,
        )

    def _show_more(self) -> None:
        self._most += PAGE
        self.refresh()

    def _edit(self, toy_id: str) -> None:
        workspace = self.workspace
        if not files_are_sound(self.shell, workspace):
            return
        if any(toy_id == each.id for each in known_toys(workspace.table, {self._game.key: workspace.roster})):
            self.shell.push(ToyScreen.editing(self.shell, workspace, toy_id))
        else:  # it has just been deleted from its file
            self.refresh()

    def _preview(self, path: Path, data: bytes) -> None:
        imported = import_roster(path, data, self._spec, self._spec.named_values(self.workspace.house))
        try:
            self.shell.push(ImportPreview(self.shell, self.workspace, shown_name(path.name), imported))
        except ValueError as refusal:
            raise FileProblem(path, str(refusal)) from refusal


load_layout(__file__)
