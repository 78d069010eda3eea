"""Keeps a process that handles large pictures from hoarding the memory of those that it has freed."""

import ctypes
import platform
import sys
import time

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h
PICTURE_BYTES = 4_000_000  # a 1080p frame is larger, and so is a picture of the table from above
SPARE_BYTES = 8_000_000
TRIM_EVERY_CPU_S = 1.0

_GLIBC = ctypes.CDLL(None) if sys.platform == "linux" and platform.libc_ver()[0] == "glibc" else None


def give_pictures_back() -> None:
    """Left alone, glibc raises both limits when the first frame is freed. Frames then lie in each thread's
    heap, where any small thing that is put between them keeps tens of megabytes from being given back.
    """
    if _GLIBC:
        _GLIBC.mallopt(M_MMAP_THRESHOLD, PICTURE_BYTES)
        _GLIBC.mallopt(M_TRIM_THRESHOLD, SPARE_BYTES)


class HeapTrimmer:
    """Gives back the holes in the heap, such as a search or a survey leaves, after each stretch of work."""

    def __init__(self) -> None:
        self._trimmed_s = 0.0

    def tick(self) -> None:
        if _GLIBC and (used_s := time.process_time()) > self._trimmed_s + TRIM_EVERY_CPU_S:
            self._trimmed_s = used_s
            _GLIBC.malloc_trim(0)
