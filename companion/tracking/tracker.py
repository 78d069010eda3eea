"""The tracker: a frame goes in and a snapshot comes out, with no clock and no thread."""

import itertools
import math
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

import numpy as np

from calibration import (
    Camera,
    Fault,
    JointSurvey,
    Layout,
    LensEstimate,
    MarkerSpec,
    Survey,
    SurveyUpdate,
    VideoSurvey,
)
from companion.geometry.kit import widened
from companion.geometry.pose import Point
from companion.geometry.snapshot import Advice, Reading, TableSnapshot
from companion.geometry.table import Table, Tape
from companion.tracking.advice import Adviser
from companion.tracking.coverage import edge_of_view, expected_error, tape_offer
from companion.tracking.debounce import AdviceDebouncer
from companion.tracking.frames import Frame, Projection
from companion.tracking.known_lens import KnownLens
from companion.tracking.readings import ReadingBuilder
from companion.tracking.size_check import SizeCheck, check_sizes
from companion.tracking.stowed_markers import StowedMarkers

T = TypeVar("T")

USUAL_FRAME_S = 1 / 15
JUDGE_PICTURE_EVERY_S = 0.25
NOTICE_S = 6.0  # for which a pushed anchor or a changed lens is mentioned
# A projector's light is read from the pictures, so they are passed on though no marker has changed.
PASS_ON_EVERY_S = {Projection.DRAWING: 1.0, Projection.DOTS: 0.1, Projection.PATTERNS: 0.1}
CARRIED_VARIANCE = np.square([0.2, 0.2, 3.0])  # of x and y in inches, and heading in degrees


@dataclass(frozen=True)
class CameraView:
    """What is needed to draw a frame onto the table. Views are equal while nothing visibly changes."""

    camera: Camera | None = None
    mirrored: bool = False
    picture: int = 0  # counts changes
    lens: KnownLens | None = None
    survey: Survey | None = None
    steady: bool = False


class _Description(NamedTuple):
    """The part of a snapshot that only a new survey changes."""

    survey: Survey
    snapshot: TableSnapshot
    lens: KnownLens


def layout_of(table: Table) -> Layout:
    shapes = [shape for toy in table.toys for shape in toy.shapes]
    markers = {}
    for shape in reversed(shapes):
        heights = [other.height for other in shapes if other.marker == shape.marker]
        stated = () if None in heights else tuple(sorted({h for h in heights if h is not None}))
        markers[shape.marker] = MarkerSpec(shape.size, stated)
    markers |= {anchor: MarkerSpec(table.anchor_size, anchor=True) for anchor in table.anchors}
    tapes = {tape.between: tape.distance for tape in (*table.tapes, *table.fresh_tapes)}
    # The stored scale was worked out from the fresh tapes, which must not count twice.
    return Layout(markers, table.dictionary, tapes, None if table.fresh_tapes else table.print_scale)


