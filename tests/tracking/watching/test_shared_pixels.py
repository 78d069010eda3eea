from contextlib import closing
from multiprocessing.shared_memory import SharedMemory

import numpy as np
import pytest

from companion.tracking.watching import shared_pixels
from companion.tracking.watching.shared_pixels import PixelReceiver, PixelSender


def picture(rows, columns, seed=0):
    return np.random.default_rng(seed).integers(256, size=(rows, columns, 3), dtype=np.uint8)


def test_pictures_of_any_size_and_layout_arrive_whole_in_any_order():
    small, large, receiver = picture(9, 7), picture(40, 50), PixelReceiver()
    with closing(PixelSender()) as sender:
        for pixels in (small, small, large, small, large[::2, ::-1], large, picture(40, 50, seed=1)):
            assert np.array_equal(receiver.unpack(sender.pack(pixels)), pixels)


@pytest.mark.parametrize("received", [False, True])
def test_no_block_is_left_behind(received):
    with closing(PixelSender()) as sender:
        parcel, receiver = sender.pack(picture(9, 7)), PixelReceiver()
        if received:
            receiver.unpack(parcel)
    del receiver
    with pytest.raises(FileNotFoundError):
        SharedMemory(parcel.block)


def test_with_no_shared_memory_the_picture_itself_is_sent(monkeypatch):
    def full(**_):
        raise OSError("No space left on device")

    monkeypatch.setattr(shared_pixels, "SharedMemory", full)
    pixels = picture(9, 7)
    assert PixelReceiver().unpack(PixelSender().pack(pixels)) is pixels
