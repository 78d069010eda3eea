import numpy as np

from companion.tracking.frames import Frame
from companion.tracking.known_lens import KnownLens
from companion.tracking.lens_memory import MOST_LENSES, LensMemory

LENS = KnownLens((4, 3), (0.5,), ((0.1,),))


def frame(camera_id, size_px=(4, 3)):
    return Frame(np.zeros((*size_px[::-1], 3), np.uint8), 0, camera_id=camera_id)


def test_a_lens_is_recalled_only_for_the_same_camera_at_the_same_size():
    memory = LensMemory([("webcam", LENS)])
    assert memory.recall(frame("webcam")) is LENS
    assert [memory.recall(each) for each in (frame("phone"), frame(None), frame("webcam", (8, 6)))] == [
        None
    ] * 3


def test_the_lens_that_was_used_longest_ago_makes_room():
    memory = LensMemory((str(number), LENS) for number in range(MOST_LENSES))
    memory.learn("0", LENS)
    memory.learn("new", LENS)
    assert [bool(memory.recall(frame(name))) for name in ("0", "1", "2", "new")] == [True, False, True, True]
