"""All that lining up found out, and how it follows the table into a better survey or a new frame."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TypeAlias
from uuid import UUID

import numpy as np

from calibration import Camera
from companion.geometry.pose import Inches, Point, Transform
from companion.geometry.snapshot import TableSnapshot
from companion.projector.dots import Dots
from companion.projector.position import ProjectorPosition
from companion.projector.warp import PageWarp
from companion.tracking.alignment import fit_transform
from companion.tracking.output import TrackerOutput

Cameras: TypeAlias = Mapping[int, Camera]  # by their order in set-up, placed in the table's frame

FEWEST_ANCHORS = 3
ANCHOR_UNMOVED: Inches = 0.25
NOT_WORTH_MOVING: Inches = 0.02
GAMMA = 2.2  # of both the camera and the projector, near enough
GENTLE = 0.5  # a marker can still be read under this much light, as a share of the room's
LEAST_LEVEL = 0.3


@dataclass(frozen=True, eq=False)
class Alignment:
    warp: PageWarp
    position: ProjectorPosition
    dots: Dots
    error: Inches  # of the patterns, 95 times in 100
    swing: float  # how strong its light is beside the room's
    delay_s: float  # from the app to the camera's picture
    frame_id: UUID | None
    anchors: Mapping[int, Point]  # as they lay in that frame

    @property
    def gentle_level(self) -> float:
        """The share of full brightness at which its light hides no marker."""
        light = max(math.expm1(GAMMA * self.swing), GENTLE)
        return round(max(float((GENTLE / light) ** (1 / GAMMA)), LEAST_LEVEL), 2)

    def following_anchors(self, snapshot: TableSnapshot) -> "Alignment | None":
        """Itself if nothing has changed. None in a new frame whose anchors do not lie as they did."""
        now, same_frame = anchors_of(snapshot), snapshot.frame_id == self.frame_id
        if (new_from_old := _laid_on(self.anchors, now)) is None:
            if not same_frame:
                return None
            return self if now == self.anchors else replace(self, anchors=now)
        shift = max(new_from_old.point(each).distance_to(each) for each in self.anchors.values())
        return self if same_frame and shift < NOT_WORTH_MOVING else self._moved(new_from_old, snapshot)

    def following_camera(self, before: Cameras, now: Cameras, snapshot: TableSnapshot) -> "Alignment":
        """Moves it into the present frame, assuming that no camera has moved. The dots must bear that out."""
        shared = before.keys() & now.keys()
        one_camera = (cameras[min(shared or cameras)] for cameras in (before, now))
        shares = np.array([(x, y) for x in (0.2, 0.5, 0.8) for y in (0.3, 0.5, 0.7)])
        old, new = ([Point(*p) for p in each.to_table(shares * each.size_px).tolist()] for each in one_camera)
        return replace(
            self._moved(fit_transform(old, new, scaled=True), snapshot), anchors=anchors_of(snapshot)
        )

    def _moved(self, new_from_old: Transform, snapshot: TableSnapshot) -> "Alignment":
        return replace(
            self,
            warp=self.warp.moved(new_from_old),
            position=self.position.moved(new_from_old),
            dots=self.dots.moved(new_from_old),
            frame_id=snapshot.frame_id,
            anchors={marker: new_from_old.point(place) for marker, place in self.anchors.items()},
        )


def cameras_of(tracked: TrackerOutput) -> Cameras:
    cameras = [each.camera for each in tracked.cameras] or [tracked.camera]
    return {index: camera for index, camera in enumerate(cameras) if camera}


def anchors_of(snapshot: TableSnapshot) -> dict[int, Point]:
    return {marker: reading.pose.point for marker, reading in snapshot.anchors.items()}


def _laid_on(before: Mapping[int, Point], now: Mapping[int, Point]) -> Transform | None:
    """By most of the anchors that are in both. It may scale, as a tape does."""
    kept = [marker for marker in before if marker in now]
    fewest = max(FEWEST_ANCHORS, len(kept) // 2 + 1)
    while len(kept) >= fewest:
        fit = fit_transform([before[m] for m in kept], [now[m] for m in kept], scaled=True)
        miss, worst = max((fit.point(before[m]).distance_to(now[m]), m) for m in kept)
        if miss < ANCHOR_UNMOVED:
            return fit
        kept.remove(worst)
    return None
