"""From each camera's output to one output for the table, with no clock and no thread."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import starmap

import numpy as np
import shapely

from calibration import JointSurvey
from companion.geometry.pose import Point
from companion.geometry.snapshot import Advice, Reading, TableSnapshot
from companion.geometry.table import Table, Tape
from companion.tracking.advice import Adviser
from companion.tracking.coverage import edge_of_view, expected_error, tape_offer
from companion.tracking.joining.advice import FALLEN, LEFT_OUT, fallen_toys, of_the_cameras, why_left_out
from companion.tracking.joining.floor import CameraStatus, Floor
from companion.tracking.joining.marker import MOST_LAG_S
from companion.tracking.joining.overlap import FEWEST_SHARED
from companion.tracking.output import CameraReport, TrackerOutput
from companion.tracking.stowed_markers import StowedMarkers
from companion.tracking.tracker import covariance_of, layout_of

DISAGREEING = (CameraStatus.OTHER_ANCHORS, CameraStatus.OTHER_TOYS)


class Joiner:
    """`names` are what the players call the cameras."""

    def __init__(self, table: Table, names: Sequence[str]) -> None:
        self._names, self._stowed = names, StowedMarkers(())
        self._table, self.floor = table, Floor(layout_of(table))
        self._taped_scale: float | None = None
        self._described: tuple[JointSurvey | None, TableSnapshot] = None, TableSnapshot()
        self._disputed_s: dict[int, float] | None = None  # since when
        self.use_table(table)

    def use_table(self, table: Table) -> None:
        old, self._table, self._layout = self._table, table, layout_of(table)
        self._adviser, self._stowed = Adviser(table), self._stowed.for_toys(table.toys)
        if (table.print_scale, table.tapes, table.fresh_tapes) != (
            old.print_scale,
            old.tapes,
            old.fresh_tapes,
        ):
            self._taped_scale = None
        kept = self.floor.markers.keys() & table.anchors
        if len(kept) < FEWEST_SHARED or table.anchor_size != old.anchor_size:
            self.floor = Floor(self._layout)

    def join(self, outputs: Sequence[TrackerOutput], now_s: float) -> TrackerOutput:
        """The joint output, with no `top_down`. Time alone can change it, so ask again now and then."""
        self._keep_tapes(outputs)
        self.floor.hear(outputs, now_s)
        self.floor = floor = self._better_floor(outputs, now_s) or self.floor
        floor.resurvey()
        measuring = floor.cameras(CameraStatus.MEASURING)
        reports = tuple(
            CameraReport(
                name,
                output,
                floor.members[camera].camera if camera in measuring else None,
                why_left_out(camera, floor, outputs, self._names),
            )
            for camera, (name, output) in enumerate(zip(self._names, outputs, strict=True))
        )
        first = max(reports, key=lambda each: (bool(each.camera), bool(each.own.frame), not each.own.trouble))
        snapshot = self._snapshot()
        advice = [
            *self._on_cameras(reports),
            *of_the_cameras(floor, outputs, self._names),
            *self._adviser.about(FALLEN, fallen_toys(floor, outputs, snapshot.readings)),
            *self._on_table(now_s),
        ]
        snapshot = replace(
            snapshot,
            time_s=now_s,
            advice=tuple(dict.fromkeys(advice)),
            outlines=first.own.snapshot.outlines,
            likelier_kit=next(filter(None, (each.snapshot.likelier_kit for each in outputs)), None),
        )
        trouble = reports[0].trouble if all(each.trouble for each in outputs) else ""
        return TrackerOutput(snapshot, None, first.own.frame, trouble, camera=first.camera, cameras=reports)

    def _keep_tapes(self, outputs: Sequence[TrackerOutput]) -> None:
        """A tape holds until any camera sees an end move. The scale that it gave holds for good."""
        layout, survey = self._layout, self.floor.survey
        holding = [{tape.between for tape in each.snapshot.tapes} for each in outputs if each.survey]
        tapes = {
            ends: inches for ends, inches in layout.tapes.items() if all(ends in each for each in holding)
        }
        if survey and self.floor.layout.tapes.keys() & layout.tapes.keys() - tapes.keys():
            self._taped_scale = survey.print_scale
        # Set-up's tapes stand in for the stored scale only while one of them holds.
        taped = any(tape.between in tapes for tape in self._table.fresh_tapes)
        stored = None if taped else self._table.print_scale
        self.floor.use_layout(replace(layout, tapes=tapes, print_scale=self._taped_scale or stored))

    def _better_floor(self, outputs: Sequence[TrackerOutput], now_s: float) -> Floor | None:
        """If more cameras agree on another table, or the last one left sees the anchors laid anew."""
        floor = self.floor
        refused = floor.cameras(CameraStatus.APART, *DISAGREEING)
        relaid = floor.members.keys() & floor.cameras(CameraStatus.OTHER_ANCHORS)
        to_beat = (
            0 if relaid and not floor.cameras(CameraStatus.MEASURING) else len(floor.members.keys() - refused)
        )
        if len(refused) <= to_beat:
            return None
        rivals = [Floor(floor.layout) for _ in refused]
        for rival, camera in zip(rivals, refused, strict=True):
            rival.hear(outputs, now_s, first=camera)
        best = max(rivals, key=lambda rival: len(rival.members))
        return best if len(best.members) > to_beat else None

    def _snapshot(self) -> TableSnapshot:
        floor = self.floor
        if floor.survey is None:
            return TableSnapshot()
        if self._described[0] is not floor.survey:
            self._described = floor.survey, self._describe(floor.survey)
        everything = {number: marker.reading() for number, marker in sorted(floor.markers.items())}
        self._stowed.follow(everything)
        anchors = {m: everything.pop(m) for m in self._table.anchors if m in everything}
        readings = {m: reading for m, reading in everything.items() if m not in self._stowed.markers}
        return replace(
            self._described[1], readings=readings, anchors=anchors, covariance=self._covariance(readings)
        )

    def _describe(self, survey: JointSurvey) -> TableSnapshot:
        anchors, tapes = self._table.anchors, self.floor.layout.tapes
        views = [shapely.make_valid(shapely.Polygon(edge_of_view(camera))) for camera in survey.cameras]
        whole = max(shapely.get_parts(shapely.union_all(views)), key=shapely.area)
        return TableSnapshot(
            in_view=tuple(
                starmap(Point, shapely.get_coordinates(shapely.get_exterior_ring(whole))[:-1].tolist())
            ),
            print_scale=survey.print_scale,
            frame_id=self.floor.frame_id,
            expected_error=expected_error(survey, anchors),
            tapes=tuple(starmap(Tape, tapes.items())),
            tape_offer=tape_offer(survey, anchors, tapes),
        )

    def _covariance(self, readings: dict[int, Reading]) -> np.ndarray:
        """A marker whose spotters have all started afresh keeps the doubt that it had."""
        assert self.floor.survey
        places, markers = self.floor.survey.places, self.floor.markers
        alone = [(markers[m].estimate.sigma ** 2 * (m not in places),) * 2 + (0.0,) for m in readings]
        return np.asarray(covariance_of(self.floor.survey, readings) + np.diag(np.ravel(alone)))

    def _on_cameras(self, reports: Sequence[CameraReport]) -> Iterator[Advice]:
        blocking = all(report.trouble for report in reports)
        return (Advice(LEFT_OUT, report.trouble, blocking=blocking) for report in reports if report.trouble)

    def _on_table(self, now_s: float) -> Iterator[Advice]:
        floor = self.floor
        disputed = [number for number, marker in floor.markers.items() if marker.in_sight and marker.disputed]
        before = self._disputed_s
        # Photos cannot wait to see whether it lasts.
        self._disputed_s = {m: -math.inf if before is None else before.get(m, now_s) for m in disputed}
        lasting = (number for number, since_s in self._disputed_s.items() if now_s > since_s + MOST_LAG_S)
        yield from self._adviser.about("disputed", lasting)
        if floor.survey:
            yield from self._adviser.on_problems(floor.survey)
