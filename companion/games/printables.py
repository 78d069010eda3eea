"""What a game has for the printer, as plain values."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from companion.geometry.grids import Cell, Grid, HexGrid

House = TypeVar("House")


@dataclass(frozen=True)
class MatTerrain:
    name: str
    effect: str  # for the mat's key: "Costs 2, 1 harm"
    icon: str = ""  # the app's icon for it, which the printer draws if it can
    symbol: str = ""  # printed in place of an icon. Plain ground has neither.


@dataclass(frozen=True)
class Mat:
    title: str
    grid: Grid
    terrain: Mapping[Cell, MatTerrain] = field(default_factory=dict)
    letters: Mapping[Cell, str] = field(default_factory=dict)  # such as a race's start and finish

    @staticmethod
    def plain(grid: Grid) -> "Mat":
        return Mat("Hex mat" if isinstance(grid, HexGrid) else "Square mat", grid)


@dataclass(frozen=True)
class MapSet(Generic[House]):
    """Mats with a game's own maps on them. `companion print` takes `--mat races`, or `--race 2` for one."""

    singular: str
    plural: str
    count: int
    mats: Callable[[House], tuple[Mat, ...]]
