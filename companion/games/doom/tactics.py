"""How the app plays a Marine or a demon. Every score is in health: dealt, saved, or in prospect."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import cache

from companion.games.answers import Answer, Chose, Moved
from companion.games.doom.effects import on_itself
from companion.games.doom.house import Dice, Does, Effect, House, Weapon
from companion.games.doom.moves import actions_for, distances, in_reach, pace
from companion.games.doom.pool import Pool, hits
from companion.games.doom.state import Acting, Attack, Attacking, Creature, Skirmish, Stepping
from companion.games.doom.targeting import attack_on, attacks_on, can_reach, ready_weapons, reasons
from companion.games.questions import Choice, Question
from companion.games.rules import Candidate
from companion.games.square_mat.terrain import squares_apart

KILL_BONUS = 6.0
AIM_WEIGHT = 0.4  # of an attack lined up for next turn
DANGER_WEIGHT = 0.3  # of what enemies could do here: they have others to attack, too
STEP_COST = 0.15  # for each square still to go to get in range
PATIENCE_ROUNDS = 3  # with no attack made, caution runs out over this long
CLOSING_ODDS = 0.7  # that an enemy who must move first can, and will
NEVER = -1000.0


def candidates(house: House, skirmish: Skirmish, question: Question) -> list[Candidate]:
    if not isinstance(question, Choice):
        return []
    mind = Mind(house, skirmish)
    scores = dict(mind.choices())
    offered = (option.key for option in question.options if not option.barred)
    found = [Candidate(Chose(key), scores.get(key, NEVER)) for key in offered]
    return found + [Candidate(*move) for move in mind.moves()] if question.mover else found


class Mind:
    """What the active creature makes of the skirmish."""

    def __init__(self, house: House, skirmish: Skirmish) -> None:
        self.house, self.skirmish, self.me = house, skirmish, skirmish.active
        self.enemies = skirmish.enemies_of(self.me)
        holdable = self.me.weapons if self.me.held else (None,)
        self.arms = {held: ready_weapons(house, replace(self.me, held=held)) for held in holdable}
        self.best_range = {held: max(arms, key=_mean_damage).range for held, arms in self.arms.items()}
        self._threats: dict[Hashable, float] = {}
        self._worths: dict[Attack, float] = {}
        self.to_enemy = distances(skirmish.terrain, [enemy.cell for enemy in self.enemies])
        quiet_rounds = skirmish.round - skirmish.last_attack_round - 1
        self.caution = DANGER_WEIGHT * min(max(1 - quiet_rounds / PATIENCE_ROUNDS, 0), 1)

    def moves(self) -> Iterator[tuple[Answer, float]]:
        """Danger is slow to weigh, so it is weighed only for squares that could still turn out best."""
        hopes = []
        for cell, squares in in_reach(self.house, self.skirmish).items():
            there = replace(self.me, cell=cell)
            left = self.skirmish.actions - actions_for(self.house, self.skirmish, squares)
            hopes.append((self._hope(there, left) - squares / 1000, there))
        best = NEVER
        for hope, there in sorted(hopes, key=lambda pair: -pair[0]):
            score = hope - self._danger(there) if hope >= best else hope + NEVER
            best = max(best, score)
            yield Moved(there.id, (there.pose,)), score

    def choices(self) -> Iterator[tuple[str, float]]:
        me, step, actions = self.me, self.skirmish.step, self.skirmish.actions
        if isinstance(step, Stepping):
            yield "stay", self.prospects(me, actions)
        elif isinstance(step, Attacking):
            yield from ((f"die:{result}", self._result(step.attack, result)) for result in step.usable)
        elif isinstance(step, Acting):
            staying = self.prospects(me, actions - 1)
            for enemy in self.enemies:
                attacks = attacks_on(self.house, self.skirmish, me, enemy)
                scores = {f"with:{attack.weapon}": staying + self._worth(attack) for attack in attacks}
                yield f"attack:{enemy.id}", max(scores.values(), default=NEVER) + 0.01
                yield from scores.items() if enemy.id == step.target else ()
            gear = dict(self._gear(actions - 1))
            yield from gear.items()
            yield "gear", max(gear.values(), default=NEVER)
            yield (
                "stand" if me.prone else "prone",
                self.prospects(replace(me, prone=not me.prone), actions - 1),
            )
            yield "end", self.prospects(me, 0)

    def prospects(self, me: Creature, actions: int) -> float:
        """The worth of standing like this, with so many actions left."""
        return self._hope(me, actions) - self._danger(me)

    def _hope(self, me: Creature, actions: int) -> float:
        best = 0.0
        for weapon in self.arms[me.held]:
            reach = weapon.reach
            for enemy in self.enemies:
                near = squares_apart(me.cell, enemy.cell) <= reach
                if near and (attack := attack_on(self.house, self.skirmish, me, weapon, enemy)):
                    best = max(best, self._worth(attack))
        to_go = max(self.to_enemy.get(me.cell, 0) - (self.best_range[me.held] if best else 1), 0)
        getting_up = me.speed if me.prone and to_go else 0
        return (actions + AIM_WEIGHT) * best - STEP_COST * (to_go + getting_up)

    def _danger(self, me: Creature) -> float:
        total, terrain = 0.0, self.skirmish.terrain
        for enemy in self.enemies if self.caution else ():
            apart = squares_apart(enemy.cell, me.cell)
            # Squares that look alike to an enemy are equally dangerous.
            alike = (enemy.id, me.prone, me.health, apart, terrain.sightline(enemy.cell, me.cell))
            if alike not in self._threats:
                arms = ready_weapons(self.house, enemy)
                self._threats[alike] = max(self._threat(enemy, weapon, me) for weapon in arms)
            total += self._threats[alike]
        return self.caution * total

    def _threat(self, enemy: Creature, weapon: Weapon, me: Creature) -> float:
        terrain, blows = self.skirmish.terrain, float(self.house.actions)
        if squares_apart(enemy.cell, me.cell) > weapon.reach + pace(self.house, enemy):
            return 0
        if not can_reach(terrain, weapon, enemy.cell, me.cell):
            blows = (blows - 1) * CLOSING_ODDS
        # A melee attacker comes alongside first, where neither range nor cover counts.
        attacker = replace(enemy, cell=me.cell) if weapon.melee else enemy
        modifier = sum(value for _, value in reasons(self.house, terrain, attacker, weapon, me))
        return blows * _chance(modifier) * _gain(weapon.dice, 0, me.health)

    def _gear(self, actions: int) -> Iterator[tuple[str, float]]:
        me = self.me
        for name in me.weapons if me.held else ():
            yield f"hold:{name}", self.prospects(replace(me, held=name), actions) - 0.05
        for name in me.items:
            yield f"use:{name}", self._after(self.house.item(name), actions) - 1

    def _result(self, attack: Attack, result: int) -> float:
        row, dice = self.house.row(result), self.house.weapon(attack.weapon).dice
        extra = row.amount if row.effect is Does.DAMAGE else 0
        dealt = self._spread(attack, dice if hits(result) else None, extra)
        floored = 1.0 if row.effect is Does.KNOCK_DOWN else 0
        return dealt + floored + self._after(row, self.skirmish.actions) + result / 1000

    def _after(self, effect: Effect, actions: int) -> float:
        changed = on_itself(self.me, effect)
        if effect.effect is Does.STEP:
            return self.prospects(changed, actions) + STEP_COST * effect.amount
        actions += effect.effect is Does.GAIN_ACTION and not self.skirmish.gained_action
        actions -= effect.effect is Does.LOSE_ACTION and actions > 0
        return self.prospects(changed, actions) + 0.6 * (changed.health - self.me.health)

    def _worth(self, attack: Attack) -> float:
        if attack not in self._worths:
            dice = self.house.weapon(attack.weapon).dice
            self._worths[attack] = _chance(attack.modifier) * self._spread(attack, dice)
        return self._worths[attack]

    def _spread(self, attack: Attack, dice: Dice | None, extra: int = 0) -> float:
        targets = map(self.skirmish.creature, attack.targets)
        return sum(_gain(dice, extra, t.health) * (-1.2 if t.side == self.me.side else 1) for t in targets)


@cache
def _chance(modifier: int) -> float:
    return float(Pool(modifier).chance)


def _mean_damage(weapon: Weapon) -> float:
    dice = weapon.dice
    return dice.number * (dice.sides + 1) / 2 + dice.bonus


@cache
def _gain(dice: Dice | None, extra: int, health: int) -> float:
    """Damage counts for more on a creature that is nearer its end, so that a side finishes what it starts."""
    sums = Counter([0])
    for sides in [dice.sides] * dice.number if dice else ():
        shifted = (Counter({total + face: n for total, n in sums.items()}) for face in range(1, sides + 1))
        sums = sum(shifted, Counter())
    dealt = ((extra + (dice.total([rolled]) if dice else 0), ways) for rolled, ways in sums.items())
    gains = (
        ways * (min(n, health) * (1 + 8 / (health + 4)) + KILL_BONUS * (n >= health)) for n, ways in dealt
    )
    return sum(gains) / sums.total()
