"""What a move costs when its toy was set down more than once on the way."""

from dataclasses import replace

import pytest

from companion.games.referee import Referee
from companion.geometry.grids import Cell, HexGrid
from companion.geometry.pose import Pose
from companion.geometry.table import Shape, Toy
from companion.match.board import Board
from companion.match.toys.situation import situation_of
from companion.match.toys.tracks import ToyTrack
from tests.core.scripted import Scripted
from tests.games.doom.skirmish import standoff
from tests.games.formula_x.track import ROOK, Track
from tests.games.tanks.arena import duel


def carried(table, *poses):
    """The move in hand, once a player has dropped the mover's toy in each of these places."""
    lineup = table.referee.lineup
    by_players = replace(lineup, sides=tuple(replace(side, by_app=False) for side in lineup.sides))
    board = Board(Referee(table.referee.rules, by_players), table.position, table.question, table.view)
    tracks = dict.fromkeys(board.pieces, ToyTrack())
    for pose in poses:
        tracks[board.mover.id] = tracks[board.mover.id].dragged(pose).dropped()
    return situation_of(board, tracks, (), {}, filming=False).move


def test_a_toy_that_sits_this_match_out_is_not_waited_for():
    table = Track.racing().put(ROOK, (10, 0)).roll(5)
    board = Board(table.referee, table.position, table.question, table.view)
    tracks, shelved = dict.fromkeys(board.pieces, ToyTrack()), {"spare": Toy("spare", "Spare", Shape(9))}
    assert situation_of(board, tracks, (), shelved, True) == situation_of(board, tracks, (), {}, True)


def on_hex(column, row=0):
    return Pose(*HexGrid(20, 4).centre(Cell(column, row)))


@pytest.mark.parametrize(
    "stops",
    [[on_hex(14)], [on_hex(14), on_hex(12), on_hex(11)], [on_hex(10)], [on_hex(9, 1).ahead(0.45)]],
    ids=["too far", "too far thrice", "taken", "straddled"],
)
def test_a_saber_is_not_charged_for_a_stop_that_was_refused(stops):
    track = Track.racing().put(ROOK, (10, 0)).roll(5)
    assert carried(track, *stops).refusal
    move = carried(track, *stops, on_hex(9))
    assert (move.preview.summary, move.refusal) == ("9 of 10 hexes · 10 to go", None)


def test_the_stops_before_an_overshoot_still_count():
    move = carried(Track.racing().roll(5), on_hex(2, 3), on_hex(14), on_hex(6))
    assert (move.answer.legs, move.refusal) == ((on_hex(2, 3), on_hex(6)), None)


def test_a_tank_keeps_the_way_that_it_took_before_it_overshot():
    corner, end = Pose(2.5, 8, 90), Pose(5, 7.5)
    move = carried(duel(move=8).play("move", 8), corner, Pose(15, 7.5), end)
    assert (move.answer.legs, move.refusal) == ((corner, end), None)


def test_a_marine_that_is_brought_nearer_pays_for_where_it_stands():
    move = carried(standoff(), Pose(22.5, 1.5), Pose(4.5, 5.5))
    assert (move.preview.summary, len(move.answer.legs)) == ("2 squares · 1 action", 1)


@pytest.mark.parametrize("stop", [Pose(0, 120), Pose(40, 0)], ids=["too far", "on top of another"])
def test_a_transformer_is_not_charged_for_a_stop_that_was_refused(tmp_path, stop):
    table = Scripted(tmp_path).begin()
    assert "Bring it nearer" in table.put("A", stop).prompt.why
    assert table.put("A", Pose(20, 0)).prompt.after_move == "1 ft 8 in · 2 actions"
    assert table.action("Go straight there") is None


def test_where_the_stops_make_a_move_too_long_the_advice_is_to_forget_them(tmp_path):
    table = Scripted(tmp_path).begin().put("A", Pose(0, 80), Pose(20, 0))
    assert "by way of its stops" in table.prompt.why
    assert table.tap("Go straight there").situation.move.refusal is None
