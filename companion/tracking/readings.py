"""What each marker is doing: resting, covered, carried or fallen, and where it has rested before."""

import itertools
import math
from dataclasses import dataclass

from calibration import MarkerState, Place, SurveyUpdate
from companion.geometry.pose import Degrees, Inches, Pose
from companion.geometry.snapshot import Reading, Rest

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

    def read(self, update: SurveyUpdate, time_s: float) -> dict[int, Reading]:
        self.wake_s = math.inf
        self._histories = {
            marker: self._history(marker, pose_of(state.place), marker in update.moved)
            for marker, state in update.markers.items()
        }
        return {
            marker: self._reading(self._histories[marker], state, time_s)
            for marker, state in update.markers.items()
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

    def _reading(self, history: _History, state: MarkerState, time_s: float) -> Reading:
        pose, height, rests = history.pose, state.place.height, history.rests
        if not state.seen:
            in_hand = time_s < history.carried_s + LOST_IN_HAND_S
            if in_hand:
                self.wake_s = min(self.wake_s, history.carried_s + LOST_IN_HAND_S)
            fallen = state.fallen or (history.toppling and not in_hand)
            return Reading(pose, height, seen=False, at_rest=not in_hand, fallen=fallen, rests=rests)
        history.carried_s, history.toppling = time_s if state.carried_to else -math.inf, state.toppling
        if state.carried_to:
            return Reading(pose_of(state.carried_to), state.carried_to.height, at_rest=False, rests=rests)
        return Reading(pose, height, fallen=state.fallen, rests=rests)
