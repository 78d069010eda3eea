"""Thumbnails from cameras that have yet to be chosen. Nothing is measured or kept."""

import threading
from collections.abc import Callable

import cv2
import numpy as np

from companion.tracking.frames import FrameSource, Pixels, SourceError
from companion.tracking.sources.opening import webcam_of
from companion.tracking.sources.picture_sizes import SizePx

WIDTH_PX = 560
BETWEEN_PICTURES_S = 0.1
RETRY_S = 2.0


class CameraPreview:
    """Reads on a thread of its own, as a camera can take seconds to open."""

    def __init__(self, name: str, open_source: Callable[[str], FrameSource], asked_px: SizePx | None) -> None:
        self._asked_px = asked_px
        self.pixels: Pixels | None = None
        self.size_px = (0, 0)
        self.trouble = ""
        self._closed = threading.Event()
        self._source: FrameSource | None = None
        threading.Thread(target=self._watch, args=(name, open_source), name="preview", daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        # That frees a camera at once. A file is closed by its reader.
        if self._source and self._source.live:
            self._source.close()

    def _watch(self, name: str, open_source: Callable[[str], FrameSource]) -> None:
        while not self._closed.is_set():
            try:
                self._source = self._source or open_source(name)
                if webcam := webcam_of(self._source):
                    webcam.size_px, webcam.locks_focus = self._asked_px, False
                if (frame := self._source.read()) is None:
                    break
            except SourceError as error:
                self.trouble = str(error)
                self._closed.wait(RETRY_S)
                continue
            rows, columns = frame.pixels.shape[:2]
            size = WIDTH_PX, max(round(rows * WIDTH_PX / columns), 1)
            self.pixels = np.asarray(cv2.resize(frame.pixels, size, interpolation=cv2.INTER_AREA), np.uint8)
            self.size_px, self.trouble = (columns, rows), ""  # last, so whoever sees a size finds a picture
            self._closed.wait(BETWEEN_PICTURES_S)
        if self._source:
            self._source.close()
