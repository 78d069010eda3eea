"""House rules in words."""

from collections.abc import Mapping, Sequence
from typing import Any

from companion.games.forms import Field, Name, Number, Pick, Switch, Value, filled_in
from companion.games.house_rules import HouseRules, Row, RuleList
from companion.games.rules import Game
from companion.games.wording import counted
from companion.geometry.lengths import Units
from companion.storage.house_rules_file import changed_values, lists_of, rule_fields


def say_value(field: Field, value: Value, units: Units) -> str:
    match field:
        case Number(is_length=True):
            return units.say(float(value)).replace("-", "−")
        case Number():
            return f"{value:g}".replace("-", "−")
        case Pick():
            return dict(field.choices)[str(value)].lower()
        case Switch():
            return "on" if value else "off"
    return str(value)


def say_changes(fields: Sequence[Field], values: Mapping[str, Value], units: Units) -> list[str]:
    changed = changed_values(fields, values)
    return [f"{f.label}: {say_value(f, changed[f.key], units)}" for f in fields if f.key in changed]


def entry_name(kind: RuleList, row: Row) -> str:
    first = kind.fields[0]
    return str(row.get(first.key, first.default)) or "Everybody"


def entry_lines(kind: RuleList, row: Row, units: Units) -> tuple[str, str]:
    """A heading and what goes under it. An entry that has no name of its own is all sentence."""
    sentence = kind.describe(filled_in(kind.fields, row), units.say)
    return (entry_name(kind, row), sentence) if isinstance(kind.fields[0], Name) else (sentence, "")


def contents(game: Game[Any, Any], rules: HouseRules) -> str:
    """Such as "2 changes · 1 action"."""
    counts = {"change": len(changed_values(rule_fields(game), rules.options))}
    counts |= {kind.key: len(rules.lists.get(kind.key, ())) for kind in lists_of(game)}
    return " · ".join(counted(count, thing) for thing, count in counts.items() if count) or "No changes yet"
