import numpy as np
import pytest

from tests.calibration.spoiling import close_up, size_error


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["putty", "aerial", "streak", "burnt"])
def test_the_stated_doubt_in_a_spoilt_markers_size_is_honest(kind):
    views = [close_up(seed, kind) for seed in range(40)]
    errors, deviations = np.transpose([size_error(fit, v.corners) for v in views if (fit := v.fitted())])
    scores = np.abs(errors) / deviations
    assert np.mean(scores < 3) >= 0.9
    assert np.median(scores) > 0.25
