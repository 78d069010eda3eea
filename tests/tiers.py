"""Splits one test's cases between the two tiers."""

import os

import pytest

FULL_RUN = os.environ.get("COMPANION_FULL_TESTS") == "1"  # larger samples than CI has time for


def slow(*values):
    """One case of a parametrized test, for the second tier."""
    return pytest.param(*values, marks=pytest.mark.slow)


def seeds(quick, long):
    """So many in the first tier, and on up to `long` in the second."""
    return [*range(quick), *map(slow, range(quick, long))]
