"""Splits one test's cases between the two tiers."""

import pytest


def slow(*values):
    """One case of a parametrized test, for the second tier."""
    return pytest.param(*values, marks=pytest.mark.slow)


def seeds(quick, long):
    """So many in the first tier, and on up to `long` in the second."""
    return [*range(quick), *map(slow, range(quick, long))]
