"""Scenery and the relic follow their markers. A stands at the origin, and is to act."""

from dataclasses import replace

import pytest

from companion.core.commands import ChangeRoll, FinishArranging, History
from companion.games.answers import Chose, LifeSet, PropPlaced, Rolled, SceneryLaid
from companion.games.transformers.game import TRANSFORMERS
from companion.geometry.kit import RELIC_MARKER, SCENERY_MARKERS
from companion.geometry.pose import Point, Pose, Transform
from companion.geometry.table import Shape, Toy
from companion.match.picking_sides import line_up
from companion.match.scenery_markers import with_markers
from tests.core.scripted import ENTRANTS, PLACES, TABLE, Scripted, box_at

MARKER = SCENERY_MARKERS[0]
MISS = Rolled((19,))
ELSEWHERE = Transform(13, -70, 125)


@pytest.fixture
def table(tmp_path):
    table = Scripted(tmp_path, photos=False).begin()
    assert table.watching == TABLE
    box = box_at(20, -10, marker=MARKER, marker_pose=Pose(21, -10))
    return table.reply(SceneryLaid((box,))).put(MARKER, Pose(21, -10)).wait(2)


@pytest.fixture
def hunt(tmp_path):
    """B is a robot and is to act. The relic was put at its feet while the sides were set out."""
    table, lineup = (
        Scripted(tmp_path, photos=False),
        line_up(TRANSFORMERS, ENTRANTS, (), {"scenario": "relic"}),
    )
    table.core.enter(table.core.new_match(TRANSFORMERS, lineup))
    table.wait(0.3).put(RELIC_MARKER, Pose(20, 0)).wait(2).put(RELIC_MARKER, Pose(37.5, 0)).wait(2).tap("B")
    return table.reply(FinishArranging(), *(Rolled((roll,)) for roll in (2, 1, 3)))


def middle(table):
    (box,) = table.match.view.scenery
    return pytest.approx(box.shape().centroid.coords[0])


def relic(table):
    return table.match.view.props[0]


def test_the_outline_goes_and_turns_with_its_marker_once_that_has_settled(table):
    assert MARKER in {toy.shape.marker for toy in table.watching.toys}
    assert middle(table.put(MARKER, Pose(10, -15, 90)).wait(1)) == (20, -10)
    assert middle(table.wait(1)) == (10, -16)


def test_jitter_a_passing_hand_and_a_fallen_marker_say_nothing(table):
    revision = table.match.revision
    table.put(MARKER, Pose(21.2, -10.1, 1)).wait(2).change(MARKER, seen=False).wait(2)
    table.carry(MARKER, Pose(0, 30)).wait(2).change(MARKER, at_rest=True, fallen=True).wait(2)
    assert table.put(MARKER, Pose(21, -10)).wait(2).match.revision == revision


def test_a_move_in_hand_is_counted_first(table):
    table.put("A", Pose(0, 10)).put(MARKER, Pose(31, -10)).wait(3)
    assert middle(table) == (20, -10)
    assert middle(table.reply(MISS).wait(0.1)) == (30, -10)


def test_an_undo_holds_until_the_marker_moves_again(table):
    table.put(MARKER, Pose(31, -10)).wait(2).gesture(History.UNDO)
    table.change(MARKER, seen=False).wait(1).change(MARKER, seen=True).wait(3)
    assert middle(table) == (20, -10) and table.match.journal.can_redo
    assert middle(table.put(MARKER, Pose(11, -10)).wait(2)) == (10, -10)


def test_it_finds_its_place_next_week_under_a_camera_that_has_moved(table):
    again = table.reopened({**PLACES, MARKER: Pose(11, -12)}, ELSEWHERE)
    assert middle(again.wait(2)) == (10, -12)


def test_changing_an_earlier_roll_leaves_the_scenery_where_it_is(table):
    table.reply(MISS).put(MARKER, Pose(31, -10)).wait(2)
    table.session.change_roll(ChangeRoll(table.session.recent_rolls()[0].id, (2,), table.match.revision))
    assert middle(table) == (30, -10)


def test_a_number_that_a_toy_has_and_another_dictionary_are_left_alone():
    table = replace(TABLE, toys=(Toy("jet", "Jet", Shape(MARKER)),))
    assert [toy.id for toy in with_markers(table, 2).toys if toy.shape.marker == MARKER] == ["jet"]
    assert with_markers(other := replace(TABLE, dictionary="DICT_5X5_100"), 2) == other


def test_the_relic_follows_its_marker_but_not_onto_a_toy(hunt):
    assert relic(hunt.put(RELIC_MARKER, Pose(40.2, 0)).wait(2)).point == (37.5, 0)
    assert relic(hunt.put(RELIC_MARKER, Pose(25, 15)).wait(2)).point == (25, 15)


def test_a_finger_has_the_last_word_over_a_marker_that_stays_put(hunt):
    assert relic(hunt.reply(PropPlaced("relic", Point(35, 2))).wait(3)).point == (35, 2)


def test_a_dropped_relic_does_not_go_off_with_the_toy_that_carried_it(hunt):
    hunt.reply(Chose("objective:pick_up")).put(RELIC_MARKER, Pose(40, 0)).wait(2).reply(LifeSet("B", 0)).wait(
        2
    )
    hunt.put("B", Pose(60, 30)).put(RELIC_MARKER, Pose(60, 30)).wait(2).put(RELIC_MARKER, Pose(55, 30)).wait(
        2
    )
    assert (relic(hunt).point, relic(hunt).carrier) == ((40, 0), None)
    assert relic(hunt.put(RELIC_MARKER, Pose(38, 2)).wait(2)).point == (38, 2)
