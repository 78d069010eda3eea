"""Skirmishes set up by hand on a blank mat, with the first creature to play."""

from dataclasses import replace

from companion.games.answers import Moved
from companion.games.doom.game import DOOM
from companion.games.doom.recruits import enlisted
from companion.games.doom.state import Acting, Skirmish
from companion.games.lineup import Entrant
from companion.games.square_mat.terrain import Ground, Terrain
from companion.geometry.grids import Cell
from companion.geometry.pose import Pose
from tests.games.playing import house_of, referee_for
from tests.games.square_mat.table import Table

HOUSE = house_of(DOOM)
DEMONS = {demon.name for demon in HOUSE.demons}


def one(name, column, row, **changes):
    """Everyone has 20 health, so that these tests outlast changes to the balance."""
    creature = enlisted(HOUSE, Entrant(name, name, int(name in DEMONS), kind=name))
    return replace(creature, **{"cell": Cell(column, row), "health": 20, "full_health": 20, **changes})


def skirmish(*creatures, walls=(), cover=()):
    terrain = Terrain.blank(24, 12)
    for ground, squares in ((Ground.WALL, walls), (Ground.COVER, cover)):
        for square in squares:
            terrain = terrain.painted(Cell(*square), ground)
    referee = referee_for(DOOM, [Entrant(c.id, c.name, c.side, kind=c.name) for c in creatures])
    return Table(referee, Skirmish(terrain, creatures, Acting(), round=1, turn=1, actions=HOUSE.actions))


def standoff(*, walls=(), cover=(), **sergeant):
    """The Sergeant, with an Assault Rifle, five squares from the Flame Imp."""
    return skirmish(one("Sergeant", 2, 5, **sergeant), one("Flame Imp", 7, 5), walls=walls, cover=cover)


def to(column, row, piece="Sergeant", overruled=False):
    return Moved(piece, (Pose(column + 0.5, row + 0.5),), overruled=overruled)
