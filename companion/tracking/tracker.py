"""The tracker: a frame goes in and a snapshot comes out, with no clock and no thread."""

import itertools
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from calibration import Camera, Fault, Layout, MarkerSpec, Problem, Survey
from calibration.diagnosis import flipped, looks_mirrored, why_no_anchors
from calibration.lens import Lens, LensEstimate
from calibration.photo import duplicates
from calibration.priors import CameraHints
from calibration.survey import FEWEST_ANCHORS
from companion.geometry.pose import Point
from companion.geometry.snapshot import Advice, Reading, TableSnapshot
from companion.geometry.table import Table, Tape
from companion.tracking.advice import Adviser
from companion.tracking.coverage import edge_of_view, expected_error, tape_offer
from companion.tracking.debounce import AdviceDebouncer
from companion.tracking.frames import Frame, Pixels
from companion.tracking.image_tracker import ImageTracker
from companion.tracking.known_lens import KnownLens
from companion.tracking.live_survey import LiveSurvey
from companion.tracking.marker_track import MarkerTrack
from companion.tracking.readings import ReadingBuilder
from companion.tracking.size_check import SizeCheck, check_sizes

USUAL_FRAME_S = 1 / 15
DIAGNOSE_EVERY_S = 2.0
LOST_AFTER_S = 1.0
JUDGE_PICTURE_EVERY_S = 0.25
NOTICE_S = 6.0  # for which a pushed anchor or a changed lens is mentioned
CARRIED_VARIANCE = np.square([0.2, 0.2, 3.0])


@dataclass(frozen=True)
class CameraView:
    """What it takes to draw a frame onto the table. Views are equal while nothing has visibly changed."""

    camera: Camera | None = None
    mirrored: bool = False
    picture: int = 0  # counts changes
    lens: KnownLens | None = None


