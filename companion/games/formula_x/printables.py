"""The race maps, for the printer."""

from companion.games.formula_x.course import FINISH, START
from companion.games.formula_x.house import RACES, House, Map, TerrainType
from companion.games.printables import MapSet, Mat, MatTerrain


def _printed(terrain: TerrainType) -> MatTerrain:
    harm = f", {terrain.harm} harm" if terrain.harm else ""
    effect = "No way through" if terrain.blocks else f"Costs {terrain.cost:g}{harm}"
    plain = not (terrain.icon or terrain.blocks or terrain.harm) and terrain.cost == 1
    return MatTerrain(terrain.name, effect, terrain.icon, "" if plain else terrain.symbol)


def _mat(race: Map, house: House) -> Mat:
    course, by_symbol = race.course, {terrain.symbol: _printed(terrain) for terrain in house.terrains}
    terrain = {cell: by_symbol[symbol] for cell, symbol in course if symbol in by_symbol}
    return Mat(race.name, course.grid, terrain, {course.start: START, course.finish: FINISH})


RACE_MAPS = MapSet[House](
    "race", "races", RACES, lambda house: tuple(_mat(race, house) for race in house.maps)
)
