"""Keeps track of where the markers are in the picture. It knows nothing of the table."""

import math

import numpy as np

from calibration.layout import Layout
from calibration.lens import Lens
from calibration.markers import (
    Outline,
    evened,
    find_markers,
    first_zoom,
    has_broad_cells,
    second_zoom,
    usual_side_px,
)
from calibration.pattern import fit_pattern
from companion.tracking.changes import Box, ChangeFinder
from companion.tracking.frames import Pixels
from companion.tracking.spot import SETTLE_S, Spot, has_moved
from companion.tracking.stamp import Likeness, Stamp

MOST_IN_VIEW = 150
UNMOVED_PX = 0.35
STIRRING_MARGIN_PX = 30
CHECK_EVERY_S = 0.19


class Lookout:
    """For pictures of one size. A spot that is hidden is remembered until its marker settles elsewhere."""

    def __init__(self, layout: Layout, pixels: Pixels) -> None:
        self.layout = layout
        self.lens: Lens | None = None
        self.shape = pixels.shape
        self.changes = ChangeFinder(pixels)
        self.spots: list[Spot] = []
        self.crowded = False
        self._newly_listed = set(layout.markers)
        self._checked_s = self._chased_s = -math.inf
        self._earlier: dict[int, Spot] = {}

    @property
    def visible(self) -> list[Spot]:
        return [spot for spot in self.spots if spot.visible]

    def use_layout(self, layout: Layout) -> None:
        self._newly_listed |= layout.markers.keys() - self.layout.markers.keys()
        self.spots = [spot for spot in self.spots if spot.marker in layout.markers]
        self.layout = layout

    def look(self, pixels: Pixels, time_s: float) -> None:
        changed = self.changes.compare(pixels, time_s)
        # A shift of half a pixel does not show in the thumbnail, so even a still picture is checked at times.
        if changed or time_s >= self._checked_s + CHECK_EVERY_S or not all(s.settled for s in self.spots):
            self._checked_s = time_s
            self._follow_changes(pixels, time_s)
        calm = self.changes.calmed(time_s)
        thinned = self.crowded and len(self.visible) < MOST_IN_VIEW
        if self._newly_listed or thinned:
            calm[:], self.crowded = True, False
        if calm.any():
            self._search_with_care(pixels, time_s, calm)
        self._settle(time_s)

    def _follow_changes(self, pixels: Pixels, time_s: float) -> None:
        similar = self._check_spots(pixels, time_s)
        boxes = self.changes.boxes(self.changes.stirring, STIRRING_MARGIN_PX)
        # A toy in hand is chased in every frame. One that may well be in its box is not worth that.
        if self._lost() or (self._missing() and time_s >= self._chased_s + CHECK_EVERY_S):
            self._chased_s = time_s
            self._search(pixels, time_s, boxes, first_zoom(pixels), hasty=True)
        # A fit that sets out from the old place copes with more dimness and shadow, but with little shift.
        for spot in similar:
            if any(box.holds(spot.sighting.centre) for box in boxes):
                self._consider(spot.sighting, pixels, time_s)

    def _search_with_care(self, pixels: Pixels, time_s: float, cells: np.ndarray) -> None:
        # The first search is made even when nothing is missing, since a marker may be there twice.
        margin_px = max(self._missing_sides_px(), default=STIRRING_MARGIN_PX)
        boxes = self.changes.boxes(cells, margin_px)
        self._search(pixels, time_s, boxes, first_zoom(pixels))
        if self._missing() and not self._merely_knocked(time_s):
            self._search(pixels, time_s, boxes, first_zoom(pixels), even=True)
        if (sides := self._missing_sides_px()) and not self._merely_knocked(time_s):
            zoom = second_zoom(pixels, min(sides) if self.spots else None)
            boxes = self.changes.boxes(cells, min(sides) if zoom > 1 else max(sides))
            broad = bool(self.spots) and has_broad_cells(self.layout.dictionary, min(sides))
            self._search(pixels, time_s, boxes, zoom, hasty=zoom > 1 and broad)

    def _merely_knocked(self, time_s: float) -> bool:
        """Everything has just shifted and been found again, so the picture holds nothing new."""
        shifted = sum(time_s - spot.since_s < 1 for spot in self.visible) > len(self.visible) / 2
        return self.lens is not None and shifted and not self._lost() and not self._newly_listed

    def _check_spots(self, pixels: Pixels, time_s: float) -> list[Spot]:
        """Gives those that are no longer the same, but may be nearly so."""
        similar, self._earlier = [], {}
        for spot in self.spots:
            likeness = spot.stamp.compare(pixels)
            if likeness is Likeness.SAME and not spot.settled:
                spot.expose(pixels)
            if likeness is not Likeness.SAME and spot.visible:
                self.changes.stir(Box.around(spot.sighting.corners, 0), time_s)
                self._earlier[spot.marker] = spot
            if likeness is Likeness.SIMILAR:
                similar.append(spot)
            spot.visible = likeness is Likeness.SAME
        self.spots = [spot for spot in self.spots if spot.visible or spot.at_rest]
        for spot in reversed(self.spots):  # a marker that went and came back can match two stamps
            if spot.visible and self._taken(spot.sighting, besides=spot):
                self.spots.remove(spot)
        return similar

    def _search(
        self,
        pixels: Pixels,
        time_s: float,
        boxes: list[Box],
        zoom: float,
        hasty: bool = False,
        even: bool = False,
    ) -> None:
        for box in boxes:
            crop = evened(box.of(pixels), usual_side_px(pixels)) if even else box.of(pixels)
            for found in find_markers(crop, self.layout.dictionary, zoom, hasty=hasty):
                if found.marker in self.layout.markers:
                    self._consider(Outline(found.marker, found.corners + box[:2]), pixels, time_s)

    def _consider(self, outline: Outline, pixels: Pixels, time_s: float) -> None:
        if self._taken(outline):
            return
        self.crowded = len(self.visible) >= MOST_IN_VIEW
        if self.crowded and outline.marker not in self.layout.anchors:
            return
        others = (spot.sighting for spot in self.spots)
        sighting = fit_pattern(pixels, outline, self.layout.dictionary, quick=True, others=others)
        if sighting is None:
            return
        for spot in self.spots:
            if spot.marker == sighting.marker and not has_moved(spot.sighting, sighting, UNMOVED_PX):
                spot.visible, spot.stamp = True, Stamp(pixels, sighting)
                return
        spot = Spot(sighting, pixels, time_s, self._earlier.get(sighting.marker))
        spot.trusted = spot.marker in self._newly_listed
        self.spots.append(spot)

    def _taken(self, outline: Outline, besides: Spot | None = None) -> bool:
        return any(
            spot.marker == outline.marker
            and spot.visible
            and spot is not besides
            and outline.overlaps(spot.sighting)
            for spot in self.spots
        )

    def _settle(self, time_s: float) -> None:
        for spot in self.visible:
            if not spot.settled and time_s - spot.since_s >= SETTLE_S:
                spot.settled = True
                self.spots = [other for other in self.spots if other.visible or other.marker != spot.marker]
        self._newly_listed = set()

    def _missing(self) -> set[int]:
        return self.layout.markers.keys() - {spot.marker for spot in self.visible}

    def _lost(self) -> set[int]:
        """The markers that have rested in view, and are not in view now."""
        return self._missing() & {spot.marker for spot in self.spots}

    def _missing_sides_px(self) -> list[float]:
        """How large the markers that are not in view would look."""
        specs = self.layout.markers
        scales = [spot.sighting.side_px / specs[spot.marker].size for spot in self.spots]
        sizes = {specs[marker].size for marker in self._missing()}
        if not scales:
            return [max(self.shape) / 20]
        return [size * scale for size in sizes for scale in (min(scales), max(scales))]
