import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.geometry.pose import Point, Pose, Transform, path_length

lengths = st.floats(-200, 200)
points = st.builds(Point, lengths, lengths)
poses = st.builds(Pose, lengths, lengths, st.floats(0, 360))
transforms = st.builds(Transform, lengths, lengths, st.floats(-360, 360), st.floats(0.2, 5))


def test_headings_turn_anticlockwise_from_x():
    assert Pose(1, 2, 90).ahead(3).point == pytest.approx((1, 5))
    assert Point(0, 0).bearing_to(Point(0, -1)) == 270
    assert Pose(0, 0, 350).turn_to(Pose(0, 0, 10)) == 20


def test_a_path_is_the_sum_of_its_legs():
    assert path_length([Pose(0, 0), Pose(3, 4), Pose(3, 0)]) == 9


@given(transforms, points)
def test_the_inverse_leads_back(transform, point):
    assert transform.inverse().point(transform.point(point)) == pytest.approx(point, abs=1e-6)


@given(transforms, transforms, points)
def test_transforms_compose(second, first, point):
    assert second.after(first).point(point) == pytest.approx(second.point(first.point(point)), abs=1e-6)


@given(transforms, points)
def test_many_points_go_as_one_does(transform, point):
    assert transform.points([point])[0] == pytest.approx(transform.point(point), abs=1e-6)


@given(poses, poses)
def test_one_pose_is_carried_onto_another(source, target):
    carried = Transform.carrying(source, target).pose(source)
    assert carried.distance_to(target) < 1e-6
    assert abs(carried.turn_to(target)) < 1e-6
