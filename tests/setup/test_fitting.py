import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.geometry.footprint import Footprint
from companion.geometry.pose import Point, Transform
from companion.geometry.table import Shape
from companion.setup.fitting import CLOSE_UP_PX, LARGEST_SIDE, LEAST_SIDE, close_up, sides, stretched


@settings(derandomize=True, max_examples=15, deadline=None)
@given(st.floats(0, 360), st.floats(0.6, 2))
def test_the_close_up_has_the_front_up_and_is_true_to_scale(turn, aspect):
    def pixel(right, ahead):
        x, y = Transform(200, 200, turn, 20).point(Point(right, ahead))
        return Point(x, 400 - y)

    picture = np.zeros((400, 400, 3), np.uint8)
    cv2.circle(picture, [round(at) for at in pixel(2, 5)], 5, (255,) * 3, -1)
    outline = [pixel(-1, 1), pixel(1, 1), pixel(1, -1), pixel(-1, -1)]
    close = close_up(picture, outline, 2, ahead=4, span=10, aspect=aspect)[..., 0]
    down, right = (np.argwhere(close > 128).mean(axis=0) - np.array(close.shape) / 2) * 10 / CLOSE_UP_PX
    assert (right, -down) == pytest.approx((2, 1), abs=0.07)


@settings(derandomize=True)
@given(st.floats(-99, 99), st.floats(-99, 99), st.booleans())
def test_no_drag_makes_a_footprint_that_a_table_file_would_refuse(x, y, round_base):
    shape = Shape(1, footprint=Footprint(diameter=2) if round_base else Footprint(2, 3), offset=4)
    after = stretched(shape, Point(x, y))
    assert all(LEAST_SIDE <= side <= LARGEST_SIDE for side in sides(after.footprint))
    assert (bool(after.footprint.diameter), bool(after.footprint.length)) == (round_base, not round_base)
    assert after.offset == 4
