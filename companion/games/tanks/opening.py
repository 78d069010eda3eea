"""Before the first turn: building the tanks, and rolling for order."""

from dataclasses import replace

from companion.games.answers import Filled
from companion.games.rules import Outcome
from companion.games.square_mat.phases import Deploying, Ordering
from companion.games.tanks.build import DIE, Build
from companion.games.tanks.state import Battle, Building
from companion.games.tanks.turns import begin_turn, by
from companion.games.wording import counted


def next_build(battle: Battle, after: str | None = None) -> Battle:
    done = battle.tanks.index(battle.tank(after)) + 1 if after else 0
    waiting = [tank for tank in battle.tanks[done:] if tank.hit_points]
    return battle.at(Building(waiting[0].id) if waiting else Deploying())


def build(battle: Battle, step: Building, form: Filled) -> Outcome[Battle]:
    skills = Build.of(form.values)
    tank = replace(battle.tank(step.tank), build=skills, hit_points=skills.hit_points)
    event = by(tank, "note", f"{tank.name} is built: {skills.summary}.")
    return Outcome(next_build(battle.with_tank(tank), after=tank.id), (event,))


def roll_for_order(battle: Battle, step: Ordering, roll: int) -> Outcome[Battle]:
    tank = battle.tank(step.roll_off.waiting_for or "")
    moves = tank.build.moves(roll)
    # A roll-off puts the lowest first: here that is the most moves, and then the lower die.
    step = Ordering(step.roll_off.rolled(tank.id, roll - moves * (DIE + 1)))
    event = by(tank, "roll", f"{tank.name} rolls {roll} for turn order: {counted(moves, 'move')}.")
    return order_if_settled(battle, step).after(event)


def order_if_settled(battle: Battle, step: Ordering) -> Outcome[Battle]:
    if step.roll_off.waiting_for:
        return Outcome(battle.at(step))
    tanks = sorted(battle.tanks, key=lambda tank: step.place_of(tank.id))
    return begin_turn(replace(battle, tanks=tuple(tanks), round=1), 0)
