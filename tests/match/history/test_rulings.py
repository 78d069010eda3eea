"""The lines that are drawn for a move or a shot are the ones that happened."""

import pytest

from companion.games.answers import Moved
from companion.games.view import Tone
from companion.geometry.grids import Cell
from companion.geometry.lengths import Units
from companion.geometry.pose import Pose
from companion.match.history.rulings import Ruling
from companion.storage.journal import JournalEntry
from tests.games.doom.skirmish import one, skirmish
from tests.games.formula_x.track import NOVA, Track, even_house
from tests.games.tanks.arena import EAST, NORTH, SOUTH, arena, tank, to

CLIFF = "S#.F\n.#..\n...."
ACROSS = to((8, 5, EAST))


def ruled(table, answer):
    asked, before, told = JournalEntry(1, None, None, (), table.position), table.view, len(table.events)
    table.play(answer)
    entry = JournalEntry(
        2, 1, answer if isinstance(answer, Moved) else None, tuple(table.events[told:]), table.position
    )
    return Ruling(table.referee.rules, asked, entry, before, table.view)


def ambushed(hit_points):
    """A sets out from x = 3 for x = 9, and is caught at x = 5."""
    mover = tank("A", 0, 2, 5, EAST, move=8, defense=2, hit_points=hit_points)
    table = arena(tank("B", 1, 6, 11, SOUTH, defense=4), mover).play("ambush", "move", 6)
    drive = ruled(table, ACROSS)
    return drive, ruled(table.play("fire", 1), 5)


def along(ruling):
    return [point.x for point in ruling.paths.get("A", ())]


def test_a_tank_that_an_ambush_stops_or_destroys_goes_no_further():
    for hit_points in (8, 5):
        drive, shot = ambushed(hit_points)
        assert (along(drive), along(shot)) == ([3, 4, 5], [])
        assert [line.label for line in drive.measurements(Units.INCHES)] == ["Caught here"]


def test_one_that_it_does_not_stop_is_shot_where_it_was_caught_and_then_drives_on():
    drive, shot = ambushed(20)
    assert (along(drive), along(shot)) == ([3, 4, 5], [5, 6, 7, 8, 9])
    assert [line.points for line in shot.measurements(Units.INCHES)] == [((6.5, 10.5), (5.5, 5.5))]


def test_a_tanks_shot_runs_from_its_front_to_the_square_that_it_could_see():
    table = arena(tank("A", 0, 2, 5, EAST), tank("B", 1, 7, 5, NORTH), walls=[(6, 5)]).play("shoot:B")
    [line] = ruled(table, 10).measurements(Units.INCHES)
    assert (line.points, line.tone) == (((3.5, 5.5), (7.5, 6.5)), Tone.BAD)


def test_a_railguns_line_to_a_bystander_is_the_shots_own():
    marine = one("Sergeant", 0, 0, held="Railgun")
    table = skirmish(marine, one("Flame Imp", 4, 1), one("Hell Knight", 2, 1)).play("attack:Flame Imp", 13)
    aimed, caught = (line.points[1] for line in ruled(table, 1).measurements(Units.INCHES))
    assert (aimed, caught) == ((4.5, 1.5), pytest.approx((2.75, 1.0625)))


def test_a_saber_that_is_allowed_too_far_goes_round_the_cliff():
    track = Track.racing(house=even_house(CLIFF)).change(NOVA, drag=9).roll(1)
    grid = track.state.course.grid
    astride = Pose(*grid.centre(Cell(2, 2))).ahead(-0.4)
    path = ruled(track, Moved(NOVA, (astride,), overruled=True)).paths[NOVA]
    cells = [grid.cell_at(point) for point in path]
    assert (cells[0], cells[-1]) == ((0, 2), (2, 2))
    assert len(cells) > 3 and all(track.state.course[cell] != "#" for cell in cells)


def test_a_piece_that_is_put_somewhere_by_hand_leaves_no_path():
    track = Track.racing(house=even_house(CLIFF)).put(NOVA, (0, 1))
    assert ruled(track, track.move_to((2, 1), piece=NOVA, overruled=True)).paths == {}
