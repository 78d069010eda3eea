"""What each marker is doing: resting, covered, carried or fallen, and where it has rested before."""

import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass

from calibration import Place
from calibration.marker_pose import place_at
from companion.geometry.pose import Degrees, Inches, Pose
from companion.geometry.snapshot import Reading, Rest
from companion.tracking.live_survey import LiveSurvey
from companion.tracking.marker_track import MarkerTrack

LEAST_MOVE: Inches = 0.15
LEAST_TURN: Degrees = 6
RESTS_KEPT = 8
LOST_IN_HAND_S = 1.5  # a toy that vanishes in mid-move is taken to be back at rest after this long


@dataclass
class _History:
    pose: Pose  # by the latest survey
    rested: Pose  # its last rest, as the latest survey would place it
    rests: tuple[Rest, ...]
    carried_s: float = -math.inf
    toppling: bool = False


def pose_of(place: Place) -> Pose:
    return Pose(place.x, place.y, place.heading)


class ReadingBuilder:
    def __init__(self) -> None:
        self._histories: dict[int, _History] = {}
        self._numbers = itertools.count(1)
        self.wake_s = math.inf  # when a reading will change though the picture does not

    def forget(self) -> None:
        self._histories = {}

    def read(
        self, live_survey: LiveSurvey, tracks: Mapping[int, MarkerTrack], time_s: float
    ) -> dict[int, Reading]:
        self.wake_s = math.inf
        places = live_survey.survey.places if live_survey.survey else {}
        self._histories = {
            marker: self._history(marker, pose_of(place), marker in live_survey.moved)
            for marker, place in places.items()
            if marker in live_survey.detections
        }
        return {
            marker: self._reading(history, places[marker], marker, live_survey, tracks.get(marker), time_s)
            for marker, history in self._histories.items()
        }

    def _history(self, marker: int, pose: Pose, moved: bool) -> _History:
        history = self._histories.get(marker)
        if history is None:
            return _History(pose, pose, (Rest(next(self._numbers), pose),))
        was, rested = history.pose, history.rested
        if not moved:  # a better survey has corrected it, and that is no move
            heading = rested.heading + was.turn_to(pose)
            history.rested = Pose(rested.x + pose.x - was.x, rested.y + pose.y - was.y, heading)
        elif rested.distance_to(pose) > LEAST_MOVE or abs(rested.turn_to(pose)) > LEAST_TURN:
            history.rested = pose
            history.rests = (*history.rests, Rest(next(self._numbers), pose))[-RESTS_KEPT:]
        history.pose = pose
        return history

    def _reading(
        self,
        history: _History,
        place: Place,
        marker: int,
        live_survey: LiveSurvey,
        track: MarkerTrack | None,
        time_s: float,
    ) -> Reading:
        pose, height, rests = history.pose, place.height, history.rests
        if track is None:
            in_hand = time_s < history.carried_s + LOST_IN_HAND_S
            if in_hand:
                self.wake_s = min(self.wake_s, history.carried_s + LOST_IN_HAND_S)
            fallen = marker in live_survey.fallen or (history.toppling and not in_hand)
            return Reading(pose, height, seen=False, at_rest=not in_hand, fallen=fallen, rests=rests)
        displaced = live_survey.steady and not live_survey.knows(track.detection)
        if track.at_rest or not displaced:
            history.carried_s, history.toppling = -math.inf, False
            return Reading(pose, height, fallen=marker in live_survey.fallen, rests=rests)
        history.carried_s, history.toppling = time_s, live_survey.has_fallen(track.detection)
        estimate = live_survey.estimate(track.detection)
        if not (history.toppling or estimate.fault):
            assert live_survey.survey
            camera = live_survey.survey.camera
            # Apparent size is a rough guide to height, so a toy that seems to slide is taken to slide.
            height = height if abs(estimate.height - height) < 0.008 * camera.position[2] else estimate.height
            pose = pose_of(place_at(camera, track.detection, height))
        return Reading(pose, height, at_rest=False, rests=rests)
