from random import Random
from unittest.mock import patch

import pytest

from companion.games.answers import Arranged, Chose, Conceded, Filled, GapSet, LifeSet, Moved, Rolled, Tapped
from companion.games.referee import Refused
from companion.geometry.grids import Cell
from companion.geometry.pose import Pose
from companion.match.simulation import best_play
from tests.games.transformers.table import Table, duel, figure


@pytest.mark.parametrize(
    "answer",
    [
        Chose("fly"),
        Rolled((3,)),
        Arranged({"A": Pose(0, 0)}),
        Filled({}),
        Tapped(Cell(0, 0)),
        Moved("nobody", (Pose(0, 0),), overruled=True),
        Moved("A", ()),
        Moved("A", (Pose(1, 0),), length=float("nan")),
        LifeSet("A", -1),
        GapSet("A", "A", 3),
        GapSet("A", "B", 1e9),
        Conceded(2),
    ],
)
def test_an_answer_that_does_not_fit_is_refused(answer):
    with pytest.raises(Refused):
        duel(30).answer(answer)


@pytest.mark.parametrize("values", [(), (0,), (21,), (3, 4)])
def test_a_roll_must_be_on_the_die(values):
    assert duel(30).choose("shoot:B").refusal(Rolled(values)) == "That takes 1 roll from 1 to 20."


def test_every_spot_needs_a_place():
    assert Table(figure("A", 0), figure("B", 1)).refusal(Arranged({"A": Pose(0, 0)}))


def test_nothing_follows_the_end():
    assert duel(30).answer(Conceded(0)).refusal(LifeSet("A", 5)) == "The match is over."


def test_a_question_is_built_once_for_its_answer_and_afresh_for_the_next():
    table = duel(30)
    with patch.object(table.referee.rules, "question", wraps=table.referee.rules.question) as built:
        before, position = table.question, table.position
        table.answer(best_play(table.referee, position, Random(0)))
    assert built.call_count == 1
    assert table.question != before
    assert table.referee.question(position) == before
