import numpy as np
import pytest
from scipy.optimize import least_squares

from calibration.least_squares import levenberg_marquardt


def test_it_follows_a_curved_valley():
    def rosenbrock(params):
        x, y = params
        return np.array([10 * (y - x * x), 1 - x]), np.array([[-20 * x, 10], [-1, 0]])

    assert levenberg_marquardt(
        rosenbrock, np.array([-1.2, 1]), enough=1e-6, most_steps=60
    ).params == pytest.approx([1, 1])


@pytest.mark.parametrize("seed", range(5))
def test_it_stops_well_inside_the_noise_of_where_scipy_ends(seed):
    times = np.linspace(0, 4, 200)
    seen = 3 * np.exp(-1.3 * times) + np.random.default_rng(seed).normal(0, 0.05, len(times))

    def decay(params):
        fall = np.exp(-params[1] * times)
        return params[0] * fall - seen, np.column_stack([fall, -params[0] * times * fall])

    fit = levenberg_marquardt(decay, np.array([1.0, 0.2]), enough=0.1, most_steps=40)
    off = fit.params - least_squares(lambda params: decay(params)[0], [1.0, 0.2]).x
    assert np.sqrt(off @ fit.normal @ off) < 0.05 / 2
