"""The players' last word: hit points set by hand, a tank put anywhere, a side conceding."""

from dataclasses import replace

from companion.games.answers import LifeSet, Moved
from companion.games.rules import Outcome
from companion.games.square_mat.layout import LayingOut
from companion.games.square_mat.phases import Deploying, Ordering
from companion.games.tanks.driving import Route
from companion.games.tanks.moves import charged, misplaced, stance_at
from companion.games.tanks.opening import next_build, order_if_settled
from companion.games.tanks.state import Acting, Battle, Building, Firing, Moving
from companion.games.tanks.turns import by, carry_on, destroyed, drive_along


def refusal(battle: Battle, answer: LifeSet | Moved) -> str | None:
    tank = battle.tank(answer.piece)
    if isinstance(answer, Moved):
        return misplaced(battle, tank, answer.legs[-1])
    if answer.life and misplaced(battle, tank, tank.stance.pose):
        return f"Another tank stands where {tank.name} fell: move it first."
    return None


def set_life(battle: Battle, answer: LifeSet) -> Outcome[Battle]:
    tank = battle.tank(answer.piece)
    events = [by(tank, "overrule", f"The players set {tank.name}’s hit points to {answer.life}.")]
    events += [destroyed(tank)] * bool(tank.hit_points and not answer.life)
    return _resumed(battle.with_tank(replace(tank, hit_points=answer.life))).after(*events)


def concede(battle: Battle, side: int) -> Outcome[Battle]:
    tanks = tuple(replace(tank, hit_points=0) if tank.side == side else tank for tank in battle.tanks)
    return _resumed(replace(battle, tanks=tanks))


def place(battle: Battle, move: Moved) -> Outcome[Battle]:
    """It counts as the move that the tank has rolled for, if any, unless it is given no length."""
    tank, its_turn = battle.tank(move.piece), move.piece == battle.active.id
    its_move = its_turn and isinstance(battle.step, Moving) and move.length != 0
    if its_move and isinstance(route := charged(battle, move), Route):
        return drive_along(battle, route)
    event = by(tank, "overrule", f"The players move {tank.name} by hand.")
    battle = battle.with_tank(replace(tank, stance=stance_at(battle, move.legs[-1])))
    if its_move:
        return carry_on(battle, event)
    if its_turn and battle.drive:
        battle = replace(battle, drive=replace(battle.drive, steps=(battle.active.stance,)))
    return Outcome(battle, (event,))


def _resumed(battle: Battle) -> Outcome[Battle]:
    """Drops whatever the battle was waiting for, if the tank that it concerned can no longer do it."""
    if len(battle.sides_left) < 2:
        return Outcome(battle)
    match battle.step:
        case LayingOut() | Deploying():
            return Outcome(battle)
        case Building(tank):
            return Outcome(battle if battle.tank(tank).hit_points else next_build(battle, after=tank))
        case Ordering() as step:
            return order_if_settled(battle, step.among([tank.id for tank in battle.living]))
        case Firing(shot) if not all(battle.tank(t).hit_points for t in (shot.shooter, shot.target) if t):
            return carry_on(battle)
        case Acting("turn") if battle.active.hit_points:
            return Outcome(battle.at(Acting()))
    return Outcome(battle) if battle.active.hit_points else carry_on(battle)
