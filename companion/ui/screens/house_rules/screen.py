"""A game's house rules: which set is in use, the way into each part of it, and its name and file."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.games.house_rules import HouseRules
from companion.games.rules import Game
from companion.match.house_rules import AUTHORS_RULES
from companion.storage.errors import MAX_MISTAKES_SHOWN, FileProblem
from companion.storage.house_rules_file import NAME, house_rules_text, lists_of
from companion.storage.house_rules_folder import SavedSet
from companion.storage.named_files import file_name_for
from companion.storage.typed_values import read_value
from companion.ui import theme
from companion.ui.file_trouble import trouble_buttons
from companion.ui.house_data import copy_house_button
from companion.ui.layouts import load_layout
from companion.ui.screens.house_rules.attempts import attempt, undo_button
from companion.ui.screens.house_rules.entries import EntriesScreen
from companion.ui.screens.house_rules.form import PageForm, fields_of
from companion.ui.screens.house_rules.preview import take_from_a_friend
from companion.ui.screens.house_rules.wording import contents, entry_name, say_changes
from companion.ui.screens.roster.picker import shown_name
from companion.ui.shell import Page, Shell
from companion.ui.table.labels import shortened
from companion.ui.widgets.basics import Card, Column, Note, PushButton, Row, Text, flow
from companion.ui.widgets.fields import FormView, TextField

MID_MATCH = "This match keeps its rules, and so does Play again. Changes apply when you next pick sides."
MOST_LISTED = 4  # of a page's changes or a list's names, on its button


class HouseRulesScreen(Page):
    def __init__(self, shell: Shell, game: Game[Any, Any]) -> None:
        self.game, self.sets = game, shell.services.rule_sets(game)
        super().__init__(shell)
        try:
            self.sets.adopt_options()
        except FileProblem as problem:
            self.services.problems.append(str(problem))

    def refresh(self) -> None:
        chosen, session = self.sets.chosen(), self.services.session
        notice = [Note(text=MID_MATCH)] if session and session.match.game is self.game else []
        self.ids.notice.show([*trouble_buttons(self.shell, [self.services.settings_file]), *notice])
        sets, table = self._sets_card(chosen), self._table_card()
        rules = self._trouble_card(chosen) if chosen and chosen.problem else self._rules_card(chosen)
        column = partial(Column, spacing=self.spacing, pos_hint={"top": 1})
        if self.portrait:
            self.ids.columns.show([column(sets, rules, table)])
        else:
            share = 1 if self.compact else 0.75
            self.ids.columns.show([column(sets, table, size_hint_x=share), column(rules)])
        self.ids.undo.show(undo_button(self.shell, self.sets))

    def _sets_card(self, chosen: SavedSet | None) -> Widget:
        try:
            saved, trouble = self.sets.saved(), []
        except FileProblem as problem:
            saved, trouble = [], [Note(text=shown_name(problem))]
        if chosen and chosen.path not in (each.path for each in saved):
            saved.append(chosen)

        def choice(each: SavedSet | None) -> Widget:
            picked, broken = (each and each.path) == (chosen and chosen.path), each and each.problem
            detail = contents(self.game, each.rules) if each else f"By {self.game.credit}"
            return PushButton(
                each.name if each else AUTHORS_RULES,
                partial(self._explain, each)
                if each and broken
                else partial(self._change, self.sets.use, each),
                detail="Cannot be read" if broken else detail,
                icon="file-alert-outline" if broken else "radiobox-marked" if picked else "radiobox-blank",
                style="chosen" if picked else "quiet",
                tint=theme.WARNING if broken else theme.ACCENT,
            )

        tools = [
            PushButton("New set", partial(self._start_from, HouseRules(NAME.default)), icon="plus"),
            PushButton(
                "Take from a friend", partial(take_from_a_friend, self.shell, self.sets), icon="import"
            ),
        ]
        return _card("Play by", *trouble, flow(map(choice, [None, *saved]), 300), flow(tools, 190))

    def _rules_card(self, chosen: SavedSet | None) -> Widget:
        game, sets, units = self.game, self.sets, self.services.settings.units
        assert game.house_rules
        rules, parts = sets.in_use(), []
        for page in game.house_rules.pages:
            changes = say_changes(fields_of(sets, page), rules.options, units)
            screen: Callable[[], Page] = partial(PageForm, self.shell, sets, page)
            parts.append(self._part(page.title, page.icon, changes, "Unchanged", screen))
        for kind in lists_of(game):
            names = [shortened(entry_name(kind, row)) for row in rules.lists.get(kind.key, ())]
            screen = partial(EntriesScreen, self.shell, sets, kind)
            parts.append(self._part(kind.title, kind.icon, names, kind.blurb, screen))
        if chosen is None:
            hint = Text(text="Change anything, and it is kept in a set of your own.", ink=theme.MUTED)
            return _card("Make it your own", hint, *parts)
        rename = partial(self._ask_name, "Rename", chosen.name, partial(sets.rename, chosen), chosen)
        tools = [
            PushButton("Rename", rename, icon="pencil-outline", style="quiet"),
            PushButton("Copy", partial(self._start_from, rules), icon="content-copy", style="quiet"),
            PushButton("Give to a friend", partial(self._give, rules), icon="share-variant", style="quiet"),
            self._delete_button(chosen),
        ]
        return _card(chosen.name, *parts, flow(tools, 180 if self.compact else 240))

    def _part(
        self, title: str, icon: str, own: Sequence[str], otherwise: str, screen: Callable[[], Page]
    ) -> Widget:
        listed = [*own[:MOST_LISTED], *(["…"] if len(own) > MOST_LISTED else [])]
        return PushButton(
            title,
            partial(self._open, screen),
            detail=" · ".join(listed) or otherwise,
            icon=icon,
            note=str(len(own) or ""),
            tint=theme.WARNING if own else theme.ACCENT,
        )

    def _open(self, screen: Callable[[], Page]) -> None:
        if (chosen := self.sets.chosen()) and chosen.problem:  # its file has just been edited
            self.refresh()
        else:
            self.shell.push(screen())

    def _trouble_card(self, broken: SavedSet) -> Widget:
        meanwhile = Note(text="Until it is put right, matches are played by the author’s rules.")
        return _card("This set cannot be read", meanwhile, _mistakes(broken), self._cures(broken))

    def _explain(self, broken: SavedSet) -> None:
        self.shell.open_sheet("That set cannot be read", _mistakes(broken), footer=[self._cures(broken)])

    def _cures(self, broken: SavedSet) -> Widget:
        again = PushButton("Read it again", self.shell.closing_sheet(self.refresh), icon="refresh")
        return Row(again, self._delete_button(broken))

    def _delete_button(self, saved: SavedSet) -> Widget:
        delete = self.shell.closing_sheet(partial(self._change, self.sets.delete, saved))
        return PushButton("Delete", delete, icon="delete-outline", style="quiet", tint=theme.BAD)

    def _table_card(self) -> Widget:
        game, parts = self.game, []
        if game.small_table:
            stored = self.services.settings.options.get(game.key, {})
            parts = [
                FormView([game.small_table.option], stored, partial(self.services.change_options, game.key))
            ]
        return _card("Whatever the rules", *parts, copy_house_button(self.shell, game))

    def _change(self, change: Callable[..., object], *arguments: object) -> None:
        attempt(self.shell, partial(change, *arguments))
        self.refresh()

    def _start_from(self, rules: HouseRules) -> None:
        def add(name: str) -> None:
            self.sets.add(replace(rules, name=name), f"Made {name}")

        if attempt(self.shell, self.sets.saved):
            self._ask_name("Name the new set", self.sets.unused_name(rules.name), add)

    def _ask_name(
        self, title: str, name: str, then: Callable[[str], object], own: SavedSet | None = None
    ) -> None:
        field = TextField(text=name, hint_text="Name", unfocus_on_touch=False, text_validate_unfocus=False)
        refusal = Text(ink=theme.BAD)

        def done(*_: object) -> None:
            try:
                typed = str(read_value(NAME, field.text))
            except ValueError as mistake:
                refusal.text = f"That name will not do: {mistake}"
                return
            if (namesake := self.sets.called(typed)) and namesake.path != (own and own.path):
                refusal.text = "Another set has that name."
            else:
                self.shell.close_sheet()
                self._change(then, typed)

        field.bind(on_text_validate=done)
        keep = PushButton("Save", done, style="primary", centred=True, size_hint_x=0.4)
        self.shell.open_sheet(title, refusal, Row(field, keep))
        field.focus = True
        field.select_all()

    def _give(self, rules: HouseRules) -> None:
        self.shell.offer_file(file_name_for(rules.name), house_rules_text(rules, self.game).encode())


def _mistakes(broken: SavedSet) -> Widget:
    assert broken.problem
    mistakes = (each[0].upper() + each[1:] for each in broken.problem.mistakes[:MAX_MISTAKES_SHOWN])
    where = Text(text=shown_name(broken.path), ink=theme.MUTED, points=theme.SMALL)
    return Column(*(Text(text=mistake) for mistake in mistakes), where)


def _card(title: str, *content: Widget) -> Widget:
    heading = Text(text=title, bold=True, points=theme.LARGE + 1, padding=(0, 0, 0, dp(4)))
    return Card(heading, *content)


load_layout(__file__)
