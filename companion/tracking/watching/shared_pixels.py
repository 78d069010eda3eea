"""Hands pictures to another process through shared memory. A pipe would copy each several times."""

import math
import os
import sys
import weakref
from contextlib import suppress
from multiprocessing.shared_memory import SharedMemory
from pathlib import Path
from typing import NamedTuple

import numpy as np

from companion.tracking.frames import Pixels


class Parcel(NamedTuple):
    """Says where a picture is. It holds good until the next is packed."""

    block: str
    shape: tuple[int, ...]


class PixelSender:
    """One block serves for all pictures, and grows to hold the largest."""

    def __init__(self) -> None:
        self._block: SharedMemory | None = None
        self._held: weakref.ref[Pixels] | None = None

    def pack(self, pixels: Pixels) -> Parcel | Pixels:
        """The picture itself, where there is too little shared memory, as in a small container."""
        if self._block is None or self._block.size < pixels.nbytes:
            self.close()
            try:
                self._block = _reserve(pixels.nbytes)
            except OSError:
                return pixels
        if self._held is None or self._held() is not pixels:
            np.copyto(_view(self._block, pixels.shape), pixels)
            self._held = weakref.ref(pixels)
        return Parcel(self._block.name, pixels.shape)

    def close(self) -> None:
        block, self._block, self._held = self._block, None, None
        if block:
            _discard(block)


class PixelReceiver:
    def __init__(self) -> None:
        self._block: SharedMemory | None = None

    def unpack(self, parcel: Parcel | Pixels) -> Pixels:
        """No part of the picture may be kept once the next has been packed."""
        if not isinstance(parcel, Parcel):
            return parcel
        if self._block is None or self._block.name != parcel.block:
            self._block = SharedMemory(parcel.block)
            # Both ends have it now. With no name it cannot outlive them, however they end.
            self._block.unlink()
        return _view(self._block, parcel.shape)


def _view(block: SharedMemory, shape: tuple[int, ...]) -> Pixels:
    assert block.buf
    return np.frombuffer(block.buf, np.uint8, math.prod(shape)).reshape(shape)


def _reserve(size: int) -> SharedMemory:
    block = SharedMemory(create=True, size=size)
    if sys.platform == "linux":  # which would promise pages that it lacks, and kill whoever touched them
        try:
            with Path("/dev/shm", block.name).open("r+b") as file:
                os.posix_fallocate(file.fileno(), 0, size)
        except OSError:
            _discard(block)
            raise
    return block


def _discard(block: SharedMemory) -> None:
    block.close()
    with suppress(FileNotFoundError):
        block.unlink()
