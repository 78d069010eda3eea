import cv2
import numpy as np
import pytest

from calibration.markers import MarkerOutline
from calibration.video.patch_locator import PatchLocator
from companion.virtual.render import render
from tests.tracking.truth import sheets, small_scene

NO_SHIFT = np.zeros(2)


@pytest.fixture(scope="module")
def pixels():
    return render(small_scene())


@pytest.fixture(scope="module")
def locator(pixels):
    scene = small_scene()
    return PatchLocator(pixels, MarkerOutline(90, scene.camera.project(sheets(scene)[90].corners())))


def shifted(pixels, x, y):
    return cv2.warpAffine(
        pixels, np.array([[1.0, 0, x], [0, 1, y]]), pixels.shape[1::-1], flags=cv2.INTER_CUBIC
    )


@pytest.mark.parametrize("shift", [(0, 0), (0.4, -0.7), (-9.3, 6.5)])
@pytest.mark.parametrize("blur_px", [0.1, 3])
def test_a_shift_is_found_to_a_fraction_of_a_pixel_even_when_blurred(pixels, locator, shift, blur_px):
    moved = cv2.GaussianBlur(shifted(pixels, *shift), (0, 0), blur_px)
    assert locator.shift_in(moved, NO_SHIFT, 15) == pytest.approx(shift, abs=0.2)


@pytest.mark.parametrize("expected", [(0, 0), (-5000, 5000)])
def test_what_is_out_of_reach_is_not_found(pixels, locator, expected):
    assert locator.shift_in(shifted(pixels, 18, 0), np.array(expected), 15) is None


def test_sharpness_falls_with_blur_but_not_with_light_or_noise(pixels, locator):
    noise = np.random.default_rng(0).normal(0, 4, pixels.shape)
    dim = (pixels * 0.4 + noise).clip(0, 255).astype(np.uint8)
    assert locator.sharpness_in(dim, NO_SHIFT) == pytest.approx(1, abs=0.1)
    assert locator.sharpness_in(cv2.GaussianBlur(pixels, (0, 0), 2), NO_SHIFT) < 0.65
