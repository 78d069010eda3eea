"""Changes to the ruler's table. Each gives a new table, or raises Refused."""

import math
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from itertools import count
from string import ascii_uppercase
from typing import Any, TypeVar

import shapely

from companion.games.referee import Refused
from companion.geometry.edges import Edges
from companion.geometry.pose import Inches, Pose
from companion.geometry.scenery import Scenery
from companion.match.colours import SIDE_COLOURS
from companion.ruler.marked import said_of
from companion.storage.ruler_file import (
    MAX_MODELS,
    MAX_OBJECTIVES,
    MAX_PINS,
    Marked,
    Model,
    Objective,
    Pin,
    RulerTable,
    TappedPoint,
    Unit,
)

Measured = TypeVar("Measured", Model, TappedPoint, Scenery, Edges)

ANCHOR_MOVED: Inches = 0.1


def new_unit(table: RulerTable, side: int) -> Unit:
    """It joins the table with its first model."""
    name = _unused(f"{SIDE_COLOURS[side].name} ", (unit.name for unit in table.units))
    return Unit(_unused("unit ", (unit.id for unit in table.units)), name, side)


def new_model_id(table: RulerTable) -> str:
    return _unused("model ", (model.id for model in table.models))


def with_model(table: RulerTable, unit: Unit, model: Model) -> RulerTable:
    if len(table.models) >= MAX_MODELS:
        raise Refused(
            f"The ruler takes at most {MAX_MODELS} models. Remove some, or put a whole tray down as one."
        )
    units = table.units if unit in table.units else (*table.units, unit)
    return replace(table, units=units, models=(*table.models, model))


def with_models_changed(table: RulerTable, changed: Iterable[Model]) -> RulerTable:
    by_id = {model.id: model for model in changed}
    return replace(table, models=tuple(by_id.get(model.id, model) for model in table.models))


def with_unit_changed(table: RulerTable, unit_id: str, **changes: Any) -> RulerTable:
    """One that has only its side's name takes the new side's."""

    def changed(unit: Unit) -> Unit:
        colour, _, number = unit.name.partition(" ")
        unnamed = colour == SIDE_COLOURS[unit.side].name and number.isdigit()
        if unnamed and changes.get("side", unit.side) != unit.side:
            unit = replace(unit, name=new_unit(table, changes["side"]).name)
        return replace(unit, **changes)

    return replace(table, units=tuple(changed(unit) if unit.id == unit_id else unit for unit in table.units))


def with_marked_changed(table: RulerTable, marker: int, **changes: Any) -> RulerTable:
    said, others = replace(said_of(table, marker), **changes), [m for m in table.marked if m.marker != marker]
    return replace(table, marked=(*others, *([] if said == Marked(marker) else [said])))


def with_objective(table: RulerTable, spot: TappedPoint) -> RulerTable:
    if len(table.objectives) >= MAX_OBJECTIVES:
        raise Refused(f"A table takes at most {MAX_OBJECTIVES} objectives. Remove one first.")
    taken = {each.id for each in table.objectives}
    letter = next(letter for letter in ascii_uppercase if f"objective {letter}" not in taken)
    objective = Objective(f"objective {letter}", f"Objective {letter}", spot)
    return replace(table, objectives=(*table.objectives, objective))


def with_objective_changed(table: RulerTable, objective_id: str, **changes: Any) -> RulerTable:
    objectives = (replace(each, **changes) if each.id == objective_id else each for each in table.objectives)
    return replace(table, objectives=tuple(objectives))


def with_pin(table: RulerTable, pin: Pin) -> RulerTable:
    if pin in table.pins or (pin.to and Pin(pin.to, pin.start) in table.pins):
        raise Refused("That is pinned already.")
    if len(table.pins) >= MAX_PINS:
        raise Refused(f"There is room for {MAX_PINS} pins. Take one off first.")
    return replace(table, pins=(*table.pins, pin))


def resized(table: RulerTable, edges: Edges) -> RulerTable:
    """For the virtual table, where nothing beyond the edges could be reached."""
    top = shapely.Polygon(edges.corners(margin=1e-3))
    places = [each.pose.point for each in table.models] + [each.spot.point for each in table.objectives]
    if not all(shapely.intersects_xy(top, *place) for place in places):
        raise Refused("Something would be off a table of that size. Move it in, or clear the table first.")
    return replace(table, edges=edges)


def with_anchors(table: RulerTable, anchors: Mapping[int, Pose]) -> RulerTable:
    """The table with its anchors as they lie now. The same object, unless one has clearly moved."""
    saved = table.anchors
    same = all(m in saved and pose.distance_to(saved[m]) < ANCHOR_MOVED for m, pose in anchors.items())
    return table if same else replace(table, anchors={**saved, **anchors})


def less_sure(table: RulerTable, by: Inches) -> RulerTable:
    """Widens the uncertainty of every place on the table, after it has been laid by hand."""

    def widened(thing: Measured) -> Measured:
        return replace(thing, uncertainty=round(math.hypot(thing.uncertainty, by), 3))

    return replace(
        table,
        models=tuple(map(widened, table.models)),
        objectives=tuple(replace(each, spot=widened(each.spot)) for each in table.objectives),
        scenery=tuple(map(widened, table.scenery)),
        edges=widened(table.edges) if table.edges else None,
    )


def without(table: RulerTable, ids: Collection[str]) -> RulerTable:
    """Those models, units and objectives, any unit that is left empty, and the pins on all of them."""
    models = tuple(each for each in table.models if each.id not in ids and each.unit not in ids)
    kept = {each.id for each in models} | {each.unit for each in models}
    gone = {*ids, *(each.id for each in table.models), *(each.id for each in table.units)} - kept
    return replace(
        table,
        units=tuple(unit for unit in table.units if unit.id in kept),
        models=models,
        objectives=tuple(each for each in table.objectives if each.id not in ids),
        pins=tuple(pin for pin in table.pins if pin.start not in gone and pin.to not in gone),
    )


def cleared(table: RulerTable, *, all_of_it: bool) -> RulerTable:
    """For the next game. What has been said of markers stays, since they are still stuck on."""
    table = replace(table, units=(), models=(), pins=())
    return replace(table, objectives=(), scenery=(), edges=None, zones_shown=False) if all_of_it else table


def _unused(stem: str, taken: Iterable[str]) -> str:
    names = set(taken)
    return next(name for number in count(1) if (name := f"{stem}{number}") not in names)
