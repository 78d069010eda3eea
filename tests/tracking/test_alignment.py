import pytest
from hypothesis import given

from companion.geometry.pose import Point
from companion.tracking.alignment import fit_transform
from tests.geometry.test_pose import points, transforms


@given(transforms, points)
def test_a_fit_recovers_the_transform(transform, point):
    sources = [Point(0, 0), Point(10, 1), Point(-3, 7)]
    fit = fit_transform(sources, [transform.point(p) for p in sources], scaled=True)
    assert fit.point(point) == pytest.approx(transform.point(point), abs=1e-6)
