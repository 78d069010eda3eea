"""Taking a toy onto the table: noticing its marker, and keeping what the player says of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, Self, TypeAlias

from companion.games.roster import OWN_SHAPE, Roster, RosterEntry, RosterSpec, ToyMode
from companion.games.rules import Game
from companion.geometry.footprint import Footprint
from companion.geometry.pose import Inches
from companion.geometry.snapshot import TableSnapshot
from companion.geometry.table import Shape, Table, Toy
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
    used = {*table.anchors, *markers_of(table)}
    free = [marker for marker in range(MARKERS_IN_DICTIONARY[table.dictionary]) if marker not in used]
    spares = (Toy(f" spare {m}", f"toy {m}", Shape(m, marker_size)) for m in free[:SPARES_HEARD])
    return replace(table, toys=(*table.toys, *spares))


def newcomers(table: Table, snapshot: TableSnapshot) -> list[int]:
    """The markers that stand still in view and belong to no toy."""
    known = markers_of(table)
    return sorted(m for m, r in snapshot.readings.items() if r.seen and r.at_rest and m not in known)


def without(table: Table, rosters: Rosters, toy_id: str) -> tuple[Table, Rosters]:
    toys = tuple(toy for toy in table.toys if toy.id != toy_id)
    left = {game: tuple(each for each in roster if each.id != toy_id) for game, roster in rosters.items()}
    return replace(table, toys=toys), left


def with_roster(table: Table, rosters: Rosters, game_key: str, roster: Roster) -> tuple[Table, Rosters]:
    return _renamed(table, {**rosters, game_key: roster}, {each.id: each.name for each in roster})


def _renamed(table: Table, rosters: Rosters, names: Mapping[str, str]) -> tuple[Table, Rosters]:
    """A toy has one name, on the table and in every game."""
    toys = tuple(replace(toy, name=names.get(toy.id, toy.name)) for toy in table.toys)
    return replace(table, toys=toys), {
        game: tuple(replace(each, name=names[each.id]) if each.id in names else each for each in roster)
        for game, roster in rosters.items()
    }


def unmarked(table: Table, roster: Roster, typed: str = "") -> list[RosterEntry]:
    """Entries that have no marker yet, and whose names hold what was typed."""
    marked, wanted = {toy.id for toy in table.toys}, typed.strip().casefold()
    return [each for each in roster if each.id not in marked and wanted in each.name.casefold()]


@dataclass
class ToyDraft:
    """A toy as it stands on the form. Nothing is kept until `saved`."""

    game: Game[Any, Any] | None  # whose stats it is being given; None for a toy that needs none
    entry: RosterEntry  # its id is empty until it has been saved
    shapes: dict[str, Shape] = field(default_factory=dict)  # by mode; empty for a toy with no marker
    guessed: set[str] = field(default_factory=set)  # modes whose footprints still follow from the stats
    spare_name: str = "Toy"  # for a player who types none

    @classmethod
    def new(cls, game: Game[Any, Any] | None, house: Any = None, shape: Shape | None = None) -> Self:
        draft = cls(game, RosterEntry("", ""))
        if shape:
            draft.shapes = dict.fromkeys((OWN_SHAPE, *(mode.key for mode in draft.modes)), shape)
            draft.guessed = set(draft.shapes)
        if draft.spec:
            draft.take(draft.spec.presets(house)[0])
        elif shape:
            draft.fit(OWN_SHAPE, replace(shape, footprint=PLAIN_FOOTPRINT))
        return draft

    @classmethod
    def of(cls, game: Game[Any, Any] | None, entry: RosterEntry, toy: Toy | None) -> Self:
        return cls(game, entry, {OWN_SHAPE: toy.shape, **toy.modes} if toy else {}, spare_name=entry.name)

    @property
    def spec(self) -> RosterSpec[Any] | None:
        return self.game.roster if self.game else None

    @property
    def modes(self) -> tuple[ToyMode, ...]:
        return self.spec.modes if self.spec else ()

    def shape_in(self, mode: str) -> Shape:
        return self.shapes.get(mode, self.shapes[OWN_SHAPE])

    def take(self, preset: RosterEntry) -> None:
        self.spare_name = self.spare_name if self.entry.id else preset.name
        self.become(replace(self.entry, stats=preset.stats))

    def become(self, entry: RosterEntry) -> None:
        self.entry = entry
        if self.spec:
            typical = self.spec.enlist(entry)
            for mode in self.guessed:
                self.shapes[mode] = replace(self.shapes[mode], footprint=typical.footprint_in(mode))

    def fit(self, mode: str, shape: Shape) -> None:
        self.shapes[mode] = shape
        self.guessed.discard(mode)

    def mount(self, height: Inches | None, offset: Inches) -> None:
        """Moves the marker, in every mode: to a base card, or to the top of the toy."""
        self.shapes = {mode: replace(s, height=height, offset=offset) for mode, s in self.shapes.items()}

    def saved(self, table: Table, rosters: Rosters) -> tuple[Table, Rosters]:
        """Raises ValueError, in words for the player, if there is no room for another."""
        known: list[RosterEntry | Toy] = [*table.toys, *chain(*rosters.values())]
        name = " ".join(self.entry.name.split()) or self._unused_name(known)
        toy_id = self.entry.id or id_from_name(name, {each.id for each in known})
        toys = {toy.id: toy for toy in table.toys}
        if self.shapes:
            modes = {mode: shape for mode, shape in self.shapes.items() if shape != self.shapes[OWN_SHAPE]}
            toys[toy_id] = Toy(toy_id, name, self.shapes[OWN_SHAPE], modes)
        if self.game:
            entries = {each.id: each for each in rosters.get(self.game.key, ())}
            entries[toy_id] = replace(self.entry, id=toy_id)
            rosters = {**rosters, self.game.key: tuple(entries.values())}
        if len(toys) > MAX_FIGURES or any(len(roster) > MAX_ENTRIES for roster in rosters.values()):
            raise ValueError(
                f"There is room for {MAX_ENTRIES} toys, {MAX_FIGURES} with markers. Delete one first."
            )
        return _renamed(replace(table, toys=tuple(toys.values())), rosters, {toy_id: name})

    def _unused_name(self, known: Sequence[RosterEntry | Toy]) -> str:
        taken = {other.name for other in known if other.id != self.entry.id}
        names = (self.spare_name, *(f"{self.spare_name} {n}" for n in range(2, len(taken) + 2)))
        return next(name for name in names if name not in taken)
