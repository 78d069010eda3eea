"""Follows the markers in the picture, as cheaply as each frame allows. It knows nothing of the table."""

import itertools
import math

import numpy as np

from calibration.arrays import Picture
from calibration.layout import Layout
from calibration.lens import Lens
from calibration.pattern import fit_pattern
from calibration.video.changes import ChangeFinder
from calibration.video.marker_search import MarkerSearch
from calibration.video.marker_track import CLEARLY_MOVED_PX, MarkerTrack, has_moved
from calibration.video.patch_template import Similarity
from calibration.video.stabiliser import FEWEST_WITNESSES, REFOCUSED, Stabiliser
from calibration.video.track_set import TrackSet

CREEPING_PX = 0.15
CHECK_EVERY_S = 0.19
FOCUS_CHECK_EVERY = 4  # checks of the templates
# For so long, a picture that cannot be measured is passed over as if it had not come.
BLANK_FOR_S, BLURRED_FOR_S = 0.8, 2.0
# A change has come to stay after so long. A worse focus is waited out far longer, as it measures worse.
CAMERA_RESTS_S, SHARPER_RESTS_S, SOFTER_RESTS_S = 2.0, 0.3, 20.0
ONE_IN_CREEPING = 3  # of the markers that look the same
# Under an animation the markers are checked this often, and the rest of the picture only now and then: more
# often while a marker is missing, and in every frame for a while after one has been lost.
WATCH_EVERY_S, SEEK_EVERY_S, BROWSE_EVERY_S, CHASE_FOR_S = 0.09, 0.5, 2.0, 3.0


