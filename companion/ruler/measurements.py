"""All that is worked out for one state of the ruler. The scene and the panel both read it, so they agree."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import shapely

from companion.geometry.pose import Inches, Point
from companion.ruler import ranges
from companion.ruler.coherency import stragglers
from companion.ruler.figures import Figure, Figures, Group
from companion.ruler.focus import Focus, Tool
from companion.ruler.gauge import Gauge, Verdict
from companion.ruler.moves import Move, move_of
from companion.ruler.objectives import Control, controls
from companion.ruler.ranges import Range, Within
from companion.ruler.sightlines import GroupSight, sight_of
from companion.storage.preset_file import Preset
from companion.storage.ruler_file import Pin, RulerTable, Unit


@dataclass(frozen=True, eq=False)
class Measurements:
    table: RulerTable
    preset: Preset
    focus: Focus
    figures: Figures
    gauge: Gauge
    marked_moves: Mapping[str, Move] = field(default_factory=dict)  # by figure

    @property
    def secret(self) -> bool:
        """No distance may be shown, in words or as a ring."""
        return self.preset.yes_or_no

    @property
    def distance(self) -> Inches | None:
        return None if self.secret else self.focus.distance

    @cached_property
    def picked(self) -> tuple[Group, ...]:
        return tuple(filter(None, map(self.figures.group, self.focus.ends)))

    @property
    def one(self) -> Figure | None:
        """If a single figure is all that is picked."""
        members = [figure for group in self.picked for figure in group.members]
        return members[0] if len(members) == 1 and members[0].id else None

    @cached_property
    def unit(self) -> Unit | None:
        """The unit of the first pick."""
        wanted = self.picked[0].members[0].unit if self.picked else ""
        return next((unit for unit in self.table.units if unit.id == wanted), None)

    @cached_property
    def missing(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.is_missing]

    @cached_property
    def range(self) -> Range | None:
        return self._between(*self.picked) if len(self.picked) == 2 else None

    def pinned_range(self, pin: Pin) -> Range | None:
        start, end = self.figures.group(pin.start), None if pin.to is None else self.figures.group(pin.to)
        return self._between(start, end) if start and end else None

    @cached_property
    def sight(self) -> GroupSight | None:
        """What the first pick sees of the second. None if nothing could hide it."""
        if self.range is None or not any(each.blocks_sight or each.cover for each in self.table.scenery):
            return None
        return sight_of(self.picked[0].standing, self.picked[1].standing, self.table.scenery)

    def reaching(self, distance: Inches | None) -> list[Verdict]:
        """For each model of the first pick, whether the second is within that distance and the arc."""
        start, end = self.picked
        return ranges.reaching(self.gauge, start.standing, end.standing, distance, self.focus.arc)

    @cached_property
    def within(self) -> list[Within] | None:
        """None unless that is what is being asked."""
        if len(self.picked) != 1 or not self.picked[0].standing or not (self.distance or self.focus.arc):
            return None
        centre, others = self.picked[0].standing, self.figures.fighters
        return ranges.who_is_within(self.gauge, centre, others, self.distance, self.focus.arc)

    @cached_property
    def stragglers(self) -> dict[str, Verdict]:
        """A unit is not judged while some of it is on the move."""
        units = (unit.members for unit in self.figures.units.values() if unit.standing == unit.members)
        found = (
            stragglers(self.gauge, unit, self.preset.coherency, self.preset.neighbours) for unit in units
        )
        return {figure: verdict for each in found for figure, verdict in each.items()}

    @cached_property
    def controls(self) -> list[Control]:
        objectives = [figure for figure in self.figures if figure.objective]
        return controls(self.gauge, objectives, self.figures.fighters, self.preset.control_range)

    @cached_property
    def moves(self) -> dict[str, Move]:
        """The moves of what is picked or, with nothing picked, of everything that has moved."""
        if self.focus.tool is not Tool.MOVE:
            return {}
        models = (each for each in self.table.models if not self.figures.by_id[each.id].is_missing)
        if self.unit:
            models = (each for each in models if each.unit == self.unit.id)
        elif self.one:
            return {key: move for key, move in self.marked_moves.items() if key == self.one.id}
        moves = filter(None, (move_of(model, self.table.scenery) for model in models))
        return {move.figure: move for move in moves} | ({} if self.unit else dict(self.marked_moves))

    def move_limit(self, figure: Figure) -> Inches | None:
        if figure.marker is not None:
            return next((each.move for each in self.table.marked if each.marker == figure.marker), None)
        return next((unit.move for unit in self.table.units if unit.id == figure.unit), None)

    def move_verdict(self, move: Move) -> Verdict | None:
        limit = self.move_limit(self.figures.by_id[move.figure])
        return None if limit is None else move.within(limit)

    @cached_property
    def deployment_zones(self) -> tuple[tuple[Point, ...], ...]:
        edges, preset = self.table.edges, self.preset
        return (
            edges.zones(preset.deployment, preset.deployment_depth)
            if edges and self.table.zones_shown
            else ()
        )

    @cached_property
    def out_of_zone(self) -> list[Figure]:
        """Those that surely are not wholly in their side's, while models are being put down."""
        if self.focus.tool is not Tool.MODELS or not (self.deployment_zones and self.table.edges):
            return []
        zones = [
            shapely.Polygon(zone).buffer(self.table.edges.uncertainty + 1e-3)
            for zone in self.deployment_zones
        ]
        shapely.prepare(zones)
        return [
            each
            for each in self.figures.fighters
            if each.side is not None
            and each.side < len(zones)
            and not shapely.dwithin(
                zones[each.side], shapely.points(each.placed.outline()), each.uncertainty
            ).all()
        ]

    def _between(self, start: Group, end: Group) -> Range | None:
        return ranges.nearest(self.gauge, start.standing, end.standing)
