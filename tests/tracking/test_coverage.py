from types import SimpleNamespace

import numpy as np
import pytest

from calibration import Place
from companion.tracking.coverage import expected_error, tape_offer

CORNERS = {0: (0, 0), 1: (80, 0), 2: (80, 40), 3: (0, 40)}


def survey(stretch_sigma=0.0, noise=0.01):
    """Of anchors that may all be stretched along x."""
    stretch = np.array([(x * stretch_sigma, 0, 0) for x, _ in CORNERS.values()]).ravel()
    places = {marker: Place(x, y, 0, 0) for marker, (x, y) in CORNERS.items()}
    return SimpleNamespace(places=places, covariance=np.outer(stretch, stretch) + np.eye(12) * noise**2)


def test_a_tape_is_offered_along_the_doubt_and_never_twice():
    stretched = survey(0.003)
    assert expected_error(stretched, CORNERS) == pytest.approx(1.96 * 0.24, abs=0.005)
    offer = tape_offer(stretched, CORNERS, [(1, 0)])
    assert offer.between == (2, 3)
    assert offer.expected_error == pytest.approx(0.1, abs=0.01)


@pytest.mark.parametrize("doubt", [{"stretch_sigma": 0.0007}, {"noise": 0.2}], ids=["small", "everywhere"])
def test_no_tape_is_offered_that_would_gain_little(doubt):
    assert tape_offer(survey(**doubt), CORNERS, []) is None
