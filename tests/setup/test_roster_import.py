from dataclasses import replace
from pathlib import Path

import pytest

from companion.games.transformers.roster import ROSTER as SPEC
from companion.geometry.table import Shape, Table, Toy
from companion.setup.roster_import import plan_import
from companion.storage.roster_file import MAX_ENTRIES
from companion.storage.roster_sheet import export_csv, import_roster
from tests.games.transformers.table import entry

GAME = "transformers"


def plan(roster, imported, toys=()):
    return plan_import(Table(toys=toys), {GAME: tuple(roster)}, GAME, imported, {})


def test_a_second_sheet_that_counts_from_one_adds_its_fighters():
    first = [entry("1", "Jazz", 4), entry("2", "Prowl", 4)]
    result = plan(first, [entry("1", "Soundwave", 8), entry("2", "Ravage", 1)])
    assert result.rosters[GAME] == (*first, entry("soundwave", "Soundwave", 8), entry("ravage", "Ravage", 1))
    assert not result.updated


@pytest.mark.parametrize("has_stats", [True, False])
def test_a_renamed_toy_is_not_found_by_its_old_name(has_stats):
    toys, roster = (
        (Toy("starscream", "Thundercracker", Shape(3)),),
        [entry("starscream", "Thundercracker", 8)],
    )
    result = plan(roster[:has_stats], [entry("starscream", "Starscream", 4)], toys)
    assert result.rosters[GAME] == (*roster[:has_stats], entry("starscream-2", "Starscream", 4))
    assert result.table.toys == toys


def test_a_namesake_is_updated_and_keeps_its_id_and_other_notes():
    old = replace(entry("toy-1", "Jazz", 4), notes=(("Box", "lost"), ("Year", "1984")))
    new = replace(entry("7", "JAZZ", 8), notes=(("Year", "2007"),))
    result = plan([old], [new], (Toy("toy-1", "Jazz", Shape(3)),))
    assert result.updated == ((old, replace(new, id="toy-1", notes=(("Box", "lost"), ("Year", "2007")))),)
    assert result.table.toys[0].name == "JAZZ" and not result.added


@pytest.mark.parametrize("typed", ["Zoë's car", "Zoe\u0308’s\xa0car", "Zoë’s car\0", "Zoë’s\u200b car"])
def test_a_name_that_looks_the_same_is_the_same(typed):
    assert not plan([entry("a", "Zoë’s car", 4)], [entry("b", typed, 4)]).added


def test_a_toy_that_has_only_a_marker_gets_the_stats_of_its_name():
    result = plan([], [entry("jazz", "Jazz", 4)], (Toy("toy-1", "Jazz", Shape(3)),))
    assert result.rosters[GAME] == result.added == (entry("toy-1", "Jazz", 4),)


def test_namesakes_are_told_apart_by_id_or_else_by_order():
    twins = [entry("a", "Drone", 1), entry("b", "Drone", 2)]
    assert plan(twins, twins[::-1]).unchanged == tuple(twins[::-1])
    assert plan(twins, [replace(each, id=f"new {each.id}") for each in twins]).unchanged == tuple(twins)


def test_an_export_and_then_an_import_change_nothing():
    notes = (("Year", " 2007 "), ("Year", "2019"), ("Box", ""), ("Story", "one\r\ntwo"))
    roster = (
        replace(entry("starscream", "Thundercracker", 8), notes=notes),
        entry("starscream-2", "Starscream", 4),
        entry("1", "Total", 4),
        entry("2", "total", 2),
    )
    toys = (Toy("1", "As the table file calls it", Shape(3)),)
    imported = import_roster(Path("roster.csv"), export_csv(roster, SPEC, {}), SPEC, {})
    result = plan(roster, imported.entries, toys)
    assert (result.unchanged, result.rosters[GAME], result.table.toys) == (roster, roster, toys)


def test_a_full_roster_refuses_more():
    full = [entry(str(n), "Drone", 1) for n in range(MAX_ENTRIES)]
    with pytest.raises(ValueError, match=f"make {MAX_ENTRIES + 1} toys"):
        plan(full, [entry("jazz", "Jazz", 4)])


def test_a_deleted_toys_id_goes_only_to_a_row_with_its_name():
    rows = entry("jazz", "Jazz", 4), entry("", "Prowl", 4)
    plan = plan_import(Table(), {}, GAME, rows, played={"jazz": "Prowl"})
    assert [each.id for each in plan.added] == ["jazz-2", "jazz"]
