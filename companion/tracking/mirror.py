"""A mirrored camera is measured the right way round, so its frames are shown that way too."""

from dataclasses import replace

import cv2
import numpy as np

from companion.tracking.frames import Frame


def flipped(frame: Frame) -> Frame:
    return replace(frame, pixels=np.asarray(cv2.flip(frame.pixels, 1)))
