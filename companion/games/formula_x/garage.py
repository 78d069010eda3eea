"""A racer's numbers: its Saber's, its pilot's and its gadgets', added up."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

from companion.games.formula_x.course import FINISH, START, Course, Toll, Tolls, hexes_to_finish
from companion.games.formula_x.house import House, Saber, TerrainType
from companion.games.formula_x.state import Racer
from companion.geometry.grids import Cell

# Each of a pilot's stats, and the Saber's stat that it changes.
PILOT_STATS = {"Strength": "damage", "Expertise": "speed", "Intelligence": "armor", "Perception": "endurance"}
SABER_STATS = ("speed", "damage", "armor", "endurance", "range")
LOWEST_2D6 = 2


@dataclass(frozen=True)
class Specs:
    speed: int
    damage: int
    armor: int
    endurance: int
    range: int
    shield: int
    drag: int
    gadgets: tuple[str, ...]

    @property
    def hexes(self) -> int:
        """The length of a move, before the d6 is added."""
        return self.speed // 10


class Garage:
    def __init__(self, house: House) -> None:
        self.house = house
        self.sabers = {saber.name: saber for saber in house.sabers}
        self.gadgets = {gadget.name: gadget for gadget in house.gadgets}
        self.terrains = {terrain.symbol: terrain for terrain in house.terrains}
        self._passable = house.passable
        self._tolls = {saber.name: self._tolls_of(saber) for saber in house.sabers}
        self._specs = cache(self._added_up)

    def bonus(self, total: int) -> int:
        return self.house.pilot_bonuses[total - LOWEST_2D6]

    def specs(self, racer: Racer) -> Specs:
        assert racer.saber is not None
        return self._specs(racer.saber, racer.stat_rolls, racer.bought)

    def tolls(self, racer: Racer) -> Tolls:
        assert racer.saber is not None
        return self._tolls[racer.saber]

    def repaired(self, racer: Racer) -> Racer:
        specs = self.specs(racer)
        return replace(racer, armor=specs.armor, endurance=specs.endurance, attackers=(), drag=0)

    def points(self, racer: Racer) -> int:
        return sum(prize(self.house.points, place) for place in racer.places)

    def distances(self, course: Course) -> Mapping[Cell, int]:
        """The distance to F from every hex that a Saber can reach."""
        return hexes_to_finish(course, self._passable)

    def _added_up(self, name: str, stat_rolls: tuple[int, ...], bought: tuple[str, ...]) -> Specs:
        saber = self.sabers[name]
        gadgets = [self.gadgets[gadget] for gadget in (saber.gadget, *bought)]
        pilot = dict(zip(PILOT_STATS.values(), map(self.bonus, stat_rolls), strict=True))
        totals = {
            stat: max(1, pilot.get(stat, 0) + sum(getattr(part, stat) for part in (saber, *gadgets)))
            for stat in SABER_STATS
        }
        return Specs(
            **totals,
            shield=sum(gadget.shield for gadget in gadgets),
            drag=sum(gadget.drag for gadget in gadgets),
            gadgets=tuple(gadget.name for gadget in gadgets),
        )

    def _tolls_of(self, saber: Saber) -> Tolls:
        open_terrain = (terrain for terrain in self.house.terrains if not terrain.blocks)
        return ((START, Toll()), (FINISH, Toll()), *((t.symbol, self._toll(saber, t)) for t in open_terrain))

    def _toll(self, saber: Saber, terrain: TerrainType) -> Toll:
        if terrain.name in saber.fast_on:
            return Toll(min(self.house.fast_cost, terrain.cost))
        return Toll(terrain.cost, terrain.harm + self.house.extra_harm * (terrain.name in saber.hurt_by))


def prize(prizes: tuple[int, ...], place: int | None) -> int:
    return prizes[place - 1] if place and place <= len(prizes) else 0
