import pytest

from calibration import fit_similarity

SOURCES, TARGETS = [(0, 0), (2, 0)], [(5, 1), (5, 5)]


def test_a_scaled_fit_scales_turns_and_then_shifts():
    assert fit_similarity(SOURCES, TARGETS, scaled=True) == pytest.approx((5, 1, 90, 2))


def test_a_rigid_fit_shares_the_misfit_between_the_points():
    assert fit_similarity(SOURCES, TARGETS) == pytest.approx((5, 2, 90, 1))