class ImageTracker:
    """For pictures of one size.

    Tracks are placed in the steadied picture, which is the camera's own except while it sways or zooms.
    """

    def __init__(self, layout: Layout, pixels: Picture) -> None:
        self.lens: Lens | None = None
        self.shape = pixels.shape
        self.changes = ChangeFinder(pixels)
        self.stabiliser = Stabiliser(pixels.shape[1], pixels.shape[0])
        self.tracks = TrackSet(layout, self.changes, self.stabiliser)
        self.camera_moved = False  # in the last look, by however little
        self._search = MarkerSearch(self.tracks, self.changes, max(self.shape))
        self._checked_s = self._watched_s = -math.inf
        self._blank_since_s = math.inf
        self._checks = itertools.count(1)

    def look(self, pixels: Picture, time_s: float, animated: bool = False) -> None:
        self.camera_moved = False
        if self._only_light_has_changed(pixels, time_s) if animated else self._can_wait(pixels, time_s):
            return
        thumbnail = self.changes.thumbnail(pixels)
        blank = self.changes.is_blank(thumbnail)
        self._blank_since_s = min(self._blank_since_s, time_s) if blank else math.inf
        if blank and self.tracks.visible and time_s < self._blank_since_s + BLANK_FOR_S:
            return
        similarities = None
        if not self.stabiliser.engaged:
            similarities = self._compare(pixels, thumbnail, time_s)
        if self.stabiliser.engaged or (similarities and self._camera_may_have_stirred(pixels, similarities)):
            if not self._follow_camera(pixels, time_s):
                return
            if self.stabiliser.engaged or self.camera_moved or similarities is None:
                pixels = self.stabiliser.steadied(pixels)
                similarities = self._compare(pixels, self.changes.thumbnail(pixels), time_s, surely=True)
        if similarities is not None:
            self._search.search_what_moves(pixels, time_s, self.tracks.check(pixels, time_s, similarities))
        self._search.search_what_has_calmed(pixels, time_s, surveyed=self.lens is not None)
        self.tracks.settle(time_s)

    def _can_wait(self, pixels: Picture, time_s: float) -> bool:
        """While all is at rest, the frames between two checks need only a coarse comparison."""
        busy = self.tracks.newly_listed or self.stabiliser.engaged or not self.changes.quiet
        if busy or not self.tracks.all_settled:
            return False
        return not self.changes.catches_the_eye(pixels) and time_s < self._checked_s + CHECK_EVERY_S

    def _only_light_has_changed(self, pixels: Picture, time_s: float) -> bool:
        """A projector changes the whole picture except the markers, so only those are checked."""
        if self.tracks.newly_listed or self.stabiliser.engaged or not self.tracks.all_settled:
            return False
        if time_s < self.tracks.lost_s + CHASE_FOR_S and self.tracks.lost():
            return False
        if time_s >= self._checked_s + (SEEK_EVERY_S if self.tracks.missing() else BROWSE_EVERY_S):
            return False
        if time_s < max(self._watched_s, self._checked_s) + WATCH_EVERY_S:
            return True
        self._watched_s, slack_px = time_s, self.tracks.slack_px(time_s)
        if all(
            (t.template.compare(pixels, slack_px) is Similarity.SAME) == t.visible for t in self.tracks.all
        ):
            return True
        self._checked_s = -math.inf  # so that every track is checked, though the thumbnail may show nothing
        return False

    def _compare(
        self, pixels: Picture, thumbnail: np.ndarray, time_s: float, surely: bool = False
    ) -> dict[MarkerTrack, Similarity] | None:
        """Compares each track with its template. Returns None when no comparison is due.

        Between checks, one that rests where nothing stirs is taken to be the same.
        """
        changed = self.changes.compare(thumbnail, time_s)
        # A shift of half a pixel does not show in the thumbnail, so even a still picture is checked at times.
        due = time_s >= self._checked_s + CHECK_EVERY_S
        if not (changed or due or surely) and self.tracks.all_settled:
            return None
        slack_px, resting = (
            self.tracks.slack_px(time_s),
            {track for track in self.tracks.visible if track.settled},
        )
        stirred = {
            track: track.template.compare(pixels, slack_px)
            for track in self.tracks.all
            if track not in resting or self.changes.any_within(self.changes.stirring, track.box)
        }
        # One that has shifted a little may be the first sign that the camera has.
        shifted = any(stirred.get(track) is Similarity.SIMILAR for track in resting)
        if not (due or surely or shifted or self.changes.relit):
            return dict.fromkeys(self.tracks.all, Similarity.SAME) | stirred
        self._checked_s = time_s
        return {
            track: stirred.get(track) or track.template.compare(pixels, slack_px) for track in self.tracks.all
        }

    def _camera_may_have_stirred(self, pixels: Picture, similarities: dict[MarkerTrack, Similarity]) -> bool:
        visible = self.tracks.visible
        if len(visible) < FEWEST_WITNESSES:
            return False
        same = [track for track in visible if similarities[track] is Similarity.SAME]
        if 2 * len(same) < len(visible):
            return True
        # A hand changes a marker or two. A camera that begins to move shifts the others a little as well.
        creeping = sum(track.template.moved_px > CREEPING_PX for track in same)
        if len(same) < len(visible) and ONE_IN_CREEPING * creeping >= len(same):
            return True
        # A template hardly notices the focus, so the markers take turns to be looked at for that.
        turn, wait = divmod(next(self._checks), FOCUS_CHECK_EVERY)
        locator = same[turn % len(same)].locator
        return not (wait or 1 / REFOCUSED < locator.sharpness_in(pixels, np.zeros(2)) < REFOCUSED)

    def _follow_camera(self, pixels: Picture, time_s: float) -> bool:
        """False when the picture is to be passed over, because the focus is likely to come back."""
        stabiliser = self.stabiliser
        followed = stabiliser.follow(pixels, self.tracks.visible, self.tracks.layout.anchors, time_s)
        if stabiliser.blurred and time_s < stabiliser.blurred_since_s + BLURRED_FOR_S:
            return False
        if not followed:
            stabiliser.let_go()
        elif stabiliser.blurred or stabiliser.sharpened:
            if time_s >= stabiliser.refocused_s + (SOFTER_RESTS_S if stabiliser.blurred else SHARPER_RESTS_S):
                # A survey of blurred markers is worth making again.
                self.lens = None if stabiliser.sharpened else self.lens
                self._take_new_view(pixels, time_s)
                self.changes.search_again(time_s)
        elif not stabiliser.engaged:
            stabiliser.let_go()
        elif time_s >= stabiliser.moved_s + CAMERA_RESTS_S and all(
            track.settled for track in self.tracks.visible
        ):
            self._take_new_view(pixels, time_s)
        return True

    def _take_new_view(self, pixels: Picture, time_s: float) -> None:
        """The camera rests in a new place or focus. All tracks are renewed together, as if knocked."""
        for old in self.tracks.visible:
            expected = old.detection.at(self.stabiliser.in_picture(old.detection.corners))
            detection = fit_pattern(pixels, expected, self.tracks.layout.dictionary, quick=True)
            old.visible = False
            if detection:
                new = self.tracks.all[self.tracks.all.index(old)] = MarkerTrack(
                    detection, pixels, old.since_s, None
                )
                # Its settling has been waited for, unless a toy is being picked up in this very frame.
                new.settled = old.settled and not has_moved(expected, detection, CLEARLY_MOVED_PX)
        self.stabiliser.let_go()
        self.camera_moved = True
