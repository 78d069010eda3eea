"""The whole method, for a camera that keeps looking."""

import math

import numpy as np

from calibration.arrays import Floats, Picture
from calibration.camera import Camera
from calibration.diagnosis import flipped, looks_mirrored, why_no_anchors
from calibration.layout import Layout
from calibration.lens import LensEstimate
from calibration.marker_pose import Place
from calibration.photo import duplicates
from calibration.priors import CameraHints
from calibration.problems import Fault, Problem
from calibration.survey import FEWEST_ANCHORS
from calibration.video.image_tracker import ImageTracker
from calibration.video.live_survey import LiveSurvey
from calibration.video.marker_track import MarkerTrack
from calibration.video.state import MarkerQuality, MarkerState, SurveyUpdate

DIAGNOSE_EVERY_S = 2.0
LOST_AFTER_S = 1.0
MOST_SWAY = 0.0013  # of the picture's longer side
NOTABLE_BRIGHTNESS = 8  # grey levels


class VideoSurvey:
    """Give `look` every frame, and call `update` when it says so. A poor picture raises nothing."""

    def __init__(self, layout: Layout) -> None:
        self.mirrored = False  # pictures are flipped from left to right before anything else
        self.picture_changes = 0
        self.restart(layout)

    def restart(self, layout: Layout) -> None:
        """Forgets the table, so the next survey has a new frame."""
        self.outlines: dict[int, Floats] = {}  # the corners of each marker in view, in pixels
        self._layout, self._live = layout, LiveSurvey(layout)
        self._images: ImageTracker | None = None
        self._last_seen: object = None
        self._diagnosis: Problem | None = None
        self._diagnosed = (-math.inf, -1)  # when, and at which picture
        self._now_s, self._unsure_since_s = -math.inf, math.inf
        self._lost = self._swayed = False

    def use_layout(self, layout: Layout) -> None:
        """Takes up new markers or facts, and keeps the frame. Two anchors must remain, and all patterns."""
        self._layout, self._last_seen = layout, None
        self._live.use_layout(layout)
        if self._images:
            self._images.tracks.use_layout(layout)

    @property
    def camera(self) -> Camera | None:
        """None until the survey is one of pictures of this size and focus."""
        survey = self._live.survey
        return survey.camera if survey and self._images and self._images.lens else None

    @property
    def steady(self) -> bool:
        """Whether `camera` is true of the last frame: it is not swaying, and has not just been knocked."""
        images = self._images
        return bool(
            images and self._live.steady and images.stabiliser.moved_px < MOST_SWAY * max(images.shape)
        )

    @property
    def brightness(self) -> float:
        """The picture's mean grey level."""
        return self._images.changes.brightness if self._images else 0.0

    def qualities(self) -> dict[int, MarkerQuality]:
        """How well each marker that rests in view shows."""
        if self._images is None:
            return {}
        sharpness = self._images.stabiliser.sharpness
        return {
            track.marker: track.quality(sharpness) for track in self._images.tracks.visible if track.at_rest
        }

    def look(self, picture: Picture, time_s: float, *, animated: bool = False) -> bool:
        """Follows the markers into a new frame. True when `update` may have something new to say.

        `animated` says that a projector draws between the markers, so that most change is not worth a search.
        """
        is_bytes = isinstance(picture, np.ndarray) and picture.dtype == np.uint8 and picture.size
        if not (is_bytes and picture.shape[2:] == (3,)):
            raise ValueError("The picture must be a BGR array of uint8, and not empty")
        if not self._now_s <= time_s < math.inf:
            raise ValueError("The time must be a number of seconds that never runs back")
        self._now_s = time_s
        images = self._track(picture, animated)
        if self._needs_diagnosis(images):
            images = self._diagnose(picture, images)
        swaying = images.stabiliser.picture_from_steady is not None
        if swaying or self._swayed:
            self.outlines = _outlines(images)
            self.picture_changes += 1  # a picture that is shown must match the outlines
        self._swayed = swaying
        tracks = [(track.detection, track.settled) for track in images.tracks.visible]
        before = self._last_seen
        self._last_seen = tracks, images.tracks.crowded, images.changes.brightness // NOTABLE_BRIGHTNESS
        return self._last_seen != before or self._lost != self._is_lost()

    def update(self, *, focal_35mm: float | None = None, lens: LensEstimate | None = None) -> SurveyUpdate:
        """Brings the survey up to the last frame. A focal length or an earlier lens helps a fresh survey."""
        images, live = self._images, self._live
        if images is None:
            return SurveyUpdate()
        twice = duplicates(track.marker for track in images.tracks.visible)
        tracks = {
            track.marker: track
            for track in images.tracks.visible
            if track.marker not in twice or live.knows(track.detection)
        }
        live.update(tracks, images, CameraHints(focal_35mm, lens.aged() if lens else None))
        self._unsure_since_s = math.inf if live.steady else min(self._unsure_since_s, self._now_s)
        self._lost, self.outlines = self._is_lost(), _outlines(images)
        places = live.survey.places if live.survey else {}
        return SurveyUpdate(
            live.survey,
            live.frame_id,
            self._failure(tuple(sorted(tracks.keys() & self._layout.anchors))),
            camera_lost=self._lost and live.survey is not None,
            markers={m: self._state(m, places[m], tracks.get(m)) for m in places if m in live.detections},
            moved=frozenset(live.moved),
            tapes=live.tapes,
            duplicates=tuple(twice),
            refused=dict(live.refused),
            apparent_heights=live.apparent_heights(tracks),
            crowded=images.tracks.crowded,
        )

    def _track(self, picture: Picture, animated: bool = False) -> ImageTracker:
        picture = flipped(picture) if self.mirrored else np.ascontiguousarray(picture)
        if self._images is None or self._images.shape != picture.shape:
            self._images = ImageTracker(self._layout, picture)
            self.picture_changes += 1
        changes = self._images.changes.count
        self._images.look(picture, self._now_s, animated)
        self.picture_changes += self._images.changes.count - changes
        return self._images

    def _is_lost(self) -> bool:
        return self._now_s >= self._unsure_since_s + LOST_AFTER_S

    def _anchors_in(self, images: ImageTracker) -> int:
        return len({track.marker for track in images.tracks.visible} & self._layout.anchors)

    def _needs_diagnosis(self, images: ImageTracker) -> bool:
        if self._live.survey is None:
            return self._anchors_in(images) < max(len(self._layout.anchors), FEWEST_ANCHORS)
        return self._now_s > self._unsure_since_s + LOST_AFTER_S

    def _diagnose(self, picture: Picture, images: ImageTracker) -> ImageTracker:
        """Looks for a mirrored picture or other markers. Both are slow, so it is done seldom."""
        diagnosed_s, changes = self._diagnosed
        if changes == self.picture_changes or self._now_s < diagnosed_s + DIAGNOSE_EVERY_S:
            return images
        anchors = self._anchors_in(images)
        upright = flipped(picture) if self.mirrored else picture
        self._diagnosis = self._last_seen = None
        if looks_mirrored(upright, self._layout, anchors):
            self.mirrored, self._images = not self.mirrored, None
            images = self._track(picture)
        elif not anchors and self._live.survey is None:
            self._diagnosis = why_no_anchors(upright, self._layout)
        self._diagnosed = (self._now_s, self.picture_changes)
        return images

    def _failure(self, anchors: tuple[int, ...]) -> Problem | None:
        live = self._live
        if live.survey is not None:
            return live.failure if live.steady else None
        if len(anchors) < FEWEST_ANCHORS:
            return (None if anchors else self._diagnosis) or Problem(Fault.TOO_FEW_ANCHORS, anchors)
        # Any other failure was only that the anchors had yet to settle.
        return live.failure if live.failure and live.failure.fault is Fault.NOT_A_TABLE else None

    def _state(self, marker: int, place: Place, track: MarkerTrack | None) -> MarkerState:
        live = self._live
        fallen = marker in live.fallen
        if track is None or track.at_rest or not live.steady or live.knows(track.detection):
            return MarkerState(place, track is not None, fallen)
        toppling = live.has_fallen(track.detection)
        carried_to = place if toppling else live.carried_place(track.detection, place)
        return MarkerState(place, True, fallen, carried_to, toppling)


def _outlines(images: ImageTracker) -> dict[int, Floats]:
    return {
        track.marker: images.stabiliser.in_picture(track.detection.corners) for track in images.tracks.visible
    }
