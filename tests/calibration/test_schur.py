import numpy as np
import pytest
from scipy.linalg import block_diag

from calibration.schur import Linearised, Posterior

MARKERS, ROWS, LOCALS, GLOBALS = 4, 6, 3, 5


def random_rows(rng, others):
    count = MARKERS * ROWS + others
    rows = Linearised(*(rng.normal(size=s) for s in (count, (count, GLOBALS), (MARKERS, ROWS, LOCALS))))
    return rows, np.hstack([rows.by_global, np.pad(block_diag(*rows.by_local), ((0, others), (0, 0)))])


@pytest.mark.parametrize("seed", range(5))
def test_elimination_agrees_with_the_dense_normal_equations(seed):
    rng = np.random.default_rng(seed)
    rows, jacobian = random_rows(rng, others=7)
    targets, precisions = rng.normal(size=len(jacobian)), rng.uniform(0.1, 10, len(jacobian))
    covariance = np.linalg.inv(jacobian.T * precisions @ jacobian)
    step = covariance @ (jacobian.T * precisions) @ (targets - rows.values)
    posterior = Posterior(rows, targets, precisions)
    assert posterior.step == pytest.approx(step)
    assert posterior.means == pytest.approx(rows.values + jacobian @ step)
    assert posterior.variances == pytest.approx(np.diag(jacobian @ covariance @ jacobian.T))
    assert posterior.log_volume == pytest.approx(np.linalg.slogdet(covariance)[1])
    others, by_params = random_rows(rng, others=0)
    assert posterior.covariance_of(others) == pytest.approx(by_params @ covariance @ by_params.T)
