"""Changing one page of a set's rules, or one entry of a list. Nothing is kept until it is saved whole."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from kivy.metrics import dp
from kivy.properties import StringProperty
from kivy.uix.widget import Widget

from companion.core.rule_sets import RuleSets
from companion.games.forms import Field, Name, Names, Number, Value, filled_in
from companion.games.house_rules import HouseRules, Mistake, RuleList, RulePage
from companion.games.house_rules import Row as Entry
from companion.games.names import as_listed
from companion.match import picking_sides
from companion.match.colours import SIDE_COLOURS
from companion.match.house_rules import renamed_in
from companion.storage.house_rules_file import in_full, lists_of, mistakes_in, rule_fields
from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.screens.house_rules.attempts import attempt
from companion.ui.screens.house_rules.controls import LengthStepper, NameGroups, NamesPicker
from companion.ui.screens.house_rules.wording import entry_name, say_value
from companion.ui.shell import Page, Shell
from companion.ui.widgets.basics import Card, Column, Note, Text
from companion.ui.widgets.fields import control_for


class RuleForm(Page):
    title = StringProperty()

    def __init__(
        self, shell: Shell, sets: RuleSets, title: str, fields: Sequence[Field], values: Mapping[str, Value]
    ) -> None:
        self.sets, self.fields = sets, fields
        self._set = sets.chosen()
        self.rules = in_full(sets.game, sets.in_use())
        self.values = filled_in(fields, values)
        self._opened_with = dict(self.values)
        self._notes: dict[str, Column] = {}
        super().__init__(shell, title=title)

    def edited(self) -> HouseRules:
        """The whole set, with these values in it."""
        raise NotImplementedError

    def is_here(self, mistake: Mistake) -> bool:
        raise NotImplementedError

    def what_saving_does(self) -> str:
        return f"Changed {self.title}"

    def remarks(self, field: Field) -> list[Widget]:
        return []

    def refresh(self) -> None:
        self._notes = {field.key: Column(spacing=dp(4)) for field in self.fields}
        rows = [Column(self._control(field), self._notes[field.key], spacing=0) for field in self.fields]
        half = len(rows) if self.portrait or self.compact else (len(rows) + 1) // 2
        parts = (part for part in (rows[:half], rows[half:]) if part)
        self.ids.columns.show(Card(*part, spacing=dp(14), pos_hint={"top": 1}) for part in parts)
        self.comment()

    def comment(self) -> None:
        """On the values as they now stand."""
        mistakes = self._mistakes()
        for field in self.fields:
            here = (each.message for each in mistakes if each.key == field.key and self.is_here(each))
            notes = (Note(text=message, icon="alert-circle-outline", ink=theme.BAD) for message in here)
            self._notes[field.key].show([*self.remarks(field), *notes])
        self.ids.save.disabled, self.ids.save.detail = bool(mistakes), mistakes[0].message if mistakes else ""

    def unsaved(self) -> str:
        return "What you changed here is not saved." if self.values != self._opened_with else ""

    def save(self) -> None:
        self.keep(self.edited(), self.what_saving_does())

    def keep(self, rules: HouseRules, said: str) -> None:
        if rules == self.rules:
            self.shell.back()
        elif attempt(self.shell, partial(self.sets.change, self._set, rules, said)):
            self.shell.back()
            if self._set is None:
                self.shell.toast(f"Kept in a new set, “{self.sets.in_use().name}”, which is now in use.")

    def _mistakes(self) -> list[Mistake]:
        return mistakes_in(self.sets.game, self.edited())

    def _control(self, field: Field) -> Widget:
        value = self.values[field.key]
        match field:
            case Number(is_length=True):
                control = LengthStepper(self.shell, field, float(value))
            case Names():
                control = NamesPicker(self.shell, field, str(value), partial(self._names_for, field))
            case _:
                control = control_for(field, value)
        control.bind(value=partial(self._changed, field.key))
        return control

    def _changed(self, key: str, _: Widget, value: Value) -> None:
        self.values[key] = " ".join(value.split()) if isinstance(value, str) else value
        self.comment()

    def _names_for(self, field: Names) -> NameGroups:
        services, game = self.services, self.sets.game
        house = services.house(game)
        bench = picking_sides.bench(game, house, services.rosters.get(game.key, ()), services.table)
        groups = {
            **{
                kind.title: [entry_name(kind, row) for row in self.rules.lists[kind.key]]
                for kind in lists_of(game)
                if kind.key == field.also
            },
            "Toys": [entrant.name for entrant in bench],
            "Players": [player.name for player in services.players.known],
            "Sides": [*game.side_names, *(colour.name for colour in SIDE_COLOURS[: game.most_sides])],
        }
        return {
            title: [*filter(None, dict.fromkeys(map(as_listed, names)))] for title, names in groups.items()
        }


class PageForm(RuleForm):
    def __init__(self, shell: Shell, sets: RuleSets, page: RulePage) -> None:
        super().__init__(shell, sets, page.title, fields_of(sets, page), sets.in_use().options)
        self.ids.other.label, self.ids.other.action = "Reset all", self._reset

    def edited(self) -> HouseRules:
        return replace(self.rules, options={**self.rules.options, **self.values})

    def is_here(self, mistake: Mistake) -> bool:
        return not mistake.list_key

    def remarks(self, field: Field) -> list[Widget]:
        if self.values[field.key] == field.default:
            return []
        usual = say_value(field, field.default, self.services.settings.units)
        return [Text(text=f"House rule · usually {usual}", points=theme.SMALL, ink=theme.WARNING)]

    def comment(self) -> None:
        super().comment()
        self.ids.other.disabled = self.values == filled_in(self.fields, {})

    def _reset(self) -> None:
        self.values = filled_in(self.fields, {})
        self.refresh()


def fields_of(sets: RuleSets, page: RulePage) -> list[Field]:
    return [field for field in page.fields if field in rule_fields(sets.game)]


class EntryForm(RuleForm):
    def __init__(
        self, shell: Shell, sets: RuleSets, kind: RuleList, entry: Entry, number: int | None
    ) -> None:
        """`number` is its place in the list, or None for a new one."""
        self._kind, self._is_new = kind, number is None
        super().__init__(
            shell, sets, f"New {kind.key}" if self._is_new else kind.key.title(), kind.fields, entry
        )
        self._rows = self.rules.lists[kind.key]
        self._number = len(self._rows) if number is None else number
        self._sentence = Note(icon=kind.icon, ink=theme.ACCENT)
        self.ids.sentence.show([self._sentence])
        other = ("Cancel", shell.ask_back) if self._is_new else ("Delete", self._delete)
        self.ids.other.label, self.ids.other.action = other

    def edited(self) -> HouseRules:
        rules = self._with(dict(self.values))
        old, new = (entry_name(self._kind, each) for each in (self._opened_with, self.values))
        if self._is_new or old == new:
            return rules
        return replace(rules, lists=renamed_in(self.sets.game, rules.lists, {old: [new]}, self._kind.key))

    def is_here(self, mistake: Mistake) -> bool:
        return (mistake.list_key, mistake.row) == (self._kind.key, self._number)

    def what_saving_does(self) -> str:
        return self._said("Added" if self._is_new else "Changed", self.values)

    def comment(self) -> None:
        super().comment()
        self._sentence.text = self._kind.describe(
            filled_in(self.fields, self.values), self.services.settings.units.say
        )

    def _mistakes(self) -> list[Mistake]:
        nameless = (each for each in self.fields if isinstance(each, Name) and not self.values[each.key])
        blanks = [Mistake("Give it a name.", each.key, self._kind.key, self._number) for each in nameless]
        return blanks or super()._mistakes()

    def _with(self, *entry: Entry) -> HouseRules:
        rows = (*self._rows[: self._number], *entry, *self._rows[self._number + 1 :])
        return replace(self.rules, lists={**self.rules.lists, self._kind.key: rows})

    def _said(self, verb: str, entry: Entry) -> str:
        return f"{verb} the {self._kind.key} “{entry_name(self._kind, entry)}”"

    def _delete(self) -> None:
        self.keep(self._with(), self._said("Deleted", self._opened_with))


load_layout(__file__)
