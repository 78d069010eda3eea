from random import Random

import pytest

from companion.games.answers import GapSet
from tests.games.transformers.table import Table, duel, figure


def typed(table, *gaps, to="B"):
    for gap in gaps:
        table.answer(GapSet("A", to, gap))
    return table


@pytest.mark.parametrize(
    "engage",
    [
        lambda: typed(duel(30), 0.5),
        lambda: duel(0.5),
        lambda: duel(5).move(4.5),
        lambda: duel(1.5).measure(B=2.8),
        lambda: duel(5).move(3.97, error=0.1).choose("call:0"),
        lambda: duel(2, robots="A").choose("punch:B").choose("yes"),
    ],
    ids=["typed", "deployed", "moved", "nudged", "close call", "close enough"],
)
def test_a_gap_corrected_to_five_inches_undoes_the_engagement_that_came_of_it(engage):
    table = engage()
    assert table.battle.engaged_with("A")
    assert not typed(table, 5).battle.engaged_with("A")
    assert table.events[-1].text == "A and B break apart."


def test_a_retreat_corrected_to_under_six_inches_frees_nobody():
    table = duel(0.5).move(-6)
    assert not table.battle.engaged_with("A")
    assert typed(table, 5).battle.engaged_with("A")


@pytest.mark.parametrize("seed", range(20))
def test_only_the_last_typed_distance_counts(seed):
    rng = Random(seed)
    start, step, *gaps = (rng.choice((0.5, 1.5, 5, 7, 20)) for _ in range(6))
    slips, straight = (typed(duel(start).move(start - step), *each) for each in (gaps, gaps[-1:]))
    assert slips.battle == straight.battle


def hit(roll=8, *, dodging, **stats):
    """On 8 or less, from 13 in."""
    table = duel(13, **stats).choose("shoot:B").roll(roll)
    return table.choose("dodge") if dodging else table


@pytest.mark.parametrize("dodging", [False, True])
class TestBeforeAShotLands:
    @pytest.mark.parametrize("gap", [0.5, 1.5, 11])
    def test_a_gap_that_bars_it_takes_it_back(self, dodging, gap):
        table = typed(hit(dodging=dodging, rank=1), gap)
        assert (table.question.mover, table.battle.actions, table.life("B")) == ("A", 1, 10)
        assert "the shot is taken back" in table.events[-1].text

    def test_so_does_a_figure_that_is_put_in_the_void(self, dodging):
        table = hit(dodging=dodging).move(10, piece="B", overruled=True)
        assert (table.question.mover, table.battle.actions) == ("A", 9)

    def test_a_longer_range_makes_a_narrow_hit_a_miss(self, dodging):
        table = typed(hit(dodging=dodging), 20)
        assert (table.question.mover, table.battle.actions, table.life("B")) == ("A", 8, 10)
        assert table.events[-1].text == "At that range A’s roll of 8 is a miss."

    def test_a_miss_with_the_last_action_ends_the_turn(self, dodging):
        table = typed(hit(dodging=dodging, rank=1), 20)
        assert [event.kind for event in table.events[-2:]] == ["miss", "turn"]

    def test_a_roll_that_is_still_good_enough_stands(self, dodging):
        table = hit(7, dodging=dodging)
        asked = table.question
        assert typed(table, 20).question == asked

    @pytest.mark.parametrize(("call", "stands"), [("call:0", True), ("call:1", False)])
    def test_a_figure_put_on_a_limit_is_a_close_call(self, dodging, call, stands):
        table = hit(dodging=dodging).move(20.02, piece="B", overruled=True, error=0.1)
        assert table.question.prompt == "Close call"
        assert bool(table.choose(call).battle.incoming) == stands


def test_a_shooter_found_to_be_engaged_with_another_takes_the_shot_back():
    table = Table(figure("A", 0), figure("B", 1), figure("C", 1)).begin(0, 15, -5).choose("shoot:B").roll(3)
    assert typed(table, 0.5, to="C").battle.actions == 9
