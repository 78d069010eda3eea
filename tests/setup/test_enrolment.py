from dataclasses import replace
from types import SimpleNamespace

import pytest

from companion.games.roster import OWN_SHAPE
from companion.games.transformers.game import TRANSFORMERS
from companion.games.transformers.house import Preset
from companion.geometry.footprint import Footprint
from companion.geometry.pose import Pose
from companion.geometry.snapshot import Reading, TableSnapshot
from companion.geometry.table import Shape, Table, Toy
from companion.setup.enrolment import ToyDraft, markers_of, newcomers, with_spares
from companion.storage.table_schema import MAX_FIGURES
from tests.games.transformers.table import entry

HOUSE = SimpleNamespace(presets=[Preset(name="Scout", size=2, stats=(5,) * 8)])
BOSS = entry("", "Boss", 16)
JAZZ = Toy("jazz", "Jazz", Shape(3), {"vehicle": Shape(4)})


def test_spares_take_every_free_marker_and_no_other():
    listening = markers_of(with_spares(Table(toys=(JAZZ,)), 2.0))
    assert set(listening) == set(range(100)) - set(Table.anchors)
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
