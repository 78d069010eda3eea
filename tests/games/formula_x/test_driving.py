"""Movement over terrain, and reading it from the table."""

from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from companion.games.answers import Chose, GapSet, LifeSet, Moved, Tapped
from companion.games.formula_x.course import Course, Toll, routes_from, tolls_to_finish
from companion.games.formula_x.driving import hexes, reachable
from companion.games.view import Tone
from companion.geometry.grids import Cell
from companion.geometry.pose import Pose
from tests.games.formula_x.track import NOVA, ROOK, Track, even_house

LAVA_SHORTCUT = """
 . . . . . . . .
. . ^ # . . . .
 . . ^ # . . . .
S . ^ . . . . F
"""


def corridor(symbols, **saber):
    return Track.racing(house=even_house(f"S{symbols}{'.' * 20}F", saber))


def test_the_sources_example_speed_50_and_a_3_is_8_hexes():
    track = Track.racing().roll(3)
    assert track.question.prompt == "Nova, move up to 8 hexes from the start, S"
    assert track.refusal(track.move_to((8, 0))) is None
    assert track.refusal(track.move_to((9, 0))) == "That takes 9 hexes: 1 hex too many."


def test_speed_is_divided_by_ten_and_rounded_down():
    assert Track.racing(house=even_house(first={"speed": 59})).roll(1).state.allowance == 6


def test_a_saber_goes_any_way_and_may_stop_short():
    track = Track.racing().drive((6, 0)).stay().drive((5, 3))
    assert track.state[NOVA].cell == (5, 3)


@pytest.mark.parametrize(
    ("symbols", "saber", "furthest", "endurance"),
    [
        (">>>>", {}, 8, 30),
        ("::", {}, 4, 30),
        ("::", {"fast_on": ["Sand"]}, 7, 30),
        ("::", {"hurt_by": ["Sand"]}, 4, 24),
        ("^^", {}, 6, 20),
        ("^^", {"fast_on": ["Lava"]}, 7, 30),
    ],
)
def test_terrain_speeds_slows_or_harms_each_saber_differently(symbols, saber, furthest, endurance):
    track = corridor(symbols, **saber).roll(1)
    assert max(reachable(track.garage, track.state)) == (furthest, 0)
    racer = track.answer(track.move_to((furthest, 0))).state[NOVA]
    assert (racer.endurance, racer.armor) == (endurance, 20)


def test_terrain_can_wreck_a_saber_after_a_warning():
    track = corridor("^^^^^^").roll(1)
    assert "Wrecks" in track.preview(track.move_to((6, 0))).summary
    track.answer(track.move_to((6, 0)))
    assert track.places() == {NOVA: None, ROOK: 1}


def test_sabers_pass_through_each_other_but_share_only_s():
    track = corridor("").drive((3, 0)).roll(1)
    assert track.refusal(track.move_to((3, 0))) == "Nova is there. Stop on a free hex."
    assert track.refusal(track.move_to((4, 0))) is None
    track.choose("stay").drive((0, 0))
    assert track.state[NOVA].cell == track.state[ROOK].cell


def test_toys_wait_beside_the_map_while_on_s_and_leave_it_at_f():
    track = Track.racing(4)
    assert track.piece(NOVA).placed is None
    assert track.drive((4, 0)).piece(NOVA).placed.pose.point == track.state.course.grid.centre(Cell(4, 0))
    assert track.finish(NOVA).piece(NOVA).placed is None
    assert "Finished 1st" in track.piece(NOVA).tags


def test_the_least_harmful_route_that_the_roll_pays_for_is_charged():
    def summary(roll):
        track = Track.racing(house=even_house(LAVA_SHORTCUT)).roll(roll)
        return track.preview(track.move_to((4, 0))).summary

    assert summary(1) == "4 of 6 hexes · −5 Endurance · 3 to go"
    assert summary(6) == "8 of 11 hexes · 3 to go"


def test_a_player_changes_the_route_by_resting_on_the_way():
    track = Track.racing(house=even_house(LAVA_SHORTCUT)).roll(6)
    move = track.move_to((2, 0), (4, 0))
    [line] = track.preview(move).lines
    assert [track.state.course.grid.cell_at(point) for point in line.points] == [(n, 0) for n in range(5)]
    assert track.answer(move).state[NOVA].endurance == 25


def test_a_detour_is_paid_for_but_a_rest_off_the_map_is_not():
    track = Track.racing().roll(1)
    assert "too many" in track.refusal(track.move_to((5, 0), (2, 0)))
    assert track.refusal(track.move_to((5, -4), (2, 0))) is None


def test_cliffs_and_the_maps_edge_block():
    track = Track.racing(house=even_house(LAVA_SHORTCUT)).roll(6)
    assert track.refusal(track.move_to((3, 1))) == "Cliff blocks that hex."
    assert track.refusal(track.move_to((3, -2))) == "That is off the map."


