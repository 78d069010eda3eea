"""The rules of the match in play, on one page."""

from collections.abc import Sequence

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.games.rulebook import Section
from companion.games.view import ReferenceCard
from companion.match.match import Match
from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.screens.play.cards import card_table
from companion.ui.shell import Page, Shell
from companion.ui.widgets.basics import Card, Column, Icon, Row, Text

COLUMN_DP = 360  # the least that reads well


class RulesScreen(Page):
    def __init__(self, shell: Shell, match: Match) -> None:
        super().__init__(shell)
        self._sections = match.rulebook()
        self.ids.bar.title = f"The rules of {match.game.title}"
        self.ids.credit.text = f"Retold in our own words, with our house rules. Source: {match.game.credit}."
        self.bind(width=self._reshaped)

    def refresh(self) -> None:
        columns = _in_columns(self._sections, max(int(self.width / dp(COLUMN_DP)), 1))
        points = theme.BODY if self.compact else theme.LARGE
        self.ids.columns.show(
            Column(*(_card(each, points) for each in column), spacing=self.spacing, pos_hint={"top": 1})
            for column in columns
        )


def _in_columns(sections: Sequence[Section], count: int) -> list[Sequence[Section]]:
    """Shares the sections among columns, in reading order."""
    each = -(-len(sections) // count)
    return [sections[first : first + each] for first in range(0, len(sections), each)]


def _card(section: Section, points: int) -> Widget:
    heading = Text(text=section.title, bold=True, points=points + 3, pos_hint={"center_y": 0.5})
    table = [card_table(ReferenceCard(section.title, section.table))] if section.table else []
    rules = (Text(text=rule, points=points) for rule in section.rules)
    return Card(Row(Icon(icon=section.icon, ink=theme.ACCENT), heading), *table, *rules, spacing=dp(10))


load_layout(__file__)
