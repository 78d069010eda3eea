import numpy as np
import pytest

from calibration.mixture import Gaussians, Mixture

USUALLY_ZERO = {"sigmas": np.array([0.1, 3])[:, None, None], "kinds": np.array([0.9, 0.1])[:, None, None]}


def measured(*values, sigma):
    precision = np.full(len(values), sigma**-2)
    return Gaussians(precision, precision * values)


@pytest.mark.parametrize("seed", range(10))
def test_a_site_gives_the_mean_and_variance_that_integration_does(seed):
    rng = np.random.default_rng(seed)
    value, sigma = rng.normal(0, 1), rng.uniform(0.2, 1)
    cavity = measured(value, sigma=sigma)
    matched = Mixture([0], **USUALLY_ZERO).match(cavity)
    x = np.linspace(-12, 12, 100_001)
    prior = 0.9 / 0.1 * np.exp(-0.5 * (x / 0.1) ** 2) + 0.1 / 3 * np.exp(-0.5 * (x / 3) ** 2)
    weights = prior * np.exp(-0.5 * ((x - value) / sigma) ** 2)
    mean = np.average(x, weights=weights)
    variance = np.average((x - mean) ** 2, weights=weights)
    site = matched.sites
    assert ((site.shift + cavity.shift) / (site.precision + cavity.precision)).item() == pytest.approx(mean)
    # Doubt can all but remove the prior, and no more.
    expected = max(1 / variance, sigma**-2 + site.precision.item() / 100)
    assert (matched.cautious + cavity.precision).item() == pytest.approx(expected)


def test_a_prior_that_is_contradicted_lets_go():
    agreed, denied = (Mixture([0], **USUALLY_ZERO).match(measured(value, sigma=0.1)) for value in (0, 2))
    assert agreed.sites.precision.item() > 50
    assert denied.sites.precision.item() == pytest.approx(1 / 3**2)
    assert denied.kinds[-1, 0] > 0.999


def test_members_teach_each_other_their_level():
    paper = Mixture(np.arange(5)[:, None], sigmas=np.array([0.01, 1])[:, None, None, None], levels=(0.5, 0.5))
    flat, curled = (paper.match(measured(0, *[rest] * 4, sigma=0.1)) for rest in (0, 0.8))
    assert flat.levels[0] > 0.99 and curled.levels[1] > 0.99
    assert flat.sites.precision[0] > 100 * curled.sites.precision[0]
