from random import Random

import pytest

from companion.core.commands import ConfirmMove, Drag, Drop, FinishArranging, Request
from companion.core.voice.wording import spoken
from companion.games.answers import Moved
from companion.games.catalogue import GAMES
from companion.games.questions import Roll
from companion.geometry.pose import Pose
from companion.match.picking_sides import line_up
from companion.match.simulation import best_play
from tests.core.voice.listening import Talking

LONGEST_LINE = 70


def begin(folder, game):
    table = Talking(folder)
    table.core.camera_flag = None
    table.core.enter(table.core.new_match(game, line_up(game, game.recruits(table.core.house(game)))))
    return table


def play(table, answers):
    """Yields each move before it is made, and checks that each roll is asked for."""
    rng = Random(1)
    for _ in range(answers):
        heard, match = table.listen(), table.match
        if table.session.presentation.finished:
            return
        if isinstance(roll := match.question, Roll):
            number = roll.needed and spoken(str(roll.needed[0]))[:-1].lower()
            assert "roll" in heard.lower() or (number and number in heard.lower()), heard
            table.reply(Request.ROLL_FOR_ME)
        elif table.situation.arrangement:
            table.reply(FinishArranging())
        elif isinstance(answer := best_play(match.referee, match.entry.position, rng), Moved):
            yield answer, heard
            table.gesture(Drag(answer.piece, answer.legs[-1]), Drop(answer.piece)).reply(ConfirmMove())
        else:
            table.reply(answer)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_game_tells_what_there_is_to_spend_and_what_a_move_costs(tmp_path, game):
    table = begin(tmp_path, game)
    move, heard = next(play(table, 99))
    allowance = table.session.presentation.view.allowance
    assert allowance and spoken(allowance)[:-1].lower() in " ".join(table.ear.started).lower(), heard

    table.gesture(Drag(move.piece, move.legs[-1]))
    assert (cost := table.situation.move.preview.cost) and table.listen(0.5).startswith(spoken(cost))

    if grid := table.match.view.grid:
        half = 0.5 * (game.key == "tanks")  # a tank's centre lies between its two squares
        farthest = sorted(map(grid.centre, grid), key=move.legs[-1].point.distance_to)[-6:]
        said = [table.gesture(Drag(move.piece, Pose(x + half, y))).listen(0.5) for x, y in farthest]
        assert said.count("Too far.") == 1


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_roll_is_asked_for_and_every_line_is_short_and_plain(tmp_path, game):
    table = begin(tmp_path, game)
    assert len(list(play(table, 120))) > 2
    assert [line for line in table.ear.started if len(line) > LONGEST_LINE or set(line) & set("·½−:")] == []
