"""Where one toy is, by the camera or by a finger, and the way it came. Nothing else holds a toy's place."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from companion.geometry.pose import Degrees, Inches, Pose
from companion.geometry.table import Shape

SAME_PLACE: Inches = 0.35
SAME_HEADING: Degrees = 10.0
AWAY_S = 3.0  # out of sight for longer than this, a toy was taken away, not just covered by a hand
MOST_RESTS = 64


class TrackState(Enum):
    UNKNOWN = auto()  # neither seen nor dragged yet
    RESTING = auto()
    CARRIED = auto()  # by a hand, under the camera
    DRAGGED = auto()  # by a finger, on a screen
    LOST = auto()  # the camera failed while it was carried, so its pose is only where it was last seen


class ToyObservation(NamedTuple):
    """What the camera says of a toy's centre, in board units."""

    pose: Pose
    seen: bool
    at_rest: bool
    new_rests: Sequence[Pose]
    shape: Shape  # by which its centre was found
    marker: int | None  # the one that it shows; None if it shows those of two modes


@dataclass(frozen=True)
class ToyTrack:
    state: TrackState = TrackState.UNKNOWN
    pose: Pose | None = None  # None only while it is unknown
    rests: tuple[Pose, ...] = ()  # each since it last stood in its place
    by_finger: bool = False  # the pose is a finger's word, which stands until the toy itself moves
    seen: bool = False
    guided: bool = False  # the game has moved its piece, and it has yet to follow
    set_down: bool = False  # anew, since the last answer
    filmed_at: Pose | None = None  # where the camera last saw it rest
    filmed_as: Shape | None = None
    marker: int | None = None  # the one that it showed then, if only one
    hidden_since_s: float | None = None

    @property
    def settled(self) -> bool:
        return self.state not in (TrackState.CARRIED, TrackState.DRAGGED)

    @property
    def route(self) -> tuple[Pose, ...]:
        """Each stop on its way, and then where it is."""
        stops = self.rests[:-1] if self.state is TrackState.RESTING else self.rests
        return (*stops, self.pose) if self.pose else ()

    def shows_other_than(self, marker: int) -> bool:
        """Whether the camera sees it rest with another mode's marker."""
        filmed = self.seen and self.state is TrackState.RESTING and not self.by_finger
        return filmed and self.marker not in (None, marker)

    def dragged(self, pose: Pose) -> "ToyTrack":
        # If no toy stood for its piece, the finger has lifted it from its place.
        guided = self.guided and self.pose is not None
        return replace(self, state=TrackState.DRAGGED, pose=pose, by_finger=True, guided=guided)

    def dropped(self) -> "ToyTrack":
        return self._rested(self.route[-1:]) if self.state is TrackState.DRAGGED else self

    def placed_at(self, pose: Pose) -> "ToyTrack":
        """Put there by the app, or on the players' word. That does not count as a move."""
        return replace(self, state=TrackState.RESTING, pose=pose, rests=(), by_finger=True, set_down=True)

    def rerouted(self, via: Sequence[Pose]) -> "ToyTrack":
        """Changes the way that a move is charged, but not where it ends."""
        return replace(self, rests=(*via, *(self.route[-1:] if self.state is TrackState.RESTING else ())))

    def without_camera(self) -> "ToyTrack":
        """The track once the camera is gone. A toy that was in the air must not hold the game up."""
        state = TrackState.LOST if self.state is TrackState.CARRIED else self.state
        return replace(self, state=state, seen=False)

    def observed(self, now: ToyObservation, now_s: float) -> "ToyTrack":
        resting = now.seen and now.at_rest
        # A tracker that has started afresh knows nothing of the rests that it missed.
        shifted = resting and self.filmed_at is not None and not _same(self.filmed_at, now.pose)
        # In another mode its centre lies elsewhere, though nobody has touched it.
        rests = now.new_rests or [now.pose] * (shifted and self.filmed_as in (None, now.shape))
        track = self._sighted(now.seen, now_s)
        track = track._filmed(now) if resting else track
        if self.state is TrackState.DRAGGED or (self.by_finger and not rests):
            return track
        track = replace(track._rested(rests) if rests else track, by_finger=False)
        if now.at_rest:
            return replace(track, state=TrackState.RESTING, pose=now.pose)
        # Hidden in a hand, it reads as where it last rested.
        pose = now.pose if now.seen else track.pose or now.pose
        return replace(track, state=TrackState.CARRIED, pose=pose)

    def _filmed(self, now: ToyObservation) -> "ToyTrack":
        transformed = None not in (self.marker, now.marker) and self.marker != now.marker
        set_down = self.set_down or transformed
        return replace(self, filmed_at=now.pose, filmed_as=now.shape, marker=now.marker, set_down=set_down)

    def _sighted(self, seen: bool, now_s: float) -> "ToyTrack":
        since_s = now_s if self.hidden_since_s is None else self.hidden_since_s
        back = seen and now_s - since_s > AWAY_S
        return replace(
            self, seen=seen, hidden_since_s=None if seen else since_s, set_down=self.set_down or back
        )

    def _rested(self, poses: Sequence[Pose]) -> "ToyTrack":
        rests = list(self.rests)
        for pose in poses:  # the camera may report a finger's last rest a second time
            rests[len(rests) - (bool(rests) and _same(rests[-1], pose)) :] = [pose]
        return replace(
            self, state=TrackState.RESTING, pose=rests[-1], rests=tuple(rests[-MOST_RESTS:]), set_down=True
        )


def _same(a: Pose, b: Pose) -> bool:
    return a.distance_to(b) < SAME_PLACE and abs(a.turn_to(b)) < SAME_HEADING
