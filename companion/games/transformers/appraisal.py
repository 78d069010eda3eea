"""What the app thinks that a named action is worth, on the scale of its other scores."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.games.transformers import odds
from companion.games.transformers.battle import Battle, Figure
from companion.games.transformers.field import Field
from companion.games.transformers.house_rules.actions import NamedAction
from companion.games.transformers.target_numbers import to_dodge, to_use

USUAL_NUMBER = 6  # to hit, so that each point of modifier changes an attack by about a sixth
SHOVE = 0.5  # of an attack: what it is worth to make an enemy walk back


@dataclass(frozen=True)
class Appraisal:
    field: Field
    battle: Battle
    worths: Mapping[str, float]  # of each enemy's whole life
    blow: float  # the worth of one ordinary attack
    danger: float  # what a round of the enemies' attacks costs

    def worth(self, number: int, target: Figure, actions_left: int) -> float:
        """Allowing for the roll. `actions_left` is after paying for it."""
        field, battle, action = self.field, self.battle, self.field.house_rules.actions[number]
        chance = float(to_use(field, battle, number, target.id).chance)
        lost = min(action.damage, target.life)
        mended = max(min(action.repair, field.fighters[target.id].life - target.life + lost), 0)
        gain = (mended - lost) / target.life
        if action.target == "enemy":
            dodged = float(to_dodge(field, battle, target.id).chance) * action.dodgeable
            life = self.worths.get(target.id, min(self.worths.values()) / 2)
            harm = (
                -gain * life
                - self._boost(action, target, actions_left)
                + SHOVE * self.blow * bool(action.push)
            )
            return chance * (1 - dodged) * harm
        team = sum(f.life for f in battle.figures if f.standing and field.side(f.id) == field.side(target.id))
        return chance * (gain * target.life / team + self._boost(action, target, actions_left))

    def _boost(self, action: NamedAction, target: Figure, actions_left: int) -> float:
        """To its target."""
        if any(boost.name == action.name for boost in target.boosts):
            return 0
        own = target.id == self.battle.active
        attacks = actions_left if own else self.field.fighters[target.id].stats.rank
        hitting = self.blow * attacks / USUAL_NUMBER * (action.modifies != "dodges")
        dodging = self.danger / odds.DIE * (action.modifies != "attacks")
        return action.modifier * (hitting + dodging)
