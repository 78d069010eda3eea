"""The house rules of one match, and which of its figures each applies to."""

from dataclasses import replace

from companion.games.forms import filled_in, includes
from companion.games.limits import ROUNDS
from companion.games.lineup import Entrant, Lineup
from companion.games.transformers.battle import OTHER_MODE
from companion.games.transformers.fighter import Fighter
from companion.games.transformers.house_rules.actions import ACTIONS, action_of
from companion.games.transformers.house_rules.constants import constants_of
from companion.games.transformers.house_rules.handicaps import HANDICAPS, handicap_of
from companion.games.transformers.house_rules.traits import TRAITS, trait_of
from companion.games.transformers.odds import DIE
from companion.games.transformers.ranges import Ranges, Rounding
from companion.games.transformers.recruits import fighter_of


class InForce:
    def __init__(self, lineup: Lineup) -> None:
        self.constants = constants = constants_of(lineup.options)
        # Limits that were typed out of order give way to the nearer one.
        retreat = max(constants.break_away, 2 * constants.melee_reach)
        self.ranges = Ranges(
            float(constants.table_factor),
            Rounding(constants.rounding),
            constants.melee_reach,
            retreat,
            max(constants.void_edge, retreat),
            constants.range_step,
        )
        self.round_limit = int(filled_in([ROUNDS], lineup.options)[ROUNDS.key])

        lists, names = lineup.rule_lists, {e.id: lineup.names_of(e) for e in lineup.entrants}
        handicaps = [handicap_of(row) for row in lists.get(HANDICAPS.key, ())]
        self.handicaps = {piece: [h for h in handicaps if includes(h.who, names[piece])] for piece in names}
        traits = [trait_of(row) for row in lists.get(TRAITS.key, ())]
        # This and the last are by figure and mode.
        self.traits = {
            (piece, mode): tuple(
                t for t in traits if t.mode in ("any", mode) and includes(t.who, names[piece])
            )
            for piece in names
            for mode in OTHER_MODE
        }
        self.actions = tuple(action_of(row) for row in lists.get(ACTIONS.key, ()))
        self.may_use = {
            (piece, mode): tuple(
                number
                for number, action in enumerate(self.actions)
                if action.mode in ("any", mode)
                and includes(action.who, (*names[piece], *(t.name for t in has)))
            )
            for (piece, mode), has in self.traits.items()
        }

    def fighter(self, entrant: Entrant) -> Fighter:
        fighter, handicaps, constants = fighter_of(entrant), self.handicaps[entrant.id], self.constants
        rank = max(fighter.stats.rank + sum(each.actions for each in handicaps), 1)
        return replace(
            fighter,
            stats=replace(fighter.stats, rank=rank),
            extra_life=sum(each.life for each in handicaps),
            extra_critical=constants.critical_range if constants.critical_damage else -2 * DIE,
        )
