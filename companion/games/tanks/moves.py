"""A toy's move, read as squares: the route that is charged, or why there is none."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.games.answers import Moved
from companion.games.close_calls import MoveReading, close_call, ending_at
from companion.games.rules import Preview
from companion.games.square_mat.straddles import BETWEEN_SQUARES, OFF_THE_MAT
from companion.games.tanks.build import DIE, DISABLED_UNDER
from companion.games.tanks.driving import LEFT, RIGHT, Route, Stance, readings, routes
from companion.games.tanks.gunnery import hit_on, shot_at
from companion.games.tanks.state import Battle, Drive, Moving, Shot, Tank
from companion.games.view import Line, Mark, Tone
from companion.games.wording import counted
from companion.geometry.pose import Pose

DISABLED = f"Disabled: repair to {DISABLED_UNDER} hit points to move."
BLOCKED = "A wall, cover or a tank is in the way."
MOST_WAYPOINTS = DIE  # no move has more steps than this
LONGEST_COSTED = 2 * DIE  # past this, a refusal does not trouble to count


def misplaced(battle: Battle, tank: Tank, pose: Pose) -> str | None:
    """Why not even the players' say-so can put a tank here."""
    stances = readings(pose, battle.terrain.grid)
    if len(stances) != 1:
        return BETWEEN_SQUARES if stances else OFF_THE_MAT
    return None if battle.free_for(tank).issuperset(stances[0].squares) else BLOCKED


def stance_at(battle: Battle, pose: Pose) -> Stance:
    return readings(pose, battle.terrain.grid)[0]


def charged(battle: Battle, move: Moved) -> Route | str:
    """The active tank's route, or why the rules bar it."""
    tank = battle.active
    if tank.disabled:
        return DISABLED
    if fault := misplaced(battle, tank, move.legs[-1]):
        return fault
    end, free = stance_at(battle, move.legs[-1]), battle.free_for(tank)
    if not isinstance(battle.step, Moving):
        is_turn = end in (tank.stance.turned(LEFT), tank.stance.turned(RIGHT))
        return Route((end,), turns=1) if is_turn else "Tap Move and roll first."
    moves = battle.step.moves
    # A player who tries one square and settles on another is not charged for the detour they cannot afford.
    for via in (_waypoints(battle, move.legs[:-1]), ()):
        if (route := routes(tank.stance, free, moves, via).get(end)) is not None:
            return route
    if (route := routes(tank.stance, free, LONGEST_COSTED).get(end)) is not None:
        return f"That takes {route.cost} moves, and {tank.name} has {moves}."
    return f"No way there in {counted(moves, 'move')}. Tanks cannot reverse."


def ambushes(battle: Battle, drive: Drive) -> Iterator[tuple[Shot, Drive]]:
    """Each shot that the active tank's drive invites, in order, with the drive as it then stands."""
    mover, passed = battle.active, drive.passed
    waiting = [tank for tank in battle.enemies_of(mover) if tank.in_ambush]
    for index, step in enumerate(drive.steps if waiting else ()):
        caught = replace(mover, stance=step)
        for ambusher in waiting:
            if ambusher.id not in passed and (shot := shot_at(battle, ambusher, caught, ambush=True)):
                passed = (*passed, ambusher.id)
                if hit_on(shot) >= 1:
                    yield shot, Drive(drive.steps[index:], passed)


def preview(battle: Battle, move: Moved) -> Preview:
    stances = readings(move.legs[-1], battle.terrain.grid)
    if len(stances) > 1:
        costed = [(s, charged(battle, ending_at(move, s.pose))) for s in stances]
        costed.sort(key=lambda pair: isinstance(pair[1], str))
        priced = [MoveReading(stance.pose, stance.front, _price(battle, route)) for stance, route in costed]
        return close_call(move, priced, "squares")
    route = charged(battle, move)
    if isinstance(route, str):
        too_far = isinstance(battle.step, Moving) and not misplaced(battle, battle.active, move.legs[-1])
        marks = tuple(Mark(c, Tone.BAD, "close") for s in stances for c in s.squares)
        return Preview(route, marks=marks, remark="too far" if too_far else "")
    tank, centre = battle.active, battle.terrain.grid.centre
    moved = replace(tank, stance=stances[0])
    trail = (*(centre(stance.rear) for stance in (tank.stance, *route.steps)), centre(moved.stance.front))
    shots = [shot for enemy in battle.enemies_of(tank) if (shot := shot_at(battle, moved, enemy))]
    traps = [Mark(shot.square, Tone.BAD, "eye") for shot, _ in ambushes(battle, Drive(route.steps))]
    return Preview(
        _price(battle, route) + " · into an ambush" * bool(traps),
        lines=(
            Line(trail, Tone.REACH),
            *(
                Line((trail[-1], centre(shot.square)), Tone.GOOD, "In the lane", target=shot.target)
                for shot in shots
            ),
        ),
        marks=tuple(traps),
        route=tuple(stance.pose.point for stance in (tank.stance, *route.steps)),
        cost=counted(route.cost, "move") if isinstance(battle.step, Moving) else "a quarter turn",
        remark="into an ambush" if traps else "in range" if shots else "",
    )


def _price(battle: Battle, route: Route | str) -> str:
    if isinstance(route, str):
        return "out of reach"
    if isinstance(battle.step, Moving):
        return f"{route.cost} of {counted(battle.step.moves, 'move')}"
    return "Quarter turn, the whole action"


def _waypoints(battle: Battle, rests: Sequence[Pose]) -> list[Stance]:
    tank = battle.active
    clean = [stance_at(battle, pose) for pose in rests if not misplaced(battle, tank, pose)]
    return clean[-MOST_WAYPOINTS:]
