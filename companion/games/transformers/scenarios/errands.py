"""How the app goes after an objective. A figure with no errand fights as it would in a brawl."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

from companion.games.answers import Answer, Chose, Moved
from companion.games.questions import Choice, Option
from companion.games.transformers import odds
from companion.games.transformers.battle import Battle, Figure
from companion.games.transformers.field import Field
from companion.games.transformers.named_actions import use_in
from companion.games.transformers.scenarios.choice import scenario_of
from companion.games.transformers.scenarios.ground import disc
from companion.games.transformers.scenarios.hill import Hill
from companion.games.transformers.scenarios.relic import PICK_UP, Relic, carrier_in
from companion.games.transformers.stations import Stations
from companion.geometry.pose import Pose

TRANSFORM, END_TURN = Chose("transform"), Chose("end")


def errand(field: Field, battle: Battle, asked: Choice) -> Answer | None:
    match scenario_of(field):
        case Relic() as relic:
            return _Runner(field, battle, asked).for_the_relic(relic)
        case Hill() as hill:
            return _Runner(field, battle, asked).for_the_hill(hill)
    return None


class _Runner:
    def __init__(self, field: Field, battle: Battle, asked: Choice) -> None:
        self.field, self.battle, self.figure = field, battle, battle.figure(battle.active)
        self.stations = Stations(field, battle, self.figure)
        self.open = {option.key: option for option in asked.options if not option.barred}

    def for_the_relic(self, relic: Relic) -> Answer | None:
        field, battle, carrier = self.field, self.battle, carrier_in(self.battle)
        side = field.side(self.figure.id)
        if carrier == self.figure:
            return self._go(self.stations.just_inside(relic.home(battle, side))) or self._attack()
        if carrier:
            return self._fight([carrier]) if field.side(carrier.id) != side else None
        if PICK_UP in self.open:
            return Chose(PICK_UP)
        if battle.objective is None:
            return None
        lying = disc(battle.objective, 0)
        team = (f for f in battle.figures if f.standing and field.side(f.id) == side)
        if min(team, key=lambda figure: self._turns_to(figure, lying.pose)) != self.figure:
            return None
        if field.placed(self.figure).gap_to(lying) <= field.ranges.close_enough:
            return TRANSFORM
        return self._go(self.stations.beside(lying))

    def for_the_hill(self, hill: Hill) -> Answer | None:
        battle, zone = self.battle, hill.zone(self.battle)
        if zone is None:
            return None
        rivals = [enemy for enemy in self.field.enemies(battle, self.figure.id) if hill.is_on(battle, enemy)]
        if not hill.is_on(battle, self.figure):
            beside = (pose for rival in rivals for pose in self.stations.beside(self.field.placed(rival)))
            return self._go([*self._on(hill, beside), *self.stations.just_inside(zone)])
        if self.figure.mode == "vehicle":
            return TRANSFORM
        near = sorted(self.field.enemies(battle, self.figure.id), key=lambda enemy: enemy not in rivals)
        beside = (pose for enemy in near for pose in self.stations.beside(self.field.placed(enemy)))
        return self._attack() or self._go(self._on(hill, beside)) or END_TURN

    def _on(self, hill: Hill, poses: Iterable[Pose]) -> Iterator[Pose]:
        return (pose for pose in poses if hill.is_on(self.battle, self.figure.set_down(pose)))

    def _fight(self, enemies: list[Figure]) -> Answer | None:
        """With its fists, if it can get there within a turn or so."""
        field, figure = self.field, self.figure
        for enemy in enemies:
            if field.in_reach(self.battle, figure.id, enemy.id):
                return TRANSFORM if figure.mode == "vehicle" else self._attack(enemy.id)
            if self._turns_to(figure, enemy.pose) < 2:
                return self._go(self.stations.beside(field.placed(enemy)))
        return None

    def _attack(self, target: str | None = None) -> Answer | None:
        """The likeliest to do damage, on an enemy with little life."""
        enemies = {enemy.id: enemy.life for enemy in self.field.enemies(self.battle, self.figure.id)}

        def promise(option: Option) -> float:
            return float(option.chance or 0) / enemies[option.target or ""] + (option.target == target)

        attacks = (option for option in self.open.values() if option.target in enemies)
        best = max(filter(self._hurts, attacks), key=promise, default=None)
        return Chose(best.key) if best else None

    def _hurts(self, option: Option) -> bool:
        if (use := use_in(option.key)) is None:
            return True
        action = self.field.house_rules.actions[use[0]]
        return action.damage > action.repair

    def _go(self, goals: Iterable[Pose]) -> Answer | None:
        """To the first that it can get to, or as far towards it as this turn allows."""
        field, figure, actions = self.field, self.figure, self.battle.actions
        for goal in goals:
            if math.isinf(length := self.stations.distance(figure.pose, goal)):
                continue
            driven = field.cost(replace(figure, mode="vehicle"), length) + 2 * self._to_transform(figure)
            if figure.mode == "robot" and "transform" in self.open and driven < field.cost(figure, length):
                return TRANSFORM
            stop = goal if field.cost(figure, length) <= actions else self.stations.on_the_way(goal, actions)
            if stop:
                return Moved(figure.id, (stop,))
        return None

    def _turns_to(self, figure: Figure, place: Pose) -> float:
        """Roughly, to stand there as a robot."""
        actions = self.field.cost(figure, figure.pose.distance_to(place))
        transforming = self._to_transform(figure) * (figure.mode == "vehicle")
        return (actions + transforming) / self.field.fighters[figure.id].stats.rank

    def _to_transform(self, figure: Figure) -> float:
        return float(1 / odds.chance(self.field.fighters[figure.id].stats.skill))
