"""The markers that are being tracked in one picture: which are in view, lost or newly found."""

import math

from calibration.arrays import Picture
from calibration.layout import Layout
from calibration.markers import MarkerOutline
from calibration.pattern import RefinedDetection
from calibration.video.changes import ChangeFinder, PixelBox
from calibration.video.marker_track import SETTLE_S, MarkerTrack, has_moved
from calibration.video.patch_aligner import PatchAligner
from calibration.video.patch_template import Similarity
from calibration.video.stabiliser import LEFT_OVER, Stabiliser

MOST_IN_VIEW = 150
UNMOVED_PX = 0.35
BLURRED_SLACK_PX, BANDED_SLACK_PX = 1.5, 0.6
BANDS_LAST_S = 3.0


class TrackSet:
    """A track that is hidden is remembered until its marker settles elsewhere."""

    def __init__(self, layout: Layout, changes: ChangeFinder, stabiliser: Stabiliser) -> None:
        self.layout, self._changes, self._stabiliser = layout, changes, stabiliser
        self.all: list[MarkerTrack] = []
        self.crowded = False
        self.newly_listed = set(layout.markers)  # in the layout, and not yet searched for
        self.just_left: dict[int, MarkerTrack] = {}  # those that left their places at the last check
        self.lost_s = -math.inf  # when one last did

    @property
    def all_settled(self) -> bool:
        return all(track.settled for track in self.all)

    @property
    def visible(self) -> list[MarkerTrack]:
        return [track for track in self.all if track.visible]

    @property
    def is_full(self) -> bool:
        return len(self.visible) >= MOST_IN_VIEW

    def use_layout(self, layout: Layout) -> None:
        self.newly_listed |= layout.markers.keys() - self.layout.markers.keys()
        self.all = [track for track in self.all if track.marker in layout.markers]
        self.layout = layout

    def missing(self) -> set[int]:
        return self.layout.markers.keys() - {track.marker for track in self.visible}

    def lost(self) -> set[int]:
        """The markers that have rested in view, and are not in view now."""
        return self.missing() & {track.marker for track in self.all}

    def slack_px(self, time_s: float) -> float:
        """How far a marker at rest may seem to have moved, beyond the usual."""
        banded = time_s < self._changes.banded_s + BANDS_LAST_S
        return (
            self._stabiliser.slack_px + BLURRED_SLACK_PX * self._stabiliser.blurred + BANDED_SLACK_PX * banded
        )

    def check(
        self, pixels: Picture, time_s: float, similarities: dict[MarkerTrack, Similarity]
    ) -> list[MarkerTrack]:
        """Hides each track that no longer matches its template. Returns those that nearly match."""
        similar, self.just_left = [], {}
        for track in self.all:
            similarity = similarities[track]
            # Steadied frames do not lie on each other closely enough to be averaged.
            if similarity is Similarity.SAME and not track.settled and not self._stabiliser.engaged:
                track.expose(pixels)
            if similarity is not Similarity.SAME and track.visible:
                self._changes.stir(PixelBox.around(track.detection.corners, 0), time_s)
                self.just_left[track.marker], self.lost_s = track, time_s
            if similarity is Similarity.SIMILAR:
                similar.append(track)
            track.visible = similarity is Similarity.SAME
        self.all = [track for track in self.all if track.visible or track.at_rest]
        # A marker that went and came back can match two templates.
        if len({track.marker for track in self.all}) < len(self.all):
            for track in reversed(self.all):
                if track.visible and self.has(track.detection, besides=track):
                    self.all.remove(track)
        return similar

    def has_room_for(self, marker: int) -> bool:
        self.crowded = self.is_full
        return not self.crowded or marker in self.layout.anchors

    def has(self, outline: MarkerOutline, besides: MarkerTrack | None = None) -> bool:
        return any(
            track.marker == outline.marker
            and track.visible
            and track is not besides
            and outline.overlaps(track.detection)
            for track in self.all
        )

    def add(
        self, detection: RefinedDetection, pixels: Picture, time_s: float, aligner: PatchAligner | None = None
    ) -> None:
        slack_px = self.slack_px(time_s)
        for track in self.all:
            if track.marker == detection.marker and not has_moved(
                track.detection, detection, UNMOVED_PX + slack_px
            ):
                track.renew_template(detection, pixels)
                return
        track = MarkerTrack(detection, pixels, time_s, self.just_left.get(detection.marker), aligner)
        track.trusted = track.marker in self.newly_listed
        # The picture was steadied by other markers, and may be much further out here than near them.
        track.slack_px = slack_px + LEFT_OVER * self._stabiliser.moved_px
        self.all.append(track)

    def settle(self, time_s: float) -> None:
        for track in self.visible:
            if not track.settled and time_s - track.since_s >= SETTLE_S:
                track.settled = True
                self.all = [other for other in self.all if other.visible or other.marker != track.marker]
        self.newly_listed = set()
