"""What a tap on the table means, with each tool."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from companion.geometry.edges import Edges
from companion.geometry.pose import Degrees, Inches, Point, Pose
from companion.ruler import edits, placing
from companion.ruler.figures import Figure
from companion.ruler.focus import Focus, Task, Tool
from companion.ruler.grounds import Ground
from companion.ruler.measurements import Measurements
from companion.storage.ruler_file import Model, RulerTable

FACING_THE_ENEMY: tuple[Degrees, ...] = (90, 270, 0, 180)  # by side, from along the table's long edges
NOT_A_TABLE = "Those are not the corners of a rectangle. Tap them again."


class Tap(NamedTuple):
    point: Point
    reach: Inches  # how far off a finger may be, and still mean a small model
    wobble: Inches  # its usual error


@dataclass(frozen=True)
class TapResult:
    focus: Focus
    table: RulerTable | None = None  # if it has changed
    said: str = ""  # for undo
    refusal: str = ""


def tapped(now: Measurements, ground: Ground, tap: Tap) -> TapResult:
    by_tool = {Tool.RANGE: _range, Tool.MOVE: _move, Tool.MODELS: _models, Tool.TABLE: _table}
    return by_tool[now.focus.tool](now, ground, tap)


def _range(now: Measurements, ground: Ground, tap: Tap) -> TapResult:
    under = now.figures.at(tap.point, 0)
    if now.missing and (under is None or under.is_missing or under.objective):
        chosen = now.one if now.one and now.one.is_missing else None
        model = placing.likeliest_at(
            ground, now.table, _models_of(now, [chosen] if chosen else now.missing), tap.point
        )
        if model.snapped or (chosen and under != chosen):
            table = edits.with_models_changed(now.table, [model])
            return TapResult(now.focus, table, f"Moved {now.figures.by_id[model.id].name}")
    if (near := under or now.figures.at(tap.point, tap.reach)) is None:
        return TapResult(now.focus.adding(ground.spot(tap.point, tap.wobble)))
    if near.is_missing and near != now.one:
        return TapResult(now.focus.picking(near.id))
    return TapResult(now.focus.tapping(near, now.figures))


def _move(now: Measurements, ground: Ground, tap: Tap) -> TapResult:
    """While models wait for their new places, only a tap right on another picks it."""
    own = [each for each in now.figures if now.unit and each.unit == now.unit.id]
    waiting = [each for each in own if each.is_missing]
    among = [each for each in now.figures if not (each.objective or (waiting and each.is_missing))]
    reach = 0 if now.missing else tap.reach / 2 if own else tap.reach
    if near := now.figures.at(tap.point, reach, among):
        return TapResult(now.focus.tapping(near, now.figures))
    alone = [now.one] if now.one and now.one.unit else []
    if not (
        candidates := waiting or now.missing or alone or [each for each in own if each.id not in now.moves]
    ):
        return TapResult(now.focus.picking())
    model = placing.likeliest_at(ground, now.table, _models_of(now, candidates), tap.point)
    unplaced = frozenset(each.id for each in candidates)
    focus = now.focus if now.unit and now.unit.id == model.unit else now.focus.picking(model.unit)
    table = (
        placing.moved(now.table, [model])
        if alone == candidates
        else placing.moved_by_a_tap(now.table, model, unplaced)
    )
    return TapResult(focus, table, f"Moved {now.figures.by_id[model.id].name}")


def _models(now: Measurements, ground: Ground, tap: Tap) -> TapResult:
    """Models stand shoulder to shoulder, so only a tap right on one picks it."""
    focus, table, figures = now.focus, now.table, now.figures
    marked = [each for each in figures if each.marker is not None]
    near = figures.at(tap.point, 0, figures.fighters) or figures.at(tap.point, tap.reach, marked)
    if near:
        if near == now.one:
            return TapResult(focus.picking())
        base = next((model.base for model in table.models if model.id == near.id), focus.base)
        return TapResult(replace(focus.picking(near.id), unit=near.unit, base=base))
    unit = next((unit for unit in table.units if unit.id == focus.unit), None) or edits.new_unit(
        table, focus.side
    )
    heading = (FACING_THE_ENEMY[unit.side] + (table.edges.centre.heading if table.edges else 0)) % 360
    model = Model(edits.new_model_id(table), unit.id, focus.base, Pose(*tap.point, heading))
    table = edits.with_model(table, unit, ground.set_down(model, tap.point, table))
    return TapResult(replace(focus.picking(), unit=unit.id), table, f"Added to {unit.name}")


def _table(now: Measurements, ground: Ground, tap: Tap) -> TapResult:
    focus, spot = now.focus, ground.spot(tap.point, tap.wobble)
    if focus.task is Task.CORNERS:
        if len(corners := (*focus.taps, tap.point)) < 4:
            return TapResult(replace(focus, taps=corners))
        if (edges := Edges.through(corners)) is None:
            return TapResult(replace(focus, taps=()), refusal=NOT_A_TABLE)
        table = replace(now.table, edges=replace(edges, uncertainty=spot.uncertainty))
        return TapResult(replace(focus, task=None, taps=()), table, "Marked the edges")
    if near := now.figures.at(tap.point, tap.reach, [each for each in now.figures if each.objective]):
        return TapResult(focus.picking() if near == now.one else focus.picking(near.id))
    if focus.task is Task.OBJECTIVES:
        return TapResult(focus.picking(), edits.with_objective(now.table, spot), "Added an objective")
    return TapResult(focus.picking())


def _models_of(now: Measurements, figures: Sequence[Figure]) -> list[Model]:
    ids = {figure.id for figure in figures}
    return [model for model in now.table.models if model.id in ids]
