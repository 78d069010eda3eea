"""Searches a video's frames for markers that are missing, and adds what it finds to the tracks.

A search costs far more than checking a track. So what is moving gets a hasty search, what has just come to
rest gets a careful one, and the slowest searches wait until the picture has kept still.
"""

import math
from collections.abc import Set

import numpy as np

from calibration.arrays import Picture
from calibration.markers import (
    MarkerOutline,
    evened,
    find_markers,
    first_zoom,
    has_broad_cells,
    second_zoom,
    usual_side_px,
)
from calibration.pattern import fit_pattern
from calibration.recovery import recover_markers
from calibration.video.backlog import SearchBacklog
from calibration.video.changes import ChangeFinder, PixelBox
from calibration.video.ink import Ink, inked_parts
from calibration.video.marker_track import CLEARLY_MOVED_PX, MarkerTrack, apart_px
from calibration.video.track_set import TrackSet

STIRRING_MARGIN_PX = 30
RETRY_EVERY_S = 0.19
JUST_LOST_S, CHASE_EVERY_S = 0.3, 0.1  # a marker is chased in every frame at first, and then so often
FRESH_FOR_S = 1.0
MOST_IN_HAND, STRIDE_SIDES = 2, 1.0  # toys at once, and how far one usually goes between frames
PLAIN_CONTRAST = 0.5  # of the faintest known marker's: a patch with less is not searched at once
# While a marker is missing, what has kept still this long is searched again, down to this many grey levels.
SWEEP_AFTER_S, FAINTEST_CONTRAST = 1.2, 16
HAND_WORKS_S, HAND_PAUSES_S = 3.0, 0.4  # a sweep waits for a hand, since what is missing is likely under it
GUESSED_SIDES_ACROSS = 20  # the picture, before any marker is found


