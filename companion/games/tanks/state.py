"""A battle at one moment. States are stored, so their fields are part of the match format."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from companion.games.square_mat.layout import LayingOut
from companion.games.square_mat.phases import Deploying, Ordering
from companion.games.square_mat.terrain import Terrain
from companion.games.tanks.build import DISABLED_UNDER, Build
from companion.games.tanks.driving import Stance
from companion.geometry.grids import Cell
from companion.geometry.pose import Pose

OFF_STAGE = Stance(0, 0, 0)  # stands in until the tanks are deployed


@dataclass(frozen=True)
class Tank:
    id: str
    name: str
    side: int
    build: Build
    hit_points: int
    stance: Stance = OFF_STAGE
    in_ambush: bool = False

    @property
    def pose(self) -> Pose:
        return self.stance.pose

    @property
    def disabled(self) -> bool:
        return self.hit_points < DISABLED_UNDER

    @property
    def damage(self) -> int:
        return max(self.build.hit_points - self.hit_points, 0)


@dataclass(frozen=True)
class Shot:
    shooter: str
    target: str | None  # None for a wall or cover
    square: Cell  # the one that is aimed at
    skill: int  # Shoot, or Defense in an ambush
    defense: int
    covered: bool


@dataclass(frozen=True)
class Drive:
    """The rest of a move that an ambush has interrupted. The tank is recorded at its far end."""

    steps: tuple[Stance, ...]  # from where it is caught
    passed: tuple[str, ...] = ()  # ambushers that have had their chance at it


@dataclass(frozen=True)
class Building:
    tank: str
    kind: Literal["building"] = "building"


@dataclass(frozen=True)
class Acting:
    page: Literal["actions", "turn", "terrain"] = "actions"
    kind: Literal["acting"] = "acting"


@dataclass(frozen=True)
class Rolling:
    purpose: Literal["move", "repair", "restore"]
    kind: Literal["rolling"] = "rolling"


@dataclass(frozen=True)
class Moving:
    moves: int
    kind: Literal["moving"] = "moving"


@dataclass(frozen=True)
class Firing:
    shot: Shot
    stage: Literal["offered", "to_hit", "full", "partial"] = "to_hit"
    kind: Literal["firing"] = "firing"


Step: TypeAlias = LayingOut | Building | Deploying | Ordering | Acting | Rolling | Moving | Firing


@dataclass(frozen=True)
class Battle:
    terrain: Terrain
    tanks: tuple[Tank, ...]  # in turn order, once there is one
    step: Step
    round: int = 0
    turn: int = 0
    up: int = 0  # the index of the tank whose turn it is
    drive: Drive | None = None
    dents: tuple[tuple[Cell, int], ...] = ()  # the damage that standing walls have taken
    last_shot_round: int = 0

    @property
    def active(self) -> Tank:
        return self.tanks[self.up]

    @property
    def living(self) -> list[Tank]:
        return [tank for tank in self.tanks if tank.hit_points]

    @property
    def sides_left(self) -> set[int]:
        return {tank.side for tank in self.living}

    @property
    def deployed(self) -> bool:
        return not isinstance(self.step, LayingOut | Building | Deploying)

    def tank(self, tank_id: str) -> Tank:
        return next(tank for tank in self.tanks if tank.id == tank_id)

    def enemies_of(self, tank: Tank) -> list[Tank]:
        return [other for other in self.living if other.side != tank.side]

    def hulls(self, *but: str | None) -> frozenset[Cell]:
        """The squares under tanks."""
        return frozenset(cell for tank in self.living if tank.id not in but for cell in tank.stance.squares)

    def free_for(self, tank: Tank) -> frozenset[Cell]:
        return self.terrain.open - self.hulls(tank.id)

    def with_tank(self, changed: Tank) -> "Battle":
        return replace(self, tanks=tuple(changed if tank.id == changed.id else tank for tank in self.tanks))

    def at(self, step: Step) -> "Battle":
        return replace(self, step=step)

    def on(self, terrain: Terrain) -> "Battle":
        return replace(self, terrain=terrain)