def test_a_straddle_is_a_close_call_that_must_be_settled():
    track = Track.racing().roll(1)
    x, y = track.state.course.grid.centre(Cell(3, 0))
    move = Moved(NOVA, (Pose(x + 0.45, y),))
    assert "straddles" in track.refusal(move)
    preview = track.preview(move)
    readings = dict(preview.close_call)
    assert list(readings) == ["A · 3 of 6 hexes · 16 to go", "B · 4 of 6 hexes · 15 to go"]
    assert [(mark.label, mark.cell) for mark in preview.marks] == [("A", (3, 0)), ("B", (4, 0))]
    assert track.answer(readings["B · 4 of 6 hexes · 15 to go"]).state[NOVA].cell == (4, 0)


def test_a_saber_left_where_it_was_knocked_keeps_its_move():
    track = Track.racing().second_round((4, 0), (12, 0)).roll(1)
    asked = track.question
    track.answer(replace(track.move_to((4, 1), overruled=True), length=0))
    assert (track.state[NOVA].cell, track.question) == ((4, 1), asked)


def test_the_view_marks_where_the_roll_reaches():
    track = corridor("").roll(1)
    assert [mark.cell.column for mark in track.view.marks if mark.tone is Tone.REACH] == [1, 2, 3, 4, 5, 6]
    assert len(track.view.zones) == 1


def test_players_may_overrule_a_move_and_endurance_but_not_a_range():
    track = Track.racing(3).roll(1)
    assert track.answer(track.move_to((15, 0), overruled=True)).state.active == ROOK
    assert track.put(NOVA, (2, 2)).state.active == ROOK
    assert track.answer(LifeSet(NOVA, 0)).piece(NOVA).out
    assert track.answer(LifeSet(NOVA, 4)).state.on_track[NOVA] == (2, 2)
    assert "hexes" in track.refusal(GapSet(NOVA, ROOK, 1))


def test_terrain_is_painted_before_a_race():
    track = Track().roll(1, 2).choose("Alion", "Saber 2", "paint", "#")
    for row in range(3):
        track.answer(Tapped(Cell(5, row)))
    assert track.refusal(Tapped(Cell(5, 3))) == "That would leave no way from S to F."
    assert track.refusal(Tapped(Cell(0, 0))) == "Paint S somewhere else first."
    assert track.refusal(Tapped(Cell(20, 0))) == "That is off the map."
    track.choose("F").answer(Tapped(Cell(9, 1))).start_race()
    assert (track.state.course.finish, track.state.course[Cell(19, 0)]) == ((9, 1), ".")
    assert track.roll(6).refusal(track.move_to((5, 0))) == "Cliff blocks that hex."


def test_a_painted_map_can_be_restored():
    track = Track().roll(1, 2).choose("Alion", "Saber 2", "paint")
    printed = track.state.course
    assert track.answer(Tapped(Cell(5, 0))).state.course != printed
    assert track.answer(Chose("restore")).state.course == printed


def test_halves_read_as_players_say_them():
    assert [hexes(n) for n in (0, 0.5, 1, 1.5, 10)] == ["0 hexes", "½ hex", "1 hex", "1½ hexes", "10 hexes"]


@pytest.mark.parametrize("seed", range(15))
def test_the_search_finds_what_trying_every_path_does(seed):
    rng = Random(seed)
    tolls = {"S": Toll(), "F": Toll(), "a": Toll(0.5, 3), "b": Toll(2), "c": Toll(1, 1)}
    middle = "".join(rng.choices("aabbcc#", k=10))
    course = Course((f"S{middle[:3]}", middle[3:7], f"{middle[7:]}F"))

    def paths(cells):
        yield cells
        for cell in course.grid.neighbours(cells[-1]):
            if cell not in cells and course[cell] in tolls:
                yield from paths((*cells, cell))

    totals = {}
    for cells in paths((course.start,)):
        entered = [tolls[course[cell]] for cell in cells[1:]]
        totals.setdefault(cells[-1], set()).add((sum(t.cost for t in entered), sum(t.harm for t in entered)))
    best = {
        cell: sorted(a for a in found if not any(b != a and b[0] <= a[0] and b[1] <= a[1] for b in found))
        for cell, found in totals.items()
    }
    routes = routes_from(course, tuple(tolls.items()), course.start)
    assert {cell: [route[:2] for route in found] for cell, found in routes.items()} == best
    assert all(
        course.grid.steps(*step) == 1 for rs in routes.values() for r in rs for step in pairwise(r.cells)
    )
    assert tolls_to_finish(course, tuple(tolls.items())).get(course.start) == best.get(course.finish)
