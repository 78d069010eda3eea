"""Moving on the mat: the squares in reach, and what a figure's move costs."""

import math
from dataclasses import replace
from functools import lru_cache

from companion.games.answers import Moved
from companion.games.close_calls import MoveReading, close_call
from companion.games.doom.house import House
from companion.games.doom.pool import Pool
from companion.games.doom.state import Creature, Skirmish, Stepping
from companion.games.doom.targeting import attacks_on
from companion.games.rules import Preview
from companion.games.square_mat.straddles import BETWEEN_SQUARES, OFF_THE_MAT, squares_under
from companion.games.square_mat.terrain import AHEAD, Terrain
from companion.games.view import Line, Mark, Tone
from companion.games.wording import counted, percent
from companion.geometry.grids import Cell
from companion.geometry.pose import Pose

DIAGONALS = ((1, 1), (-1, 1), (-1, -1), (1, -1))


@lru_cache(maxsize=4)
def _doors(terrain: Terrain) -> dict[Cell, list[Cell]]:
    """Each open square's neighbours. A diagonal may not cut the corner of a wall or cover."""
    return {
        cell: [
            Cell(cell.column + x, cell.row + y)
            for x, y in (*AHEAD, *DIAGONALS)
            if terrain.open.issuperset((cell.column + a, cell.row + b) for a in (0, x) for b in (0, y))
        ]
        for cell in terrain.open
    }


def distances(
    terrain: Terrain, starts: list[Cell], blocked: frozenset[Cell] = frozenset()
) -> dict[Cell, int]:
    """In squares on foot, from the nearest start."""
    doors, found = _doors(terrain), dict.fromkeys(starts, 0)
    queue = list(found)
    for cell in queue:
        for door in doors[cell]:
            if door not in found and door not in blocked:
                found[door] = found[cell] + 1
                queue.append(door)
    return found


def walk(skirmish: Skirmish, creature: Creature) -> dict[Cell, int]:
    """It passes through allies, but not enemies."""
    enemies = frozenset(enemy.cell for enemy in skirmish.enemies_of(creature))
    return distances(skirmish.terrain, [creature.cell], enemies)


def pace(house: House, creature: Creature) -> int:
    return min(house.crawl, creature.speed) if creature.prone else creature.speed


def allowance(house: House, skirmish: Skirmish) -> int:
    """The most squares that the active creature can move now."""
    if isinstance(skirmish.step, Stepping):
        return skirmish.step.squares
    return pace(house, skirmish.active) * skirmish.actions


def actions_for(house: House, skirmish: Skirmish, squares: int) -> int:
    return 0 if isinstance(skirmish.step, Stepping) else math.ceil(squares / pace(house, skirmish.active))


def in_reach(house: House, skirmish: Skirmish) -> dict[Cell, int]:
    """Where the active creature can stop, and how many squares away that is."""
    most, taken = allowance(house, skirmish), {creature.cell for creature in skirmish.living}
    return {cell: n for cell, n in walk(skirmish, skirmish.active).items() if n <= most and cell not in taken}


def readings(skirmish: Skirmish, pose: Pose) -> list[Cell]:
    return [cell for cell in squares_under(pose.point) if cell in skirmish.terrain.grid]


def standing_at(skirmish: Skirmish, creature: Creature, pose: Pose) -> Creature:
    return replace(creature, cell=readings(skirmish, pose)[0], heading=pose.heading)


def misplaced(skirmish: Skirmish, creature: Creature, pose: Pose) -> str | None:
    """Why not even the players' say-so can put a creature here."""
    cells = readings(skirmish, pose)
    if len(cells) != 1:
        return BETWEEN_SQUARES if cells else OFF_THE_MAT
    if cells[0] not in skirmish.terrain.open:
        return "Nobody can stand on a wall or cover."
    others = (other for other in skirmish.living if other.id != creature.id)
    return next((f"{other.name} is on that square." for other in others if other.cell == cells[0]), None)


def charged(house: House, skirmish: Skirmish, pose: Pose) -> int | str:
    """The squares that the active creature walks to get here, or why the rules bar it."""
    mover = skirmish.active
    if fault := misplaced(skirmish, mover, pose):
        return fault
    squares, most = walk(skirmish, mover).get(readings(skirmish, pose)[0]), allowance(house, skirmish)
    if squares is None:
        return "There is no way through to that square."
    if squares > most:
        return (
            f"That is {squares} squares, and {mover.name} can go {most}." + " Stand up first." * mover.prone
        )
    return squares or f"{mover.name} is already on that square."


def preview(house: House, skirmish: Skirmish, move: Moved) -> Preview:
    pose = move.legs[-1]
    cells = readings(skirmish, pose)
    if len(cells) > 1:
        poses = {cell: replace(skirmish.active, cell=cell, heading=pose.heading).pose for cell in cells}
        prices = {cell: _price(house, skirmish, charged(house, skirmish, poses[cell])) for cell in cells}
        return close_call(move, [MoveReading(poses[cell], cell, prices[cell]) for cell in cells], "squares")
    squares = charged(house, skirmish, pose)
    if isinstance(squares, str):
        too_far = cells and walk(skirmish, skirmish.active).get(cells[0], 0) > allowance(house, skirmish)
        marks = tuple(Mark(cell, Tone.BAD, "close") for cell in cells)
        return Preview(squares, marks=marks, remark="too far" if too_far else "")
    moved = standing_at(skirmish, skirmish.active, pose)
    route = tuple(map(skirmish.terrain.grid.centre, _trail(skirmish, moved.cell)))
    attacks, actions = lines_of_attack(house, skirmish, moved), actions_for(house, skirmish, squares)
    return Preview(
        _price(house, skirmish, squares),
        (Line(route, Tone.REACH), *attacks),
        route=route,
        cost=counted(actions, "action") if actions else counted(squares, "square"),
        remark="in range" if attacks else "",
    )


def lines_of_attack(house: House, skirmish: Skirmish, attacker: Creature) -> list[Line]:
    """A line to each enemy that it could attack, with its best chance. The likeliest comes first."""
    pools = {
        enemy: Pool(max(attack.modifier for attack in attacks))
        for enemy in skirmish.enemies_of(attacker)
        if (attacks := attacks_on(house, skirmish, attacker, enemy))
    }
    return [
        Line(
            (attacker.pose.point, enemy.pose.point),
            Tone.WARNING if pool.modifier < 0 else Tone.GOOD,
            percent(pool.chance),
            target=enemy.id,
        )
        for enemy, pool in sorted(pools.items(), key=lambda each: -each[1].modifier)
    ]


def _trail(skirmish: Skirmish, end: Cell) -> list[Cell]:
    squares, doors, trail = walk(skirmish, skirmish.active), _doors(skirmish.terrain), [end]
    while left := squares[trail[-1]]:
        trail.append(next(door for door in doors[trail[-1]] if squares.get(door) == left - 1))
    return trail[::-1]


def _price(house: House, skirmish: Skirmish, squares: int | str) -> str:
    if isinstance(squares, str):
        return "not allowed"
    actions = actions_for(house, skirmish, squares)
    return f"{counted(squares, 'square')} · {counted(actions, 'action') if actions else 'free'}"
