import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from calibration import Camera
from calibration.lens import Lens

PIXELS = np.stack(np.meshgrid(np.linspace(0, 1919, 7), np.linspace(0, 1079, 5)), axis=-1)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    st.floats(0.1, 0.9),
    st.floats(-0.4, 1.2),
    st.floats(-0.08, 0.08),
    st.floats(0, 0.3),
    st.floats(0, 10),
    st.floats(-0.3, 0.3),
)
def test_pixels_cast_onto_the_table_come_back(log_focal, fisheye, k1, tilt, height, log_aspect):
    lens = Lens(
        1920, 1080, np.array([log_focal, 0.01, -0.02, fisheye, k1, 0.01, 0, log_aspect, 0.002, -0.001])
    )
    camera = Camera(lens, Rotation.from_rotvec([np.pi + tilt, 0, 0]).as_matrix(), np.array([3, -9, 60.0]))
    assert camera.to_pixels(camera.to_table(PIXELS, height), height) == pytest.approx(PIXELS, abs=0.005)


@pytest.mark.parametrize(("fisheye", "radius"), [(0, np.tan(0.6)), (1, 0.6)])
def test_the_fisheye_term_runs_from_a_pinhole_to_an_equidistant_lens(fisheye, radius):
    lens = Lens(1921, 1081, np.array([0, 0, 0, fisheye, 0, 0, 0, 0, 0, 0.0]))
    assert lens.straightened(np.array([960 + radius * lens.focal_px, 540])) == pytest.approx([np.tan(0.6), 0])
