"""A match's house rules and scenario: frozen into its line-up, and put into words."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from companion.games.forms import Names, Pick, Value, filled_in, includes
from companion.games.house_rules import HouseRules, Row, RuleList
from companion.games.limits import MINUTES, ROUNDS
from companion.games.lineup import Lineup
from companion.games.rules import Game
from companion.games.wording import counted
from companion.storage.house_rules_file import in_full, lists_of

AUTHORS_RULES = "The author’s rules"
LIMIT_UNITS = {ROUNDS.key: "round", MINUTES.key: "minute"}


def under_rules(game: Game[Any, Any], lineup: Lineup, rules: HouseRules) -> Lineup:
    """Every value is spelt out, so that the match stays as it was if a default changes."""
    full = in_full(game, rules)
    # The scenarios on offer are about places on the table, which a tape does not know.
    usual = {each.key: each.default for each in game.scenario if isinstance(each, Pick) and lineup.tape_only}
    return replace(
        lineup,
        options=filled_in(game.options, {**lineup.options, **full.options, **usual}),
        rules_name=rules.name,
        rule_lists={key: rows for key, rows in full.lists.items() if rows},
    )


def for_nobody(game: Game[Any, Any], lineup: Lineup) -> Iterator[tuple[RuleList, Row]]:
    """The entries that name only toys, players, sides or traits that are not in this match."""
    kinds = {kind.key: kind for kind in lists_of(game)}
    present = [name for entrant in lineup.entrants for name in lineup.names_of(entrant)]

    def reaches_someone(kind: RuleList, row: Row) -> bool:
        asked = (field for field in kind.fields if isinstance(field, Names))
        return all(includes(str(row[field.key]), (*present, *held(field.also))) for field in asked)

    def held(list_key: str) -> list[str]:
        rows = lineup.rule_lists.get(list_key, ())
        return [
            str(row[kinds[list_key].fields[0].key]) for row in rows if reaches_someone(kinds[list_key], row)
        ]

    for kind in kinds.values():
        yield from (
            (kind, row) for row in lineup.rule_lists.get(kind.key, ()) if not reaches_someone(kind, row)
        )


def scenario_pick(game: Game[Any, Any]) -> Pick | None:
    return next((each for each in game.scenario if isinstance(each, Pick)), None)


def scenario_terms(game: Game[Any, Any], options: Mapping[str, Value]) -> list[str]:
    """Such as "Relic" and "5 rounds"."""
    values, pick = filled_in(game.scenario, options), scenario_pick(game)
    limits = [counted(int(values[key]), unit) for key, unit in LIMIT_UNITS.items() if values.get(key)]
    return [dict(pick.choices)[str(values[pick.key])], *limits] if pick else limits


def departures(game: Game[Any, Any], lineup: Lineup) -> list[str]:
    """How a match differs from the usual game, in a few words. Nothing, for most."""
    usual = scenario_terms(game, {})
    terms = [term for term in scenario_terms(game, lineup.options) if term not in usual]
    return [*terms, f"House rules: {lineup.rules_name}"] if lineup.rules_name else terms