class _Description(NamedTuple):
    """What only a new survey changes."""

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
        self._mirrored = False
        self._pictures = 0
        self._clock_s, self._frame_s = 0.0, -math.inf
        self._start_over(table)

    def _start_over(self, table: Table) -> None:
        self._stale_tapes = table.fresh_tapes  # the anchors may have moved while nothing watched them
        self._take_table(table)
        self._live_survey = LiveSurvey(self._layout)
        self._reading_builder.forget()
        self._image_tracker: ImageTracker | None = None
        self._snapshot = TableSnapshot()
        self._last_seen: object = None
        self._described: _Description | None = None
        self._diagnosis: Problem | None = None
        self._diagnosed = (-math.inf, -1)  # when, and at which picture
        self._notices: dict[Advice, float] = {}  # until when
        self._wake_s = self._unsure_since_s = math.inf
        self._judged_s, self._swayed = -math.inf, False

    def _take_table(self, table: Table) -> None:
        fresh = tuple(tape for tape in table.fresh_tapes if tape not in self._stale_tapes)
        self._table, self._adviser = table, Adviser(table)
        self._layout = layout_of(replace(table, fresh_tapes=fresh))
        self._debouncer = AdviceDebouncer(self._adviser)
        self._sound_sizes: set[int] = set()  # markers that have looked right beside these anchors
        self._advised_on_survey: bool | None = None  # None until there has been any advice on this table

    @property
    def view(self) -> CameraView:
        survey, image_tracker = self._live_survey.survey, self._image_tracker
        camera = survey.camera if survey and image_tracker and image_tracker.lens else None
        return CameraView(
            camera, self._mirrored, self._pictures, self._described.lens if self._described else None
        )

    def use_table(self, table: Table) -> None:
        """Takes up new toys or facts. The table's frame is kept while two of the same anchors remain."""
        old = self._table
        same_anchors = len(set(table.anchors) & set(old.anchors) & self._live_survey.detections.keys()) > 1
        if not same_anchors or (table.dictionary, table.anchor_size) != (old.dictionary, old.anchor_size):
            self._start_over(table)
        elif table != old:
            self._take_table(table)
            self._live_survey.use_layout(self._layout)
            self._last_seen = self._described = None
            if self._image_tracker:
                self._image_tracker.use_layout(self._layout)

    def step(self, frame: Frame) -> TableSnapshot:
        # A photo shown again, or a source that starts over, must not stop the clock.
        elapsed_s, self._frame_s = frame.time_s - self._frame_s, frame.time_s
        elapsed_s = elapsed_s if 0 < elapsed_s < math.inf else USUAL_FRAME_S
        self._clock_s += elapsed_s
        image_tracker = self._look(frame.pixels)
        if self._needs_diagnosis(image_tracker):
            image_tracker = self._diagnose(frame.pixels, image_tracker)
        tracks = [(track.detection, track.settled) for track in image_tracker.visible]
        seen = tracks, image_tracker.crowded, image_tracker.changes.brightness // 8
        concluding = seen != self._last_seen or self._clock_s >= self._wake_s
        if concluding:
            self._last_seen = seen
            self._snapshot = self._conclude(image_tracker, frame)
        if concluding or self._clock_s >= self._judged_s + JUDGE_PICTURE_EVERY_S:
            self._judged_s = self._clock_s
            advice = (*self._snapshot.advice, *self._judge_picture(image_tracker))
            surveyed = self._live_survey.survey is not None
            self._debouncer.take(advice, at_once=surveyed != self._advised_on_survey)
            self._advised_on_survey = surveyed
        swaying = image_tracker.stabiliser.picture_from_steady is not None
        if concluding or swaying or self._swayed:
            self._snapshot = replace(self._snapshot, outlines=_outlines(image_tracker))
            self._pictures += swaying or self._swayed  # the picture that is shown must match the outlines
        self._swayed = swaying
        return replace(self._snapshot, time_s=frame.time_s, advice=self._debouncer.after(elapsed_s))

    def _look(self, pixels: Pixels) -> ImageTracker:
        pixels = flipped(pixels) if self._mirrored else np.ascontiguousarray(pixels)
        if self._image_tracker is None or self._image_tracker.shape != pixels.shape:
            self._image_tracker = ImageTracker(self._layout, pixels)
            self._pictures += 1
        changes = self._image_tracker.changes.count
        self._image_tracker.look(pixels, self._clock_s)
        self._pictures += self._image_tracker.changes.count - changes
        return self._image_tracker

    def _anchors_in(self, image_tracker: ImageTracker) -> tuple[int, ...]:
        return tuple(sorted({track.marker for track in image_tracker.visible} & set(self._table.anchors)))

    def _needs_diagnosis(self, image_tracker: ImageTracker) -> bool:
        if self._live_survey.survey is None:
            return len(self._anchors_in(image_tracker)) < max(len(self._table.anchors), FEWEST_ANCHORS)
        return self._clock_s > self._unsure_since_s + LOST_AFTER_S

    def _diagnose(self, pixels: Pixels, image_tracker: ImageTracker) -> ImageTracker:
        """Looks for a mirrored picture or other markers. Both are slow, so it is done seldom."""
        diagnosed_s, picture = self._diagnosed
        if picture == self._pictures or self._clock_s < diagnosed_s + DIAGNOSE_EVERY_S:
            return image_tracker
        anchors = self._anchors_in(image_tracker)
        upright = flipped(pixels) if self._mirrored else pixels
        self._diagnosis = self._last_seen = None
        if looks_mirrored(upright, self._layout, len(anchors)):
            self._mirrored, self._image_tracker = not self._mirrored, None
            image_tracker = self._look(pixels)
        elif not anchors and self._live_survey.survey is None:
            self._diagnosis = why_no_anchors(upright, self._layout)
        self._diagnosed = (self._clock_s, self._pictures)
        return image_tracker

    def _conclude(self, image_tracker: ImageTracker, frame: Frame) -> TableSnapshot:
        live_survey, now_s = self._live_survey, self._clock_s
        twice = duplicates(track.marker for track in image_tracker.visible)
        tracks = {
            track.marker: track
            for track in image_tracker.visible
            if track.marker not in twice or live_survey.knows(track.detection)
        }
        frame_id = live_survey.frame_id
        live_survey.update(tracks, image_tracker, _hints(frame))
        if live_survey.frame_id != frame_id:
            self._reading_builder.forget()
        surveyed = self._describe(live_survey.survey) if live_survey.survey else TableSnapshot()
        self._unsure_since_s = math.inf if live_survey.steady else min(self._unsure_since_s, now_s)
        pushed = self._adviser.about("anchor_moved", live_survey.moved & self._layout.anchors)
        if pushed or live_survey.frame_id != frame_id:
            self._sound_sizes = set()
        self._notices |= dict.fromkeys(pushed, now_s + NOTICE_S)
        self._notices = {advice: until_s for advice, until_s in self._notices.items() if until_s > now_s}
        everything = self._reading_builder.read(live_survey, tracks, now_s)
        alarms = (self._reading_builder.wake_s, self._unsure_since_s + LOST_AFTER_S, *self._notices.values())
        self._wake_s = min((alarm for alarm in alarms if alarm > now_s), default=math.inf)

        readings = {m: reading for m, reading in everything.items() if m not in self._table.anchors}
        advice = (*self._advise(image_tracker, tracks, readings, twice), *surveyed.advice)
        sizes = self._check_sizes(tracks)
        return replace(
            surveyed,
            readings=readings,
            anchors={m: reading for m, reading in everything.items() if m in self._table.anchors},
            covariance=_covariance(live_survey.survey, readings)
            if live_survey.survey
            else surveyed.covariance,
            advice=tuple(dict.fromkeys(self._adviser.with_sizes(advice, sizes))),
            likelier_kit=sizes.likelier_kit,
        )

    def _check_sizes(self, tracks: Mapping[int, MarkerTrack]) -> SizeCheck:
        live_survey = self._live_survey
        if live_survey.survey is None or not live_survey.steady:
            return SizeCheck()
        camera_height = float(live_survey.survey.camera.position[2])
        left_out = live_survey.fallen | (self._layout.anchors - live_survey.refused.keys())
        looks = {
            marker: live_survey.estimate(track.detection)
            for marker, track in tracks.items()
            if track.at_rest and marker not in left_out
        }
        rises = {
            m: look.height / camera_height for m, look in looks.items() if look.fault is not Fault.TIPPED
        }
        check = check_sizes(self._table, rises, camera_height, self._sound_sizes)
        self._sound_sizes |= check.sound
        return check

    def _describe(self, survey: Survey) -> TableSnapshot:
        if self._described is None or self._described.survey is not survey:
            advice, anchors, tapes = (
                list(self._adviser.on_survey(survey)),
                self._table.anchors,
                self._live_survey.tapes,
            )
            self._notices |= {a: self._clock_s + NOTICE_S for a in advice if a.kind == Fault.LENS_CHANGED}
            described = TableSnapshot(
                in_view=edge_of_view(survey.camera),
                advice=tuple(each for each in advice if each not in self._notices),
                print_scale=survey.print_scale,
                frame_id=self._live_survey.frame_id,
                expected_error=expected_error(survey, anchors),
                tapes=tuple(itertools.starmap(Tape, tapes.items())),
                tape_offer=tape_offer(survey, anchors, tapes),
            )
            self._described = _Description(survey, described, _known(survey.lens_estimate))
        return self._described.snapshot

    def _advise(
        self,
        image_tracker: ImageTracker,
        tracks: Mapping[int, MarkerTrack],
        readings: Mapping[int, Reading],
        twice: list[int],
    ) -> Iterator[Advice]:
        adviser, live_survey = self._adviser, self._live_survey
        if live_survey.survey is None:
            anchors = tuple(sorted(tracks.keys() & self._layout.anchors))
            problem = Problem(Fault.TOO_FEW_ANCHORS, anchors) if anchors else self._diagnosis
            if len(anchors) < FEWEST_ANCHORS:
                yield replace(adviser.on_problem(problem or Problem(Fault.TOO_FEW_ANCHORS)), blocking=True)
            elif live_survey.failure and live_survey.failure.fault is Fault.NOT_A_TABLE:
                yield replace(adviser.on_problem(live_survey.failure), blocking=True)
            else:
                yield replace(adviser.say("settling"), blocking=True)
        elif self._clock_s >= self._unsure_since_s + LOST_AFTER_S:
            yield replace(adviser.say("camera_lost"), blocking=True)
        elif live_survey.steady and live_survey.failure:
            yield replace(adviser.on_problem(live_survey.failure), blocking=True)
        yield from adviser.about(Fault.DUPLICATE, twice)
        yield from adviser.about("fallen", (m for m, reading in readings.items() if reading.fallen))
        yield from (adviser.say(fault, [marker]) for marker, fault in live_survey.refused.items())
        yield from self._notices
        yield from [adviser.say("crowded")] * image_tracker.crowded
        yield from [adviser.say(Fault.MIRRORED)] * self._mirrored

    def _judge_picture(self, image_tracker: ImageTracker) -> Iterator[Advice]:
        sharpness = image_tracker.stabiliser.sharpness
        resting = {track.marker: track.quality(sharpness) for track in image_tracker.visible if track.at_rest}
        return self._adviser.on_picture(resting, image_tracker.changes.brightness)


