"""A toy as it stands in its form, until it is saved to the table and the rosters."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, count, repeat
from typing import Any, Self

from companion.games.names import name_key
from companion.games.roster import OWN_SHAPE, RosterEntry, RosterSpec, StatValues, ToyMode
from companion.games.rules import Game
from companion.geometry.kit import pair_with, widened
from companion.geometry.pose import Inches
from companion.geometry.table import Shape, Table, Toy
from companion.setup.enrolment import (
    PLAIN_FOOTPRINT,
    Rosters,
    free_pair,
    guessed_modes,
    id_for_new_toy,
    known_toys,
    renamed,
    unmarked,
    without,
)
from companion.storage.checking import MAX_NAME
from companion.storage.ids import id_from_name
from companion.storage.roster_file import MAX_ENTRIES
from companion.storage.table_schema import MARKERS_IN_DICTIONARY, MAX_FIGURES


@dataclass
class ToyDraft:
    """A toy as it stands on the form. Nothing is kept until `saved`."""

    game: Game[Any, Any] | None  # whose stats it is being given; None for a toy that needs none
    entry: RosterEntry  # its id is empty until it has been saved
    shapes: dict[str, Shape] = field(default_factory=dict)  # by mode; empty for a toy with no marker
    guessed: set[str] = field(default_factory=set)  # modes whose footprints still follow from the stats
    spare_name: str = "Toy"  # for a player who types none
    adopted: RosterEntry | None = None  # the roster's entry that a new toy is, while it bears that name
    played: Mapping[str, str] = field(default_factory=dict)  # the toys' names in saved matches, by id
    _own_stats: StatValues = field(default_factory=dict)  # to go back to
    _first_stats: StatValues = field(default_factory=dict)

    @classmethod
    def new(cls, game: Game[Any, Any] | None, house: Any = None, shape: Shape | None = None) -> Self:
        draft = cls(game, RosterEntry("", ""))
        if shape:
            draft.shapes = dict.fromkeys((OWN_SHAPE, *(mode.key for mode in draft.modes)), shape)
            draft.guessed = set(draft.shapes)
        if draft.spec:
            draft.take(draft.spec.presets(house)[0])
            draft._first_stats = draft.entry.stats
        elif shape:
            draft.fit(OWN_SHAPE, shape.with_footprint(PLAIN_FOOTPRINT))
        return draft

    @classmethod
    def met(cls, game: Game[Any, Any] | None, house: Any, table: Table, shape: Shape) -> Self:
        """One topper of a pair brings the other with it."""
        draft = cls.new(game, house, shape)
        if pair := draft.possible_pair(table):
            draft.mark(pair)
        return draft

    @classmethod
    def of(cls, game: Game[Any, Any] | None, entry: RosterEntry, toy: Toy | None) -> Self:
        shapes = {OWN_SHAPE: toy.shape, **toy.modes} if toy else {}
        guessed = guessed_modes(game.roster, entry, toy) if game and game.roster and toy else set()
        return cls(game, entry, shapes, guessed, entry.name)

    @property
    def spec(self) -> RosterSpec[Any] | None:
        return self.game.roster if self.game else None

    @property
    def modes(self) -> tuple[ToyMode, ...]:
        return self.spec.modes if self.spec else ()

    def shape_in(self, mode: str) -> Shape:
        return self.shapes.get(mode, self.shapes[OWN_SHAPE])

    def possible_pair(self, table: Table) -> tuple[int, int] | None:
        return free_pair(table, self.markers[0], self.entry.id) if len(self.modes) > 1 else None

    def take(self, preset: RosterEntry) -> None:
        self.spare_name = self.spare_name if self.entry.id else preset.name
        self.become(replace(self.entry, stats=preset.stats))

    def become(self, entry: RosterEntry) -> None:
        self.entry, self.shapes = entry, self._shapes_for(entry)

    def adopt(self, entry: RosterEntry) -> None:
        """Takes a roster entry's stats. Nothing else of it is taken until it is saved under that name."""
        self._release()
        self.adopted, self._own_stats = entry, self.entry.stats
        self.become(replace(self.entry, stats=entry.stats))

    def rename(self, name: str, waiting: Sequence[RosterEntry] = ()) -> None:
        """A waiting entry's name typed in full adopts it, unless the player has chosen other stats."""
        if self.adopted and name_key(name) != name_key(self.adopted.name):
            self._release()
        self.entry = replace(self.entry, name=name)
        named = next((each for each in waiting if name_key(each.name) == name_key(name)), None)
        if named and not self.adopted and self.entry.stats == self._first_stats:
            self.adopt(named)

    def fit(self, mode: str, shape: Shape) -> None:
        if shape.footprint != self.shape_in(mode).footprint:
            self.guessed.discard(mode)
        self.shapes[mode] = shape

    def change_marker(self, marker: int, changed: Callable[[Shape], Shape]) -> None:
        """In every mode that uses it, or the topper that was printed with it."""
        markers = pair_with(marker) or (marker,)
        self.shapes = {mode: changed(s) if s.marker in markers else s for mode, s in self.shapes.items()}

    def mount(self, height: Inches | None, offset: Inches) -> None:
        """Moves the marker, in every mode: to a base card, or to the top of the toy."""
        self.shapes = {m: replace(s, height=height, offset=offset, sled="") for m, s in self.shapes.items()}

    def seat(self, sled: str, print_scale: float | None) -> None:
        self.shapes = {mode: replace(s, sled=sled).seated(print_scale) for mode, s in self.shapes.items()}

    def mark(self, markers: Sequence[int]) -> None:
        """Gives its modes these markers in turn, and any more modes the first."""
        for mode, marker in zip(self.modes, chain(markers, repeat(markers[0])), strict=False):
            self.shapes[mode.key] = replace(self.shape_in(mode.key), marker=marker)

    def mode_with(self, marker: int) -> str:
        return next((mode for mode, shape in self.shapes.items() if shape.marker == marker), OWN_SHAPE)

    @property
    def markers(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(shape.marker for shape in self.shapes.values()))

    def namesake(self, table: Table, rosters: Rosters) -> RosterEntry | None:
        """Another toy that has the name just given to this one. One with no stats here has the form's."""
        key = name_key(self.entry.name)
        if self.entry.id and key == name_key(self.spare_name):
            return None
        roster = rosters.get(self.game.key, ()) if self.game else ()
        chosen = [each for each in roster if self.adopted and each.id == self.adopted.id]
        others = [RosterEntry(each.id, each.name, self.entry.stats) for each in known_toys(table, rosters)]
        likeliest_first = [*chosen, *unmarked(table, roster), *roster, *others]
        return next((e for e in likeliest_first if name_key(e.name) == key and e.id != self.entry.id), None)

    def own_name(self, table: Table, rosters: Rosters) -> str:
        """The name as typed, with a number after it if another toy has it."""
        wanted = " ".join(self.entry.name.split()) or self.spare_name
        if self.entry.id and name_key(wanted) == name_key(self.spare_name):
            return wanted
        taken = {name_key(other.name) for other in known_toys(table, rosters) if other.id != self.entry.id}
        numbered = (f"{wanted[: MAX_NAME - 5]} {n}" for n in count(2))
        return next(name for name in chain([wanted], numbered) if name_key(name) not in taken)

    def own_id(self, table: Table, rosters: Rosters) -> str:
        name, taken = self.own_name(table, rosters), {each.id for each in known_toys(table, rosters)}
        if not self.entry.name.strip():  # a spare name says nothing of which toy it is
            return self.entry.id or id_from_name(name, {*taken, *self.played})
        return self.entry.id or id_for_new_toy(name, taken, self.played)

    def saved(self, table: Table, rosters: Rosters, into: RosterEntry | None = None) -> tuple[Table, Rosters]:
        """Saves it as its own toy or, with `into`, as that one. Raises ValueError if there is no room."""
        entry = into or replace(
            self.entry, id=self.own_id(table, rosters), name=self.own_name(table, rosters)
        )
        if into:
            table, rosters = without(table, rosters, self.entry.id)
        toys = {toy.id: toy for toy in table.toys}
        if self.shapes:
            shapes = self._shapes_for(entry)
            modes = {mode: shape for mode, shape in shapes.items() if shape != shapes[OWN_SHAPE]}
            toys[entry.id] = Toy(entry.id, entry.name, shapes[OWN_SHAPE], modes)
        if self.game:
            entries = {each.id: each for each in rosters.get(self.game.key, ())} | {entry.id: entry}
            rosters = {**rosters, self.game.key: tuple(entries.values())}
        if len(toys) > MAX_FIGURES or any(len(roster) > MAX_ENTRIES for roster in rosters.values()):
            raise ValueError(
                f"There is room for {MAX_ENTRIES} toys, {MAX_FIGURES} with markers. Delete one first."
            )
        if max(self.markers, default=0) >= MARKERS_IN_DICTIONARY[table.dictionary]:
            table = replace(table, dictionary=widened(table.dictionary))
        return renamed(replace(table, toys=tuple(toys.values())), rosters, {entry.id: entry.name})

    def _shapes_for(self, entry: RosterEntry) -> dict[str, Shape]:
        if not (self.spec and self.guessed):
            return self.shapes
        typical = self.spec.enlist(entry)
        return self.shapes | {m: self.shapes[m].with_footprint(typical.footprint_in(m)) for m in self.guessed}

    def _release(self) -> None:
        if self.adopted and self.entry.stats == self.adopted.stats:
            self.become(replace(self.entry, stats=self._own_stats))
        self.adopted = None
