"""What a game tells the app of its roster: the stats that the players' own toys have in that game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from companion.games.lineup import Entrant

House = TypeVar("House")
StatValues: TypeAlias = Mapping[str, int]  # by column
NamedValues: TypeAlias = Mapping[str, Mapping[str, int]]  # by column, then by name: a Deluxe is size 4

OWN_SHAPE = ""  # the mode that every toy has


@dataclass(frozen=True)
class RosterEntry:
    """One toy in one game's roster."""

    id: str  # the id of its toy in the table file
    name: str
    stats: StatValues = field(default_factory=dict)
    notes: tuple[tuple[str, str], ...] = ()  # a collector's own columns, kept as they came


Roster: TypeAlias = tuple[RosterEntry, ...]


@dataclass(frozen=True)
class StatColumn:
    """A whole number: a key in the roster's file, a column in its spreadsheets, and a stepper on its form."""

    key: str
    least: int = 1
    most: int = 99
    synonyms: tuple[str, ...] = ()  # as good as the key, in any file
    headings: tuple[str, ...] = ()  # that a spreadsheet may use in its place, the likeliest first

    @property
    def label(self) -> str:
        return self.key.replace("_", " ").capitalize()


class ToyMode(NamedTuple):
    """A shape that a toy can take, with a footprint of its own."""

    key: str
    label: str  # a noun, since the ruler says "Jazz is a vehicle"
    how: str = ""  # to get the toy into it: "Transform it"
    starts: bool = False  # every match starts with the toys in it


@dataclass(frozen=True)
class RosterSpec(Generic[House]):
    noun: str  # what its file calls one entry: [[fighter]]
    columns: tuple[StatColumn, ...]
    enlist: Callable[[RosterEntry], Entrant]  # with footprints for a toy that nobody has measured
    presets: Callable[[House], Roster]  # stats in one tap. A new toy starts as the first.
    named_values: Callable[[House], NamedValues] = lambda house: {}
    totals: Callable[[StatValues], Mapping[str, str]] = lambda stats: {}  # shown under the form, by label
    modes: tuple[ToyMode, ...] = ()  # for toys that change shape; the first is OWN_SHAPE
    presets_hint: str = "Pick a kind."
    columns_hint: str = "Or set each number."
    file: str = ""  # in the data folder, in place of rosters/GAME.toml
