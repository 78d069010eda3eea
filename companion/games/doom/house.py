"""What the project adds to the source, as players may edit it in house.toml."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from typing import Annotated, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from companion.games.doom.pool import FACES
from companion.games.square_mat.maps import MOST_SQUARES, Maps, Title, check_distinct

MOST_ENTRIES = 40
MOST_CARRIED = 4
MOST_DICE = 10
DICE_SIDES = (4, 6, 8, 10, 12, 20)
STANDS_UP_ON, STAYS_DOWN_ON = 11, 13  # all that the source tells of the chart

Modifier = Annotated[int, Field(ge=-3, le=3)]
Squares = Annotated[int, Field(ge=1, le=MOST_SQUARES)]


class HouseEntry(BaseModel, frozen=True):
    model_config = ConfigDict(extra="forbid")


class Word(StrEnum):
    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        """As people type it: "Auto-fire", "stand_up"."""
        return next((word for word in cls if _letters(word) == _letters(str(value))), None)


class Does(Word):
    NOTHING = "nothing"
    STAND_UP = "stand up"
    FALL_PRONE = "fall prone"
    LOSE_ACTION = "lose action"
    GAIN_ACTION = "gain action"
    KNOCK_DOWN = "knock down"
    RECOIL = "recoil"
    HEAL = "heal"
    AIM = "aim"
    STEP = "step"
    DAMAGE = "damage"


class Trait(Word):
    FOCUSED = "focused"
    LINE = "line"
    AUTO_FIRE = "auto-fire"


MOST_AMOUNT = {Does.RECOIL: 99, Does.HEAL: 99, Does.AIM: 3, Does.STEP: 10, Does.DAMAGE: 99}


class Effect(HouseEntry, frozen=True):
    effect: Does
    amount: int = 0

    @model_validator(mode="after")
    def _has_its_amount(self) -> Self:
        most = MOST_AMOUNT.get(self.effect)
        if most is None and self.amount:
            raise ValueError(f'"{self.effect}" takes no amount: delete it')
        if most and not 1 <= self.amount <= most:
            raise ValueError(f'"{self.effect}" needs an amount from 1 to {most}')
        return self


class ChartRow(Effect, frozen=True):
    roll: Annotated[int, Field(ge=FACES[0], le=FACES[-1])]


class Item(Effect, frozen=True):
    name: Title

    @model_validator(mode="after")
    def _works_on_its_user(self) -> Self:
        if self.effect in (Does.DAMAGE, Does.KNOCK_DOWN):
            raise ValueError(f'an item has no target, so it cannot "{self.effect}": make it a weapon')
        return self


class Dice(NamedTuple):
    number: int
    sides: int
    bonus: int

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}" + f"{self.bonus:+}" * bool(self.bonus)

    def total(self, rolled: Iterable[int]) -> int:
        return max(sum(rolled) + self.bonus, 1)


class Weapon(HouseEntry, frozen=True):
    name: Title
    damage: str
    range: Squares  # 1 makes it a melee attack
    long_range: Squares | None = None
    modifier: Modifier = 0
    traits: tuple[Trait, ...] = ()

    @property
    def dice(self) -> Dice:
        return _dice(self.damage)

    @property
    def reach(self) -> int:
        return self.long_range or self.range

    @property
    def melee(self) -> bool:
        return self.reach == 1

    @field_validator("damage")
    @classmethod
    def _tidied(cls, damage: str) -> str:
        return str(_dice(damage))

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.reach < self.range:
            raise ValueError(f"long_range must be {self.range} or more, like its range")
        if {Trait.LINE, Trait.AUTO_FIRE} <= set(self.traits):
            raise ValueError('a weapon cannot be both "line" and "auto-fire": keep one')
        return self


class Profile(HouseEntry, frozen=True):
    """A Marine or a demon on the bench."""

    name: Title
    health: Annotated[int, Field(ge=1, le=999)]
    speed: Annotated[int, Field(ge=1, le=12)]
    weapons: Annotated[tuple[Title, ...], Field(min_length=1, max_length=MOST_CARRIED)]
    items: Annotated[tuple[Title, ...], Field(max_length=MOST_CARRIED)] = ()
    worth: Annotated[float, Field(gt=0, le=999)]
    sample: bool = False  # in the fair sample skirmish


class Modifiers(HouseEntry, frozen=True):
    cover: Modifier
    long_range: Modifier
    shooting_at_prone: Modifier
    striking_at_prone: Modifier
    striking_while_prone: Modifier


Profiles = Annotated[tuple[Profile, ...], Field(min_length=1, max_length=MOST_ENTRIES // 2)]


class House(HouseEntry, frozen=True):
    actions: Annotated[int, Field(ge=1, le=4)]
    crawl: Squares
    unarmed: Weapon
    chart: tuple[ChartRow, ...]
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=MOST_ENTRIES)]
    items: Annotated[tuple[Item, ...], Field(max_length=MOST_ENTRIES)] = ()
    marines: Profiles
    demons: Profiles
    modifiers: Modifiers
    maps: Maps

    def row(self, result: int) -> ChartRow:
        return self.chart[result - 1]

    def weapon(self, name: str) -> Weapon:
        return next(w for w in (*self.weapons, self.unarmed) if w.name.casefold() == name.casefold())

    def item(self, name: str) -> Item:
        return next(item for item in self.items if item.name.casefold() == name.casefold())

    @field_validator("chart")
    @classmethod
    def _has_every_roll(cls, chart: tuple[ChartRow, ...]) -> tuple[ChartRow, ...]:
        rolls = [row.roll for row in chart]
        if wrong := [f"{rolls.count(face)} for {face}" for face in FACES if rolls.count(face) != 1]:
            raise ValueError(f"each roll from 1 to 20 needs one row, but there are {', '.join(wrong)}")
        standing = {row.roll for row in chart if row.effect is Does.STAND_UP}
        if STANDS_UP_ON not in standing or STAYS_DOWN_ON in standing:
            raise ValueError(f'the source has "stand up" on {STANDS_UP_ON}, and not on {STAYS_DOWN_ON}')
        return tuple(sorted(chart, key=lambda row: row.roll))

    @model_validator(mode="after")
    def _names_match(self) -> Self:
        for named in ((*self.weapons, self.unarmed), self.items, (*self.marines, *self.demons)):
            check_distinct(each.name for each in named)
        for profile in (*self.marines, *self.demons):
            _check_known(profile, profile.weapons, "weapons", [weapon.name for weapon in self.weapons])
            _check_known(profile, profile.items, "items", [item.name for item in self.items])
            if len({name.casefold() for name in profile.weapons}) < len(profile.weapons):
                raise ValueError(f"{profile.name} carries the same weapon twice: keep one")
        if not all(any(profile.sample for profile in side) for side in (self.marines, self.demons)):
            raise ValueError("the sample skirmish needs a Marine and a demon with sample = true")
        return self


def _check_known(profile: Profile, carried: Iterable[str], section: str, known: list[str]) -> None:
    for name in carried:
        if name.casefold() not in map(str.casefold, known):
            raise ValueError(
                f'{profile.name} has "{name}", which is not among the {section}: {", ".join(known)}'
            )


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.casefold()))


@cache
def _dice(text: str) -> Dice:
    found = re.fullmatch(r"\s*(\d{0,2})\s*d\s*(\d{1,2})\s*(?:([+-])\s*(\d{1,2}))?\s*", text, re.IGNORECASE)
    if not found:
        raise ValueError(f'"{text[:20]}" is not a roll: write it like "d8", "2d6" or "2d6+1"')
    dice = Dice(int(found[1] or 1), int(found[2]), int(found[3] + found[4]) if found[3] else 0)
    if not 1 <= dice.number <= MOST_DICE or dice.sides not in DICE_SIDES:
        raise ValueError(f'"{dice}" cannot be rolled: use 1 to {MOST_DICE} of d4, d6, d8, d10, d12 or d20')
    return dice
