"""Part of the table, straightened at the camera's full sharpness, for when the view is zoomed in."""

import math
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration import Camera
from companion.geometry.pose import Point
from companion.tracking.frames import TopDown
from companion.tracking.output import TrackerOutput

LONGEST_SIDE_PX = 1280
GRID_PX = 16  # the lens is followed exactly at this spacing, and in straight lines between
WORTHWHILE_GAIN = 1.2  # in pixels to the inch, over the picture of the whole table


def close_up(tracked: TrackerOutput, region: Sequence[Point]) -> TopDown | None:
    """A sharp picture of the box round these points of the table. None if the whole is as sharp."""
    least, span = np.min(region, axis=0), np.ptp(region, axis=0)
    if not (tracked.pictures and tracked.top_down and span.all()):
        return None
    frame, camera = max(
        tracked.pictures, key=lambda picture: min(_pixels_an_inch(picture[1], least + span / 2))
    )
    sharpness = min(max(_pixels_an_inch(camera, least + span / 2)), LONGEST_SIDE_PX / span.max())
    if sharpness < WORTHWHILE_GAIN * tracked.top_down.rgba.shape[1] / tracked.top_down.width:
        return None
    step = GRID_PX / sharpness
    columns, rows = (math.ceil(side / step) for side in span)
    # With a spare ring of grid points, since a resize does not extend a slope past its last point.
    grid = np.stack(np.meshgrid(np.arange(-0.5, columns + 1), np.arange(-0.5, rows + 1)), axis=-1)
    coarse = camera.to_pixels(least + grid * step).astype(np.float32)
    fine = cv2.resize(coarse, None, fx=GRID_PX, fy=GRID_PX)[GRID_PX:-GRID_PX, GRID_PX:-GRID_PX]
    x, y = cv2.split(fine)
    rgba = cv2.cvtColor(cv2.remap(frame.pixels, x, y, cv2.INTER_LINEAR), cv2.COLOR_BGR2RGBA)
    width, height = camera.size_px
    rgba[..., 3] = cv2.inRange(fine, np.zeros(2), np.array([width - 1.0, height - 1.0]))
    return TopDown(np.asarray(rgba, np.uint8), Point(*least.tolist()), columns * step, rows * step)


def least_pixels_an_inch(tracked: TrackerOutput) -> float:
    """At the anchor where the picture is coarsest. 0 if none is in a picture."""
    places = [np.array(anchor.pose.point) for anchor in tracked.snapshot.anchors.values()]
    best = (
        max((min(_pixels_an_inch(camera, at)) for _, camera in tracked.pictures), default=0) for at in places
    )
    return min(filter(None, best), default=0.0)


def _pixels_an_inch(camera: Camera, place: NDArray[np.float64]) -> list[float]:
    """Along x and along y. 0 if the place is out of its picture."""
    centre, *steps = camera.to_pixels(place + np.array([(0, 0), (1, 0), (0, 1)]))
    in_picture = (centre >= 0).all() and (centre < camera.size_px).all()
    return [math.dist(centre, step) if in_picture else 0.0 for step in steps]
