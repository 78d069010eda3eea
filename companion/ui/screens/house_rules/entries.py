"""One list of a set, such as its actions: those that it has, and examples to add."""

from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.core.rule_sets import RuleSets
from companion.games.house_rules import MAX_ROWS, Row, RuleList
from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.screens.house_rules.attempts import undo_button
from companion.ui.screens.house_rules.form import EntryForm
from companion.ui.screens.house_rules.wording import entry_lines, entry_name
from companion.ui.shell import Page, Shell
from companion.ui.widgets.basics import Note, PushButton, Text, flow

BUTTON_DP = 380


class EntriesScreen(Page):
    def __init__(self, shell: Shell, sets: RuleSets, kind: RuleList) -> None:
        self.sets, self.kind = sets, kind
        super().__init__(shell)

    def refresh(self) -> None:
        kind, self._rows = self.kind, self._stored()
        own = [
            self._button(row, number, icon=kind.icon, style="chosen") for number, row in enumerate(self._rows)
        ]
        self.ids.body.show(
            [
                flow(own, BUTTON_DP) if own else Text(text=f"None yet. {kind.blurb}", ink=theme.MUTED),
                Text(text="Add one", bold=True, points=theme.LARGE + 1, padding=(0, dp(theme.MARGIN), 0, 0)),
                self._offers(),
            ]
        )
        self.ids.undo.show(undo_button(self.shell, self.sets))

    def _stored(self) -> tuple[Row, ...]:
        return self.sets.in_use().lists.get(self.kind.key, ())

    def _offers(self) -> Widget:
        kind = self.kind
        if len(self._rows) >= MAX_ROWS:
            return Note(text=f"A set holds at most {MAX_ROWS}. Delete one to make room.")
        taken = {entry_name(kind, row).casefold() for row in self._rows}
        examples = (each for each in kind.examples if entry_name(kind, each).casefold() not in taken)
        blank = PushButton(f"A new {kind.key}", partial(self._open, {}, None), icon="plus", style="quiet")
        return flow([*(self._button(each, None, icon="plus") for each in examples), blank], BUTTON_DP)

    def _button(self, row: Row, number: int | None, **looks: str) -> Widget:
        label, detail = entry_lines(self.kind, row, self.services.settings.units)
        return PushButton(label, partial(self._open, row, number), detail=detail, **looks)

    def _open(self, row: Row, number: int | None) -> None:
        if self._stored() == self._rows:
            self.shell.push(EntryForm(self.shell, self.sets, self.kind, row, number))
        else:  # its file has just been edited
            self.refresh()


load_layout(__file__)
