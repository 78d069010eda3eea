"""A match's house rules and scenario: frozen into its line-up, and put into words."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from companion.games.forms import Names, Pick, Value, filled_in
from companion.games.house_rules import HouseRules, Lists, Row, RuleList
from companion.games.limits import MINUTES, ROUNDS
from companion.games.lineup import Lineup
from companion.games.names import includes, name_key, with_new_names
from companion.games.rules import Game
from companion.games.wording import counted
from companion.storage.house_rules_file import in_full, lists_of

AUTHORS_RULES = "The author’s rules"
LIMIT_UNITS = {ROUNDS.key: "round", MINUTES.key: "minute"}

AnyRow = TypeVar("AnyRow", bound=Row)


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


def renamed_in(
    game: Game[Any, Any], lists: Lists, changes: Mapping[str, Sequence[str]], list_key: str = ""
) -> Lists:
    """Whatever named them goes on naming them, if it can. With `list_key`, they are entries of that list."""
    rows = {key: [dict(row) for row in each] for key, each in lists.items()}
    for row, field, names in _new_names(game, rows, changes, list_key):
        if _holds(field, names):
            row[field.key] = names
    return {key: tuple(each) for key, each in rows.items()}


def can_follow(game: Game[Any, Any], lists: Lists, changes: Mapping[str, Sequence[str]]) -> bool:
    """Whether `renamed_in` would leave no old name behind."""
    return all(_holds(field, names) for _, field, names in _new_names(game, lists, changes))


def _new_names(
    game: Game[Any, Any],
    lists: Mapping[str, Sequence[AnyRow]],
    changes: Mapping[str, Sequence[str]],
    list_key: str = "",
) -> Iterator[tuple[AnyRow, Names, str]]:
    """Each list of names that changes. A toy's old name stays where it also means an entry, as of a trait."""
    named_by = {kind.key: kind.fields[0].key for kind in lists_of(game)}
    for kind in lists_of(game):
        for field in (f for f in kind.fields if isinstance(f, Names) and list_key in ("", f.also)):
            entries = () if list_key else lists.get(field.also, ())
            taken = {name_key(str(entry.get(named_by[field.also], ""))) for entry in entries}
            kept = {old: (old, *new) for old, new in changes.items() if name_key(old) in taken}
            for row in lists.get(kind.key, ()):
                before = str(row.get(field.key, ""))
                if (names := with_new_names(before, {**changes, **kept})) != before:
                    yield row, field, names


def _holds(field: Names, names: str) -> bool:
    """A name that is all commas would leave it empty, which means everybody."""
    return bool(names) and field.allows(names)


def name_changes(
    before: Sequence[str], after: Sequence[str], everyone_now: Iterable[str]
) -> dict[str, tuple[str, ...]]:
    """For `renamed_in`. An old name stays beside the new one if somebody else had it too, and has kept it."""
    renamed = [(old, new) for old, new in zip(before, after, strict=True) if old != new]
    kept = Counter(map(name_key, everyone_now)) - Counter(name_key(new) for _, new in renamed)
    return {old: (old, new) if name_key(old) in kept else (new,) for old, new in renamed}


def under_new_names(
    game: Game[Any, Any], lineup: Lineup, toys: Mapping[str, str], now_called: Callable[[str], str]
) -> Lineup:
    """With its toys, by id, and its players as they are called now, in its house rules too."""
    entrants = tuple(replace(each, name=toys.get(each.id, each.name)) for each in lineup.entrants)
    sides = tuple(
        replace(side, name=player if side.name == side.player else side.name, player=player)
        for side in lineup.sides
        for player in [now_called(side.player)]
    )
    renamed = replace(lineup, entrants=entrants, sides=sides)
    before, after = ([name for e in each.entrants for name in each.names_of(e)] for each in (lineup, renamed))
    changes = name_changes(before, after, everyone_now=after)
    return replace(renamed, rule_lists=renamed_in(game, lineup.rule_lists, changes))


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
