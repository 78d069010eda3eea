"""Toys with a marker for each mode, and toys whose centre lies elsewhere in each."""

from dataclasses import replace

import pytest

from companion.core.commands import FinishArranging, History
from companion.games.answers import Chose, Rolled
from companion.games.questions import Arrange
from companion.games.transformers.game import TRANSFORMERS
from companion.geometry.snapshot import Reading
from companion.match.picking_sides import line_up
from tests.core.scripted import ENTRANTS, PLACES, TABLE, Scripted

ROBOT, VEHICLE = 1, 201


def set_out(folder, **vehicle):
    table, (a, *others) = Scripted(folder), TABLE.toys
    a = replace(a, modes={"vehicle": replace(a.shape, **vehicle)})
    table.core.change_table(replace(TABLE, toys=(a, *others), dictionary="DICT_4X4_250"))
    table.core.enter(table.core.new_match(TRANSFORMERS, line_up(TRANSFORMERS, ENTRANTS)))
    return table


def showing(table, *markers):
    others = {m: reading for m, reading in table.readings.items() if m not in (ROBOT, VEHICLE)}
    table.readings = others | dict.fromkeys(markers, Reading(PLACES["A"], 2.0))
    return table.show().wait(0.2)


def transforming(table):
    table.reply(FinishArranging(), *(Rolled((roll,)) for roll in (1, 2, 3)))
    return table.reply(Chose("transform"), Rolled((1,))).wait(3)


def notes(table):
    return [words for _, words in table.session.presentation.notes]


@pytest.fixture
def paired(tmp_path):
    return set_out(tmp_path, marker=VEHICLE)


def test_a_toy_starts_in_the_mode_that_it_is_set_out_in(paired):
    for marker, mode in ((ROBOT, "robot"), (VEHICLE, "vehicle"), (ROBOT, "robot")):
        assert showing(paired, marker).battle.figure("A").mode == mode
        assert paired.action("Start the battle") and not notes(paired)


def test_a_tap_has_the_last_word_and_then_the_toy_is_waited_for(paired):
    showing(paired, ROBOT).reply(Chose("mode:A")).wait(2)
    assert paired.battle.figure("A").mode == "vehicle" and paired.action("Go on as they stand")
    assert notes(paired) == ["A should stand as a vehicle, but the camera sees a robot."]
    assert showing(paired, VEHICLE).action("Start the battle")


def test_play_waits_for_the_other_topper_and_then_needs_no_tap(paired):
    transforming(showing(paired, VEHICLE))
    paired.readings[VEHICLE] = Reading(PLACES["A"].ahead(0.5), 2.0)
    assert isinstance(paired.show().wait(3).match.question, Arrange) and "Waiting for A" in paired.prompt.why
    assert showing(paired, ROBOT).wait(1.5).battle.figure("A").toy_mode == "robot"
    assert paired.action("End turn") and not notes(paired)


def test_a_toy_in_the_wrong_mode_is_named_and_still_followed(paired):
    showing(transforming(showing(paired, VEHICLE)), ROBOT).wait(1.5)
    while paired.battle.figure("A").mode == "robot":
        paired.gesture(History.UNDO)
    assert notes(paired.wait(0.2)) == ["A should stand as a vehicle, but the camera sees a robot."]
    assert "A" not in paired.situation.unseen and paired.action("End turn")


def test_a_toy_that_shows_both_toppers_says_nothing_of_its_mode(paired):
    transforming(showing(paired, ROBOT, VEHICLE))
    assert paired.battle.figure("A").toy_mode == "vehicle" and paired.action("It is back")


def test_a_centre_that_lies_elsewhere_in_the_new_mode_is_not_taken_for_the_toys_return(tmp_path):
    table = transforming(set_out(tmp_path, offset=-0.5).wait(0.3))
    assert isinstance(table.match.question, Arrange)
    assert table.put("A", PLACES["A"].ahead(-0.5)).wait(1.5).action("End turn")
