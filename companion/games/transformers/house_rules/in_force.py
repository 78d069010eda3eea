"""The house rules of one match, and which of its figures each applies to."""

from collections.abc import Sequence
from dataclasses import replace

from companion.games.forms import filled_in
from companion.games.house_rules import Lists
from companion.games.limits import ROUNDS
from companion.games.lineup import Entrant, Lineup
from companion.games.names import includes
from companion.games.transformers.battle import OTHER_MODE
from companion.games.transformers.fighter import Fighter
from companion.games.transformers.house_rules.actions import ACTIONS, action_of
from companion.games.transformers.house_rules.constants import constants_of
from companion.games.transformers.house_rules.handicaps import HANDICAPS, Handicap, handicap_of
from companion.games.transformers.house_rules.traits import TRAITS, trait_of
from companion.games.transformers.odds import DIE
from companion.games.transformers.ranges import Ranges, Rounding
from companion.games.transformers.recruits import fighter_of, summary_of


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
        self.handicaps = {piece: _handicaps_for(names[piece], lists) for piece in names}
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
        fighter, constants = _under(self.handicaps[entrant.id], fighter_of(entrant)), self.constants
        extra_critical = constants.critical_range if constants.critical_damage else -2 * DIE
        return replace(fighter, extra_critical=extra_critical)


def handicapped(entrant: Entrant, names: Sequence[str], lists: Lists) -> Entrant:
    """By the author's formula: life counts as size, and 1 on every roll as 1 on each of four stats."""
    if not (handicaps := _handicaps_for(names, lists)):
        return entrant
    usual = fighter_of(entrant)
    fighter = _under(handicaps, usual)
    worth = max(fighter.fight_value + fighter.life - usual.life + sum(each.rolls for each in handicaps), 1)
    remarks = entrant.summary.removeprefix(summary_of(usual, entrant.worth))
    return replace(entrant, worth=worth, summary=summary_of(fighter, worth) + remarks)


def _handicaps_for(names: Sequence[str], lists: Lists) -> list[Handicap]:
    every = (handicap_of(row) for row in lists.get(HANDICAPS.key, ()))
    return [each for each in every if includes(each.who, names)]


def _under(handicaps: Sequence[Handicap], fighter: Fighter) -> Fighter:
    rank = max(fighter.stats.rank + sum(each.actions for each in handicaps), 1)
    life = sum(each.life for each in handicaps)
    return replace(fighter, stats=replace(fighter.stats, rank=rank), extra_life=life)
