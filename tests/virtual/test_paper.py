import numpy as np
import pytest

from companion.virtual.paper import CORNERS, Bend
from companion.virtual.scene import Warp

EDGES = np.array([(2, 0), (0, 2), (-2, 0), (0, -2.0)])
BENDS = [
    Bend(4, 0.3, 35),
    Bend(4, -0.2, 100),
    Bend(4, warp=Warp(cup=0.1, twist=0.15)),
    Bend(4, 0.1, 70, Warp(dog_ear=0.3, corner=2)),
]


@pytest.mark.parametrize(
    ("bend", "places", "heights"),
    [
        (Bend(4, 0.2), EDGES, (0, 0.2, 0, 0.2)),
        (Bend(4, 0.2, 90), EDGES, (0.2, 0, 0.2, 0)),
        (Bend(4, warp=Warp(cup=0.1)), EDGES, (0.1, 0.1, 0.1, 0.1)),
        (Bend(4, warp=Warp(twist=0.1)), CORNERS * 2, (0.1, -0.1, 0.1, -0.1)),
        (Bend(4, warp=Warp(dog_ear=0.2, corner=1)), CORNERS * 2, (0, 0.2, 0, 0)),
    ],
)
def test_each_bend_lifts_what_it_says_above_the_middle(bend, places, heights):
    assert bend.bent(places)[:, 2] - bend.bent(np.zeros((1, 2)))[0, 2] == pytest.approx(heights)


@pytest.mark.parametrize("bend", BENDS)
def test_paper_rests_on_the_table(bend):
    places = np.mgrid[-1:1:41j, -1:1:41j].reshape(2, -1).T * 8 / 3
    assert bend.bent(places)[:, 2].min() == pytest.approx(0, abs=0.005)


@pytest.mark.parametrize("bend", BENDS)
@pytest.mark.parametrize("end", [(2, 2), (2, -2), (0, 2)])
def test_paper_does_not_stretch(bend, end):
    line = bend.bent(np.linspace(-1, 1, 200)[:, None] * end)
    length = np.linalg.norm(np.diff(line, axis=0), axis=1).sum()
    assert length == pytest.approx(2 * np.linalg.norm(end), rel=0.001)


@pytest.mark.parametrize("bend", BENDS)
@pytest.mark.parametrize("eye", [(0, 0, 60), (70, -40, 50)])
def test_a_ray_meets_the_point_that_it_was_aimed_at(bend, eye):
    places = np.random.default_rng(0).uniform(-2.2, 2.2, (100, 2))
    assert bend.hit_by(np.array(eye), bend.bent(places) - eye) == pytest.approx(places, abs=0.001)
