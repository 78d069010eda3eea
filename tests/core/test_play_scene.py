"""What the table shows at each moment. A is a vehicle that goes 10 in an action; B and C are its enemies."""

import pytest

from companion.core.commands import FocusPiece
from companion.games.answers import Chose, Rolled
from companion.games.view import Tone
from companion.geometry.pose import Pose
from tests.core.scripted import Scripted

BESIDE_B = Pose(37.5, 0)


@pytest.fixture
def table(tmp_path):
    return Scripted(tmp_path).begin()


def scene(table):
    return table.session.presentation.scene


def drawn(table):
    return [zone.label for zone in scene(table).zones], [line.label for line in scene(table).lines]


def test_at_rest_there_is_one_line_and_the_limit_of_the_move(table):
    assert drawn(table) == (["9 actions"], ["3 ft 2 in · −2"])
    assert [line.between for line in scene(table.gesture(FocusPiece("C"))).lines] == [("A", "C")]


def test_everything_else_is_there_for_the_asking(table):
    full = scene(table).in_full()
    assert {line.between for line in full.lines} == {("A", "B"), ("A", "C")}
    assert {"1", "8", "void", "−1 beyond"} <= {zone.label for zone in full.zones}


def test_every_gap_can_be_overruled_in_the_middle_of_an_attack(table):
    table.reply(Chose("shoot:C"))
    assert [line.between for line in table.session.presentation.view.lines] == [("A", "C"), ("A", "B")]


@pytest.mark.parametrize(
    ("x", "zones"),
    [
        (14, ["2 actions", "3 actions"]),
        (19, ["−1 beyond", "2 actions", "3 actions"]),
        (25, ["void", "3 actions", "4 actions"]),
    ],
)
def test_a_carried_toy_is_shown_its_cost_the_next_and_the_edges_that_it_is_near(table, x, zones):
    assert drawn(table.carry("A", Pose(x, 0)))[0] == zones


def test_a_move_that_is_too_long_is_shown_its_limit(table):
    (limit,) = scene(table.carry("A", Pose(-95, 0))).zones
    assert (limit.label, limit.tone) == ("9 actions", Tone.BAD)


def test_a_toy_that_is_set_down_looks_at_rest_but_for_its_path_and_outline(table):
    table.put("A", Pose(14, 0)).wait(2)
    assert table.situation.move
    assert drawn(table) == (["7 actions"], ["", "2 ft · −1"])
    assert "A" in scene(table).ghosts


def test_a_barred_attack_is_not_green_and_says_why(table):
    def line_to(enemy):
        (line,) = (each for each in scene(table.gesture(FocusPiece(enemy))).lines if each.between)
        return line.tone, line.label.partition(" · ")[2]

    table.put("A", Pose(30, 0)).wait(2)
    assert line_to("B") == (Tone.BAD, "void: no shot")
    assert "void" in drawn(table)[0]
    table.put("A", BESIDE_B).wait(2)
    assert line_to("B") == (Tone.BAD, "only robots punch")
    assert line_to("C") == (Tone.BAD, "engaged: no shot")
    table.reply(Chose("transform"), Rolled((1,)), Chose("screen_only"))
    assert line_to("B") == (Tone.GOOD, "melee")


def test_the_close_up_is_only_while_a_melee_is_the_matter_in_hand(table):
    assert not scene(table).close_up
    table.put("A", BESIDE_B).wait(2).gesture(FocusPiece("B"))
    assert scene(table).close_up
    assert not scene(table.gesture(FocusPiece("C"))).close_up
    assert not scene(table.gesture(FocusPiece("B")).carry("A", Pose(37.4, 0.5))).close_up
