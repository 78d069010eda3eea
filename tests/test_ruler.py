from dataclasses import replace
from uuid import UUID

from companion.geometry.footprint import Footprint
from companion.geometry.pose import Point, Pose, path_length
from companion.geometry.snapshot import Reading, Rest, TableSnapshot
from companion.geometry.table import Shape, Table, Toy
from companion.ruler import Ruler


def ruler_at(*rests):
    ruler = Ruler(Table(toys=(Toy("a", "A", Shape(1, footprint=Footprint(diameter=2))),)))
    ruler.see(rested(*rests))
    return ruler


def rested(*places, now=None):
    rests = tuple(Rest(number, Pose(*place)) for number, place in enumerate(places))
    return TableSnapshot(readings={1: Reading(Pose(*now or places[-1]), 0, rests=rests)})


def test_a_range_runs_from_a_figures_edge_and_a_third_tap_starts_another():
    ruler = ruler_at((0, 0))
    ruler.pick("a")
    ruler.pick(Point(3, 4))
    assert ruler.gap().inches == 4
    ruler.pick("a")
    assert ruler.gap() is None


def test_legs_count_from_when_the_ruler_opened_though_snapshots_are_dropped():
    ruler = ruler_at((50, 0), (0, 0))
    ruler.see(rested((50, 0), (0, 0), (3, 0), (3, 4)))
    assert path_length(ruler.paths()["a"]) == 7


def test_a_better_survey_is_no_move():
    ruler = ruler_at((0, 0))
    ruler.see(rested((0, 0), now=(0.4, 0)))
    assert not ruler.paths()


def test_a_figure_that_the_tracker_forgets_is_let_go():
    ruler = ruler_at((0, 0))
    ruler.pick("a")
    ruler.see(TableSnapshot())
    assert not ruler.ends


def test_a_point_and_a_trail_do_not_outlive_their_frame():
    ruler = ruler_at((0, 0))
    ruler.see(rested((0, 0), (3, 0)))
    ruler.pick("a")
    ruler.pick(Point(3, 4))
    ruler.see(replace(rested((40, 40)), frame_id=UUID(int=1)))
    assert ruler.ends == ["a"] and not ruler.paths()
