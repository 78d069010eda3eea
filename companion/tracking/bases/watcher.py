"""Notices which models are no longer where they were found."""

import math
from collections.abc import Hashable, Mapping, Sequence
from typing import Generic, TypeVar

import cv2
import numpy as np

from calibration import Camera
from companion.geometry.bases import MM_PER_INCH
from companion.tracking.bases.appearance import ModelAppearance, ModelState
from companion.tracking.bases.evidence import base_stands_at
from companion.tracking.bases.fix import BaseFix
from companion.tracking.bases.patch import CameraSight
from companion.tracking.bases.steadiness import steady_pictures
from companion.tracking.frames import Frame
from companion.tracking.output import TrackerOutput

Key = TypeVar("Key", bound=Hashable)
Pictures = Sequence[tuple[Frame, Camera]]

# A model that stays hidden is given up too, since nothing vouches for it.
GONE_AFTER_S = {ModelState.CHANGED: 1.5, ModelState.COVERED: 30.0}
# The work of one call, counted in comparisons, so that a new lamp over 200 models does not stall the screen.
MOST_WORK, RIM_WORK = 6, 5
THUMBNAIL_PX, LEAST_CHANGE = 6, 9  # the second is in grey levels
SAME_LEAN = 0.08  # within this, a camera sees a model from the same side as before


class BaseWatcher(Generic[Key]):
    def __init__(self) -> None:
        self._tracked = TrackerOutput()
        self._pictures: Pictures = []
        self._watches: dict[Key, _Watch] = {}
        self._due: dict[Key, None] = {}  # in turn

    @property
    def busy(self) -> bool:
        """It has yet to look at some model in the latest pictures."""
        return bool(self._due)

    def look(self, tracked: TrackerOutput, fixes: Mapping[Key, BaseFix], now_s: float) -> frozenset[Key]:
        """Those that have gone. Call it on every tick, with any steady clock, even if `tracked` is the same.

        Keep passing a fix that has gone: it leaves the set when its model is put back. Fixes may be added,
        replaced and dropped between calls. A saved one has no appearance, and is judged by its rim.
        """
        self._follow(fixes)
        if tracked is not self._tracked:
            lost = tracked.trouble or any(advice.blocking for advice in tracked.snapshot.advice)
            self._tracked, pictures = tracked, [] if lost else steady_pictures(tracked)
            if pictures != self._pictures:
                self._pictures, self._due = pictures, self._due | dict.fromkeys(fixes)
        work = 0
        while self._due and work < MOST_WORK:
            key = next(iter(self._due))
            del self._due[key]
            if key in self._watches:
                work += self._watches[key].look(self._pictures, now_s)
        return frozenset(
            key for key, watch in self._watches.items() if watch.is_gone(now_s, key in self._due)
        )

    def _follow(self, fixes: Mapping[Key, BaseFix]) -> None:
        for key in self._watches.keys() - fixes.keys():
            del self._watches[key]
        for key, fix in fixes.items():
            old = self._watches[key].fix if key in self._watches else None
            if fix is not old and (old is None or fix != old or fix.appearances not in ((), old.appearances)):
                self._watches[key], self._due[key] = _Watch(fix), None


class _Watch:
    def __init__(self, fix: BaseFix) -> None:
        self.fix = fix
        self._appearances = list(fix.appearances)
        self._state: ModelState | None = None  # None while no camera sees the place
        self._since_s = self._confirmed_s = 0.0
        self._gone = False
        self._cameras: list[Camera] = []
        self._boxes: dict[int, tuple[slice, slice]] = {}  # by picture
        self._thumbnails: list[cv2.typing.MatLike] = []

    def is_gone(self, now_s: float, due: bool) -> bool:
        """While a newer picture is `due` to be looked at, the old one is not acted on."""
        if self._state is ModelState.SAME:
            self._gone = False
        elif self._state is not None and now_s >= self._since_s + GONE_AFTER_S[self._state]:
            self._gone |= not due or self._confirmed_s >= self._since_s + GONE_AFTER_S[self._state]
        return self._gone

    def look(self, pictures: Pictures, now_s: float) -> int:
        """Returns the work that it took."""
        self._confirmed_s = now_s
        # A hand may leave from beside the base, which the thumbnail does not show.
        if not self._has_changed(pictures) and self._state is not ModelState.COVERED:
            return 0
        views = [self._view(*pictures[index]) for index in self._boxes]
        states = {view: self._compare(view) for view in views}
        doubted = [view for view in views if states[view] is ModelState.CHANGED]
        if ModelState.SAME in states.values():
            doubted = []
        # It may have been turned round, or have lost its neighbours, or never have been seen.
        for view in doubted:
            if self._stands_in(view):
                states[view] = ModelState.SAME
                others = [each for each in self._appearances if abs(each.lean - view.lean) > SAME_LEAN]
                self._appearances = [*others, ModelAppearance(view, self.fix.placed)]
        if (state := max(states.values(), default=None)) is not self._state:
            self._state, self._since_s = state, now_s
        return len(views) + RIM_WORK * len(doubted)

    def _view(self, frame: Frame, camera: Camera) -> CameraSight:
        return CameraSight(frame, camera, self.fix.pose.point, self.fix.height)

    def _appearance_in(self, view: CameraSight) -> ModelAppearance | None:
        return next((each for each in self._appearances if abs(each.lean - view.lean) <= SAME_LEAN), None)

    def _compare(self, view: CameraSight) -> ModelState:
        appearance = self._appearance_in(view)
        return appearance.compare(view) if appearance else ModelState.CHANGED

    def _stands_in(self, view: CameraSight) -> bool:
        if self.fix.snapped:
            return base_stands_at(view, self.fix.base, self.fix.pose.heading)
        # With no rim and no memory there is only the players' word.
        return not self._gone and self._appearance_in(view) is None

    def _has_changed(self, pictures: Pictures) -> bool:
        """Since it was last judged. This is nearly all the work of a quiet table, so it is a few pixels."""
        cameras = [camera for _, camera in pictures]
        if cameras != self._cameras:
            views = enumerate(self._view(*each) for each in pictures)
            boxes = {index: self._box(view) for index, view in views if view.in_picture}
            self._cameras, old, self._boxes = cameras, self._boxes, boxes
            if boxes.keys() != old.keys() or self._state is not ModelState.SAME:
                self._thumbnails = []
        crops = (pictures[index][0].pixels[box] for index, box in self._boxes.items())
        thumbnails = [_thumbnail(crop) for crop in crops]
        pairs = zip(thumbnails, self._thumbnails, strict=False)
        if self._thumbnails and all(cv2.norm(*pair, cv2.NORM_INF) < LEAST_CHANGE for pair in pairs):
            return False
        self._thumbnails = thumbnails
        return True

    def _box(self, view: CameraSight) -> tuple[slice, slice]:
        reach_px = self.fix.base.footprint.reach * MM_PER_INCH * view.px_per_mm
        side = THUMBNAIL_PX * math.ceil(2 * reach_px / THUMBNAIL_PX)  # a whole multiple shrinks much faster
        left, top = np.maximum(view.pixel - side / 2, 0).astype(int).tolist()
        return np.s_[top : top + side, left : left + side]


def _thumbnail(crop: cv2.typing.MatLike) -> cv2.typing.MatLike:
    return cv2.resize(crop, (THUMBNAIL_PX, THUMBNAIL_PX), interpolation=cv2.INTER_AREA)
