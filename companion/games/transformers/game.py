from companion.games.distances import GapRuling, SmallTable
from companion.games.limits import MINUTES, ROUNDS
from companion.games.lineup import Lineup
from companion.games.rules import Game
from companion.games.transformers.amendments import amend
from companion.games.transformers.battle import Battle
from companion.games.transformers.house import House
from companion.games.transformers.house_rules import constants
from companion.games.transformers.house_rules.in_force import handicapped
from companion.games.transformers.house_rules.spec import HOUSE_RULES
from companion.games.transformers.looks import look
from companion.games.transformers.ranges import Band, is_close_call, rule_on
from companion.games.transformers.recruits import samples
from companion.games.transformers.roster import ROSTER
from companion.games.transformers.rulebook import rulebook
from companion.games.transformers.rules import TransformersRules
from companion.games.transformers.scenarios.choice import SCENARIO
from companion.games.transformers.tape.rules import TapeRules
from companion.games.view import Tone
from companion.geometry.gaps import Gap
from companion.geometry.lengths import Units
from companion.geometry.pose import Inches

PER_MATCH = (SCENARIO, ROUNDS, MINUTES)
SHORTEST_START: Inches = 84.0  # the ranges at which a battle starts
LONGEST_START: Inches = 120.0
BAND_TONES = {Band.MELEE: Tone.BAD, Band.VOID: Tone.WARNING, Band.RANGED: Tone.GOOD}


def _rules(lineup: Lineup, house: House, units: Units) -> TransformersRules:
    return (TapeRules if lineup.tape_only else TransformersRules)(lineup, house, units)


def _rule_on_gap(gap: Gap) -> GapRuling:
    band, modifier = rule_on(gap.inches)
    return GapRuling(band.value, modifier, BAND_TONES[band], is_close_call(gap))


TRANSFORMERS = Game(
    key="transformers",
    title="Transformers D20",
    blurb="Robots and vehicles on an open table. Close in to punch, or stand off and fire.",
    credit="Smeagolsaur",
    icon="robot",
    package="companion.games.transformers",
    state_type=Battle,
    house_type=House,
    rules=_rules,
    rulebook=rulebook,
    recruits=samples,
    options=(*constants.FIELDS, *PER_MATCH),
    scenario=PER_MATCH,
    house_rules=HOUSE_RULES,
    handicapped=handicapped,
    offers_tape_only=True,
    roster=ROSTER,
    small_table=SmallTable(constants.TABLE_FACTOR, LONGEST_START, SHORTEST_START),
    rule_on_gap=_rule_on_gap,
    amend=amend,
    look=look,
)
