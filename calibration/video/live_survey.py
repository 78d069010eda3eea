"""Keeps one survey true as markers move and the camera is knocked, in a frame that stays put."""

import itertools
import math
from collections.abc import Collection, Mapping
from dataclasses import replace
from uuid import UUID, uuid4

import numpy as np

from calibration.camera import Camera
from calibration.layout import Layout
from calibration.marker_pose import MarkerPose, Place, estimate_pose, place_at
from calibration.pattern import RefinedDetection
from calibration.priors import CameraHints
from calibration.problems import Fault, Problem, SurveyError
from calibration.survey import FEWEST_ANCHORS, Survey, survey_detections
from calibration.video.image_tracker import ImageTracker
from calibration.video.knock import follow_camera
from calibration.video.marker_track import CLEARLY_MOVED_PX, MarkerTrack, apart_px, has_moved
from calibration.video.past_rests import with_rest

SHIFTED_PX = 0.3  # when most anchors are this far from where they were, the camera has moved
NUDGED_PX = 0.7
ANCHOR_SLACK = 3  # times a toy's; a slight push spoils no gap, so it can wait until the picture is steady
STILL_FITS_PX = 0.25  # after a knock, a marker this near its expected place keeps the reading it had
UNMOVED_INCHES = 0.4  # between two independent surveys
TOPPLED_DEGREES, TOPPLED_FURTHER_DEGREES = 20, 12
SLIDING_SHARE = 0.008  # of the camera's height
# As shares of the camera's height: the doubt in a height that is judged by apparent size, and how far off the
# table an anchor may look.
HEIGHT_DOUBT_SHARE, ANCHOR_ASTRAY_SHARE = 0.006, 0.05
STANDING_DOUBTS, LYING_DOUBTS = 2, 1.5  # heights above and below which a marker surely is so
CLEAR_MAJORITY = 2 / 3  # of the markers