def _hints(frame: Frame) -> CameraHints:
    known = frame.known_lens
    estimate = known and LensEstimate(
        Lens(*known.size_px, np.array(known.params)), np.array(known.covariance)
    )
    return CameraHints(frame.focal_35mm, estimate.aged() if estimate else None)


def _known(estimate: LensEstimate) -> KnownLens:
    lens, covariance = estimate.lens, estimate.covariance.tolist()
    return KnownLens(lens.size_px, tuple(lens.params.tolist()), tuple(map(tuple, covariance)))


def _outlines(image_tracker: ImageTracker) -> dict[int, tuple[Point, ...]]:
    corners = {
        track.marker: image_tracker.stabiliser.in_picture(track.detection.corners)
        for track in image_tracker.visible
    }
    return {marker: tuple(Point(x, y) for x, y in each.round(1).tolist()) for marker, each in corners.items()}


def _covariance(survey: Survey, readings: Mapping[int, Reading]) -> np.ndarray:
    order = {marker: row for row, marker in enumerate(survey.places)}
    rows = np.array([3 * order[marker] + axis for marker in readings for axis in range(3)], int)
    carried = np.outer([not reading.at_rest for reading in readings.values()], CARRIED_VARIANCE)
    return np.asarray(survey.covariance[np.ix_(rows, rows)] + np.diag(carried.ravel()))
