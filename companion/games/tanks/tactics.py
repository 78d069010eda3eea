"""How the app plays a tank. Every score is in hit points: dealt, saved, or in prospect."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import cache, cached_property, lru_cache

from companion.games.answers import Chose, Filled, Moved
from companion.games.questions import Choice, Question
from companion.games.rules import Candidate
from companion.games.square_mat.terrain import Terrain, crosses
from companion.games.tanks.asking import TURNS, shot_key, shots_at_enemies
from companion.games.tanks.build import DIE, DISABLED_UNDER, FACES, chance_of
from companion.games.tanks.driving import LEFT, RIGHT, Route, Stance, routes
from companion.games.tanks.gunnery import (
    COVER_PENALTY,
    damage_odds,
    full_on,
    hit_on,
    in_lane,
    shot_at,
    shots_at_terrain,
)
from companion.games.tanks.moves import ambushes
from companion.games.tanks.scouting import Steps, facing_onto, posts, steps_to
from companion.games.tanks.state import Acting, Battle, Building, Drive, Firing, Moving, Shot, Tank

KILL_BONUS = 8.0
DISABLE_BONUS = 1.5
HORIZON = 4.0  # the turns of fire that a place is judged over
CAUTION = 1.0  # damage taken, against damage dealt
OUT_OF_SIGHT = 2.2  # the turns that an enemy needs for a shot that it cannot line up with one action
PATIENT_ROUNDS = 4  # with no shot fired, caution lasts this long
FADING_ROUNDS = 3  # and then runs out over this long, before a draw is offered
UNCERTAINTY = 0.9  # a shot to come, against one in hand
NEVER = -1000.0


def candidates(battle: Battle, question: Question) -> list[Candidate]:
    if isinstance(battle.step, Building):
        return [Candidate(Filled(asdict(battle.tank(battle.step.tank).build)), 0)]
    if not isinstance(question, Choice):
        return []
    if isinstance(battle.step, Firing):
        return [Candidate(Chose("fire"), 1), Candidate(Chose("hold"), 0)]
    crew = _crew(battle.at(Acting()))
    if isinstance(battle.step, Moving):
        drives = (route for route in crew.routes(battle.step.moves) if route.steps)
        return [
            Candidate(Chose("stay"), crew.prospects(Route())),
            *(Candidate(Moved(crew.tank.id, (r.steps[-1].pose,)), crew.prospects(r)) for r in drives),
        ]
    offered = {option.key for option in question.options if not option.barred}
    scores = dict(crew.actions())
    return [Candidate(Chose(key), scores.get(key, NEVER)) for key in sorted(offered)]


class Crew:
    """What the active tank makes of the battle."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.tank = battle.active
        self.enemies = battle.enemies_of(self.tank)
        self.free = battle.free_for(self.tank)
        overdue = max(battle.round - battle.last_shot_round - PATIENT_ROUNDS, 0)
        self.caution = CAUTION * max(1 - overdue / FADING_ROUNDS, 0)
        self._prospects: dict[Route, float] = {}
        self.pace = sum(map(self.tank.build.moves, FACES)) / DIE
        self.manoeuvres = {enemy.id: _manoeuvres(battle, enemy) for enemy in self.enemies}
        # An enemy that has a teammate to shoot at is no greater danger for having this tank too.
        friends = [t for t in battle.living if t.side == self.tank.side and t is not self.tank]
        self.busy = {e.id: max((self._fire_from(e, t) for t in friends), default=0) for e in self.enemies}

    def routes(self, moves: int) -> list[Route]:
        return [] if self.tank.disabled else list(routes(self.tank.stance, self.free, moves).values())

    def actions(self) -> Iterator[tuple[str, float]]:
        tank, staying = self.tank, self.prospects(Route())
        for shot in shots_at_enemies(self.battle):
            yield shot_key(shot), staying + _worth(shot, self.battle.tank(shot.target or ""))
        mended = sum(min(face, tank.damage) for face in FACES) / DIE * float(chance_of(tank.build.repair))
        yield "repair", staying + mended * (0.8 if tank.disabled else 0.6)
        yield "ambush", staying + 0.01
        breaches = {shot_key(s): staying + self._breach(s) for s in shots_at_terrain(self.battle, tank)}
        yield from breaches.items()
        yield "terrain", max(breaches.values(), default=NEVER)
        if not tank.disabled:
            turned = {word: tank.stance.turned(way) for word, way in TURNS.items()}
            turns = {k: self.prospects(Route((s,), 1)) for k, s in turned.items() if s.front in self.free}
            yield from turns.items()
            yield "turn", max(turns.values(), default=NEVER)
            earned = [tank.build.moves(face) for face in FACES]
            scored = [(route.cost, self.prospects(route)) for route in self.routes(max(earned))]
            yield "move", sum(max(score for cost, score in scored if cost <= m) for m in earned) / DIE

    def prospects(self, route: Route) -> float:
        """The worth of ending the turn at the end of this route."""
        if route not in self._prospects:
            self._prospects[route] = self._weigh(route)
        return self._prospects[route]

    def _weigh(self, route: Route) -> float:
        tank = replace(self.tank, stance=route.steps[-1]) if route.steps else self.tank
        danger = sum(max(self._fire_from(enemy, tank), self.busy[enemy.id]) for enemy in self.enemies)
        danger += sum(_worth(shot, tank) for shot, _ in ambushes(self.battle, Drive(route.steps)))
        return self._own_fire(tank) - self.caution * danger

    def _own_fire(self, tank: Tank) -> float:
        shots = ((shot_at(self.battle, tank, enemy), enemy) for enemy in self.enemies)
        if now := max((_worth(shot, enemy) for shot, enemy in shots if shot), default=0):
            return HORIZON * now
        if tank.disabled:
            return 0
        steps = self._steps_to_fire.get(tank.stance, len(self._steps_to_fire))
        rate = max(min(_rate(tank, enemy, covered=False) for enemy in self.enemies), 0.1)
        return UNCERTAINTY * rate * (HORIZON - 1 - (steps - 1) / self.pace)

    def _fire_from(self, enemy: Tank, tank: Tank) -> float:
        if (shot := shot_at(self.battle, enemy, tank)) and hit_on(shot) >= 1:
            return HORIZON * _worth(shot, tank)
        if enemy.disabled:
            return 0
        terrain, chances = self.battle.terrain, self.manoeuvres[enemy.id]
        rates = {covered: _rate(enemy, tank, covered=covered) for covered in (False, True)}
        fire = (HORIZON - OUT_OF_SIGHT) * rates[False]
        for square in tank.stance.squares:
            for stance in facing_onto(terrain.grid, square).intersection(chances):
                line = terrain.sightline(stance.front, square)
                if not line.walled:
                    fire = max(fire, (HORIZON - 2 + chances[stance]) * rates[line.covered])
        return fire

    def _breach(self, shot: Shot) -> float:
        """Worth a turn only when there is no way round, or the tank cannot take it."""
        if hit_on(shot) < 1 and shot.square not in self.battle.terrain.cover:
            return NEVER
        stance = self.tank.stance
        targets = (cell for enemy in self.enemies for cell in enemy.stance.squares if in_lane(stance, cell))
        shields = any(crosses(stance.front, cell, {shot.square}) for cell in targets)
        if shields and (self.tank.disabled or self._walled_in):
            return 0.5
        return 0.4 if self._walled_in and shot.square == stance.square_at(1, 0) else -0.5

    @cached_property
    def _steps_to_fire(self) -> Steps:
        if not self._walled_in:
            return self._steps_by_road
        mat = self.battle.terrain.grid
        blank = Terrain.blank(mat.columns, mat.rows)
        goals = (post for enemy in self.enemies for post in posts(blank, enemy.stance, hulls=frozenset()))
        return steps_to(goals, blank.open, near=self.tank.stance)

    @cached_property
    def _walled_in(self) -> bool:
        return self.tank.stance not in self._steps_by_road

    @cached_property
    def _steps_by_road(self) -> Steps:
        terrain, hulls = self.battle.terrain, self.battle.hulls
        goals = (post for e in self.enemies for post in posts(terrain, e.stance, hulls(self.tank.id, e.id)))
        return steps_to(goals, self.free, near=self.tank.stance)


