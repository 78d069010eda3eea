"""What both games on a square mat must do."""

from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from companion.games.answers import Arranged, Conceded, Filled, GapSet, LifeSet, Moved, Tapped
from companion.games.doom.game import DOOM
from companion.games.questions import Arrange, Finished, Form, Roll
from companion.games.square_mat.terrain import Ground
from companion.games.tanks.game import TANKS
from companion.geometry.grids import Cell
from companion.geometry.pose import Pose
from companion.match.dice.app_die import roll_dice
from companion.match.simulation import best_play, steps
from companion.storage.house_data import load_house
from tests.games.playing import RANDOM_MATCHES, check_random_match, house_data, house_of, referee_for
from tests.games.square_mat.table import Table
from tests.tiers import seeds

pytestmark = pytest.mark.parametrize("game", [TANKS, DOOM], ids=lambda game: game.key)


def deploying(game):
    table = Table(referee_for(game)).play("ready")
    while isinstance(table.question, Form):
        table.play(Filled({field.key: field.default for field in table.question.fields}))
    return table


def spots(table):
    return {spot.piece: spot.pose for spot in table.question.spots}


def with_map(game, plan):
    return game.house_type.model_validate({**house_data(game), "maps": [{"name": "Mine", "plan": plan}]})


def test_the_house_file_loads_and_survives_being_frozen_into_a_match(game):
    house = load_house(game.package, game.house_type)
    assert game.house_type.model_validate_json(house.model_dump_json()) == house


def test_every_map_fits_a_tablet_and_is_the_same_from_either_end(game):
    for each in house_of(game).maps:
        assert each.terrain.grid.columns <= 24 and each.terrain.grid.rows <= 16
        assert each.plan == each.plan[::-1], each.name


def test_a_tap_paints_a_wall_then_cover_then_open_ground(game):
    table, square = Table(referee_for(game)), Cell(0, 0)
    coats = [table.play(Tapped(square)).state.terrain.at(square) for _ in range(3)]
    assert coats == [Ground.WALL, Ground.COVER, Ground.OPEN]
    assert table.play(Tapped(Cell(-1, 99))).state == table.referee.start().state


def test_players_pick_a_map_or_a_blank_mat_of_their_own_size(game):
    table, other = Table(referee_for(game)), house_of(game).maps[1]
    assert table.play("maps", f"map:{other.name}").state.terrain == other.terrain
    assert other.name in table.options["ready"].detail
    view = table.play("maps", "size", Filled({"columns": 23, "rows": 9})).view
    assert (view.grid.columns, view.grid.rows, view.marks) == (23, 9, ())


def test_a_mat_with_no_room_cannot_be_played_and_the_app_finds_another(game):
    table = Table(referee_for(game, house=with_map(game, "######\n" * 6)))
    assert "No room" in table.refusal("ready")
    while not isinstance(table.question, Arrange):
        table.play(best_play(table.referee, table.position, Random(0)))
    assert table.state.terrain.open


def test_pieces_start_on_their_outlines_unless_the_players_overrule(game):
    table = deploying(game)
    piece = table.question.spots[0].piece
    elsewhere = {**spots(table), piece: spots(table)[piece].ahead(1)}
    assert "not on its outline" in table.refusal(Arranged(elsewhere))
    stacked = dict.fromkeys(elsewhere, elsewhere[piece])
    assert table.refusal(Arranged(stacked, overruled=True))
    table.play(Arranged(elsewhere, overruled=True))
    assert table.view.pieces[0].placed.pose == elsewhere[piece]


def test_a_side_may_concede_at_any_moment_and_the_last_side_wins(game):
    table = Table(referee_for(game)).play(Conceded(0))
    assert isinstance(table.question, Finished)
    assert (table.question.winner, table.events[-1].kind, table.events[-1].side) == (1, "end", 1)


def test_a_piece_taken_out_does_not_roll_for_order(game):
    table = deploying(game)
    table.play(Arranged(spots(table)))
    first = table.view.pieces[0]
    assert isinstance(table.question, Roll) and first.name in table.question.prompt
    assert first.name not in table.play(LifeSet(first.id, 0)).question.prompt


def test_overrules_that_make_no_sense_on_a_mat_say_so(game):
    table = deploying(game)
    a, b = list(spots(table))[:2]
    assert "on the mat" in table.refusal(LifeSet(a, 3))
    table.play(Arranged(poses := spots(table)))
    assert "move the piece" in table.refusal(GapSet(a, b, 3))
    assert "off the mat" in table.refusal(Moved(a, (Pose(-5, 2),), overruled=True))
    table.play(LifeSet(a, 0), Moved(b, (poses[a],), overruled=True))
    assert "fell" in table.refusal(LifeSet(a, 5))


def test_the_whole_bench_can_take_the_mat(game):
    recruits = game.recruits(house_of(game))
    entrants = [replace(entrant, side=n % game.most_sides) for n, entrant in enumerate(recruits)]
    table = Table(referee_for(game, entrants))
    assert table.refusal("ready") is None


@pytest.mark.parametrize("seed", seeds(4, RANDOM_MATCHES))
def test_random_matches_hold_together(game, seed):
    """Any few recruits on any sides, on a map of the house's or a random one."""
    rng = Random(seed)
    columns, rows = rng.randint(6, 14), rng.randint(6, 10)
    scrawl = "\n".join("".join(rng.choices(".#+", (8, 1, 1), k=columns)) for _ in range(rows))
    house = with_map(game, rng.choice(house_of(game).maps).plan if seed % 4 == 0 else scrawl)
    picked = rng.sample(game.recruits(house), rng.randint(2, 5))
    sides = rng.randint(2, min(len(picked), game.most_sides))
    entrants = [replace(entrant, side=n % sides) for n, entrant in enumerate(picked)]
    check_random_match(game, referee_for(game, entrants, house), seed)


def test_a_toy_left_where_it_was_knocked_costs_its_mover_nothing(game):
    referee, rng = referee_for(game), Random(0)
    positions = (step.position for step in steps(referee, [best_play] * 2, rng))
    movers = (p for p in positions if getattr(referee.question(p), "mover", None))
    for position in islice(movers, 2):
        table = Table(referee, position.state)
        asked, piece = table.question, next(piece for piece in table.view.pieces if piece.active)
        table.play(Moved(piece.id, (piece.placed.pose.ahead(1),), length=0, overruled=True))
        assert (table.question.prompt, [event.kind for event in table.events]) == (asked.prompt, ["overrule"])


def test_ten_rounds_without_progress_bring_the_offer_of_a_draw(game):
    table, rng = deploying(game), Random(0)
    table.play(Arranged(spots(table)))
    while isinstance(table.question, Roll):
        table.play(roll_dice(table.question, rng))
    for _ in range(10 * len(table.view.pieces)):
        table.play("ambush" if game is TANKS else "end")
    assert table.question.prompt == "Call it a draw?"
    assert table.play("draw").question.winner is None