class MarkerSearch:
    def __init__(self, tracks: TrackSet, changes: ChangeFinder, longer_side_px: int) -> None:
        self._tracks, self._changes, self._longer_side_px = tracks, changes, longer_side_px
        self._chased_s = -math.inf
        self._escaped_s = -math.inf  # when a marker last went, and was not found nearby
        self._surveyed = False
        self._backlog, self._sweeps = SearchBacklog(), SearchBacklog(SWEEP_AFTER_S)

    def search_what_moves(self, pixels: Picture, time_s: float, similar: list[MarkerTrack]) -> None:
        """`similar` are the tracks that nearly match their templates."""
        tracks = self._tracks
        if not (similar or tracks.missing()):
            return
        boxes = self._changes.boxes(self._changes.stirring, STIRRING_MARGIN_PX)
        self._chase(pixels, time_s, boxes)
        # A fit that sets out from the old place copes with more dimness and shadow, but with little shift.
        for track in similar:
            stirring = any(box.holds(track.detection.centre) for box in boxes)
            if stirring and time_s >= track.failed_s + RETRY_EVERY_S:
                self._consider(track.detection, pixels, time_s)
                track.failed_s = -math.inf if tracks.has(track.detection) else time_s
        if tracks.lost() & {track.marker for track in tracks.all if track.detection.spoilt}:
            self._recover(pixels, time_s, boxes)

    def search_what_has_calmed(self, pixels: Picture, time_s: float, *, surveyed: bool) -> None:
        tracks = self._tracks
        self._surveyed = surveyed
        calm = self._changes.calmed(time_s)
        thinned = tracks.crowded and not tracks.is_full
        if tracks.newly_listed or thinned:
            calm[:], tracks.crowded = True, False
        if calm.any():
            self._search_new(pixels, time_s, calm)
        if tracks.missing():
            self._search_what_is_owed(pixels, time_s)
        else:
            self._backlog.clear()
            self._sweeps.clear()

    def _chase(self, pixels: Picture, time_s: float, boxes: list[PixelBox]) -> None:
        """A hasty search of what is stirring."""
        tracks = self._tracks
        zoom, contrast = first_zoom(pixels), self._plain_contrast()
        in_hand = [track.detection for track in tracks.just_left.values() if not track.at_rest]
        if len(in_hand) <= MOST_IN_HAND:
            nearby = [PixelBox.around(each.corners, STRIDE_SIDES * each.side_px) for each in in_hand]
            self._search(pixels, time_s, nearby, zoom, contrast, hasty=True)
        if tracks.lost() & tracks.just_left.keys():
            self._escaped_s = time_s
        # A toy that has just gone is sought more often than an anchor, or a toy that was never seen.
        every_s = CHASE_EVERY_S if tracks.lost() - tracks.layout.anchors else RETRY_EVERY_S
        if tracks.missing() and (
            time_s < self._escaped_s + JUST_LOST_S or time_s >= self._chased_s + every_s
        ):
            self._chased_s = time_s
            self._search(pixels, time_s, boxes, zoom, contrast, hasty=True)

    def _search_new(self, pixels: Picture, time_s: float, cells: np.ndarray) -> None:
        tracks = self._tracks
        if tracks.newly_listed or not tracks.all:
            boxes = self._changes.boxes(
                cells, max(self._sides_px(tracks.missing()), default=STIRRING_MARGIN_PX)
            )
            self._search_with_care(pixels, time_s, boxes, tracks.layout.markers.keys(), contrast=0)
            if tracks.newly_listed & tracks.missing():  # this may be a photo, with no frame to follow
                self._recover(pixels, time_s, boxes)
                return
        else:
            contrast = self._plain_contrast()
            # A marker in view is sought too, as it may be there twice. After a knock, the chase did that.
            sought = tracks.missing() if self._merely_knocked(time_s) else tracks.layout.markers.keys()
            for kind in self._by_kind(sought):
                self._search_with_care(
                    pixels, time_s, self._inked(pixels, cells, kind, contrast), kind, contrast
                )
        if not self._merely_knocked(time_s):
            self._backlog.add(cells, time_s)
            self._sweeps.add(cells, time_s)

    def _search_what_is_owed(self, pixels: Picture, time_s: float) -> None:
        tracks = self._tracks
        if (due := self._backlog.take_due(self._changes.stirring, time_s)) is not None:
            for kind in self._by_kind(tracks.missing()):
                self._recover(pixels, time_s, self._inked(pixels, due, kind, self._plain_contrast()))
        patience_s = HAND_WORKS_S if time_s < self._changes.stirred_s + HAND_PAUSES_S else 0
        due = self._sweeps.take_due(self._changes.stirring, time_s, patience_s)
        if due is not None and tracks.missing():
            boxes = self._inked(pixels, due, tracks.missing(), FAINTEST_CONTRAST)
            self._search_with_care(pixels, time_s, boxes, tracks.missing(), FAINTEST_CONTRAST)
            self._recover(pixels, time_s, boxes)

    def _search_with_care(
        self, pixels: Picture, time_s: float, boxes: list[PixelBox], sought: Set[int], contrast: float
    ) -> None:
        tracks = self._tracks
        if not boxes:
            return
        self._search(pixels, time_s, boxes, first_zoom(pixels), contrast)
        if tracks.missing() & sought and not self._merely_knocked(time_s):
            self._search(pixels, time_s, boxes, first_zoom(pixels), contrast, even=True)
        if (missing := tracks.missing() & sought) and not self._merely_knocked(time_s):
            least_px = min(self._sides_px(missing))
            zoom = second_zoom(pixels, least_px if tracks.all else None)
            broad = bool(tracks.all) and has_broad_cells(tracks.layout.dictionary, least_px)
            self._search(pixels, time_s, boxes, zoom, contrast, hasty=zoom > 1 and broad)

    def _recover(self, pixels: Picture, time_s: float, boxes: list[PixelBox]) -> None:
        """The slowest search, for markers that are partly spoilt."""
        tracks = self._tracks
        for box in boxes:
            found = (track.detection for track in tracks.visible)
            lost = [track.detection for track in tracks.all if not track.visible]
            for detection in recover_markers(box.of(pixels), tracks.layout, found, box[:2], lost):
                if tracks.has_room_for(detection.marker):
                    tracks.add(detection, pixels, time_s)

    def _search(
        self,
        pixels: Picture,
        time_s: float,
        boxes: list[PixelBox],
        zoom: float,
        contrast: float,
        hasty: bool = False,
        even: bool = False,
    ) -> None:
        tracks = self._tracks
        for box in boxes:
            crop = evened(box.of(pixels), usual_side_px(pixels)) if even else box.of(pixels)
            for found in find_markers(crop, tracks.layout.dictionary, zoom, hasty=hasty, contrast=contrast):
                if found.marker in tracks.layout.markers:
                    self._consider(MarkerOutline(found.marker, found.corners + box[:2]), pixels, time_s)

    def _consider(self, outline: MarkerOutline, pixels: Picture, time_s: float) -> None:
        tracks = self._tracks
        if tracks.has(outline) or not tracks.has_room_for(outline.marker):
            return
        earlier = tracks.just_left.get(outline.marker)
        # A slight shift may be only a shadow's doing, which takes a fit to tell.
        if earlier and (not earlier.at_rest or apart_px(earlier.detection, outline) > CLEARLY_MOVED_PX):
            aligner = earlier.aligner
            if detection := aligner.aligned(pixels, outline):
                tracks.add(detection, pixels, time_s, aligner)
                return
        others = (track.detection for track in tracks.all)
        if detection := fit_pattern(pixels, outline, tracks.layout.dictionary, quick=True, others=others):
            tracks.add(detection, pixels, time_s)

    def _inked(self, pixels: Picture, cells: np.ndarray, sought: Set[int], contrast: float) -> list[PixelBox]:
        """The parts round those cells that may hold one of those markers, with that much contrast."""
        tracks = self._tracks
        sides = self._sides_px(sought)
        # One that is missing may have been uncovered a little at a time. A second copy is all new.
        boxes = self._changes.boxes(cells, max(sides) if tracks.missing() & sought else STIRRING_MARGIN_PX)
        if not tracks.all:
            return boxes
        ink = Ink(contrast, min(track.white for track in tracks.all), min(sides), max(sides))
        found = [track.detection for track in tracks.visible]
        parts = (part for box in boxes for part in inked_parts(pixels, box, ink, found))
        return [part for part in parts if self._changes.any_within(cells, part)]

    def _by_kind(self, markers: Set[int]) -> list[Set[int]]:
        """Anchors and toys are sought apart: two narrow ranges of size match less clutter than one wide."""
        anchors = self._tracks.layout.anchors
        return [kind for kind in (markers & anchors, markers - anchors) if kind]

    def _plain_contrast(self) -> float:
        """The least that a marker is likely to have, in grey levels."""
        return PLAIN_CONTRAST * min((track.contrast for track in self._tracks.all), default=0)

    def _sides_px(self, markers: Set[int]) -> list[float]:
        """How large they would look."""
        specs = self._tracks.layout.markers
        scales = [track.detection.side_px / specs[track.marker].size for track in self._tracks.all]
        sizes = {specs[marker].size for marker in markers}
        if not scales:
            return [self._longer_side_px / GUESSED_SIDES_ACROSS]
        return [size * scale for size in sizes for scale in (min(scales), max(scales))]

    def _merely_knocked(self, time_s: float) -> bool:
        """Everything has just shifted and been found again, so the picture holds nothing new."""
        tracks = self._tracks
        fresh = sum(time_s - track.since_s < FRESH_FOR_S and not track.trusted for track in tracks.visible)
        shifted = fresh > len(tracks.visible) / 2
        return self._surveyed and shifted and not tracks.lost() and not tracks.newly_listed
