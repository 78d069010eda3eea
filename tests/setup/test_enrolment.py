from dataclasses import replace

import pytest

from companion.games.transformers.house import Preset
from companion.geometry.footprint import Footprint
from companion.geometry.pose import Pose
from companion.geometry.snapshot import Reading, TableSnapshot
from companion.geometry.table import Shape, Table, Toy
from companion.setup.enrolment import ROBOT, VEHICLE, Draft, markers_of, newcomers, with_spares
from companion.storage.table_schema import MAX_FIGURES

SCOUT, BOSS = Preset(name="Scout", size=2, stats=(5,) * 8), Preset(name="Boss", size=16, stats=(9,) * 8)
JAZZ = Toy("jazz", "Jazz", Shape(3), {VEHICLE: Shape(4)})


def test_spares_take_every_free_marker_and_no_other():
    listening = markers_of(with_spares(Table(toys=(JAZZ,)), 2.0))
    assert set(listening) == set(range(100)) - set(Table.anchors)
    assert (listening[4], listening[5].shape) == (JAZZ, Shape(5, 2.0))


def test_only_a_stranger_standing_in_view_is_a_newcomer():
    still = Reading(Pose(0, 0), 0)
    readings = {4: still, 5: still, 6: replace(still, at_rest=False), 7: replace(still, seen=False)}
    assert newcomers(Table(toys=(JAZZ,)), TableSnapshot(readings=readings)) == [5]


def test_a_footprint_follows_the_size_until_it_is_fitted():
    draft = Draft.new(SCOUT, Shape(1))
    small = draft.shapes[VEHICLE].footprint
    draft.fit(ROBOT, Shape(1, footprint=Footprint(1, 2)))
    draft.take(BOSS)
    assert draft.shapes[ROBOT].footprint == Footprint(1, 2)
    assert draft.shapes[VEHICLE].footprint.length > small.length


def test_nameless_toys_get_names_of_their_own_and_a_new_name_keeps_the_id():
    table, roster = Table(), ()
    for marker in (1, 2, 3):
        table, roster = Draft.new(SCOUT, Shape(marker)).saved(table, roster)
    assert [toy.name for toy in table.toys] == ["Scout", "Scout 2", "Scout 3"]
    draft = Draft.of(roster[1], table.toys[1])
    draft.become(replace(draft.fighter, name="  Cliff  jumper "))
    table, roster = draft.saved(table, roster)
    assert [(each.id, each.name) for each in (table.toys[1], roster[1])] == [("scout-2", "Cliff jumper")] * 2
    assert len(roster) == len(table.toys) == 3


def test_a_full_table_refuses_another():
    full = Table(toys=tuple(Toy(str(n), "Drone", Shape(n)) for n in range(MAX_FIGURES)))
    with pytest.raises(ValueError, match="Delete one first"):
        Draft.new(SCOUT, Shape(999)).saved(full, ())
