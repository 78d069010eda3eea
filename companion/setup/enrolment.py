"""Taking a toy onto the table: noticing its marker, and keeping what the player says of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from companion.games.transformers.fighter import Fighter
from companion.games.transformers.house import Preset
from companion.games.transformers.recruits import typical_footprint
from companion.geometry.pose import Inches
from companion.geometry.snapshot import TableSnapshot
from companion.geometry.table import Shape, Table, Toy
from companion.storage.ids import id_from_name
from companion.storage.roster_file import MAX_FIGHTERS
from companion.storage.table_schema import MARKERS_IN_DICTIONARY, MAX_FIGURES

ROBOT, VEHICLE = "", "vehicle"  # a toy's own shape is its robot's
LYING_FLAT: Inches = 0.8  # a marker that measures lower than this is on a base card
SPARES_HEARD = 100  # each further marker is one more thing for a pattern in the carpet to pass for

Roster = tuple[Fighter, ...]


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


def without(table: Table, roster: Roster, toy_id: str) -> tuple[Table, Roster]:
    toys = tuple(toy for toy in table.toys if toy.id != toy_id)
    return replace(table, toys=toys), tuple(fighter for fighter in roster if fighter.id != toy_id)


def unmarked(table: Table, roster: Roster, typed: str = "") -> list[Fighter]:
    """Fighters that have no toy yet, and whose names hold what was typed."""
    marked, wanted = {toy.id for toy in table.toys}, typed.strip().casefold()
    return [each for each in roster if each.id not in marked and wanted in each.name.casefold()]


@dataclass
class Draft:
    """A toy as it stands on the form. Nothing is kept until `saved`."""

    fighter: Fighter  # its id is empty until it has been saved
    shapes: dict[str, Shape] = field(default_factory=dict)  # by mode; empty for a fighter with no marker
    guessed: set[str] = field(default_factory=set)  # modes whose footprints still follow from the size
    spare_name: str = ""  # for a player who types none

    @classmethod
    def new(cls, preset: Preset, shape: Shape | None = None) -> Self:
        shapes = dict.fromkeys((ROBOT, VEHICLE), shape) if shape else {}
        draft = cls(Fighter("", "", preset.size, preset.tech_specs), shapes, set(shapes))
        draft.take(preset)
        return draft

    @classmethod
    def of(cls, fighter: Fighter, toy: Toy | None) -> Self:
        return cls(fighter, {ROBOT: toy.shape, **toy.modes} if toy else {}, spare_name=fighter.name)

    def shape_in(self, mode: str) -> Shape:
        return self.shapes.get(mode, self.shapes[ROBOT])

    def take(self, preset: Preset) -> None:
        self.spare_name = self.spare_name if self.fighter.id else preset.name
        self.become(replace(self.fighter, size=preset.size, stats=preset.tech_specs))

    def become(self, fighter: Fighter) -> None:
        self.fighter = fighter
        for mode in self.guessed:
            self.shapes[mode] = replace(self.shapes[mode], footprint=typical_footprint(fighter.size, mode))

    def fit(self, mode: str, shape: Shape) -> None:
        self.shapes[mode] = shape
        self.guessed.discard(mode)

    def mount(self, height: Inches | None, offset: Inches) -> None:
        """Moves the marker, in every mode: to a base card, or to the top of the toy."""
        self.shapes = {mode: replace(s, height=height, offset=offset) for mode, s in self.shapes.items()}

    def saved(self, table: Table, roster: Roster) -> tuple[Table, Roster]:
        """Raises ValueError, in words for the player, if there is no room for another."""
        name = " ".join(self.fighter.name.split()) or self._unused_name(table, roster)
        taken = {each.id for each in roster} | {toy.id for toy in table.toys}
        fighter = replace(self.fighter, id=self.fighter.id or id_from_name(name, taken), name=name)
        fighters = {each.id: each for each in roster} | {fighter.id: fighter}
        toys = {toy.id: toy for toy in table.toys}
        if self.shapes:
            modes = {mode: shape for mode, shape in self.shapes.items() if shape != self.shapes[ROBOT]}
            toys[fighter.id] = Toy(fighter.id, name, self.shapes[ROBOT], modes)
        if len(fighters) > MAX_FIGHTERS or len(toys) > MAX_FIGURES:
            raise ValueError(
                f"There is room for {MAX_FIGHTERS} toys, {MAX_FIGURES} with markers. Delete one first."
            )
        return replace(table, toys=tuple(toys.values())), tuple(fighters.values())

    def _unused_name(self, table: Table, roster: Roster) -> str:
        others: Sequence[Fighter | Toy] = (*roster, *table.toys)
        taken = {other.name for other in others if other.id != self.fighter.id}
        names = (self.spare_name, *(f"{self.spare_name} {n}" for n in range(2, len(taken) + 2)))
        return next(name for name in names if name not in taken)
