import numpy as np
import pytest
from scipy.optimize import least_squares

from calibration.descent import descend


def test_descent_follows_a_curved_valley():
    def rosenbrock(terms):
        x, y = terms
        return np.array([10 * (y - x * x), 1 - x]), np.array([[-20 * x, 10], [-1, 0]])

    assert descend(rosenbrock, np.array([-1.2, 1]), enough=1e-6, most_steps=60).terms == pytest.approx([1, 1])


@pytest.mark.parametrize("seed", range(5))
def test_it_stops_well_inside_the_noise_of_where_scipy_ends(seed):
    times = np.linspace(0, 4, 200)
    seen = 3 * np.exp(-1.3 * times) + np.random.default_rng(seed).normal(0, 0.05, len(times))

    def decay(terms):
        fall = np.exp(-terms[1] * times)
        return terms[0] * fall - seen, np.column_stack([fall, -terms[0] * times * fall])

    fit = descend(decay, np.array([1.0, 0.2]), enough=0.1, most_steps=40)
    off = fit.terms - least_squares(lambda terms: decay(terms)[0], [1.0, 0.2]).x
    assert np.sqrt(off @ fit.normal @ off) < 0.05 / 2
