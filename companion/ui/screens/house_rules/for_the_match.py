"""What is settled along with the sides: the scenario, its limits, and whose rules are played by."""

from collections.abc import Callable
from typing import Any

from kivy.uix.widget import Widget

from companion.games.forms import Names, Pick, Value
from companion.games.lineup import Lineup
from companion.games.rules import Game
from companion.match.house_rules import AUTHORS_RULES, for_nobody, scenario_terms
from companion.ui import theme
from companion.ui.screens.house_rules.screen import HouseRulesScreen
from companion.ui.screens.house_rules.wording import entry_name
from companion.ui.shell import Shell
from companion.ui.widgets.basics import Note, PushButton, Text
from companion.ui.widgets.fields import FormView


def open_rules(shell: Shell, game: Game[Any, Any], lineup: Lineup, changed: Callable[[], object]) -> None:
    services = shell.services

    def remember(values: dict[str, Value]) -> None:
        services.change_options(game.key, values)
        changed()

    offered = game.scenario if game.house_rules else game.options
    fields = [
        each
        for each in offered
        if not (lineup.tape_only and each in game.scenario and isinstance(each, Pick))
    ]
    parts: list[Widget] = [FormView(fields, services.settings.options.get(game.key, {}), remember)]
    if len(fields) < len(offered):
        only = f"With only a tape, the scenario is {scenario_terms(game, {})[0]}."
        parts.insert(0, Text(text=only, ink=theme.MUTED))
    if game.house_rules:
        way_in = PushButton(
            "House rules",
            lambda: shell.push(HouseRulesScreen(shell, game)),
            detail=lineup.rules_name or AUTHORS_RULES,
            icon="home-edit-outline",
            style="quiet",
        )
        parts = [*(Note(text=warning) for warning in warnings(shell, game, lineup)), *parts, way_in]
    shell.open_sheet("Options", *parts)


def warnings(shell: Shell, game: Game[Any, Any], lineup: Lineup) -> list[str]:
    """A warning for each house rule that will do nothing in this match."""
    if (chosen := shell.services.rule_sets(game).chosen()) and chosen.problem:
        return [f"{chosen.name} cannot be read, so the author’s rules apply."]
    found = []
    for kind, row in for_nobody(game, lineup):
        names = ", ".join(str(row[each.key]) for each in kind.fields if isinstance(each, Names))
        called = "" if isinstance(kind.fields[0], Names) else f" “{entry_name(kind, row)}”"
        found.append(f"The {kind.key}{called} names nobody who is in this match: {names}.")
    return found
