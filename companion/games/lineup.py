"""Who plays. A match freezes its line-up, so a later change to the roster leaves it alone."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.games.forms import Value
from companion.games.house_rules import Lists
from companion.geometry.footprint import Footprint

MAX_SIDES = 12
MAX_ENTRANTS = 80
_SEVERAL = re.compile(
    r"\w (and|&|\+) \w|\w[&+]\w|^the .*[^s]s$|^(we|you|they|kids|boys|girls)$", re.IGNORECASE
)


@dataclass(frozen=True)
class Side:
    name: str
    by_app: bool = False
    colour: str = ""  # a colour's name; without one, it wears the colour of its number
    player: str = ""  # who plays it, if they have given their name

    def doing(self, singular: str, plural: str) -> str:
        """Its name with the verb that agrees: "Red wins", but "Mum and Dad win" and "Marines win"."""
        several = _SEVERAL.search(self.name) if self.name == self.player else self.name.endswith("s")
        return f"{self.name} {plural if several else singular}"


@dataclass(frozen=True)
class Entrant:
    id: str  # also the id of its piece, and of its toy
    name: str
    side: int | None = None  # an index into the line-up's sides; None while on the bench
    kind: str = ""  # a key into the game's house data
    stats: Mapping[str, int] = field(default_factory=dict)
    footprint: Footprint = field(default_factory=Footprint)
    mode_footprints: Mapping[str, Footprint] = field(default_factory=dict)
    worth: float = 0.0  # what it adds to its side, to tell whether a fight is fair
    summary: str = ""
    fights_for: int | None = None  # the side that it is made for, in a game whose sides differ in kind

    def footprint_in(self, mode: str) -> Footprint:
        return self.mode_footprints.get(mode, self.footprint)


@dataclass(frozen=True)
class Lineup:
    sides: tuple[Side, ...]
    entrants: tuple[Entrant, ...]  # each has a side, and each side has an entrant
    options: Mapping[str, Value] = field(default_factory=dict)  # one for each of the game's options
    virtual: bool = False  # played on the virtual table, even where a camera is set up
    tape_only: bool = False  # real toys and no camera: the app knows no places, and asks for ranges
    rules_name: str = ""  # of the set of house rules that its options and lists came from
    rule_lists: Lists = field(default_factory=dict)  # named actions and the like

    def names_of(self, entrant: Entrant) -> tuple[str, ...]:
        """By which a house rule can pick it out: its own, its side's, its player's and its colour's."""
        side = self.sides[entrant.side or 0]
        return entrant.name, side.name, side.player, side.colour
