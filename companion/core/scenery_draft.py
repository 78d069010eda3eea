"""Scenery as it stands in the editor. The match hears of none of it until the sitting is over."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count
from typing import Any

import shapely

from companion.geometry.kit import SCENERY_MARKERS
from companion.geometry.pose import Inches, Point, Transform
from companion.geometry.scenery import MAX_SCENERY, Scenery
from companion.geometry.strokes import trace
from companion.match.scenery_markers import RestingMarker, all_following, marked

LAID_BY_HAND: Inches = 0.5  # how well a cushion is put on an outline that is only on a screen
MARKER_SLACK: Inches = 0.5


@dataclass(frozen=True)
class Precision:
    wobble: Inches  # of a finger, at the present zoom
    picture: Inches | None = None  # None on the virtual table, where the outline is the thing itself

    def uncertainty(self, tidied_by: Inches = 0.0) -> Inches:
        return (
            0.0 if self.picture is None else round(math.hypot(max(self.wobble, tidied_by), self.picture), 2)
        )


class SceneryDraft:
    def __init__(self, layout: tuple[Scenery, ...]) -> None:
        self.layout = layout
        self.picked: tuple[int, ...] = ()  # one piece, or all of a layout that is being fitted
        self.markers: Mapping[int, RestingMarker] = {}
        self._earlier: list[tuple[Scenery, ...]] = []

    @property
    def one(self) -> Scenery | None:
        return self.layout[self.picked[0]] if len(self.picked) == 1 else None

    @property
    def is_full(self) -> bool:
        return len(self.layout) >= MAX_SCENERY

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def index_at(self, point: Point, slack: Inches) -> int | None:
        """The smallest there, so that a box on a hill can be got at."""
        spot = shapely.Point(point)
        near = [n for n, each in enumerate(self.layout) if shapely.dwithin(each.shape(), spot, slack)]
        return min(near, key=lambda n: shapely.area(self.layout[n].shape()), default=None)

    def add(self, usual: Scenery, stroke: Sequence[Point], precision: Precision) -> bool:
        """Whether the stroke made an outline."""
        taken = {each.name for each in self.layout}
        name = next(n for n in chain([usual.name], (f"{usual.name} {n}" for n in count(2))) if n not in taken)
        if self.is_full or (drawn := _outlined(replace(usual, name=name), stroke, precision)) is None:
            return False
        self._become((*self.layout, drawn))
        self.picked = (len(self.layout) - 1,)
        self._take_any_marker()
        return True

    def redraw(self, stroke: Sequence[Point], precision: Precision) -> bool:
        if self.one is None or (drawn := _outlined(self.one, stroke, precision)) is None:
            return False
        was_marked = self.one.marker is not None
        self._become(self._with(drawn))
        if was_marked:
            self._take_any_marker()
        return True

    def change(self, **changes: Any) -> None:
        if self.one:
            self._become(self._with(replace(self.one, **changes)))

    def marker_on_offer(self) -> RestingMarker | None:
        """One that lies on the piece in hand, and that nothing follows yet."""
        if (one := self.one) is None or one.marker is not None:
            return None
        free = set(SCENERY_MARKERS) - {each.marker for each in self.layout}
        on_it = (
            marker
            for marker in self.markers.values()
            if marker.number in free and self.index_at(marker.pose.point, MARKER_SLACK) == self.picked[0]
        )
        return next(on_it, None)

    def follow_marker(self, follow: bool) -> None:
        if not follow:
            self.change(marker=None, marker_pose=None)
        elif self.one and (marker := self.marker_on_offer()):
            self._become(self._with(marked(self.one, marker)))

    def delete(self) -> None:
        self._become(tuple(each for n, each in enumerate(self.layout) if n not in self.picked))
        self.picked = ()

    def moved(self, by: Transform, precision: Precision) -> tuple[Scenery, ...]:
        """With the picked pieces elsewhere.

        One whose marker is in sight stays behind, unless it alone is picked, to correct its outline.
        """

        def carried(scenery: Scenery) -> Scenery:
            marker = self.markers.get(scenery.marker) if scenery.marker is not None else None
            there = replace(
                scenery.carried(by), uncertainty=max(scenery.uncertainty, precision.uncertainty())
            )
            return there if marker is None else marked(there, marker) if self.one else scenery

        return tuple(carried(each) if n in self.picked else each for n, each in enumerate(self.layout))

    def move(self, by: Transform, precision: Precision) -> None:
        self._become(self.moved(by, precision))

    def lay(self, saved: tuple[Scenery, ...], middle: Point, precision: Precision) -> None:
        """Replaces the scenery with a saved layout, all of it picked so that it can be slid and turned."""

        def laid(scenery: Scenery) -> Scenery:
            uncertainty = 0.0 if precision.picture is None else max(scenery.uncertainty, LAID_BY_HAND)
            return replace(scenery.carried(Transform(*middle)), uncertainty=uncertainty)

        self._become(tuple(map(laid, saved)))
        self.picked = tuple(range(len(saved)))
        self.see(self.markers)

    def to_save(self, middle: Point) -> tuple[Scenery, ...]:
        return tuple(each.carried(Transform(*middle).inverse()) for each in self.layout)

    def see(self, markers: Mapping[int, RestingMarker]) -> None:
        """Marked scenery finds its own place. That is no edit, so it is not undone."""
        self.markers = markers
        self.layout = all_following(self.layout, markers)

    def undo(self) -> None:
        if self._earlier:
            was, self.layout = self.layout, self._earlier.pop()
            self.picked = self.picked if len(was) == len(self.layout) else ()

    def _take_any_marker(self) -> None:
        if self.one and (marker := self.marker_on_offer()):
            self.layout = self._with(marked(self.one, marker))

    def _with(self, scenery: Scenery) -> tuple[Scenery, ...]:
        return tuple(scenery if n in self.picked else each for n, each in enumerate(self.layout))

    def _become(self, layout: tuple[Scenery, ...]) -> None:
        if layout != self.layout:
            self._earlier.append(self.layout)
            self.layout = layout


def _outlined(scenery: Scenery, stroke: Sequence[Point], precision: Precision) -> Scenery | None:
    if (traced := trace(stroke, precision.wobble)) is None:
        return None
    uncertainty = precision.uncertainty(traced.tidied_by)
    return replace(scenery, outline=traced.outline, uncertainty=uncertainty, marker=None, marker_pose=None)
