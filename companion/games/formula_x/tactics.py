"""How the app races. It weighs every answer by the same coin: hexes gained on the field."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from companion.games.answers import Chose, Filled, Moved
from companion.games.forms import filled_in
from companion.games.formula_x import battle
from companion.games.formula_x.briefing import GO
from companion.games.formula_x.championship import LEAVE, TO_THE_SHOP
from companion.games.formula_x.course import Course, tolls_to_finish
from companion.games.formula_x.driving import reachable
from companion.games.formula_x.garage import Garage, Specs
from companion.games.formula_x.options import Options
from companion.games.formula_x.race import HOLD_FIRE, RACE_ON, STAY
from companion.games.formula_x.state import Phase, Racer, Season
from companion.games.questions import Choice, Form, Question
from companion.games.rules import Candidate
from companion.geometry.grids import Cell
from companion.geometry.pose import Pose

MEAN_D6 = 3.5
# A lead of this many hexes makes a racer e times as likely to win.
HEXES_OF_LUCK = 4.0
# What it is worth, in hexes, to have e times the Endurance.
HEXES_FOR_ENDURANCE = 8.0
# Of its chances, the share that a racer loses by being one hit from a wreck; squared for two hits.
PERIL = 0.4
MOST_LEAD = 20  # in lots of luck; it keeps every chance above zero
HOPELESS = -1000.0
# What a point of each stat is worth over a race, in hexes. Speed counts by its whole hexes a turn.
# Toughness counts for much, as whoever leads is shot at, and a wreck earns neither points nor credits.
WORTH = {
    "hexes": 5.0,
    "damage": 0.08,
    "armor": 0.2,
    "endurance": 0.22,
    "range": 0.3,
    "shield": 0.6,
    "drag": 0.4,
}


@dataclass(frozen=True)
class Tactics:
    garage: Garage
    options: Options

    def candidates(self, state: Season, question: Question) -> list[Candidate]:
        if isinstance(question, Form):
            return [Candidate(Filled(filled_in(question.fields, {})), 0)]
        if not isinstance(question, Choice) or question.side is None:
            return [Candidate(Chose((TO_THE_SHOP if state.phase is Phase.SHOP else GO).key), 0)]
        if state.phase is Phase.MOVE:
            return list(self._moves(state))
        if state.phase in (Phase.DECIDE, Phase.AIM):
            return list(self._attacks(state))
        racer = next(racer for racer in state.racers if racer.side == question.side)
        worth = self._saber_worth if state.phase is Phase.PICK else self._purchase_worth
        return [Candidate(Chose(o.key), worth(state, racer, o.key)) for o in question.options if not o.barred]

    def _moves(self, state: Season) -> Iterator[Candidate]:
        racer, course, routes = state.actor, state.course, reachable(self.garage, state)
        prospects = {cell: self._prospect(course, racer, cell, route.harm) for cell, route in routes.items()}
        shots = self._shot_worths(state)
        worth_a_look = max(prospects.values(), default=0) - max(shots.values())
        yield Candidate(Chose(STAY.key), self._prospect(course, racer, state.on_track[racer.id], 0))
        for cell, score in prospects.items():
            if score >= worth_a_look:
                score += max((shots[r] for r in battle.newly_in_range(self.garage, state, cell)), default=0)
            before, end = map(course.grid.centre, routes[cell].cells[-2:])
            yield Candidate(Moved(racer.id, (Pose(*end, round(before.bearing_to(end))),)), score)

    def _attacks(self, state: Season) -> Iterator[Candidate]:
        if state.phase is Phase.DECIDE:
            yield Candidate(Chose(RACE_ON.key), self._pace(state.actor))
        else:
            yield Candidate(Chose(HOLD_FIRE.key), -1)
        shots = self._shot_worths(state)
        for rival in battle.targets(self.garage, state):
            yield Candidate(Chose(f"attack:{rival}"), shots[rival])

    def _prospect(self, course: Course, racer: Racer, cell: Cell, harm: int) -> float:
        """Minus the hexes that are left by the best way on, and the worth of the Endurance it all takes."""
        left = racer.endurance - harm
        if left <= 0:
            return 2 * HOPELESS
        if cell == course.finish:
            return -HOPELESS - harm
        ways = tolls_to_finish(course, self.garage.tolls(racer))[cell]
        survived = (
            HEXES_FOR_ENDURANCE * math.log((left - way.harm) / racer.endurance) - way.cost
            for way in ways
            if way.harm < left
        )
        return max(survived, default=HOPELESS - ways[0].cost)

    def _pace(self, racer: Racer) -> float:
        return self.garage.specs(racer).hexes + MEAN_D6

    def _shot_worths(self, state: Season) -> Mapping[str, float]:
        """For each rival, the lead that would help the active racer as much as one attack on it."""
        rivals, hit = self._favour(state), float(battle.HIT_CHANCE)
        own, field = rivals.pop(state.actor.id), sum(rivals.values())
        worths = {}
        for rival, favour in rivals.items():
            weakened = max(field - favour * (1 - self._left_by_hit(state.actor, state[rival])), 0)
            wins = hit * own / (own + weakened) + (1 - hit) * own / (own + field)
            loses = hit * weakened / (own + weakened) + (1 - hit) * field / (own + field)
            worths[rival] = HEXES_OF_LUCK * math.log(wins / loses * field / own)
        return worths

    def _favour(self, state: Season) -> dict[str, float]:
        """Each racer's chance of winning, as a share of their sum, after the active one's attack."""
        on_track, leads = state.on_track, {}
        order = list(on_track)
        for racer_id, cell in on_track.items():
            racer = state[racer_id]
            wait = (order.index(racer_id) - order.index(state.actor.id) - 1) % len(order) / len(order)
            turns = wait - self._prospect(state.course, racer, cell, 0) / self._pace(racer)
            turns -= state.phase is Phase.MOVE and racer_id == state.active  # its move is still to come
            leads[racer_id] = -turns * self._pace(state.actor) / HEXES_OF_LUCK
        best = max(leads.values())
        return {racer_id: math.exp(max(lead - best, -MOST_LEAD)) for racer_id, lead in leads.items()}

    def _left_by_hit(self, attacker: Racer, defender: Racer) -> float:
        """The share of its chances that a defender keeps."""
        hits = (defender.armor + defender.endurance) / battle.damage(self.garage, attacker, defender)
        if hits <= 1:
            return 0
        dragged = max(self.garage.specs(attacker).drag - defender.drag, 0)
        survival = (1 - math.pow(PERIL, hits - 1)) / (1 - math.pow(PERIL, hits))
        return survival * math.exp(-dragged / HEXES_OF_LUCK)

    def _saber_worth(self, state: Season, racer: Racer, saber: str) -> float:
        """By its time over the maps to come, roughly, so that the app has more than one favourite."""
        racer = self.garage.repaired(replace(racer, saber=saber))
        maps = (self.garage.house.maps[self.options.map_index(n + 1)] for n in range(self.options.races))
        turns = [-self._prospect(c, racer, c.start, 0) / self._pace(racer) for c in (m.course for m in maps)]
        return -round(2 * sum(turns) / len(turns))

    def _purchase_worth(self, state: Season, racer: Racer, key: str) -> float:
        """Its worth for its price. Leaving is worth the best buy that the next prize could bring in reach."""
        if key != LEAVE.key:
            return self._bargain(racer, key.removeprefix("buy:"))
        if state.race + 1 == self.options.races:
            return 0
        budget, owned = racer.credits + min(self.garage.house.credits), self.garage.specs(racer).gadgets
        dear = [g for g in self.garage.house.gadgets if racer.credits < (g.price or 0) <= budget]
        return max((self._bargain(racer, g.name) for g in dear if g.name not in owned), default=0)

    def _bargain(self, racer: Racer, gadget: str) -> float:
        fitted = replace(racer, bought=(*racer.bought, gadget))
        gain = _worth(self.garage.specs(fitted)) - _worth(self.garage.specs(racer))
        return gain / (self.garage.gadgets[gadget].price or 1)


def _worth(specs: Specs) -> float:
    return sum(float(getattr(specs, stat)) * worth for stat, worth in WORTH.items())
