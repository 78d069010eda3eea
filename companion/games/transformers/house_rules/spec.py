"""All that the house-rules screen and file offer for this game."""

from collections.abc import Iterator

from companion.games.house_rules import HouseRules, HouseRulesSpec, Mistake
from companion.games.transformers.house_rules import actions, constants
from companion.games.transformers.house_rules.actions import ACTIONS
from companion.games.transformers.house_rules.handicaps import HANDICAPS
from companion.games.transformers.house_rules.traits import TRAITS


def _mistakes(rules: HouseRules) -> Iterator[Mistake]:
    yield from constants.mistakes_in(rules.options)
    yield from actions.mistakes_in(rules.lists.get(ACTIONS.key, ()))
    for kind in (ACTIONS, TRAITS):
        names = [str(row["name"]).strip().casefold() for row in rules.lists.get(kind.key, ())]
        for number, name in enumerate(names):
            if name in names[:number]:
                yield Mistake(f"An earlier {kind.key} has this name.", "name", kind.key, number)


HOUSE_RULES = HouseRulesSpec(constants.PAGES, (ACTIONS, TRAITS, HANDICAPS), _mistakes)
