"""One battle played twice at once: by the ordinary rules, and by players who read their tape truthfully."""

from collections import Counter
from random import Random

import pytest

from companion.games.answers import Chose, Moved, Rolled
from companion.games.questions import Finished, Roll
from companion.games.transformers.ranges import Band
from companion.geometry.pose import Pose
from tests.games.transformers.table import Table, figure
from tests.games.transformers.tape.battles import TapeTable

HOUSES = [{}, {"rounding": "down", "table_factor": 0.5}, {"rounding": "up", "table_factor": 0.75}]
GAPS = (0.3, 0.6, 3, 5, 8, 13, 20, 45, 130)  # that a move aims to end at, on a full-size table


class Twins:
    def __init__(self, seed):
        self.rng, house = Random(seed), HOUSES[seed % len(HOUSES)]
        entrants = [figure(name, n % 2, size=2, fireblast=5 + 3 * n) for n, name in enumerate("ABCD")]
        self.measured = Table(*entrants, **house).begin((0, 0), (40, 0), (0, 9), (40, 9), robots="AB")
        self.taped = TapeTable(*entrants, robots="AB", **house)
        self.field, self.asked = self.measured.referee.rules.field, Counter()

    def play(self):
        while not isinstance(question := self.measured.question, Finished):
            if isinstance(question, Roll):
                assert (self.taped.question.prompt, self.taped.question.good) == (
                    question.prompt,
                    question.good,
                )
                self._both(Rolled((self.rng.randint(1, 20),)))
            elif self.measured.battle.step == "return":
                self.measured.choose("screen_only")
            elif question.mover and (luck := self.rng.random()) < 0.85:
                self._move() if luck < 0.3 else self._attack()
            else:
                self._both(Chose(self.rng.choice([o.key for o in question.options if not o.target])))
            if self.measured.battle.step != "return":
                assert _standing(self.taped.battle) == _standing(self.measured.battle)
        assert self.taped.question == question

    def _both(self, answer):
        self.measured.answer(answer)
        self.taped.answer(answer)

    def _move(self):
        battle, field = self.measured.battle, self.field
        mover, enemy = battle.figure(battle.active), self.rng.choice(field.enemies(battle, battle.active))
        apart = 2 + self.rng.choice(GAPS) * field.ranges.factor
        move = Moved(mover.id, (Pose(*enemy.pose.point.stepped(self.rng.uniform(0, 360), apart)),))
        if not self.measured.refusal(move):
            self.measured.answer(move)
            self.taped.choose(f"move:{field.cost(mover, mover.pose.distance_to(move.legs[0]))}")

    def _attack(self):
        battle = self.measured.battle
        ruled = self.rng.choice([option for option in self.measured.question.options if option.target])
        if self.field.ranges.melee <= self._gap(ruled.target) <= self.field.ranges.close_enough:
            return  # a matter for agreement, in which the two differ by design
        offered = next(option for option in self.taped.question.options if option.target == ruled.target)
        if not offered.barred:
            self.taped.choose(offered.key)
        while self.taped.battle.step.startswith("ask_"):
            key = self._truth(battle.engaged_with(battle.active), ruled.target)
            self.asked[key.partition(":")[0]] += 1
            self.taped.choose(key)
        assert isinstance(self.taped.question, Roll) == (not ruled.barred)
        if not ruled.barred:
            self.measured.choose(ruled.key)

    def _gap(self, target):
        return self.field.gap(self.measured.battle, self.measured.battle.active, target).inches

    def _truth(self, foes, target):
        keys = self.taped.keys
        if self.taped.battle.step == "ask_engaged":
            return next((f"held:{foe}" for foe in foes if f"held:{foe}" in keys), keys[0])
        band, modifier = self.field.ranges.rule_on(self._gap(target))
        if band is Band.MELEE:
            return "range:melee"
        if "others" in keys and any(
            not self.taped.battle.pair(self.taped.battle.active, f).engaged for f in foes
        ):
            return "others"
        if "range:void" not in keys and self.taped.battle.step == "ask_range":
            return "back"
        if band is Band.VOID:
            return "range:engaged" if target in foes and "range:engaged" in keys else "range:void"
        worst = max(int(key[6:]) for key in keys if key[6:].isdigit())
        return "further" if -modifier > worst and "further" in keys else f"range:{min(-modifier, worst)}"


def _standing(battle):
    return battle.active, battle.actions, [(f.id, f.life, f.mode) for f in battle.figures]


@pytest.mark.parametrize("seeds", [range(3), pytest.param(range(3, 40), marks=pytest.mark.slow)])
def test_every_roll_and_every_barred_attack_is_the_same(seeds):
    asked = Counter()
    for seed in seeds:
        twins = Twins(seed)
        twins.play()
        asked += twins.asked
    assert {"range", "held", "freed", "free", "others"} <= asked.keys()