class LiveSurvey:
    """Holds one detection of each marker, from when it came to rest. The survey is made from those alone,
    so a reading is steady until something really moves.
    """

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.survey: Survey | None = None
        self.frame_id: UUID | None = None
        self.failure: Problem | None = None  # why there is no survey, or why it is out of date
        self.steady = False  # the camera is known to be where the survey has it
        self.detections: dict[int, RefinedDetection] = {}
        self.moved: set[int] = set()  # in the last update, or since the survey went out of date
        self.fallen: set[int] = set()
        self.refused: dict[int, Fault] = {}
        self._provisional: set[int] = set()
        self._spent_tapes: dict[tuple[int, int], float] = {}
        self._taped_scale: float | None = None
        self._stale = False
        self._tried: list[RefinedDetection] = []
        self._past: list[RefinedDetection] = []
        self._hints = CameraHints()
        self._relaid = False  # the survey was made for another layout

    def use_layout(self, layout: Layout) -> None:
        if (
            layout.print_scale != self.layout.print_scale
            or not self._spent_tapes.items() <= layout.tapes.items()
        ):
            self._taped_scale = None
        self.layout, self._stale, self._relaid, self._tried = layout, True, True, []
        self.detections = {m: each for m, each in self.detections.items() if m in layout.markers}

    @property
    def tapes(self) -> dict[tuple[int, int], float]:
        """Those whose anchors have not moved since."""
        return dict(self.layout.tapes.items() - self._spent_tapes.items())

    def update(
        self, tracks: Mapping[int, MarkerTrack], image_tracker: ImageTracker, hints: CameraHints
    ) -> None:
        """Takes the one visible track of each marker, and what the frame says of the camera."""
        resting = {marker: track for marker, track in tracks.items() if track.at_rest}
        self.moved, self.refused = self.moved if self.failure else set(), {}
        same_lens = self.survey is not None and image_tracker.lens is not None
        self.steady = same_lens and self._camera_unmoved(tracks)
        if (image_tracker.camera_moved or not self.steady) and self._worth_trying(tracks, resting):
            followed = same_lens and self._follow_knock(resting)
            self.steady = followed or self.steady or self._start_afresh(resting, image_tracker, hints)
        if self.steady:
            self._take_up(resting, image_tracker)

    def knows(self, detection: RefinedDetection) -> bool:
        """Whether it is where that marker last came to rest."""
        known = self.detections.get(detection.marker)
        return known is not None and apart_px(known, detection) < CLEARLY_MOVED_PX

    def carried_place(self, detection: RefinedDetection, rested: Place) -> Place:
        """Roughly where a marker on the move is, or where it rested if that cannot be told."""
        assert self.survey
        camera, pose = self.survey.camera, self._pose_of(detection)
        if pose.fault:
            return rested
        # Apparent size is a rough guide to height, so a toy that seems to slide is taken to slide.
        slides = abs(pose.height - rested.height) < SLIDING_SHARE * camera.position[2]
        return place_at(camera, detection, rested.height if slides else pose.height)

    def apparent_heights(self, tracks: Mapping[int, MarkerTrack]) -> dict[int, float]:
        if self.survey is None or not self.steady:
            return {}
        left_out = self.fallen | (self.layout.anchors - self.refused.keys())
        poses = {m: self._pose_of(t.detection) for m, t in tracks.items() if t.at_rest and m not in left_out}
        return {marker: pose.height for marker, pose in poses.items() if pose.fault is not Fault.TIPPED}

    def has_fallen(self, detection: RefinedDetection) -> bool:
        """Whether a marker that once stood on a toy is now askew, or lying on the table without it."""
        marker = detection.marker
        if self.survey is None or marker in self.layout.anchors:
            return False
        if marker not in self.survey.places or marker not in self.detections:
            return False
        pose, stood = self._pose_of(detection), self.survey.places[marker].height
        before = self._pose_of(self.detections[marker])
        if pose.lean_degrees > max(TOPPLED_DEGREES, before.lean_degrees + TOPPLED_FURTHER_DEGREES):
            return True
        doubt = HEIGHT_DOUBT_SHARE * self.survey.camera.position[2]
        lowest = min([stood, *self.layout.markers[marker].heights])
        lying = lowest > STANDING_DOUBTS * doubt and pose.height < min(lowest / 2, LYING_DOUBTS * doubt)
        # From high up, a marker that is 1% small always looks low. So it must also look lower than it did.
        return bool(lying and before.height - pose.height > lowest / 2)

    def _pose_of(self, detection: RefinedDetection) -> MarkerPose:
        assert self.survey
        size = self.layout.markers[detection.marker].size * self.survey.print_scale
        return estimate_pose(self.survey.camera, detection, size)

    def _camera_unmoved(self, tracks: Mapping[int, MarkerTrack]) -> bool:
        known = tracks.keys() & self.detections.keys()
        anchors = known & self.layout.anchors
        witnesses = anchors if len(anchors) >= FEWEST_ANCHORS else known
        still = sum(
            math.dist(tracks[m].detection.centre, self.detections[m].centre) < SHIFTED_PX + tracks[m].slack_px
            for m in witnesses
        )
        return still >= 2 and 2 * still > len(witnesses)

    def _worth_trying(self, tracks: Mapping[int, MarkerTrack], resting: Mapping[int, MarkerTrack]) -> bool:
        """Once the shaking has stopped, and never twice with the same evidence."""
        detections = [track.detection for track in resting.values()]
        shaking = self.survey is not None and len(resting) <= CLEAR_MAJORITY * len(tracks)
        if shaking or detections == self._tried:
            return False
        self._tried = detections
        return True

    def _follow_knock(self, resting: Mapping[int, MarkerTrack]) -> bool:
        assert self.survey
        fresh = {marker: track.detection for marker, track in resting.items()}
        followed = follow_camera(self.survey.camera, self._corners_on_table(self.survey), fresh)
        if followed is None:
            return False
        camera, witnesses = followed
        anchors = fresh.keys() & self.detections.keys() & self.layout.anchors
        # Figures that slid together on a tray agree with each other too, but not with the anchors.
        if len(witnesses & anchors) < len(anchors) / 2 and len(witnesses) < CLEAR_MAJORITY * len(fresh):
            return False
        self.detections = self._carried_to(camera)
        self.survey = replace(self.survey, camera=camera)
        # Earlier rests were seen from elsewhere, so only what they told of the lens is kept.
        self._past, self._hints = [], replace(self._hints, remembered=self.survey.lens_estimate.aged())
        for marker in witnesses:
            if apart_px(fresh[marker], self.detections[marker]) > STILL_FITS_PX:
                self._adopt(resting[marker])
        return True

    def _start_afresh(
        self, resting: Mapping[int, MarkerTrack], image_tracker: ImageTracker, hints: CameraHints
    ) -> bool:
        """The first survey, or one through a camera that has changed beyond following."""
        size = (image_tracker.shape[1], image_tracker.shape[0])
        layout = self._layout_now(taped=self.survey is None)
        if self.survey and self.survey.camera.lens.size_px == size:
            hints = replace(hints, remembered=self.survey.lens_estimate.aged())
        try:
            refined = [track.refined(layout.dictionary) for track in resting.values()]
            survey = survey_detections(refined, layout, size, hints=hints)
        except SurveyError as error:
            if self.survey is None:  # an earlier one still holds, if the camera proves not to have moved
                self.failure = error.problem
            return False
        detections = {marker: resting[marker].detection for marker in survey.places}
        unmoved = _unmoved(self.survey.places, survey.places, self.layout.anchors) if self.survey else []
        if not (self.survey and unmoved):
            self._spend_tapes(self.layout.anchors)
            self.frame_id, self.fallen = uuid4(), set()
        else:
            survey = survey.aligned_with(self.survey.places, unmoved)
            earlier, self._stale = self.survey.places, True
            pushed = {
                m
                for m in earlier.keys() & detections.keys()
                if _apart(earlier[m], survey.places[m]) > UNMOVED_INCHES
            }
            self._spend_tapes(pushed)
            # What has moved meanwhile is put back, to be judged like any other move.
            carried = self._carried_to(survey.camera)
            pushed &= carried.keys() - self.layout.anchors
            detections = carried | {m: each for m, each in detections.items() if m not in pushed}
            survey = replace(survey, places={**survey.places, **{m: earlier[m] for m in pushed}})
        self.survey, self.detections, image_tracker.lens = survey, detections, survey.camera.lens
        self.failure, self._past, self._hints = None, [], hints
        self._provisional = {marker for marker, track in resting.items() if not track.settled}
        return True

    def _take_up(self, resting: Mapping[int, MarkerTrack], image_tracker: ImageTracker) -> None:
        for track in resting.values():
            self._take_up_track(track)
        self._spend_tapes(self.moved)
        if self._stale:
            self._resurvey(image_tracker)

    def _take_up_track(self, track: MarkerTrack) -> None:
        marker, new = track.marker, track.detection
        old = self.detections.get(marker)
        slack_px = track.slack_px * (ANCHOR_SLACK if marker in self.layout.anchors else 1)
        if old and (old is new or not has_moved(old, new, NUDGED_PX + slack_px)):
            self.fallen.discard(marker)
            if (track.settled and marker in self._provisional) or new.misfit < old.misfit / 2:
                self._adopt(track)
        elif self.has_fallen(new):
            self.fallen.add(marker)
        elif fault := self._fault_of(new):
            self.refused[marker] = fault
        else:
            self.fallen.discard(marker)
            self.moved |= {marker} if old else set()
            if old and marker not in self.layout.anchors and apart_px(old, new) > old.side_px:
                self._past = with_rest(self._past, old)
            self._adopt(track)
        (self._provisional.discard if track.settled else self._provisional.add)(marker)

    def _adopt(self, track: MarkerTrack) -> None:
        detection = track.refined(self.layout.dictionary)
        self._stale |= detection is not self.detections.get(track.marker)
        self.detections[track.marker] = detection

    def _fault_of(self, detection: RefinedDetection) -> Fault | None:
        assert self.survey
        pose = self._pose_of(detection)
        if (
            detection.marker in self.layout.anchors
            and abs(pose.height) > ANCHOR_ASTRAY_SHARE * self.survey.camera.position[2]
        ):
            return Fault.WRONG_SIZE
        return pose.fault

    def _resurvey(self, image_tracker: ImageTracker) -> None:
        assert self.survey
        earlier, size = None if self._relaid else self.survey, self.survey.camera.lens.size_px
        self._stale = False
        if any(problem.fault is Fault.LENS_CHANGED for problem in self.survey.problems):
            self._hints = replace(self._hints, remembered=None)
        try:
            detections, layout = self.detections.values(), self._layout_now()
            survey = survey_detections(detections, layout, size, earlier, self._hints, self._past)
        except SurveyError as error:
            self.failure = error.problem
            return
        unmoved = (survey.places.keys() & self.survey.places.keys()) - self.moved
        anchors = unmoved & self.layout.anchors
        witnesses = anchors if len(anchors) > 1 else unmoved
        if len(witnesses) > 1:
            self.survey = survey.aligned_with(self.survey.places, witnesses)
        else:
            self.survey, self.frame_id = survey, uuid4()
        image_tracker.lens, self.failure, self._relaid = survey.camera.lens, None, False

    def _layout_now(self, taped: bool = True) -> Layout:
        scale = self._taped_scale or self.layout.print_scale
        return replace(
            self.layout,
            tapes=self.tapes if taped else {},
            print_scale=scale if taped or not self.survey else self.survey.print_scale,
        )

    def _spend_tapes(self, moved: Collection[int]) -> None:
        """A tape holds only while its anchors stay put, but the scale that it gave holds for good."""
        for ends, inches in self.layout.tapes.items():
            if self.survey and any(end in moved for end in ends):
                self._spent_tapes[ends], self._taped_scale = inches, self.survey.print_scale

    def _corners_on_table(self, survey: Survey) -> dict[int, np.ndarray]:
        heights = {m: place.height for m, place in survey.places.items() if m in self.detections}
        return {
            marker: np.column_stack(
                [survey.camera.to_table(self.detections[marker].corners, height), [height] * 4]
            )
            for marker, height in heights.items()
        }

    def _carried_to(self, camera: Camera) -> dict[int, RefinedDetection]:
        """The detections as another camera would have made them, so that hidden markers are not forgotten."""
        assert self.survey
        return {
            marker: self.detections[marker].at(camera.to_pixels(corners[:, :2], corners[:, 2]))
            for marker, corners in self._corners_on_table(self.survey).items()
        }


def _apart(one: Place, other: Place) -> float:
    return math.hypot(one.x - other.x, one.y - other.y)


def _unmoved(before: Mapping[int, Place], after: Mapping[int, Place], anchors: Collection[int]) -> list[int]:
    """The largest group of anchors that lie as they did to each other. It is empty if no two do."""
    both = [marker for marker in anchors if marker in before and marker in after]
    kept = {
        pair
        for pair in itertools.product(both, both)
        if abs(_apart(*(before[m] for m in pair)) - _apart(*(after[m] for m in pair))) < UNMOVED_INCHES
    }
    groups = ([m for m in both if (a, m) in kept and (b, m) in kept] for a, b in sorted(kept) if a < b)
    return max(groups, key=len, default=[])
