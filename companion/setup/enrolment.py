"""Taking a toy onto the table: noticing its marker, and keeping what the player says of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, count, repeat
from typing import Any, Self, TypeAlias

from companion.games.names import name_key
from companion.games.roster import OWN_SHAPE, Roster, RosterEntry, RosterSpec, StatValues, ToyMode
from companion.games.rules import Game
from companion.geometry.footprint import Footprint
from companion.geometry.kit import (
    FIRST_WIDE_MARKER,
    SLEDS,
    TOPPER_PAIRS,
    holds_whole_kit,
    pair_with,
    sled_with,
    widened,
)
from companion.geometry.pose import Inches
from companion.geometry.snapshot import TableSnapshot
from companion.geometry.table import Shape, Table, Toy
from companion.storage.checking import MAX_NAME
from companion.storage.ids import id_from_name
from companion.storage.roster_file import MAX_ENTRIES
from companion.storage.table_schema import MARKERS_IN_DICTIONARY, MAX_FIGURES

LYING_FLAT: Inches = 0.8  # a marker that measures lower than this is on a base card
PLAIN_FOOTPRINT = Footprint(2.0, 2.0)  # to drag into shape, where no game can guess one
SPARES_HEARD = 100  # each further marker is one more thing for a pattern in the carpet to pass for

Rosters: TypeAlias = Mapping[str, Roster]  # by game


def markers_of(table: Table) -> dict[int, Toy]:
    return {shape.marker: toy for toy in table.toys for shape in toy.shapes}


def with_spares(table: Table, marker_size: Inches) -> Table:
    """The tracker takes only listed markers, so this lists the unused ones too, each as a point."""
    dictionary, used = widened(table.dictionary), table.markers
    pairs: dict[int, int] = {}
    if holds_whole_kit(dictionary):
        pairs = dict(pair for pair in TOPPER_PAIRS if used.isdisjoint(pair))
        listed = {*range(FIRST_WIDE_MARKER), *chain(*TOPPER_PAIRS, *(s.markers for s in SLEDS.values()))}
        free = sorted(listed - used - set(pairs.values()))
    else:
        free = sorted(set(range(MARKERS_IN_DICTIONARY[dictionary])) - used)[:SPARES_HEARD]

    def spare(marker: int) -> Toy:
        modes = {"second": Shape(pairs[marker], marker_size)} if marker in pairs else {}
        return Toy(f" spare {marker}", f"toy {marker}", Shape(marker, marker_size), modes)

    return replace(table, dictionary=dictionary, toys=(*table.toys, *map(spare, free)))


def free_pair(table: Table, marker: int, toy_id: str = "") -> tuple[int, int] | None:
    """The kit's two toppers of which this is one, unless an anchor or another toy has either."""
    pair, others = pair_with(marker), without(table, {}, toy_id)[0].markers
    return pair if pair and holds_whole_kit(widened(table.dictionary)) and others.isdisjoint(pair) else None


def sled_under(table: Table, marker: int) -> str:
    """The size of the kit's sled with that number, if there is one."""
    sled = sled_with(marker)
    return sled.key if sled and holds_whole_kit(widened(table.dictionary)) else ""


def shape_by_number(table: Table, marker: int, size: Inches) -> Shape | None:
    """None if the number does not say what the marker is on."""
    if sled := sled_under(table, marker):
        return Shape(marker, size, sled=sled).seated(table.print_scale)
    return Shape(marker, size) if free_pair(table, marker) else None


def newcomers(table: Table, snapshot: TableSnapshot) -> list[int]:
    """The markers that stand still in view and belong to no toy. A pair of toppers counts once."""
    known = markers_of(table)
    still = {m for m, r in snapshot.readings.items() if r.seen and r.at_rest and m not in known}
    pairs = filter(None, (free_pair(table, marker) for marker in still))
    return sorted(still - {second for first, second in pairs if first in still})


def without(table: Table, rosters: Rosters, toy_id: str) -> tuple[Table, Rosters]:
    toys = tuple(toy for toy in table.toys if toy.id != toy_id)
    left = {game: tuple(each for each in roster if each.id != toy_id) for game, roster in rosters.items()}
    return replace(table, toys=toys), left


def known_toys(table: Table, rosters: Rosters) -> list[RosterEntry | Toy]:
    return [*table.toys, *chain(*rosters.values())]


def renamed(table: Table, rosters: Rosters, names: Mapping[str, str]) -> tuple[Table, Rosters]:
    """A toy has one name, on the table and in every game."""
    toys = tuple(replace(toy, name=names.get(toy.id, toy.name)) for toy in table.toys)
    return replace(table, toys=toys), {
        game: tuple(replace(each, name=names[each.id]) if each.id in names else each for each in roster)
        for game, roster in rosters.items()
    }


def unmarked(table: Table, roster: Roster, typed: str = "") -> list[RosterEntry]:
    """Entries that have no marker yet, and whose names hold what was typed."""
    marked, wanted = {toy.id for toy in table.toys}, name_key(typed)
    found = [each for each in roster if each.id not in marked and wanted in name_key(each.name)]
    return sorted(found, key=lambda each: name_key(each.name) != wanted)


def guessed_modes(spec: RosterSpec[Any], entry: RosterEntry, toy: Toy) -> set[str]:
    """Those in which its footprint is still the usual one for its stats."""
    typical = spec.enlist(entry)
    shapes = {OWN_SHAPE: toy.shape, **toy.modes}
    return {mode for mode, shape in shapes.items() if shape.footprint == typical.footprint_in(mode)}


def unfitted_start(spec: RosterSpec[Any], entry: RosterEntry, toy: Toy) -> ToyMode | None:
    """The mode that matches start in, if its outline is still a guess."""
    return next(
        (mode for mode in spec.modes if mode.starts and mode.key in guessed_modes(spec, entry, toy)), None
    )


@dataclass
class ToyDraft:
    """A toy as it stands on the form. Nothing is kept until `saved`."""

    game: Game[Any, Any] | None  # whose stats it is being given; None for a toy that needs none
    entry: RosterEntry  # its id is empty until it has been saved
    shapes: dict[str, Shape] = field(default_factory=dict)  # by mode; empty for a toy with no marker
    guessed: set[str] = field(default_factory=set)  # modes whose footprints still follow from the stats
    spare_name: str = "Toy"  # for a player who types none
    adopted: RosterEntry | None = None  # the roster's entry that a new toy is, while it bears that name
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
        """As typed, with a number after it if another toy has it."""
        wanted = " ".join(self.entry.name.split()) or self.spare_name
        if self.entry.id and name_key(wanted) == name_key(self.spare_name):
            return wanted
        taken = {name_key(other.name) for other in known_toys(table, rosters) if other.id != self.entry.id}
        numbered = (f"{wanted[: MAX_NAME - 5]} {n}" for n in count(2))
        return next(name for name in chain([wanted], numbered) if name_key(name) not in taken)

    def own_id(self, table: Table, rosters: Rosters) -> str:
        taken = {each.id for each in known_toys(table, rosters)}
        return self.entry.id or id_from_name(self.own_name(table, rosters), taken)

    def saved(self, table: Table, rosters: Rosters, into: RosterEntry | None = None) -> tuple[Table, Rosters]:
        """As a toy of its own or, with `into`, as that one. Raises ValueError if there is no room."""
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
