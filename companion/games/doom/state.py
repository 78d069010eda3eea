"""A skirmish at one moment. States are stored, so their fields are part of the match format."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from companion.games.square_mat.layout import LayingOut
from companion.games.square_mat.phases import Deploying, Ordering
from companion.games.square_mat.terrain import Terrain
from companion.geometry.footprint import Footprint
from companion.geometry.grids import Cell
from companion.geometry.pose import Degrees, Pose

BASE = Footprint(diameter=0.9)
OFF_STAGE = Cell(0, 0)  # stands in until the creatures are deployed


@dataclass(frozen=True)
class Creature:
    id: str
    name: str
    side: int
    health: int
    full_health: int
    speed: int
    weapons: tuple[str, ...]
    held: str | None  # None for a demon, which may use any of its attacks
    items: tuple[str, ...] = ()
    cell: Cell = OFF_STAGE
    heading: Degrees = 0.0  # no rule reads it: it is kept so that nobody is asked to turn a figure
    prone: bool = False
    aim: int = 0  # added to its next attack

    @property
    def pose(self) -> Pose:
        return Pose(self.cell.column + 0.5, self.cell.row + 0.5, self.heading)


@dataclass(frozen=True)
class Attack:
    weapon: str
    targets: tuple[str, ...]  # the one that is aimed at comes first
    reasons: tuple[tuple[str, int], ...]  # what makes up the worst target's modifier

    @property
    def modifier(self) -> int:
        return sum(value for _, value in self.reasons)


@dataclass(frozen=True)
class Acting:
    page: Literal["actions", "gear", "weapon"] = "actions"
    target: str = ""  # whom the weapon is being picked for
    kind: Literal["acting"] = "acting"


@dataclass(frozen=True)
class Attacking:
    attack: Attack
    usable: tuple[int, ...] = ()  # none before the roll, several to pick from, then the one that hit
    kind: Literal["attacking"] = "attacking"


@dataclass(frozen=True)
class Stepping:
    squares: int
    kind: Literal["stepping"] = "stepping"


Step: TypeAlias = LayingOut | Deploying | Ordering | Acting | Attacking | Stepping


@dataclass(frozen=True)
class Skirmish:
    terrain: Terrain
    creatures: tuple[Creature, ...]  # in turn order, once there is one
    step: Step
    round: int = 0
    turn: int = 0
    up: int = 0  # the index of the creature whose turn it is
    actions: int = 0
    gained_action: bool = False  # only once a turn, so that every turn ends
    last_attack_round: int = 0

    @property
    def active(self) -> Creature:
        return self.creatures[self.up]

    @property
    def living(self) -> list[Creature]:
        return [creature for creature in self.creatures if creature.health]

    @property
    def sides_left(self) -> set[int]:
        return {creature.side for creature in self.living}

    @property
    def deployed(self) -> bool:
        return not isinstance(self.step, LayingOut | Deploying)

    def creature(self, creature_id: str) -> Creature:
        return next(creature for creature in self.creatures if creature.id == creature_id)

    def enemies_of(self, creature: Creature) -> list[Creature]:
        return [other for other in self.living if other.side != creature.side]

    def with_creature(self, changed: Creature) -> "Skirmish":
        return replace(self, creatures=tuple(changed if c.id == changed.id else c for c in self.creatures))

    def at(self, step: Step) -> "Skirmish":
        return replace(self, step=step)

    def on(self, terrain: Terrain) -> "Skirmish":
        return replace(self, terrain=terrain)
