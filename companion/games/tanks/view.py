"""The arena as the players see it: terrain, the lane of fire, and the squares in reach."""

from collections.abc import Iterator
from dataclasses import replace

from companion.games.tanks.asking import shots_at_enemies
from companion.games.tanks.build import SKILLS
from companion.games.tanks.driving import HULL, routes
from companion.games.tanks.gunnery import WALL_STRENGTH, hit_on, in_sight, lane
from companion.games.tanks.state import Acting, Battle, Building, Firing, Moving, Shot, Tank
from companion.games.view import Line, Mark, Piece, ReferenceCard, Tone, View, Zone
from companion.games.wording import counted
from companion.geometry.footprint import Placed
from companion.geometry.grids import Cell
from companion.geometry.pose import Point


def view(battle: Battle) -> View:
    skills = ((t.name, *(str(getattr(t.build, skill)) for skill in SKILLS)) for t in battle.living)
    return View(
        status=f"Round {battle.round}" if battle.round else "Setting up",
        pieces=tuple(_piece(battle, tank) for tank in battle.tanks),
        zones=tuple(_zones(battle)),
        lines=tuple(_line(battle, shot) for shot in _shots(battle)),
        grid=battle.terrain.grid,
        marks=(*_terrain(battle), *_reach(battle)),
        cards=(ReferenceCard("Skills", (("Tank", *map(str.title, SKILLS)), *skills)),),
        allowance=counted(battle.step.moves, "move") if isinstance(battle.step, Moving) else "",
    )


def _piece(battle: Battle, tank: Tank) -> Piece:
    on_mat = tank.hit_points and battle.deployed
    tags = ("Disabled",) * tank.disabled + ("In ambush",) * tank.in_ambush
    its_turn = battle.round > 0 and tank is battle.active
    return Piece(
        tank.id,
        tank.name,
        tank.side,
        Placed(HULL, tank.stance.pose) if on_mat else None,
        tank.hit_points,
        tank.build.hit_points,
        tags=tags if tank.hit_points else ("Out",),
        active=its_turn or battle.step == Building(tank.id),
        out=not tank.hit_points,
        route_left=tuple(step.pose for step in battle.drive.steps) if its_turn and battle.drive else (),
    )


def _terrain(battle: Battle) -> Iterator[Mark]:
    dents = dict(battle.dents)
    for mark in battle.terrain.marks():
        yield replace(mark, label=f"{dents[mark.cell]}/{WALL_STRENGTH}") if mark.cell in dents else mark


def _reach(battle: Battle) -> Iterator[Mark]:
    """Each square that the tank's front can end on, with the fewest moves that get it there."""
    tank = battle.active
    if isinstance(battle.step, Moving) and not tank.disabled:
        costs: dict[Cell, int] = {}
        for stance, route in routes(tank.stance, battle.free_for(tank), battle.step.moves).items():
            costs[stance.front] = min(route.cost, costs.get(stance.front, route.cost))
        yield from (Mark(cell, Tone.REACH, label=str(cost)) for cell, cost in costs.items() if cost)


def _zones(battle: Battle) -> Iterator[Zone]:
    if not battle.round or len(battle.sides_left) < 2:
        return
    for enemy in battle.enemies_of(battle.active):
        if enemy.in_ambush:
            yield from _lane(battle, enemy, Tone.BAD, "Ambush")
    if isinstance(battle.step, Acting):
        yield from _lane(battle, battle.active, Tone.WARNING, "Lane of fire")
    if battle.drive:
        yield Zone(Placed(HULL, battle.drive.steps[0].pose).outline(), Tone.BAD, "Caught here")


def _lane(battle: Battle, tank: Tank, tone: Tone, label: str) -> Iterator[Zone]:
    """One strip for each unbroken run of clear squares, so that the shadow of a wall shows."""
    clear = set(map(tank.stance.offset_of, in_sight(battle, tank, lane(tank.stance, battle.terrain.grid))))
    for ahead, left in sorted(clear, key=lambda offset: (offset[0], abs(offset[1]), offset[1])):
        if (ahead - 1, left) not in clear:
            far = ahead
            while (far + 1, left) in clear:
                far += 1
            ends = (tank.stance.square_at(each, left) for each in (ahead, far))
            xs, ys = zip(*(c for end in ends for c in (end, (end.column + 1, end.row + 1))), strict=True)
            west, east, south, north = min(xs), max(xs), min(ys), max(ys)
            outline = (Point(west, south), Point(east, south), Point(east, north), Point(west, north))
            yield Zone(outline, tone, label, filled=True)
            label = ""


def _shots(battle: Battle) -> list[Shot]:
    if len(battle.sides_left) < 2:
        return []
    if isinstance(battle.step, Firing):
        return [battle.step.shot]
    return shots_at_enemies(battle) if battle.step == Acting() else []


def _line(battle: Battle, shot: Shot) -> Line:
    ends = (battle.tank(shot.shooter).stance.front, shot.square)
    label = (f"{hit_on(shot)} or less" if hit_on(shot) >= 1 else "No chance") + " · cover" * shot.covered
    tone = Tone.BAD if hit_on(shot) < 1 else Tone.WARNING if shot.covered else Tone.GOOD
    points = tuple(map(battle.terrain.grid.centre, ends))
    return Line(points, tone, label, shot=(shot.shooter, shot.target), target=shot.target)
