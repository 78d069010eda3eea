import math
from itertools import permutations
from random import Random

import pytest
import shapely

from companion.geometry.pose import Point, path_length
from companion.geometry.ways import Ways


def test_straight_where_nothing_is_in_the_way_and_round_the_nearer_end_where_it_is():
    ways = Ways([shapely.box(4, -3, 6, 9)])
    assert ways.between(Point(0, 9), Point(10, 9)) == ((0, 9), (10, 9))
    assert ways.between(Point(0, 0), Point(10, 0)) == ((0, 0), (4, -3), (6, -3), (10, 0))


def test_out_of_a_pocket_and_never_into_a_closed_yard():
    walls = [shapely.box(0, 0, 10, 1), shapely.box(0, 9, 10, 10), shapely.box(9, 0, 10, 10)]
    assert path_length(Ways(walls).between(Point(5, 4), Point(12, 4))) == pytest.approx(
        34**0.5 + 11 + 20**0.5
    )
    assert Ways([*walls, shapely.box(0, 0, 1, 10)]).between(Point(5, 4), Point(12, 4)) is None


def test_one_that_starts_just_within_an_obstacle_does_not_go_through_it():
    assert path_length(Ways([shapely.box(4, -3, 6, 9)]).between(Point(4.1, 0), Point(10, 0))) > 9.9


@pytest.mark.parametrize("seed", range(8))
def test_no_way_by_the_corners_is_shorter(seed):
    rng, start, end = Random(seed), Point(-12, 0), Point(12, 1)
    boxes = [shapely.box(x, y - 4, x + 2, y + 4) for x in (-5, 3) for y in [rng.uniform(-4, 4)]]
    inside = shapely.union_all(boxes).buffer(-1e-3)
    corners = [Point(*xy) for xy in shapely.get_coordinates(boxes).tolist()]
    tries = [(start, *by, end) for count in range(5) for by in permutations(sorted(set(corners)), count)]
    crossing = shapely.intersects(inside, [shapely.LineString(way) for way in tries])
    shortest = min(
        (path_length(way) for way, bad in zip(tries, crossing, strict=True) if not bad), default=math.inf
    )
    way = Ways(boxes).between(start, end)
    assert path_length(way) == pytest.approx(shortest) and not inside.intersects(shapely.LineString(way))
