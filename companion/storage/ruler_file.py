"""The ruler's table as it was laid out. These values are stored, so a new field needs a default.

Places are on the *board*: the frame in which it was first laid out. `anchors` finds that again.
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, is_dataclass, replace
from pathlib import Path
from typing import Literal, TypeAlias

from pydantic import TypeAdapter

from companion.geometry.arcs import Arc
from companion.geometry.bases import Base
from companion.geometry.edges import Edges
from companion.geometry.pose import Degrees, Inches, Point, Pose
from companion.geometry.scenery import Scenery, flaw_in
from companion.storage.disk import read_bytes, write_atomically
from companion.storage.errors import FileProblem, NewerFormat
from companion.storage.preset_file import Preset, parse_preset, preset_text

FORMAT = 1
MAX_MODELS = 300
MAX_OBJECTIVES = 12
MAX_PINS = 24
MAX_SIDES = 4
LARGEST_NUMBER = 1e4


@dataclass(frozen=True)
class Unit:
    id: str
    name: str
    side: int
    move: Inches | None = None  # the limit that it was last given


@dataclass(frozen=True)
class Model:
    """One that has no marker."""

    id: str
    unit: str
    base: Base
    pose: Pose
    uncertainty: Inches = 0.0
    heading_uncertainty: Degrees = 0.0
    snapped: bool = True  # to its rim, or else it is where the tap was
    height: Inches = 0.0  # of the scenery that it stands on
    start: Pose | None = None  # where it began the move in hand


@dataclass(frozen=True)
class Marked:
    """What the players have said of a thing with a marker. Its place is the camera's to say."""

    marker: int
    name: str = ""
    base: Base | None = None  # with none, it keeps the footprint of its toy, or is a point
    offset: Pose = Pose(0, 0)  # noqa: RUF009  (frozen) Of the base's centre, as the marker sees it.
    side: int | None = None
    objective: bool = False
    mode: str = ""  # of a toy that transforms
    move: Inches | None = None  # the limit that it was last given


@dataclass(frozen=True)
class TappedPoint:
    """A point of the table that was tapped."""

    point: Point
    uncertainty: Inches = 0.0


@dataclass(frozen=True)
class Objective:
    id: str
    name: str
    spot: TappedPoint


End: TypeAlias = str | TappedPoint  # what is measured from: the id of a unit or a figure, or a point


@dataclass(frozen=True)
class Pin:
    """A range to another end, or else a ring, an arc, or the part of a ring within an arc."""

    start: End
    to: End | None = None
    distance: Inches | None = None
    arc: Arc | None = None


@dataclass(frozen=True)
class RulerTable:
    units: tuple[Unit, ...] = ()
    models: tuple[Model, ...] = ()
    marked: tuple[Marked, ...] = ()
    objectives: tuple[Objective, ...] = ()
    pins: tuple[Pin, ...] = ()
    scenery: tuple[Scenery, ...] = ()
    edges: Edges | None = None
    zones_shown: bool = False
    preset: Preset | None = None  # None for the usual one
    small_markers: Mapping[int, Inches] = field(default_factory=dict)  # the size that each was printed at
    anchors: Mapping[int, Pose] = field(default_factory=dict)
    format: Literal[1] = 1


_FORMAT = TypeAdapter(RulerTable)


def load_ruler_table(path: Path) -> RulerTable:
    data = read_bytes(path)
    with suppress(ValueError, RecursionError, TypeError, KeyError):
        if json.loads(data)["format"] > FORMAT:
            raise NewerFormat(path, "it is from a newer release. Update Tabletop Companion to use it.")
    with suppress(ValueError, FileProblem):
        if _is_sound(table := _FORMAT.validate_json(data)):
            return replace(table, preset=table.preset and _checked(path, table.preset))
    raise FileProblem(path, "it is damaged. Put back a copy, or replace it to start a new table.")


def save_ruler_table(path: Path, table: RulerTable) -> None:
    write_atomically(path, _FORMAT.dump_json(table))


def _checked(path: Path, preset: Preset) -> Preset:
    """The preset, checked as its own file would be, and with its bands in order."""
    parse_preset(path, preset_text(preset))
    return replace(preset, bands=tuple(sorted(preset.bands, key=lambda band: band.up_to)))


def _is_sound(table: RulerTable) -> bool:
    ids = [each.id for each in table.units] + [each.id for each in table.models]
    ids += [each.id for each in table.objectives]
    sides = {unit.side for unit in table.units} | {each.side or 0 for each in table.marked}
    counts = (table.models, MAX_MODELS), (table.objectives, MAX_OBJECTIVES), (table.pins, MAX_PINS)
    return (
        all(len(things) <= most for things, most in counts)
        and all(abs(number) < LARGEST_NUMBER for number in _numbers(table))
        and len(set(ids)) == len(ids)
        and all(ids)
        and all(each.name for each in table.units)
        and all(each.name for each in table.objectives)
        and all(min(each.uncertainty, each.heading_uncertainty, each.height) >= 0 for each in table.models)
        and all(pin.to or pin.distance or pin.arc for pin in table.pins)
        and {model.unit for model in table.models} == {unit.id for unit in table.units}
        and sides <= set(range(MAX_SIDES))
        and all(size > 0 for size in table.small_markers.values())
        and all(pin.distance is None or pin.distance > 0 for pin in table.pins)
        and (table.edges is None or min(table.edges.length, table.edges.width) > 0)
        and flaw_in(table.scenery) is None
    )


def _numbers(value: object) -> Iterator[float]:
    if isinstance(value, int | float):
        yield value
    elif isinstance(value, tuple | Mapping) or is_dataclass(value):
        parts = (
            value
            if isinstance(value, tuple)
            else (value if isinstance(value, Mapping) else vars(value)).values()
        )
        for part in parts:
            yield from _numbers(part)
