"""A figure's stats, and the numbers that follow from them."""

import math
from dataclasses import astuple, dataclass, fields

MAX_STAT = 99
MAX_SIZE = 999


@dataclass(frozen=True)
class Stats:
    """The tech specs from the box. Each is at least 1."""

    strength: int
    intelligence: int
    speed: int
    endurance: int
    rank: int
    courage: int
    fireblast: int
    skill: int


STAT_NAMES = tuple(stat.name for stat in fields(Stats))


@dataclass(frozen=True)
class Fighter:
    id: str  # the id of its toy in the table file
    name: str
    size: int
    stats: Stats
    extra_life: int = 0  # this and the next come from house rules
    extra_critical: int = 0

    @property
    def life(self) -> int:
        return max(self.size + math.ceil(self.stats.endurance / 4) + self.extra_life, 1)

    @property
    def critical_on(self) -> int:
        """A hit with this roll or less is critical."""
        return max(1 + math.ceil(self.stats.intelligence / 4) + self.extra_critical, 0)

    @property
    def fight_value(self) -> float:
        return sum(astuple(self.stats)) / 4 + self.size
