"""Taking a set from a friend: all that it holds, and what it would replace, before anything is kept."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.core.rule_sets import RuleSets
from companion.games.house_rules import HouseRules
from companion.storage.disk import decode_text
from companion.storage.house_rules_file import changed_values, lists_of, parse_house_rules, rule_fields
from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.screens.house_rules.attempts import attempt
from companion.ui.screens.house_rules.wording import entry_lines, say_value
from companion.ui.screens.roster.picker import FileKind, FilePicker
from companion.ui.shell import Page, Shell
from companion.ui.widgets.basics import Card, PushButton, Text, flow
from companion.ui.widgets.fields import Caption

RULES_FILE = FileKind(
    title="Pick a file of house rules",
    suffixes=(".toml", ".txt", ".rtf"),  # what Notepad and TextEdit make of one
    icon="home-edit-outline",
    none_here="No house rules here. Their file’s name ends in .toml.",
    refused="Nothing was changed",
)


def take_from_a_friend(shell: Shell, sets: RuleSets) -> None:
    def picked(path: Path, data: bytes) -> None:
        shell.push(FriendsRules(shell, sets, parse_house_rules(path, decode_text(path, data), sets.game)))

    shell.push(FilePicker(shell, picked, RULES_FILE))


class FriendsRules(Page):
    def __init__(self, shell: Shell, sets: RuleSets, rules: HouseRules) -> None:
        self.sets, self.rules = sets, rules
        self._namesake = sets.called(rules.name)
        super().__init__(shell)

    def refresh(self) -> None:
        sets, rules, old = self.sets, self.rules, self._namesake
        said, theirs = f"Took {rules.name}", list(self._lines(rules))
        cards = [
            self._card("In this file", theirs or [("No changes", "It is the same as the author’s rules.")])
        ]
        add = partial(self._take, partial(sets.add, rules, said))
        if old is None or old.problem:
            choices = [PushButton("Use these rules", add, icon="check", style="primary")]
        elif old.rules == rules:
            use = partial(self._take, partial(sets.use, old))
            choices = [
                PushButton(
                    "Use these rules", use, detail="You have them already", icon="check", style="primary"
                )
            ]
        else:
            if lost := [line for line in self._lines(old.rules) if line not in theirs]:
                cards.append(self._card(f"Only in your own “{old.name}”, and lost if you replace it", lost))
            swap = partial(self._take, partial(sets.change, old, rules, said))
            choices = [
                PushButton(
                    "Replace mine", swap, detail="You can undo it", icon="swap-horizontal", tint=theme.BAD
                ),
                PushButton(
                    "Keep both",
                    add,
                    detail=f"As “{sets.unused_name(rules.name)}”",
                    icon="check",
                    style="primary",
                ),
            ]
        self.ids.parts.show(cards)
        self.ids.choices.show(choices)

    def _lines(self, rules: HouseRules) -> Iterator[tuple[str, str]]:
        game, units = self.sets.game, self.services.settings.units
        changed = changed_values(rule_fields(game), rules.options)
        for field in (each for each in rule_fields(game) if each.key in changed):
            value, usual = (say_value(field, each, units) for each in (changed[field.key], field.default))
            yield f"{field.label}: {value}", f"Usually {usual}"
        for kind in lists_of(game):
            for label, detail in (entry_lines(kind, row, units) for row in rules.lists[kind.key]):
                yield f"{kind.key.title()} · {label}", detail

    def _card(self, title: str, lines: list[tuple[str, str]]) -> Widget:
        listing = flow((Caption(label=label, detail=detail) for label, detail in lines), 340)
        listing.spacing = dp(24), dp(12)
        return Card(
            Text(text=title, ink=theme.ACCENT, bold=True, points=theme.LARGE), listing, spacing=dp(12)
        )

    def _take(self, change: Callable[[], object]) -> None:
        if attempt(self.shell, change):
            self.shell.back()  # to the file picker
            self.shell.back()


load_layout(__file__)
