import shapely
from hypothesis import given
from hypothesis import strategies as st

from companion.geometry.footprint import Footprint, Placed
from companion.geometry.pose import Point, Pose, Transform
from companion.geometry.sight import Obstacle, sight_between

SQUARE = Footprint(2, 2)
LOOKER, TARGET = Placed(SQUARE, Pose(0, 0)), Placed(SQUARE, Pose(20, 0))


def wall(left, bottom, right, top, blocks=True, cover=2, name="Wall", margin=0.0):
    corners = Point(left, bottom), Point(right, bottom), Point(right, top), Point(left, top)
    return Obstacle(name, corners, blocks, cover, margin)


def ruling(*obstacles, looker=LOOKER, target=TARGET):
    sight = sight_between(looker, target, obstacles)
    return sight.seen, sight.cover


def test_clear_partly_and_blocked():
    assert ruling(wall(9, 2, 11, 9)) == ruling(wall(22, -9, 23, 9)) == ("clear", 0)
    assert ruling(wall(16, 0, 17, 9)) == ("partly", 2)
    assert ruling(wall(9, -2, 11, 2)) == ("blocked", 0)


def test_a_figure_at_a_corner_fires_round_it_and_is_covered():
    corner = wall(2, -9, 3, 0)
    assert ruling(corner) == ("clear", 0)
    assert ruling(corner, looker=TARGET, target=LOOKER) == ("partly", 2)


def test_low_walls_never_block_and_only_the_best_cover_counts():
    low = wall(9, -9, 10, 9, blocks=False, cover=1), wall(14, -9, 15, 9, blocks=False, cover=3, name="Books")
    assert ruling(*low) == ("partly", 3) and sight_between(LOOKER, TARGET, low).behind == "Books"


def test_two_walls_block_what_neither_does_alone():
    upper, lower = wall(9, -0.3, 10, 9), wall(10, -9, 11, 0.3)
    assert "blocked" not in (ruling(upper)[0], ruling(lower)[0]) and ruling(upper, lower)[0] == "blocked"


def test_a_wall_that_is_thinner_than_its_error_bar_still_hides():
    assert ruling(wall(9, -9, 9.4, 9, margin=-0.3)) == ("blocked", 0)


PLACES = st.builds(Pose, st.floats(-30, 30), st.floats(-30, 30), st.floats(0, 360))
SHAPES = st.sampled_from([Footprint(5.5, 3), Footprint(diameter=2)])


@given(st.builds(Placed, SHAPES, PLACES), st.builds(Placed, SHAPES, PLACES), PLACES)
def test_it_agrees_with_shapely(looker, target, where):
    outline = tuple(Transform(where.x, where.y, where.heading).points(wall(-6, -2, 6, 2).outline))
    shape, sight = (
        shapely.Polygon(outline),
        sight_between(looker, target, [Obstacle("Box", outline, True, 2)]),
    )
    if min(looker.gap_to_shape(shape), target.gap_to_shape(shape)) < 0.01:
        return
    corridor = shapely.multipoints(looker.outline() + target.outline()).convex_hull
    assert sight.seen == "clear" or corridor.intersects(shape)
    through_the_middle = shapely.LineString([looker.pose.point, target.pose.point]).distance(shape) < 1e-9
    assert sight.seen != "blocked" or through_the_middle
    for start, end, clear in sight.lines:
        line = shapely.LineString([start, end])
        assert not line.intersects(shape.buffer(-1e-6)) if clear else line.distance(shape) < 1e-6
