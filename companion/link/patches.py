"""Turns a run of pictures into the least that one tablet needs: the tiles that changed.

The changed tiles are packed side by side into one JPEG. They are whole JPEG blocks, so none bleeds into its
neighbour. A tile that keeps changing, under a drag or a hand, goes as a draft, and in full once it rests.
"""

from dataclasses import dataclass
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

TILE_PX = 16
SHEET_TILES = 64  # across the JPEG
CRISP_QUALITY, DRAFT_QUALITY = 93, 45
REST_S = 0.3
BUSY_AFTER = 2  # changes in a row: a button's press and its release are both crisp
NOISE = 16  # levels of 255. In a busy tile, a smaller change waits until the tile rests.

Tiles: TypeAlias = NDArray[np.bool_]
Pixels: TypeAlias = NDArray[np.uint32]  # RGBA


@dataclass(frozen=True, eq=False)
class Screenshot:
    pixels: Pixels  # top row first, and padded to whole tiles
    size: tuple[int, int]  # without the padding


@dataclass(frozen=True)
class TilePatch:
    runs: list[int]  # in reading order: so many tiles to skip, so many to draw, and so on
    jpeg: bytes
    draft: bool


def padded(pixels: int) -> int:
    return -(-pixels // TILE_PX) * TILE_PX


class Patcher:
    """Remembers what one tablet has been sent, so any number of pictures may be skipped between two calls."""

    def __init__(self) -> None:
        self._last: Screenshot | None = None
        self._owed: Tiles = np.zeros(0, bool)

    @property
    def owes(self) -> bool:
        """Whether there will be more to send even if the picture stays as it is."""
        return bool(self._owed.any())

    def patches(self, picture: Screenshot, now_s: float) -> list[TilePatch]:
        if self._last is None or self._last.size != picture.size:
            changed = self._start_afresh(picture)
        else:
            changed = _differing(self._last.pixels, picture.pixels)
        self._last = picture
        rested = now_s - self._changed_s >= REST_S
        self._streak[rested] = 0
        busy = changed & (self._streak >= BUSY_AFTER)
        self._streak[changed] += 1
        self._changed_s[changed] = now_s

        crisp = (changed & ~busy) | (self._owed & rested)
        draft = self._beyond_noise(picture, busy)
        self._owed = (self._owed | busy) & ~crisp
        chosen = ((crisp, False), (draft, True))
        return [self._patch(picture, which, is_draft) for which, is_draft in chosen if which.any()]

    def _start_afresh(self, picture: Screenshot) -> Tiles:
        grid = _tiled(picture.pixels).shape[:2]
        self._sent = np.empty_like(picture.pixels)
        self._changed_s = np.full(grid, -np.inf)
        self._streak = np.zeros(grid, np.int64)
        self._owed = np.zeros(grid, bool)
        return np.ones(grid, bool)

    def _beyond_noise(self, picture: Screenshot, among: Tiles) -> Tiles:
        beyond = among.copy()
        if among.any():
            now, sent = (
                _tiled(pixels)[among].reshape(-1, TILE_PX**2).view(np.uint8)
                for pixels in (picture.pixels, self._sent)
            )
            beyond[among] = cv2.absdiff(now, sent).max(axis=1) > NOISE
        return beyond

    def _patch(self, picture: Screenshot, which: Tiles, draft: bool) -> TilePatch:
        tiles = _tiled(self._sent)[which] = _tiled(picture.pixels)[which]
        edges = np.flatnonzero(np.diff(which.ravel(), prepend=False, append=False))
        return TilePatch(np.diff(edges, prepend=0).tolist(), _jpeg(tiles, draft), draft)


def _tiled(pixels: Pixels) -> Pixels:
    """A view, indexed by row and column of tiles."""
    return pixels.reshape(len(pixels) // TILE_PX, TILE_PX, -1, TILE_PX).swapaxes(1, 2)


def _differing(before: Pixels, after: Pixels) -> Tiles:
    rows = len(before) // TILE_PX
    by_column = (before != after).reshape(rows, TILE_PX, -1).any(axis=1)
    return np.asarray(np.reshape(by_column, (rows, -1, TILE_PX)).any(axis=2))


def _jpeg(tiles: Pixels, draft: bool) -> bytes:
    across = min(len(tiles), SHEET_TILES)
    sheet = np.zeros((-(-len(tiles) // across) * TILE_PX, across * TILE_PX), np.uint32)
    _tiled(sheet)[np.divmod(np.arange(len(tiles)), across)] = tiles
    bgr = cv2.cvtColor(sheet.view(np.uint8).reshape(*sheet.shape, 4), cv2.COLOR_RGBA2BGR)
    options = {
        cv2.IMWRITE_JPEG_QUALITY: DRAFT_QUALITY if draft else CRISP_QUALITY,
        cv2.IMWRITE_JPEG_SAMPLING_FACTOR: cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444,  # or coloured text smears
        cv2.IMWRITE_JPEG_OPTIMIZE: draft,
    }
    return cv2.imencode(".jpg", bgr, [int(n) for option in options.items() for n in option])[1].tobytes()
