"""Tabletop Companion. Everything in this package is internal; the command line is its interface."""

import os

# OpenCV reads these as it loads, so they are set before any module can import it.
# Without the first, Windows takes some twelve seconds to open a webcam.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
# A source's troubles reach the user as one SourceError, not as the decoder's chatter.
os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
