"""What the project adds to the source, as players may edit it in house.toml."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationInfo,
    field_validator,
    model_validator,
)

from companion.games.forms import MAX_NAME_LENGTH
from companion.games.formula_x.course import FINISH, START, Course, hexes_to_finish
from companion.games.lineup import MAX_SIDES

RACES = 5
MAX_MAP_SIDE = 40

Gender: TypeAlias = Literal["woman", "man", "other"]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME_LENGTH)]
Stat = Annotated[int, Field(ge=1, le=200)]
Bonus = Annotated[int, Field(ge=-100, le=100)]
Amount = Annotated[int, Field(ge=0, le=100)]
Prize = Annotated[int, Field(ge=0, le=100_000)]
Cost = Annotated[float, Field(ge=0.5, le=10, multiple_of=0.5)]


class NamedEntry(BaseModel, frozen=True):
    model_config = ConfigDict(extra="forbid")

    name: Name


class Pilot(NamedEntry, frozen=True):
    gender: Gender = "other"
    side: Annotated[int, Field(ge=0, lt=MAX_SIDES)] | None = None  # in the sample line-up

    @field_validator("gender", mode="before")
    @classmethod
    def _in_any_case(cls, gender: object) -> object:
        return gender.strip().lower() if isinstance(gender, str) else gender


class TerrainType(NamedEntry, frozen=True):
    symbol: Annotated[str, StringConstraints(to_upper=True)]
    icon: Annotated[str, Field(max_length=MAX_NAME_LENGTH)] = ""
    cost: Cost = 1
    harm: Amount = 0
    blocks: bool = False

    @field_validator("symbol")
    @classmethod
    def _one_free_character(cls, symbol: str) -> str:
        if len(symbol) != 1 or symbol.isspace() or symbol in (START, FINISH):
            raise ValueError(f"a symbol is one character, and not {START}, {FINISH} or a space")
        return symbol


class Gadget(NamedEntry, frozen=True):
    speed: Bonus = 0
    damage: Bonus = 0
    armor: Bonus = 0
    endurance: Bonus = 0
    range: Bonus = 0
    shield: Amount = 0
    drag: Amount = 0
    price: Prize | None = None  # None keeps it out of the shop

    @property
    def effect(self) -> str:
        amounts = self.model_dump(exclude={"name", "price"})
        return ", ".join(f"{stat.title()} {amount:+}" for stat, amount in amounts.items() if amount)


class Saber(NamedEntry, frozen=True):
    """Named for its planet."""

    speed: Stat
    damage: Stat
    armor: Stat
    endurance: Stat
    range: Stat
    gadget: Name
    fast_on: tuple[Name, ...] = ()
    hurt_by: tuple[Name, ...] = ()


class Map(NamedEntry, frozen=True):
    hexes: Annotated[str, Field(max_length=10 * MAX_MAP_SIDE**2)]

    @cached_property
    def course(self) -> Course:
        rows = ("".join(line.upper().split()) for line in self.hexes.splitlines())
        return Course(tuple(row for row in rows if row))

    @model_validator(mode="after")
    def _is_a_race(self) -> Self:
        rows = self.course.rows
        for symbol in (START, FINISH):
            if (count := "".join(rows).count(symbol)) != 1:
                raise ValueError(f"{self.name} needs one {symbol}, and has {count}")
        [(width, _)] = Counter(map(len, rows)).most_common(1)
        for number, row in enumerate(rows, 1):
            if len(row) != width:
                raise ValueError(f"row {number} of {self.name} has {len(row)} hexes, and the others {width}")
        if max(width, len(rows)) > MAX_MAP_SIDE:
            raise ValueError(f"{self.name} is over {MAX_MAP_SIDE} hexes a side")
        return self


class House(BaseModel, frozen=True):
    model_config = ConfigDict(extra="forbid")

    points: tuple[Prize, Prize, Prize]
    credits: tuple[Prize, Prize, Prize]
    peaceful_rounds: Amount
    pilot_bonuses: Annotated[tuple[Bonus, ...], Field(min_length=11, max_length=11)]
    pilots: Annotated[tuple[Pilot, ...], Field(min_length=2, max_length=50)]
    terrains: Annotated[tuple[TerrainType, ...], Field(min_length=1, max_length=20)]
    fast_cost: Cost
    extra_harm: Amount
    gadgets: Annotated[tuple[Gadget, ...], Field(max_length=50)]
    sabers: Annotated[tuple[Saber, ...], Field(min_length=MAX_SIDES, max_length=50)]
    maps: Annotated[tuple[Map, ...], Field(min_length=RACES, max_length=RACES)]

    @property
    def passable(self) -> frozenset[str]:
        return frozenset({START, FINISH, *(t.symbol for t in self.terrains if not t.blocks)})

    @field_validator("sabers")
    @classmethod
    def _naming_in_any_case(cls, sabers: tuple[Saber, ...], info: ValidationInfo) -> tuple[Saber, ...]:
        gadgets, terrains = info.data.get("gadgets", ()), info.data.get("terrains", ())
        return tuple(
            saber.model_copy(
                update={
                    "gadget": _as_spelled(saber.gadget, gadgets),
                    "fast_on": tuple(_as_spelled(name, terrains) for name in saber.fast_on),
                    "hurt_by": tuple(_as_spelled(name, terrains) for name in saber.hurt_by),
                }
            )
            for saber in sabers
        )

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if mistakes := [*self._repeats(), *self._saber_mistakes(), *self._map_mistakes()]:
            raise ValueError("; ".join(mistakes))
        return self

    def _repeats(self) -> Iterator[str]:
        for kind in ("pilots", "terrains", "sabers", "gadgets"):
            for name in _repeated(entry.name for entry in getattr(self, kind)):
                yield f"two {kind} are called {name}"
        for symbol in _repeated(terrain.symbol for terrain in self.terrains):
            yield f"two terrains have the symbol {symbol}"
        sides = sorted(pilot.side for pilot in self.pilots if pilot.side is not None)
        if len(sides) < 2 or sides != list(range(len(sides))):
            yield "two or more pilots need a side, each their own, counting from 0"

    def _saber_mistakes(self) -> Iterator[str]:
        gadgets = [gadget.name for gadget in self.gadgets]
        terrains = [terrain.name for terrain in self.terrains if not terrain.blocks]
        for saber in self.sabers:
            if saber.gadget not in gadgets:
                yield f"{saber.name}’s gadget {saber.gadget} is not one of {', '.join(gadgets)}"
            for name in (*saber.fast_on, *saber.hurt_by):
                if name not in terrains:
                    yield f"{saber.name}’s terrain {name} is not one of {', '.join(terrains)}"
            for name in sorted({*saber.fast_on} & {*saber.hurt_by}):
                yield f"{saber.name} is both fast on {name} and hurt by it"

    def _map_mistakes(self) -> Iterator[str]:
        symbols = {START, FINISH, *(terrain.symbol for terrain in self.terrains)}
        for race in self.maps:
            course = race.course
            if unknown := sorted(set("".join(course.rows)) - symbols):
                yield f"{race.name} uses {' '.join(unknown)}, which no terrain has as its symbol"
            elif course.start not in hexes_to_finish(course, self.passable):
                yield f"no way leads from {START} to {FINISH} on {race.name}"
            if course.grid != self.maps[0].course.grid:
                yield f"{race.name} is not the size of {self.maps[0].name}, and one mat must serve for all"


def _as_spelled(name: str, entries: Sequence[NamedEntry]) -> str:
    alike = [entry.name for entry in entries if entry.name.casefold().split() == name.casefold().split()]
    return alike[0] if len(alike) == 1 else name


def _repeated(names: Iterable[str]) -> list[str]:
    return [name for name, count in Counter(names).items() if count > 1]
