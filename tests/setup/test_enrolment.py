from dataclasses import replace
from types import SimpleNamespace

import pytest

from companion.games.roster import OWN_SHAPE
from companion.games.transformers.game import TRANSFORMERS
from companion.games.transformers.house import StatPreset
from companion.geometry.footprint import Footprint
from companion.geometry.kit import LOOKALIKES, RELIC_MARKER, SCENERY_MARKERS, SLEDS
from companion.geometry.pose import Point, Pose
from companion.geometry.snapshot import Reading, TableSnapshot
from companion.geometry.table import Shape, Table, Toy
from companion.setup import fitting
from companion.setup.enrolment import markers_of, newcomers, shape_by_number, with_spares
from companion.setup.toy_draft import ToyDraft
from companion.storage.table_schema import MAX_FIGURES
from tests.games.transformers.table import entry

HOUSE = SimpleNamespace(presets=[StatPreset(name="Scout", size=2, stats=(5,) * 8)])
BOSS = entry("", "Boss", 16)
JAZZ = Toy("jazz", "Jazz", Shape(3), {"vehicle": Shape(4)})


def test_spares_take_every_free_marker_and_no_other():
    listening = markers_of(with_spares(Table(toys=(JAZZ,)), 2.0))
    not_for_toys = {*Table.anchors, *LOOKALIKES, *SCENERY_MARKERS, RELIC_MARKER, 146}
    assert set(listening) == set(range(250)) - not_for_toys
    assert (listening[4], listening[5].shape) == (JAZZ, Shape(5, 2.0))


def test_only_a_stranger_standing_in_view_is_a_newcomer():
    still = Reading(Pose(0, 0), 0)
    readings = {4: still, 5: still, 6: replace(still, at_rest=False), 7: replace(still, seen=False)}
    assert newcomers(Table(toys=(JAZZ,)), TableSnapshot(readings=readings)) == [5]


def test_a_footprint_follows_the_size_until_it_is_fitted():
    draft = ToyDraft.new(TRANSFORMERS, HOUSE, Shape(1))
    small = draft.shapes["vehicle"].footprint
    draft.fit(OWN_SHAPE, Shape(1, footprint=Footprint(1, 2)))
    draft.take(BOSS)
    assert draft.shapes[OWN_SHAPE].footprint == Footprint(1, 2)
    assert draft.shapes["vehicle"].footprint.length > small.length


def test_nameless_toys_get_names_of_their_own_and_a_new_name_keeps_the_id():
    table, rosters = Table(), {}
    for marker in (1, 2, 3):
        table, rosters = ToyDraft.new(TRANSFORMERS, HOUSE, Shape(marker)).saved(table, rosters)
    assert [toy.name for toy in table.toys] == ["Scout", "Scout 2", "Scout 3"]
    draft = ToyDraft.of(TRANSFORMERS, rosters["transformers"][1], table.toys[1])
    draft.become(replace(draft.entry, name="  Cliff  jumper "))
    table, rosters = draft.saved(table, rosters)
    roster = rosters["transformers"]
    assert [(each.id, each.name) for each in (table.toys[1], roster[1])] == [("scout-2", "Cliff jumper")] * 2
    assert len(roster) == len(table.toys) == 3


def test_a_full_table_refuses_another():
    full = Table(toys=tuple(Toy(str(n), "Drone", Shape(n)) for n in range(MAX_FIGURES)))
    with pytest.raises(ValueError, match="Delete one first"):
        ToyDraft.new(TRANSFORMERS, HOUSE, Shape(999)).saved(full, {})


def met(table, marker, game=TRANSFORMERS):
    return ToyDraft.met(game, HOUSE, table, shape_by_number(table, marker, 1.5))


def test_another_family_of_markers_has_no_pairs_and_no_sleds():
    table = Table(dictionary="DICT_5X5_250")
    listening = with_spares(table, 1.5)
    assert (listening.dictionary, len(listening.toys)) == ("DICT_5X5_250", 100)
    assert shape_by_number(table, 101, 1.5) is shape_by_number(table, 160, 1.5) is None


def test_a_pair_of_toppers_is_one_newcomer():
    readings = dict.fromkeys((101, 201, 202), Reading(Pose(0, 0), 0))
    assert newcomers(Table(), TableSnapshot(readings=readings)) == [101, 202]


@pytest.mark.parametrize("marker", [104, 204])
def test_either_topper_brings_the_other_and_older_toys_stay_as_they_were(marker):
    old = Table(toys=(JAZZ,), print_scale=0.97)
    table, _ = met(old, marker).saved(old, {})
    assert table.toys[1].markers == (104, 204)
    assert replace(table, toys=table.toys[:1]) == replace(old, dictionary="DICT_4X4_250")


def test_a_toy_from_an_old_kit_leaves_the_dictionary_alone():
    table, _ = ToyDraft.met(TRANSFORMERS, HOUSE, Table(), Shape(99)).saved(Table(), {})
    assert (table.dictionary, table.toys[0].markers) == ("DICT_4X4_100", (99,))


def test_a_topper_comes_alone_if_its_partner_is_taken_or_the_game_has_no_modes():
    taken = Table(toys=(Toy("a", "A", Shape(201)),), dictionary="DICT_4X4_250")
    assert ToyDraft.met(TRANSFORMERS, HOUSE, taken, Shape(101)).markers == (101,)
    assert 101 in markers_of(with_spares(taken, 1.5))
    assert met(Table(), 201, game=None).markers == (201,)


def test_both_toppers_of_a_pair_change_size_together():
    draft = met(Table(), 101)
    draft.change_marker(101, lambda shape: replace(shape, size=2))
    assert [shape.size for shape in draft.shapes.values()] == [2, 2]


@pytest.mark.parametrize("sled", SLEDS.values(), ids=SLEDS)
def test_a_toy_on_a_sled_keeps_its_front_at_the_nose_whatever_its_length(sled):
    draft = met(Table(print_scale=0.97), sled.markers[-1])
    draft.take(BOSS)
    robot = fitting.slid(draft.shapes[OWN_SHAPE], 2)
    draft.fit(OWN_SHAPE, fitting.stretched(robot, Point(1.5, robot.front - 1.2)))
    assert draft.shapes[OWN_SHAPE].footprint == Footprint(1.2, 3)
    vehicle = draft.shapes["vehicle"]
    wider = fitting.stretched(vehicle, Point(4, vehicle.front + 1), at_front=True)
    assert wider.footprint == Footprint(vehicle.footprint.length, 8)
    for shape in (*draft.shapes.values(), wider):
        assert (shape.height, shape.front) == (0, pytest.approx(0.97 * (sled.room + 1), abs=0.001))
