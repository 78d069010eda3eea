"""What the project adds to the source, as players may edit it in house.toml."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from companion.games.forms import MAX_NAME_LENGTH
from companion.games.lineup import MAX_ENTRANTS
from companion.games.transformers.fighter import MAX_SIZE, MAX_STAT, Stats

MAX_KINDS = 30  # of sizes, and of presets

Stat = Annotated[int, Field(ge=1, le=MAX_STAT)]
Title = Annotated[str, Field(min_length=1, max_length=MAX_NAME_LENGTH)]
Size = Annotated[int, Field(ge=1, le=MAX_SIZE)]


class StatPreset(BaseModel, frozen=True):
    """Stats for a toy whose box is lost."""

    model_config = ConfigDict(extra="forbid")

    name: Title
    size: Size
    stats: tuple[Stat, Stat, Stat, Stat, Stat, Stat, Stat, Stat]

    @property
    def tech_specs(self) -> Stats:
        return Stats(*self.stats)


class Sample(StatPreset, frozen=True):
    """A figure of the sample roster."""

    side: Annotated[int, Field(ge=0, le=1)] | None = None  # in the fair sample line-up


class House(BaseModel, frozen=True):
    model_config = ConfigDict(extra="forbid")

    sizes: Annotated[dict[Title, Size], Field(min_length=1, max_length=MAX_KINDS)]
    presets: Annotated[tuple[StatPreset, ...], Field(min_length=1, max_length=MAX_KINDS)]
    samples: Annotated[tuple[Sample, ...], Field(min_length=2, max_length=MAX_ENTRANTS)]
