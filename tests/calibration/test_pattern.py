import cv2
import numpy as np
import pytest

from calibration.appearance import SHADOW_PARAMS, USUAL, Appearance
from calibration.markers import MarkerOutline, find_markers, marker_cells
from calibration.pattern import fit_pattern

DICTIONARY, FINE = "DICT_4X4_100", 8
CORNERS = np.array([[22.3, 18.6], [55.9, 24.2], [50.4, 57.7], [17.2, 52.1]])


def photographed(marker=7, dictionary=DICTIONARY, blur_px=0.9, shadow=1.0):
    cells = np.pad(marker_cells(dictionary, marker), 2, constant_values=1)
    sheet = np.kron(cells, np.ones((40, 40)))
    low, high = 79.5, len(sheet) - 80.5
    square = np.float32([[low, low], [high, low], [high, high], [low, high]])
    matrix = cv2.getPerspectiveTransform(square, np.float32((CORNERS + 0.5) * FINE - 0.5))
    light = cv2.warpPerspective(0.04 + 0.76 * sheet, matrix, (75 * FINE,) * 2, borderValue=0.3)
    light = cv2.GaussianBlur(cv2.resize(light, (75, 75), interpolation=cv2.INTER_AREA), (0, 0), blur_px)
    light *= shadow + (1 - shadow) / (1 + np.exp((27 - np.arange(75)) / 2))
    return (255 * light ** (1 / 2.2) + np.random.default_rng(0).normal(0, 1.5, light.shape)).astype(np.uint8)


@pytest.mark.parametrize(
    ("changes", "within_px"),
    [({}, 0.06), ({"blur_px": 1.4}, 0.1), ({"shadow": 0.4}, 0.12), ({"dictionary": "DICT_6X6_250"}, 0.06)],
)
def test_corners_are_far_nearer_than_the_detectors(changes, within_px):
    picture, dictionary = photographed(**changes), changes.get("dictionary", DICTIONARY)
    (outline,) = find_markers(picture, dictionary, zoom=2)
    detection = fit_pattern(picture, outline, dictionary)
    assert np.abs(detection.corners - CORNERS).max() < within_px < np.abs(outline.corners - CORNERS).max() / 2
    assert detection.side_px == pytest.approx(MarkerOutline(7, CORNERS).side_px, rel=0.002)


@pytest.mark.parametrize("marker", [7, 61])  # 61 is only three cells from 90
def test_another_marker_does_not_pass_for_it(marker):
    picture = photographed(marker)
    fitting = [
        m for m in range(100) if fit_pattern(picture, MarkerOutline(m, CORNERS), DICTIONARY, quick=True)
    ]
    assert fitting == [marker]


@pytest.mark.parametrize("blur_px", [1.2, 1.6, 2.0])
def test_the_blur_is_read_true_wherever_the_fit_sets_out_from(blur_px):
    picture, outline = photographed(blur_px=blur_px), MarkerOutline(7, CORNERS)
    for others in ([], [fit_pattern(photographed(blur_px=0.5), outline, DICTIONARY)]):
        detection = fit_pattern(picture, outline, DICTIONARY, others=others)
        assert detection.blur_px == pytest.approx(blur_px, abs=0.15)


@pytest.mark.parametrize("corners", [CORNERS + 500, CORNERS - 500, CORNERS[[0, 2, 1, 3]], CORNERS * 0])
def test_an_impossible_outline_gives_nothing(corners):
    assert fit_pattern(photographed(), MarkerOutline(7, corners), DICTIONARY) is None


def test_a_crop_gives_the_same_corners():
    picture, outline = photographed(), MarkerOutline(7, CORNERS)
    whole = fit_pattern(picture, outline, DICTIONARY)
    crop = fit_pattern(picture[9:, 6:], outline, DICTIONARY, origin=(6, 9))
    assert crop.corners == pytest.approx(whole.corners, abs=0.01)


def test_no_markers_is_an_empty_list_in_every_opencv():
    assert find_markers(np.zeros((100, 100), np.uint8), DICTIONARY) == []


def test_the_jacobian_is_that_of_the_residuals():
    rng = np.random.default_rng(0)
    own, levels = rng.uniform(-0.6, 0.6, (400, 2)), np.full(400, 0.5)
    model = Appearance(marker_cells(DICTIONARY, 7), own, np.full((400, 2), 0.04), levels, levels > 1)
    assert model.allow_for_shadow(np.float32(own[:, 0]))
    params = np.pad(USUAL, (0, SHADOW_PARAMS))
    for step, slope in zip(np.eye(len(params)) * 1e-3, model.evaluate(params)[1].T, strict=True):
        change = (model.evaluate(params + step)[0] - model.evaluate(params - step)[0]) / 2e-3
        assert np.linalg.norm(change - slope) < 0.02 * np.linalg.norm(slope)
