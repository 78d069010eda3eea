from itertools import pairwise
from random import Random

import pytest
import shapely

from companion.geometry.pose import Point
from companion.geometry.scenery import Scenery, flaw_in
from companion.geometry.strokes import trace

WOBBLE = 0.5
SQUARE = ((0, 0), (10, 0), (10, 8), (0, 8))
ELL = ((0, 0), (12, 0), (12, 4), (4, 4), (4, 12), (0, 12))


def wobbly(corners, seed=1):
    rng, legs = Random(seed), pairwise(Point(*corner) for corner in corners)
    points = (a.stepped(a.bearing_to(b), a.distance_to(b) * n / 12) for a, b in legs for n in range(13))
    return [point.stepped(rng.uniform(0, 360), rng.uniform(0, WOBBLE / 2)) for point in points]


def off_by(traced, corners):
    return shapely.hausdorff_distance(shapely.LinearRing(traced.outline), shapely.LinearRing(corners))


@pytest.mark.parametrize(
    "way",
    [(*SQUARE, (0, 0)), SQUARE, ((-2, 0), *SQUARE[1:], (0, -2)), (*SQUARE, *SQUARE, (0, 0))],
    ids=["closed", "left open", "overshot", "twice round"],
)
def test_a_wobbly_box_has_four_corners(way):
    traced = trace(wobbly(way), WOBBLE)
    assert len(traced.outline) == 4 and off_by(traced, SQUARE) < WOBBLE


def test_a_hollow_is_kept():
    assert off_by(trace(wobbly((*ELL, ELL[0])), WOBBLE), ELL) < 1.5 * WOBBLE


def test_a_figure_of_eight_takes_in_both_loops():
    shape = shapely.Polygon(trace(wobbly(((0, 0), (10, 8), (10, 0), (0, 8), (0, 0))), WOBBLE).outline)
    assert shapely.contains_xy(shape, [1.5, 8.5], [4, 4]).all()


def test_a_line_is_a_thin_wall():
    assert shapely.Polygon(trace(wobbly(((0, 0), (12, 0))), WOBBLE).outline).area == pytest.approx(13, abs=1)


@pytest.mark.parametrize("stroke", [[], [(0, 0)], [(0, 0)] * 5, [(0, 0), (0.6, 0), (0.6, 0.6)]])
def test_a_dab_is_nothing(stroke):
    assert trace([Point(*each) for each in stroke], WOBBLE) is None


def test_any_scribble_can_be_played_on():
    rng = Random(1)
    for _ in range(150):
        stroke, heading, curl = [Point(0, 0)], 0, rng.choice((5, 30, 170))
        for _ in range(rng.randint(8, 120)):
            heading += rng.uniform(-curl, curl) + 6
            stroke.append(stroke[-1].stepped(heading, rng.uniform(0.5, 2)))
        traced = trace(stroke, rng.uniform(0.05, 0.6))
        assert flaw_in((Scenery("Scribble", traced.outline),)) is None
