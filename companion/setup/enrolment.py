"""Taking a toy onto the table: noticing its marker, and guessing what it is."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import chain
from typing import Any, TypeAlias

from companion.games.names import name_key
from companion.games.roster import OWN_SHAPE, Roster, RosterEntry, RosterSpec, ToyMode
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
from companion.storage.ids import id_from_name
from companion.storage.table_schema import MARKERS_IN_DICTIONARY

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


def id_for_new_toy(name: str, taken: Collection[str], played: Mapping[str, str], wanted: str = "") -> str:
    """`played` has the names that saved matches know toys by. Only that name brings a deleted toy back."""
    deleted = [old for old in played if old not in taken and name_key(played[old]) == name_key(name)]
    if deleted:
        return wanted if wanted in deleted else deleted[-1]
    used = {*taken, *played}
    return wanted if wanted and wanted not in used else id_from_name(name, used)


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
