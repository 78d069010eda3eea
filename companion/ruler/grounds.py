"""What the ruler's table lies on: a real table under a camera, or the virtual one."""

import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias

from companion.games.referee import Refused
from companion.geometry.bases import Base
from companion.geometry.edges import Edges
from companion.geometry.pose import Degrees, Inches, Point, Pose, Transform, mean_point
from companion.geometry.snapshot import TableSnapshot
from companion.match.backends.registration import Registration, standing_as_before
from companion.ruler.figures import fix_of
from companion.ruler.gauge import Gauge
from companion.storage.ruler_file import Model, Objective, RulerTable, TappedPoint, Unit
from companion.tracking.alignment import fit_transform
from companion.tracking.bases import BaseFix, BaseWatcher, find_base, shown_at
from companion.tracking.output import TrackerOutput

VIRTUAL_EDGES = Edges(Pose(0, 0), 60, 44)
LANDMARK_SLACK: Inches = 1.5  # how much two taps may disagree with the saved distance between them
LEAST_RIMS, RIMS_TO_LAY_BY = 4, 12
SAME_RIM: Inches = 0.15
MOST_LOOKS_KEPT = 1500
NOT_YET = "The camera has yet to find the table."


class VirtualGround:
    """Things are exactly where they are put."""

    def __init__(self) -> None:
        self.tracked, self.gauge = TrackerOutput(), Gauge()
        self.board_from_table: Transform | None = Transform()
        self.adrift = False
        self.anchors: Mapping[int, Pose] = {}
        self.stale: frozenset[str] = frozenset()

    def follow(self, table: RulerTable) -> None:
        """Nothing here goes stale."""

    def set_down(self, model: Model, tap: Point, table: RulerTable) -> Model:
        edges = table.edges or VIRTUAL_EDGES
        x, y = (
            min(max(at, -side / 2), side / 2)
            for at, side in zip(tap, (edges.length, edges.width), strict=True)
        )
        return replace(model, pose=Pose(x, y, model.pose.heading))

    def found_again(self, was: Model, model: Model, table: RulerTable) -> Model:
        return model

    def spot(self, tap: Point, wobble: Inches) -> TappedPoint:
        return TappedPoint(tap)


