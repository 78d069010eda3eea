"""What an import would add, change and skip, before it does any of it."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from kivy.metrics import dp
from kivy.properties import StringProperty
from kivy.uix.widget import Widget

from companion.setup.differences import differences
from companion.setup.roster_import import ImportPlan, plan_import
from companion.storage.roster_sheet import Imported
from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.screens.setup.safeguards import files_are_sound
from companion.ui.screens.setup.workspace import Workspace
from companion.ui.shell import Page, Shell
from companion.ui.widgets.basics import Card, Icon, PushButton, Row, Text, flow
from companion.ui.widgets.fields import Caption

PAGE = 24
MOST_DIFFERENCES = 16
ACCENTS = "Do the names look right? If not, save the sheet as a workbook or as “CSV UTF-8”."


class ImportPreview(Page):
    file_name = StringProperty()

    def __init__(self, shell: Shell, workspace: Workspace, file_name: str, imported: Imported) -> None:
        """Raises ValueError, in words for the player, if it cannot be imported."""
        assert workspace.game and workspace.game.roster
        self._workspace, self._imported = workspace, imported
        self._game_key, self._spec = workspace.game.key, workspace.game.roster
        self._plan = self._planned()
        self._more_pages: Counter[str] = Counter()
        super().__init__(shell, file_name=file_name)

    def refresh(self) -> None:
        plan = self._plan
        skipped = [(each.what[0].upper() + each.what[1:], each.why) for each in self._imported.skipped]
        changed = [(new.name, _listed(differences(self._spec, old, new))) for old, new in plan.updated]
        added = [(each.name, self._spec.enlist(each).summary) for each in plan.added]
        parts = [
            *self._part("to change", "swap-horizontal", theme.WARNING, changed),
            *self._part("to add", "plus-circle-outline", theme.GOOD, added),
            *self._part("skipped", "debug-step-over", theme.MUTED, skipped),
            *self._part("already the same", "equal", theme.MUTED, [(e.name, "") for e in plan.unchanged]),
        ]
        if self._imported.guessed_encoding:
            parts.insert(0, Text(text=ACCENTS, ink=theme.MUTED, points=theme.SMALL + 1))
        self.ids.parts.show(parts)
        counts = (("Adds", added), ("Changes", changed), ("Skips", skipped))
        said = " · ".join(f"{verb} {len(items)}" for verb, items in counts if items)
        self.ids.confirm.disabled = not (added or changed)
        self.ids.confirm.detail = said if added or changed else "Nothing would change"

    def confirm(self) -> None:
        if not files_are_sound(self.shell, self._workspace):
            return
        try:
            shown, self._plan = self._plan, self._planned()
        except ValueError as refusal:
            self.shell.tell("Nothing was imported", str(refusal))
            return
        if (shown.added, shown.updated) != (self._plan.added, self._plan.updated):
            self.refresh()
            self.shell.toast("Your toys have changed meanwhile. This is what it would do now.")
            return
        self._workspace.change_toys(f"Imported {self.file_name}", self._plan.table, self._plan.rosters)
        self.shell.back()  # to the file picker
        self.shell.back()

    def _planned(self) -> ImportPlan:
        workspace, entries = self._workspace, self._imported.entries
        return plan_import(workspace.table, workspace.rosters, self._game_key, entries, workspace.played())

    def _part(
        self, title: str, icon: str, ink: theme.Colour, items: Sequence[tuple[str, str]]
    ) -> list[Widget]:
        if not items:
            return []
        most = PAGE * (1 + self._more_pages[title])
        heading = Text(text=f"{len(items)} {title}", bold=True, points=theme.LARGE + 1)
        heading.pos_hint = {"center_y": 0.5}
        listing = flow([Caption(label=label, detail=detail) for label, detail in items[:most]], 300)
        listing.spacing = dp(24), dp(theme.GAP)
        card = Card(Row(Icon(icon=icon, ink=ink), heading), listing)
        if len(items) > most:
            more = partial(self._show_more, title)
            left = f"{len(items) - most} more"
            card.add_widget(PushButton("Show more", more, icon="chevron-down", detail=left, style="quiet"))
        return [card]

    def _show_more(self, title: str) -> None:
        self._more_pages[title] += 1
        self.refresh()


def _listed(changes: Sequence[str]) -> str:
    left = len(changes) - MOST_DIFFERENCES
    return " · ".join([*changes[:MOST_DIFFERENCES], *([f"and {left} more"] if left > 0 else [])])


load_layout(__file__)
