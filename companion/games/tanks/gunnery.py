"""The lane of fire, the shots that it allows, and their exact odds."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache

from companion.games.square_mat.terrain import crosses
from companion.games.tanks.build import DIE, FACES, chance_of, halved
from companion.games.tanks.driving import Stance
from companion.games.tanks.state import Battle, Shot, Tank
from companion.games.wording import counted
from companion.geometry.grids import Cell, Grid

COVER_PENALTY = 2
WALL_STRENGTH = 5


def in_lane(stance: Stance, square: Cell) -> bool:
    ahead, left = stance.offset_of(square)
    return ahead >= 1 and abs(left) <= 1


def lane(stance: Stance, mat: Grid) -> Iterator[Cell]:
    """Nearest first, to the edge of the mat."""
    ahead = 1
    while stance.square_at(ahead, 0) in mat:
        yield from (c for left in (0, 1, -1) if (c := stance.square_at(ahead, left)) in mat)
        ahead += 1


def in_sight(battle: Battle, shooter: Tank, squares: Iterable[Cell]) -> list[Cell]:
    """Those that no wall or tank hides."""
    front, hulls = shooter.stance.front, battle.hulls(shooter.id)
    unwalled = (square for square in squares if not battle.terrain.sightline(front, square).walled)
    return [square for square in unwalled if not crosses(front, square, hulls)]


def shot_at(battle: Battle, shooter: Tank, target: Tank, *, ambush: bool = False) -> Shot | None:
    """The best line to either of the target's squares. The two stand where these say, not the battle."""
    shots, front = [], shooter.stance.front
    for square in target.stance.squares:
        if in_lane(shooter.stance, square):
            line = battle.terrain.sightline(front, square)
            if not line.walled and not crosses(front, square, battle.hulls(shooter.id, target.id)):
                skill = shooter.build.defense if ambush else shooter.build.shoot
                shots.append(Shot(shooter.id, target.id, square, skill, target.build.defense, line.covered))
    return min(shots, key=lambda s: (s.covered, shooter.stance.offset_of(s.square)[0]), default=None)


def shots_at_terrain(battle: Battle, shooter: Tank) -> list[Shot]:
    terrain, front = battle.terrain, shooter.stance.front
    obstacles = (square for square in lane(shooter.stance, terrain.grid) if square not in terrain.open)
    return [
        Shot(shooter.id, None, square, shooter.build.shoot, 0, terrain.sightline(front, square).covered)
        for square in in_sight(battle, shooter, obstacles)
    ]


def hit_on(shot: Shot) -> int:
    return shot.skill - COVER_PENALTY * shot.covered


def full_on(shot: Shot) -> int:
    return hit_on(shot) - shot.defense


@cache
def damage_odds(hit: int, full: int) -> dict[int, Fraction]:
    """The chance of each amount of damage, 0 included, for a shot that hits on so much or less."""
    odds = dict.fromkeys(range(DIE + 1), Fraction(0))
    odds[0] = 1 - chance_of(hit)
    for face in FACES:
        odds[face] += chance_of(full) / DIE
        odds[halved(face)] += (chance_of(hit) - chance_of(full)) / DIE
    return odds


def whereabouts(stance: Stance, square: Cell) -> str:
    """Where a square lies, as the crew would say it, since a mat has no numbers on it."""
    ahead, left = stance.offset_of(square)
    return f"{counted(ahead, 'square')} ahead" + {1: ", on the left", 0: "", -1: ", on the right"}[left]
