"""Which scenario a match plays."""

from companion.games.forms import Pick, filled_in
from companion.games.transformers.field import Field
from companion.games.transformers.scenarios.brawl import Brawl
from companion.games.transformers.scenarios.hill import Hill
from companion.games.transformers.scenarios.relic import Relic

SCENARIOS = {"brawl": Brawl, "relic": Relic, "hill": Hill}
SCENARIO = Pick(
    "scenario",
    "Scenario",
    "brawl",
    tuple((key, scenario.title) for key, scenario in SCENARIOS.items()),
    "Fight it out, carry the relic home, or hold the hill",
)


def scenario_of(field: Field) -> Brawl:
    """With tape only, the app cannot tell who has reached anything."""
    key = str(filled_in([SCENARIO], field.lineup.options)[SCENARIO.key])
    return (Brawl if field.lineup.tape_only else SCENARIOS[key])(field)
