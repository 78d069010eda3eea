import math

import numpy as np
import pytest

from calibration.heights import AS_STATED, StatedHeights
from calibration.mixture import Gaussians

STATED, NOMINAL = np.array([2.0, 3.5, 5.0, 6.0, 7.0]), 60.0


def weighed(true_heights, distance):
    """The picture gives each height as a share of the distance, and the distance only to a quarter."""
    precision = np.append(np.full(len(STATED), 0.05**-2), 0.25**-2)
    seen = Gaussians(precision, precision * np.append(true_heights * NOMINAL / distance, math.log(NOMINAL)))
    matched = StatedHeights(range(len(STATED) + 1), STATED[:, None], math.log(NOMINAL)).match(seen)
    total = matched.sites.precision[-1] + precision[-1]
    found = math.exp((matched.sites.shift[-1] + seen.shift[-1]) / total)
    return found, total**-0.5, matched.kinds[AS_STATED].sum(axis=0) > 0.5


@pytest.mark.parametrize("distance", [45, 60, 80])
def test_stated_heights_give_the_distance_although_one_toy_is_on_a_box(distance):
    found, sigma, as_stated = weighed(STATED + np.array([0, 0, 3, 0, 0]), distance)
    assert found == pytest.approx(distance, rel=0.02) and sigma < 0.03
    assert as_stated.tolist() == [True, True, False, True, True]


def test_when_most_stand_on_boxes_the_doubt_about_the_distance_is_told_truly():
    rng, inside = np.random.default_rng(0), []
    for _ in range(200):
        boxes = rng.uniform(1, 5, len(STATED)) * (rng.random(len(STATED)) < 0.75)
        distance = NOMINAL * math.exp(rng.normal(0, 0.25))
        found, sigma, _ = weighed(STATED + boxes, distance)
        inside.append(abs(math.log(found / distance)) < 2 * sigma)
    assert np.mean(inside) > 0.9
