"""One picture of the floor, each part of it from the camera that sees it in most detail."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration import Camera
from companion.geometry.pose import Inches, Point, Transform
from companion.tracking.frames import TopDown

LONGEST_SIDE_PX = 1920
GRID_PX = 32  # detail is worked out at this spacing
STRIP_PX = 128
SAME_VIEW: Inches = 1.0  # the seams are kept while no picture's corner moves further
OUT_OF_DATE = 1e-3  # the weight of a camera's last picture, once it has stopped


class CameraLayer(NamedTuple):
    picture: TopDown  # in its camera's own frame
    table_from_own: Transform
    camera: Camera  # in the table's frame
    live: bool

    @property
    def corners(self) -> list[Point]:
        (x, y), width, height = self.picture.corner, self.picture.width, self.picture.height
        return self.table_from_own.points(
            Point(x + a * width, y + b * height) for a in (0, 1) for b in (0, 1)
        )


class Stitcher:
    """Redraws only the layers whose pictures have changed."""

    def __init__(self) -> None:
        self._seams: _Seams | None = None
        self._drawn: Sequence[CameraLayer] = ()
        self._floor: TopDown | None = None

    def stitch(self, layers: Sequence[CameraLayer]) -> TopDown | None:
        if not layers:
            return None
        if not (self._seams and self._floor and self._seams.suit(layers)):
            self._seams, self._drawn = _Seams(layers), ()
            self._floor = self._seams.blank()
        stale = [
            at
            for at, each in enumerate(layers)
            if not self._drawn or each.picture is not self._drawn[at].picture
        ]
        if stale:
            rgba = self._floor.rgba.copy()  # the screen may still be reading the last
            for at in stale:
                self._seams.draw(layers[at], at, rgba)
            self._floor = TopDown(rgba, self._floor.corner, self._floor.width, self._floor.height)
        self._drawn = layers
        return self._floor


class _Seams:
    """Which layer each pixel comes from."""

    def __init__(self, layers: Sequence[CameraLayer]) -> None:
        self._corners = np.array([layer.corners for layer in layers])
        self._live = [layer.live for layer in layers]
        self._least, span = self._corners.min(axis=(0, 1)), np.ptp(self._corners, axis=(0, 1))
        finest = min(layer.picture.width / layer.picture.rgba.shape[1] for layer in layers)
        self._step = max(float(span.max()) / LONGEST_SIDE_PX, finest)
        columns, rows = (GRID_PX * math.ceil(side / self._step / GRID_PX) for side in span)
        self._size = columns, rows
        best, owners = np.zeros((rows, columns), np.float32), np.zeros((rows, columns), np.uint8)
        for number, layer in enumerate(layers, 1):
            seen = self._warped(layer, 0, 0, columns, rows)[..., 3] == 255
            detail = self._detail(layer)
            better = seen & (detail >= best)
            np.copyto(best, detail, where=better)
            np.copyto(owners, number, where=better)
        self._masks = [(owners == number).view(np.uint8) for number in range(1, len(layers) + 1)]

    def suit(self, layers: Sequence[CameraLayer]) -> bool:
        return [layer.live for layer in layers] == self._live and bool(
            np.abs(np.array([layer.corners for layer in layers]) - self._corners).max() < SAME_VIEW
        )

    def blank(self) -> TopDown:
        columns, rows = self._size
        rgba = np.zeros((rows, columns, 4), np.uint8)
        return TopDown(rgba, Point(*self._least.tolist()), columns * self._step, rows * self._step)

    def draw(self, layer: CameraLayer, at: int, rgba: NDArray[np.uint8]) -> None:
        """Draws a layer in strips, each no wider than the layer's share of the picture."""
        for top in range(0, len(rgba), STRIP_PX):
            mask = self._masks[at][top : top + STRIP_PX]
            left, _, width, _ = cv2.boundingRect(mask)
            if width:
                strip, part = self._warped(layer, left, top, width, len(mask)), np.s_[:, left : left + width]
                cv2.copyTo(strip, mask[part], rgba[top : top + STRIP_PX][part])

    def _warped(self, layer: CameraLayer, left: int, top: int, width: int, height: int) -> NDArray[np.uint8]:
        picture = layer.picture
        step = picture.width / picture.rgba.shape[1]
        own = [(0, 0), (1, 0), (0, 1)]
        places = layer.table_from_own.points(
            Point(*(picture.corner + (np.array(p) + 0.5) * step)) for p in own
        )
        origin, *axes = (np.array(places) - self._least) / self._step - 0.5
        floor_from_own = np.column_stack([*(axis - origin for axis in axes), origin - (left, top)])
        return np.asarray(cv2.warpAffine(picture.rgba, floor_from_own, (width, height)), np.uint8)

    def _detail(self, layer: CameraLayer) -> NDArray[np.float32]:
        """The camera's pixels for each square inch of the floor."""
        across, along = (np.arange(side // GRID_PX + 1) * GRID_PX * self._step for side in self._size)
        pixels = layer.camera.to_pixels(np.stack(np.meshgrid(across, along), axis=-1) + self._least)
        right, up = np.diff(pixels, axis=1)[:-1], np.diff(pixels, axis=0)[:, :-1]
        areas = np.abs(right[..., 0] * up[..., 1] - right[..., 1] * up[..., 0]).clip(1e-3, 1e6)
        weighted = (areas * (1 if layer.live else OUT_OF_DATE)).astype(np.float32)
        return np.asarray(cv2.resize(weighted, self._size), np.float32)