class FilmedGround:
    """It lays the board onto the camera's frame, snaps models to their rims, and sees which have gone."""

    def __init__(self) -> None:
        self.tracked, self.gauge = TrackerOutput(), Gauge.of(TableSnapshot())
        self.board_from_table: Transform | None = None  # None until the camera has found the table
        self.adrift = False  # the anchors do not lie as they did, so the board's place is only a guess
        self.stale: frozenset[str] = frozenset()
        self._registration: Registration | None = None
        self._watcher, self._now_s = BaseWatcher[str](), 0.0
        self._found: dict[Hashable, BaseFix] = {}  # with their looks; kept for undo
        self._fixes: dict[str, BaseFix] = {}
        self._fixes_are_of: tuple[Sequence[Model], Transform | None] = (), None

    @property
    def anchors(self) -> Mapping[int, Pose]:
        """On the board, to be saved with it. Empty while that is not known."""
        if (laid := self._registration) is None or self.adrift or laid.frame_id is None:
            return {}
        return {marker: laid.board_from_table.pose(pose) for marker, pose in laid.anchors.items()}

    def see(self, tracked: TrackerOutput, table: RulerTable, now_s: float) -> None:
        if tracked.snapshot is not self.tracked.snapshot:
            self._register(tracked.snapshot, table)
            self.gauge = Gauge.of(tracked.snapshot)
        self.tracked, self._now_s = tracked, now_s
        self.follow(table)

    def follow(self, table: RulerTable) -> None:
        """At once after an edit, since the next tap may come before the next picture."""
        if self._registration is None or (self.adrift and not landmarks(table)):
            self._register(self.tracked.snapshot, table)
        fixes = self._fixes_of(table) if self.board_from_table and not self.adrift else {}
        self.stale = self._watcher.look(self.tracked, fixes, self._now_s) if fixes else frozenset()

    def start_afresh(self) -> None:
        """From the anchors that are saved with the table."""
        self._registration = None

    def lay(self, table: RulerTable, taps: Sequence[Point]) -> bool:
        """So that its landmarks lie where they were tapped. True if its rims then made that exact."""
        if self.board_from_table is None:
            raise Refused(NOT_YET)
        first, second = landmarks(table)
        if abs(taps[0].distance_to(taps[1]) - first.distance_to(second)) > LANDMARK_SLACK:
            raise Refused("Those two are not as far apart as they were. Zoom in, and tap them again.")
        laid = fit_transform(taps, (first, second)).after(self.board_from_table)
        correction = self._correction(table, laid)
        self.board_from_table = correction.after(laid) if correction else laid
        self._registration, self.adrift = Registration.of(self.tracked.snapshot, self.board_from_table), False
        return correction is not None

    def set_down(self, model: Model, tap: Point, table: RulerTable) -> Model:
        """At the rim that is nearest the tap or, with none to be seen, at the tap."""
        if self.board_from_table is None:
            raise Refused(NOT_YET)
        others = self._fixes_of(table)
        neighbours = [fix for key, fix in others.items() if key != model.id and key not in self.stale]
        fix = find_base(
            self.tracked, self.board_from_table.inverse().point(tap), model.base, neighbours, model.height
        )
        pose = self.board_from_table.pose(fix.pose)
        heading = (
            facing_near(model.base, pose.heading, model.pose.heading) if fix.snapped else model.pose.heading
        )
        model = replace(
            model,
            pose=replace(pose, heading=heading),
            uncertainty=fix.uncertainty,
            heading_uncertainty=fix.heading_uncertainty,
            snapped=fix.snapped,
        )
        self._found[self._key(model)] = fix
        if len(self._found) > MOST_LOOKS_KEPT:  # that model is then known by its rim alone
            del self._found[next(iter(self._found))]
        return model

    def found_again(self, was: Model, model: Model, table: RulerTable) -> Model:
        """With another base or height, at the same place in the picture. One that has gone stays gone."""
        if (laid := self.board_from_table) is None or was.id in self.stale:
            return model
        shown = shown_at(self.tracked, laid.inverse().point(was.pose.point), was.height)
        return self.set_down(model, laid.point(shown), table) if shown else model

    def spot(self, tap: Point, wobble: Inches) -> TappedPoint:
        if self.board_from_table is None:
            raise Refused(NOT_YET)
        return TappedPoint(tap, round(wobble, 3))

    def _correction(self, table: RulerTable, laid: Transform) -> Transform | None:
        """What puts the rims that the camera finds onto the saved ones, if most of them agree."""
        snapped = [model for model in table.models if model.snapped and not model.height]
        sample = snapped[:: math.ceil(len(snapped) / RIMS_TO_LAY_BY) or 1]
        fixes = (
            (each, find_base(self.tracked, laid.inverse().point(each.pose.point), each.base))
            for each in sample
        )
        found = {each.id: Pose(*laid.point(fix.pose.point)) for each, fix in fixes if fix.snapped}
        saved = {each.id: Pose(*each.pose.point) for each in sample}
        return standing_as_before(found, saved, SAME_RIM) if len(found) >= LEAST_RIMS else None

    def _register(self, snapshot: TableSnapshot, table: RulerTable) -> None:
        if snapshot.frame_id is None:
            self.board_from_table, self.adrift = None, False
            return
        before = self._registration or Registration(None, Transform(), table.anchors)
        if carried := before.carried_to(snapshot):
            self._registration, self.adrift = carried, False
        else:
            self.adrift = len(landmarks(table)) == 2
            self._registration = before if self.adrift else Registration.of(snapshot, Transform())
        guess = (
            Transform.carrying(_middle(snapshot.in_view), _middle(landmarks(table))) if self.adrift else None
        )
        self.board_from_table = guess or self._registration.board_from_table

    def _fixes_of(self, table: RulerTable) -> dict[str, BaseFix]:
        if self.board_from_table and (table.models, self.board_from_table) != self._fixes_are_of:
            self._fixes_are_of, back = (table.models, self.board_from_table), self.board_from_table.inverse()
            self._fixes = {
                each.id: self._found.get(self._key(each)) or fix_of(each, back) for each in table.models
            }
        return self._fixes

    def _key(self, model: Model) -> Hashable:
        """Turning a model to say where its front is changes nothing that the camera sees."""
        turn = round(model.pose.heading % model.base.symmetry, 3) if model.base.symmetry else 0
        return (
            self.tracked.snapshot.frame_id,
            self.board_from_table,
            model.base,
            model.pose.point,
            model.height,
            turn,
        )


Ground: TypeAlias = VirtualGround | FilmedGround


def facing_near(base: Base, heading: Degrees, wanted: Degrees) -> Degrees:
    """Of the headings at which the base looks as it does at this one, the nearest to what is wanted."""
    if not base.symmetry:
        return wanted
    return (heading + round((wanted - heading) / base.symmetry) * base.symmetry) % 360


def landmarks(table: RulerTable) -> tuple[Point, ...]:
    """Two places by which players can lay the board again: opposite corners, or else things far apart."""
    if table.edges:
        return table.edges.corners()[::2]
    points = [
        *(model.pose.point for model in table.models),
        *(objective.spot.point for objective in table.objectives),
        *(corner for scenery in table.scenery for corner in scenery.outline),
    ]
    if not points:
        return ()
    first = max(points, key=points[0].distance_to)
    second = max(points, key=first.distance_to)
    return (first, second) if first.distance_to(second) > LANDMARK_SLACK else ()


def practice_table() -> RulerTable:
    """A skirmish to try the tools on."""
    units = Unit("unit 1", "Scouts", 0), Unit("unit 2", "Wagon", 0), Unit("unit 3", "Guards", 1)
    ranks = (-2, 0), (0, 0), (2, 0), (-1, 1.8), (1, 1.8)
    places = [
        *((units[0], Base.round(32), Pose(x - 12, y - 10, 90)) for x, y in ranks),
        (units[1], Base.oval(120, 92), Pose(13, -12, 110)),
        *((units[2], Base.round(32), Pose(x + 5, 11 - y, 270)) for x, y in ranks),
    ]
    models = (Model(f"model {n}", unit.id, base, pose) for n, (unit, base, pose) in enumerate(places, 1))
    objective = Objective("objective A", "Objective A", TappedPoint(Point(0, 0)))
    return RulerTable(units, tuple(models), objectives=(objective,), edges=VIRTUAL_EDGES)


def _middle(points: Sequence[Point]) -> Pose:
    return Pose(*mean_point(points)) if points else Pose(0, 0)
