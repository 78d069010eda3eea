"""Putting models in new places, from a tap or a drag."""

from collections.abc import Sequence
from dataclasses import replace

from companion.geometry.pose import Degrees, Point, Pose
from companion.ruler import edits
from companion.ruler.grounds import Ground, facing_near
from companion.ruler.moves import with_likeliest_starts
from companion.storage.ruler_file import Model, RulerTable

MOST_BASES_TRIED = 3
SAME_FACING: Degrees = 20.0


def likeliest_at(ground: Ground, table: RulerTable, candidates: Sequence[Model], tap: Point) -> Model:
    """Set down there: the nearest of those whose base the camera finds, or else the nearest of all."""
    nearest_first = sorted(candidates, key=lambda model: model.pose.point.distance_to(tap))
    one_of_each = {model.base: model for model in reversed(nearest_first)}
    tried = []
    for model in sorted(one_of_each.values(), key=nearest_first.index)[:MOST_BASES_TRIED]:
        tried.append(ground.set_down(replace(model, height=0.0), tap, table))
        if tried[-1].snapped:
            return tried[-1]
    return tried[0]


def moved(table: RulerTable, changed: Sequence[Model]) -> RulerTable:
    """Puts models in new places as a part of their moves, so each remembers where it began."""
    before = {model.id: model for model in table.models}
    return edits.with_models_changed(table, (replace(m, start=m.start or before[m.id].pose) for m in changed))


def moved_by_a_tap(table: RulerTable, model: Model, stale: frozenset[str]) -> RulerTable:
    table = moved(table, [model])
    unit = [each for each in table.models if each.unit == model.unit]
    return edits.with_models_changed(table, with_likeliest_starts(unit, stale - {model.id}))


def dragged(models: Sequence[Model], held: Model, to: Pose) -> list[Model]:
    """They all slide as the one that is held does, or all turn to face its way."""
    if to.point == held.pose.point:
        return [_turned(model, to.heading) for model in models]
    x, y = to.x - held.pose.x, to.y - held.pose.y
    return [replace(m, pose=Pose(m.pose.x + x, m.pose.y + y, m.pose.heading)) for m in models]


def _turned(model: Model, heading: Degrees) -> Model:
    """Where the camera has seen how a base lies, a finger near that only says which end is the front."""
    pose = replace(model.pose, heading=heading)
    as_seen = replace(pose, heading=facing_near(model.base, model.pose.heading, heading))
    seen = model.snapped and model.heading_uncertainty and abs(pose.turn_to(as_seen)) < SAME_FACING
    return replace(model, pose=as_seen if seen else pose)