@lru_cache(maxsize=1)
def _crew(battle: Battle) -> Crew:
    """Choosing to move weighs every place in reach, so the move itself need not weigh them again."""
    return Crew(battle)


def _manoeuvres(battle: Battle, tank: Tank) -> dict[Stance, float]:
    """Where one action could take a tank, with the chance that it rolls enough."""
    if tank.disabled:
        return {}
    earned = [tank.build.moves(face) for face in FACES]
    in_reach = routes(tank.stance, battle.free_for(tank), max(earned))
    chances = {stance: sum(n >= route.cost for n in earned) / DIE for stance, route in in_reach.items()}
    return chances | {tank.stance.turned(LEFT): 1, tank.stance.turned(RIGHT): 1}


def _rate(shooter: Tank, target: Tank, *, covered: bool) -> float:
    hit = shooter.build.shoot - COVER_PENALTY * covered
    return _expected(hit, hit - target.build.defense, target.hit_points)


def _worth(shot: Shot, target: Tank) -> float:
    return _expected(hit_on(shot), full_on(shot), target.hit_points)


@cache
def _expected(hit: int, full: int, hit_points: int) -> float:
    """Damage counts for more on a tank that is nearer its end, so that a team finishes what it starts."""

    def gain(damage: int) -> float:
        left = hit_points - damage
        crippled = DISABLE_BONUS * (left < DISABLED_UNDER <= hit_points) + KILL_BONUS * (left <= 0)
        return min(damage, hit_points) * (1 + 4 / (hit_points + 4)) + crippled

    return sum(float(chance) * gain(damage) for damage, chance in damage_odds(hit, full).items())