class Tracker:
    """Never raises for a poor picture: the snapshot's advice says what is wrong."""

    def __init__(self, table: Table) -> None:
        self._reading_builder = ReadingBuilder()
        self._video = VideoSurvey(layout_of(table))
        self._clock_s, self._frame_s = 0.0, -math.inf
        self._passed_on, self._passed_on_s = 0, -math.inf
        self._start_over(table)

    def _start_over(self, table: Table) -> None:
        self._stale_tapes = table.fresh_tapes  # the anchors may have moved while nothing watched them
        self._stowed = StowedMarkers(())
        self._take_table(table)
        self._video.restart(self._layout)
        self._reading_builder.forget()
        self._update, self._snapshot = SurveyUpdate(), TableSnapshot()
        self._outlined: object = None
        self._described: _Description | None = None
        self._notices: dict[Advice, float] = {}  # until when
        self._wake_s, self._judged_s = math.inf, -math.inf

    def _take_table(self, table: Table) -> None:
        fresh = tuple(tape for tape in table.fresh_tapes if tape not in self._stale_tapes)
        self._table, self._adviser = table, Adviser(table)
        self._layout = layout_of(replace(table, fresh_tapes=fresh))
        self._stowed = self._stowed.for_toys(table.toys)
        self._debouncer = AdviceDebouncer(self._adviser)
        self._sound_sizes: set[int] = set()  # markers that have looked right beside these anchors
        self._advised_on_survey: bool | None = None  # None until there has been any advice on this table

    @property
    def view(self) -> CameraView:
        video, lens = self._video, self._described.lens if self._described else None
        picture = video.picture_changes + self._passed_on
        return CameraView(video.camera, video.mirrored, picture, lens, self._update.survey, video.steady)

    def use_table(self, table: Table) -> None:
        """Takes up new toys or facts. The table's frame is kept while two of the same anchors remain."""
        old = self._table
        same_anchors = len(set(table.anchors) & set(old.anchors) & self._update.markers.keys()) > 1
        same_markers = widened(table.dictionary) == widened(old.dictionary)
        if not (same_anchors and same_markers and table.anchor_size == old.anchor_size):
            self._start_over(table)
        elif table != old:
            self._take_table(table)
            self._video.use_layout(self._layout)
            self._described = None

    def step(self, frame: Frame) -> TableSnapshot:
        # A photo shown again, or a source that starts over, must not stop the clock.
        elapsed_s, self._frame_s = frame.time_s - self._frame_s, frame.time_s
        elapsed_s = elapsed_s if 0 < elapsed_s < math.inf else USUAL_FRAME_S
        self._clock_s += elapsed_s
        if (
            every_s := PASS_ON_EVERY_S.get(frame.projection)
        ) and self._clock_s >= self._passed_on_s + every_s:
            self._passed_on, self._passed_on_s = self._passed_on + 1, self._clock_s
        if frame.projection is Projection.PATTERNS:
            return replace(self._snapshot, time_s=frame.time_s, advice=self._debouncer.after(0))
        video, animated = self._video, frame.projection is not Projection.NONE
        concluding = (
            video.look(frame.pixels, self._clock_s, animated=animated) or self._clock_s >= self._wake_s
        )
        if concluding:
            self._snapshot = self._conclude(frame)
        if concluding or self._clock_s >= self._judged_s + JUDGE_PICTURE_EVERY_S:
            self._judged_s = self._clock_s
            qualities = _without(video.qualities(), self._stowed.markers)
            advice = (*self._snapshot.advice, *self._adviser.on_picture(qualities, video.brightness))
            surveyed = self._update.survey is not None
            self._debouncer.take(advice, at_once=surveyed != self._advised_on_survey)
            self._advised_on_survey = surveyed
        if video.outlines is not self._outlined:
            self._outlined = video.outlines
            self._snapshot = replace(self._snapshot, outlines=_as_points(video.outlines))
        return replace(self._snapshot, time_s=frame.time_s, advice=self._debouncer.after(elapsed_s))

    def _conclude(self, frame: Frame) -> TableSnapshot:
        known, now_s, frame_id = frame.known_lens, self._clock_s, self._update.frame_id
        lens = LensEstimate.from_numbers(known.size_px, known.params, known.covariance) if known else None
        update = self._update = self._video.update(focal_35mm=frame.focal_35mm, lens=lens)
        if update.frame_id != frame_id:
            self._reading_builder.forget()
        surveyed = self._describe(update.survey) if update.survey else TableSnapshot()
        pushed = self._adviser.about("anchor_moved", update.moved & self._layout.anchors)
        if pushed or update.frame_id != frame_id:
            self._sound_sizes = set()
        self._notices |= dict.fromkeys(pushed, now_s + NOTICE_S)
        self._notices = {advice: until_s for advice, until_s in self._notices.items() if until_s > now_s}
        everything = self._reading_builder.read(update, now_s)
        alarms = (self._reading_builder.wake_s, *self._notices.values())
        self._wake_s = min((alarm for alarm in alarms if alarm > now_s), default=math.inf)

        self._stowed.follow(everything)
        stowed = self._stowed.markers
        readings = _without(everything, {*self._table.anchors, *stowed})
        advice, sizes = [*self._advise(update, readings), *surveyed.advice], self._check_sizes(update)
        advice = [each for each in advice if not (each.markers and stowed.issuperset(each.markers))]
        return replace(
            surveyed,
            readings=readings,
            anchors={m: reading for m, reading in everything.items() if m in self._table.anchors},
            covariance=covariance_of(update.survey, readings) if update.survey else surveyed.covariance,
            advice=tuple(dict.fromkeys(self._adviser.with_sizes(advice, sizes))),
            likelier_kit=sizes.likelier_kit,
        )

    def _check_sizes(self, update: SurveyUpdate) -> SizeCheck:
        if update.survey is None:
            return SizeCheck()
        camera_height = float(update.survey.camera.position[2])
        heights = _without(update.apparent_heights, self._stowed.markers)
        rises = {marker: height / camera_height for marker, height in heights.items()}
        check = check_sizes(self._table, rises, camera_height, self._sound_sizes)
        self._sound_sizes |= check.sound
        return check

    def _describe(self, survey: Survey) -> TableSnapshot:
        if self._described is None or self._described.survey is not survey:
            advice = list(self._adviser.on_survey(survey))
            anchors, tapes = self._table.anchors, self._update.tapes
            self._notices |= {a: self._clock_s + NOTICE_S for a in advice if a.kind == Fault.LENS_CHANGED}
            described = TableSnapshot(
                in_view=edge_of_view(survey.camera),
                advice=tuple(each for each in advice if each not in self._notices),
                print_scale=survey.print_scale,
                frame_id=self._update.frame_id,
                expected_error=expected_error(survey, anchors),
                tapes=tuple(itertools.starmap(Tape, tapes.items())),
                tape_offer=tape_offer(survey, anchors, tapes),
            )
            self._described = _Description(survey, described, KnownLens(*survey.lens_estimate.as_numbers()))
        return self._described.snapshot

    def _advise(self, update: SurveyUpdate, readings: Mapping[int, Reading]) -> Iterator[Advice]:
        adviser = self._adviser
        if update.failure:
            yield replace(adviser.on_problem(update.failure), blocking=True)
        elif update.survey is None:
            yield replace(adviser.say("settling"), blocking=True)
        elif update.camera_lost:
            yield replace(adviser.say("camera_lost"), blocking=True)
        yield from adviser.about(Fault.DUPLICATE, update.duplicates)
        yield from adviser.about("fallen", (m for m, reading in readings.items() if reading.fallen))
        yield from (adviser.say(fault, [marker]) for marker, fault in update.refused.items())
        yield from self._notices
        yield from [adviser.say("crowded")] * update.crowded
        yield from [adviser.say(Fault.MIRRORED)] * self._video.mirrored


def _without(by_marker: Mapping[int, T], markers: Collection[int]) -> dict[int, T]:
    return {marker: each for marker, each in by_marker.items() if marker not in markers}


def _as_points(corners: Mapping[int, np.ndarray]) -> dict[int, tuple[Point, ...]]:
    return {marker: tuple(Point(x, y) for x, y in each.round(1).tolist()) for marker, each in corners.items()}


def covariance_of(survey: Survey | JointSurvey, readings: Mapping[int, Reading]) -> np.ndarray:
    """A snapshot's covariance. It is zero for a marker that the survey lacks."""
    order = {marker: row for row, marker in enumerate(survey.places)}
    rows = np.array([3 * order.get(marker, -1) + axis for marker in readings for axis in range(3)], int)
    carried = np.outer([not reading.at_rest for reading in readings.values()], CARRIED_VARIANCE)
    return np.asarray(np.pad(survey.covariance, (0, 3))[np.ix_(rows, rows)] + np.diag(carried.ravel()))
