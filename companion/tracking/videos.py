"""A video file as a source that gives every frame, in order."""

from pathlib import Path
from typing import cast

import cv2

from companion.tracking.frames import Frame, Pixels, SourceError
from companion.tracking.picture_limits import MOST_VIDEO_MEGAPIXELS, check_size

USUAL_FRAME_S = 1 / 30
# FFmpeg will play a text file as a film of a scrolling terminal.
TEXT_CODEC = cv2.VideoWriter.fourcc(*"ansi")


class VideoFile:
    live = False
    camera_id = None

    def __init__(self, path: Path) -> None:
        self.name = str(path)
        self._path = path
        self._capture: cv2.VideoCapture | None = None
        self._last_time_s: float | None = None

    def read(self) -> Frame | None:
        try:
            return self._next()
        except SourceError:
            self.close()
            raise

    def close(self) -> None:
        if self._capture is not None:
            self._capture.release()
        self._capture = self._last_time_s = None

    def _next(self) -> Frame | None:
        capture = self._capture or self._open()
        arrived, pixels = capture.read()
        if not arrived:
            if self._last_time_s is None:
                raise self._unreadable()
            return None
        time_s = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        if self._last_time_s is not None and time_s <= self._last_time_s:  # raw streams carry no times
            time_s = self._last_time_s + USUAL_FRAME_S
        self._last_time_s = time_s
        return Frame(cast(Pixels, pixels), time_s)

    def _open(self) -> cv2.VideoCapture:
        # Absolute, or FFmpeg would take a name with a colon in it for an address.
        capture = self._capture = cv2.VideoCapture(str(self._path.absolute()), cv2.CAP_FFMPEG)
        width, height = (
            int(capture.get(side)) for side in (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT)
        )
        if not capture.isOpened() or width <= 0 or capture.get(cv2.CAP_PROP_FOURCC) == TEXT_CODEC:
            raise self._unreadable()
        check_size(self.name, width, height, MOST_VIDEO_MEGAPIXELS)
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        return capture

    def _unreadable(self) -> SourceError:
        return SourceError(
            f"{self.name} is not a picture or a video that can be read. "
            "Use a JPEG, PNG or HEIC photo or an MP4 video; if it is one, copy it again."
        )
