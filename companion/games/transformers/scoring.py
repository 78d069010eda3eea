"""Scores what the active figure could do, so that its side outlasts the enemy by as much as it can.

A score is the logarithm of how many times as long its side would last. So taking a tenth of the enemy's
staying power is worth about 0.1, and losing a tenth of its own costs the same.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from companion.games.answers import Chose, Moved
from companion.games.questions import Choice, Option, Question
from companion.games.rules import Candidate
from companion.games.transformers.appraisal import Appraisal
from companion.games.transformers.battle import OTHER_MODE, Battle, Mode
from companion.games.transformers.cover import CoverPenalties, exchange
from companion.games.transformers.field import NUDGE, Field
from companion.games.transformers.named_actions import in_range, use_in
from companion.games.transformers.prospects import (
    KEEPS_GOING,
    Exposure,
    Forecast,
    Staying,
    exposed_to,
    tolls,
    unfumbled,
)
from companion.games.transformers.stations import FAR, Stations, rough_gap
from companion.geometry.pose import Inches, Pose

FUSS = 0.2  # of an attack: the least gain for which a player is asked to move or transform a toy
LONG_FIGHT = 30.0  # rounds; it gives up more and more of its lead to avoid one, or matches would be drawn
HOTTEST = 0.7  # the most of what is left of a fight that one round is taken to settle
FIRST_STRIKE = 0.5  # of a turn's attacks: what it gains, over a fight, by acting first in each round to come
PLANS_KEPT = 5
HAVENS_KEPT = 4
NEVER = -1e9


def best_first(field: Field, battle: Battle, asked: Question) -> list[Candidate]:
    turn = _turn(field, replace(battle, actions=0, modifiers=()))
    options = [o for o in asked.options if not o.barred] if isinstance(asked, Choice) else []
    return sorted(turn.candidates(options, battle.actions), key=lambda candidate: -candidate.score)


@dataclass(frozen=True, eq=False)
class _Place:
    pose: Pose
    gaps: list[Inches]  # to the enemies of the forecast
    covers: list[CoverPenalties]
    engaged: bool
    exposure: Exposure
    staying: Staying  # if the figure fought on from here


class _Plan(NamedTuple):
    """Somewhere to fight the coming rounds from."""

    place: _Place
    lead: float
    rounds: float  # that the fight would take
    danger: float  # the share of its side's staying power that a round there costs
    blow: float  # the worth of one attack from there
    punches: bool


class _Turn:
    """What the active figure makes of the battle, however many actions it has left."""

    def __init__(self, field: Field, battle: Battle) -> None:
        self.field, self.battle = field, battle
        self.figure = figure = battle.figure(battle.active)
        self.rank = field.fighters[figure.id].stats.rank
        self.forecast = Forecast(field, battle, figure)
        self.stations = Stations(field, battle, figure)
        self._toys = [field.placed(enemy) for enemy in self.forecast.enemies]
        self._foes = battle.engaged_with(figure.id)
        self._places: dict[Pose, _Place] = {}
        self._outlooks: dict[_Place, float] = {}

        gaps = [self._gap(enemy.id) for enemy in self.forecast.enemies]
        self.here = self._weighed(figure.pose, gaps, engaged=bool(self._foes))
        staying = self.here.staying
        # The share of the fight that is left after this round, and that a plan can still change.
        self.future = 1 - min(1 / math.sqrt(staying.ours * staying.theirs), HOTTEST)
        self.fuss = FUSS * self._blow(self.here)
        edges = [edge for edge in self.forecast.ours[0].edges if edge < max(gaps) + field.ranges.void_edge]
        goals = self.stations.goals(edges)
        self.goals = [self._place(p) for p in goals if math.isfinite(self.stations.distance(figure.pose, p))]

    def candidates(self, options: list[Option], actions: int) -> Iterator[Candidate]:
        usual = [option for option in options if not option.key.startswith(("named:", "objective:"))]
        yield from self._usual(usual, actions)
        uses = {option.key: use for option in options if (use := use_in(option.key))}
        for key, (number, target) in uses.items():
            left = actions - self.field.house_rules.actions[number].cost
            then = max(each.score for each in self._usual(usual, left)) if left else NEVER
            worth = self._appraisal.worth(number, self.battle.figure(target), left)
            score = worth + max(then, self._outlook(self.here))
            yield Candidate(Chose(key), score if worth > 0 else NEVER)

    def _usual(self, options: list[Option], actions: int) -> Iterator[Candidate]:
        here, places = self.here, self._in_reach(actions)
        havens = sorted(places, key=self._outlook, reverse=True)[:HAVENS_KEPT]
        for place in places:
            left = actions - self._cost(here, place)
            # A move must end the turn, or lead straight to an attack or a fist fight. Anything else dithers.
            if not left:
                score = self._outlook(place)
            elif self.figure.mode == "vehicle" and min(place.gaps) < self.field.ranges.melee:
                score = self._transforming(place, left)
            else:
                score = self._attacking(place, max(self._attacks(place)), left, [here, *havens])
            if strike := self._strike(place, left):
                score = max(score, self._outlook(place)) + strike
            yield Candidate(Moved(self.figure.id, (place.pose,)), score - self.fuss)

        attacks = {enemy.id: a for enemy, a in zip(self.forecast.enemies, self._attacks(here), strict=True)}
        for option in options:
            if option.key == "transform":
                score = self._transforming(here, actions)
            elif option.target:
                attack = attacks.get(option.target) or self._stray_attack(option.target)
                score = self._attacking(here, attack, actions, havens)
            else:
                score = NEVER / 2  # ending the turn early
            yield Candidate(Chose(option.key), score)

    def _strike(self, place: _Place, actions: int) -> float:
        """How much more than ordinary attacks a named action would do from there."""
        best, house = 0.0, self.field.house_rules
        for number in house.may_use[self.figure.id, self.figure.mode]:
            action = house.actions[number]
            spent = action.cost > actions or (action.once_a_turn and number in self.battle.used)
            for enemy, gap, cover in zip(self.forecast.enemies, place.gaps, place.covers, strict=True):
                if (
                    action.target == "enemy"
                    and not (spent or cover.blocked)
                    and in_range(self.field, action, gap, gap)
                ):
                    worth = self._appraisal.worth(number, enemy, actions - action.cost)
                    best = max(best, worth - action.cost * max(self._attacks(place)))
        return best

    @cached_property
    def _appraisal(self) -> Appraisal:
        here = self.here
        worths = dict(zip((enemy.id for enemy in self.forecast.enemies), here.staying.worths, strict=True))
        return Appraisal(self.field, self.battle, worths, self._blow(here), 1 / here.staying.ours)

    def _in_reach(self, actions: int) -> list[_Place]:
        stops = [self.stations.on_the_way(plan.place.pose, actions) for plan in self._plans]
        places = [*self.goals, *(self._place(stop) for stop in stops if stop), *self._retreats.values()]
        moves = filter(self._is_a_move, dict.fromkeys(places))
        return [place for place in moves if self._cost(self.here, place) <= actions]

    def _is_a_move(self, place: _Place) -> bool:
        """Under a camera a toy counts as there from a nudge away. It moves less only to get in reach."""
        ranges, length = self.field.ranges, place.pose.distance_to(self.figure.pose)
        closing = min(place.gaps) < ranges.melee <= min(self.here.gaps)
        return length > (NUDGE * ranges.factor if self.battle.error_bar and not closing else 1e-3)

    def _attacking(self, place: _Place, attack: float, actions: int, havens: list[_Place]) -> float:
        """From there, perhaps keeping the turn's last actions for a move to somewhere better."""
        if not attack:
            return NEVER
        stranded = self._outlook(place)
        best = attack * unfumbled(actions) + stranded
        for haven in (*havens, self._retreats.get(place, place)):
            attacks = actions - self._cost(place, haven)
            if attacks > 0:
                gain = KEEPS_GOING**attacks * (self._outlook(haven) - self.fuss - stranded)
                best = max(best, attack * unfumbled(attacks) + stranded + gain)
        return best

    def _attacks(self, place: _Place) -> Iterator[float]:
        """The worth of one attack on each enemy, or 0 where the rules bar it."""
        ranges = self.field.ranges
        each = zip(self.forecast.ours, place.gaps, place.covers, self.here.staying.worths, strict=True)
        for duel, gap, cover, worth in each:
            punches = gap < ranges.melee and self.figure.mode == "robot"
            in_sight = gap >= ranges.void_edge and not (place.engaged or cover.blocked)
            yield (
                worth * duel.blow(gap, cover.ours).toll
                if punches or (in_sight and duel.can_hit(gap, cover.ours))
                else 0
            )

    def _stray_attack(self, enemy: str) -> float:
        """On an enemy outside the forecast, or one that is only close enough to punch."""
        duel = self.forecast.duel(self.figure, self.battle.figure(enemy))
        return min(self.here.staying.worths) * duel.blow(self._gap(enemy)).toll / 2

    def _blow(self, place: _Place) -> float:
        """The worth of the best attack from there, once the figure is ready to make it."""
        each = zip(self.forecast.ours, place.gaps, place.covers, self.here.staying.worths, strict=True)
        return max(worth * duel.blow(gap, cover.ours).toll for duel, gap, cover, worth in each)

    def _outlook(self, place: _Place) -> float:
        """The outlook if the turn ends there."""
        if place not in self._outlooks:
            self._outlooks[place] = self._rest_of_the_fight(place, self.figure.mode, spare_actions=0)
        return self._outlooks[place]

    def _transforming(self, place: _Place, actions: int) -> float:
        spare_actions = actions - self.forecast.ours[0].to_transform
        return self._rest_of_the_fight(place, OTHER_MODE[self.figure.mode], spare_actions) - self.fuss

    def _rest_of_the_fight(self, place: _Place, mode: Mode, spare_actions: float) -> float:
        """By the best plan. The enemies' next turns find the figure there, unless it has actions to leave."""
        best, danger = NEVER, 1 / place.staying.ours
        for plan in (*self._plans, *self._standing_at(place)):
            set_up = self._set_up(place, mode, plan)
            first_round = plan.danger if 0 < spare_actions >= set_up else danger
            # Whole rounds on the way are safer than rounds there, but never so much that dawdling pays.
            on_the_way = max(set_up / self.rank - 1, 0) * min(plan.danger - danger, plan.blow * self.rank) / 2
            attacks = (spare_actions - set_up) * unfumbled(self.rank) / self.rank
            score = self._lead(plan, set_up) + attacks * plan.blow - first_round + on_the_way
            best = max(best, score - self.fuss * bool(set_up))
        return best

    def _lead(self, plan: _Plan, set_up: float) -> float:
        tedium = ((plan.rounds + set_up / self.rank) / LONG_FIGHT) ** 2
        first_strike = FIRST_STRIKE * plan.blow * unfumbled(self.rank)
        return self.future * (plan.lead + first_strike - tedium)

    def _set_up(self, place: _Place, mode: Mode, plan: _Plan) -> float:
        """The actions that it takes to get from there to the plan's first attack."""
        way = min(self.stations.distance(place.pose, plan.place.pose), FAR)
        strides = max(way / self._strides[mode], 1) if place is not plan.place else 0
        return strides + self.forecast.ours[0].to_transform * (plan.punches and mode == "vehicle")

    @cached_property
    def _strides(self) -> dict[Mode, Inches]:
        return {mode: self.field.stride(replace(self.figure, mode=mode)) for mode in OTHER_MODE}

    @cached_property
    def _plans(self) -> list[_Plan]:
        plans = [plan for place in (self.here, *self.goals) for plan in self._plans_for(place)]

        def promise(plan: _Plan) -> float:
            set_up = self._set_up(self.here, self.figure.mode, plan)
            return self._lead(plan, set_up) - set_up * plan.blow / 2

        return sorted(plans, key=promise, reverse=True)[:PLANS_KEPT]

    def _standing_at(self, place: _Place) -> Iterator[_Plan]:
        if min(place.gaps) < self.field.ranges.melee or any(self._attacks(place)):
            yield self._plan(place, place.staying)

    def _plans_for(self, place: _Place) -> Iterator[_Plan]:
        """To stand and fight; or, each turn, to dart in, fire and fall back."""
        yield from self._standing_at(place)
        if (
            self.rank > 2
            and min(place.gaps) >= self.field.ranges.void_edge
            and any(self._attacks(place))
            and (rest := self._retreats.get(place))
        ):
            share = (unfumbled(self.rank - 2) - 2 * FUSS) / unfumbled(self.rank)
            fire = [
                share * toll for toll in tolls(self.forecast.ours, place.gaps, [c.ours for c in place.covers])
            ]
            exposure = place.exposure.mixed(rest.exposure, KEEPS_GOING ** (self.rank - 2))
            yield self._plan(place, self.forecast.staying(fire, exposure))._replace(place=rest)

    def _plan(self, place: _Place, staying: Staying) -> _Plan:
        lead, rounds = math.log(staying.ours / staying.theirs), min(staying.ours, staying.theirs)
        punches = min(place.gaps) < self.field.ranges.melee
        return _Plan(place, lead, rounds, 1 / staying.ours, self._blow(place), punches)

    @cached_property
    def _retreats(self) -> dict[_Place, _Place]:
        firing = (p for p in (self.here, *self.goals) if min(p.gaps) >= self.field.ranges.void_edge)
        return {place: self._place(pose) for place in firing if (pose := self.stations.retreat(place.pose))}

    def _gap(self, enemy: str) -> Inches:
        pair = (self.battle, self.figure.id, enemy)
        return 0 if self.field.in_reach(*pair) else self.field.gap(*pair).inches

    def _cost(self, start: _Place, end: _Place) -> int:
        way = min(self.stations.distance(start.pose, end.pose), FAR)
        return 0 if start is end else self.field.cost(self.figure, way)

    def _place(self, pose: Pose) -> _Place:
        if pose not in self._places:
            toy, ranges = replace(self.stations.toy, pose=pose), self.field.ranges
            gaps = [rough_gap(toy, enemy) for enemy in self._toys]
            frees = (ranges.retreat if e.id in self._foes else ranges.melee for e in self.forecast.enemies)
            engaged = any(gap < free for gap, free in zip(gaps, frees, strict=True))
            self._places[pose] = self._weighed(pose, gaps, engaged=engaged)
        return self._places[pose]

    def _weighed(self, pose: Pose, gaps: list[Inches], *, engaged: bool) -> _Place:
        forecast, there = self.forecast, self.figure.set_down(pose)
        covers = [exchange(self.field, self.battle, there, enemy) for enemy in forecast.enemies]
        exposure = exposed_to(forecast.theirs, gaps, [cover.theirs for cover in covers])
        fire = tolls(forecast.ours, gaps, [cover.ours for cover in covers])
        return _Place(pose, gaps, covers, engaged, exposure, forecast.staying(fire, exposure))


@lru_cache(maxsize=4)
def _turn(field: Field, battle: Battle) -> _Turn:
    """Most attacks miss, and leave nothing to weigh again."""
    return _Turn(field, battle)
