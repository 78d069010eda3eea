from contextlib import closing
from dataclasses import replace

import pytest

from companion.games.answers import GapSet, Tallied
from companion.games.events import Event
from companion.match.history.corrections import apply_correction, recent_rolls
from companion.match.history.replay import Replay
from companion.report.honours import Honour, honours_of
from tests.games.transformers.table import figure
from tests.report.scripted import duel, play

FAILED_DODGE = ("dodge", 19)


@pytest.fixture
def match(tmp_path):
    """A hits on 8 and dodges on 5. B hits on 4 and dodges on 2."""
    entrants = (figure("A", 0), figure("B", 1, fireblast=4, courage=2))
    with closing(duel(tmp_path / "a.match", entrants=entrants)) as match:
        yield match


def honours(match):
    return [(each.title, each.names, each.figure, each.detail) for each in honours_of(Replay(match))]


def test_with_no_attack_nobody_has_any(match):
    assert [(names, figure) for _, names, figure, _ in honours(match)] == [("Nobody", "")] * 3


def test_each_goes_by_damage_or_by_the_stored_odds(match):
    play(match, "shoot:B", 1, *FAILED_DODGE, "shoot:B", 6, "dodge", 2, "end")
    play(match, "shoot:A", 4, *FAILED_DODGE, "shoot:A", 4, "dodge", 5)
    assert honours(match) == [
        ("Most damage", "A", "2 damage", "Of 3 in the whole match."),
        ("Best shot", "B", "20% chance", "Hit A for 1 in round 1, from 1 ft 1 in."),
        ("Luckiest dodge", "B", "10% chance", "Dodged A in round 1."),
    ]


def test_a_shot_that_is_dodged_is_no_best_shot(match):
    play(match, "shoot:B", 6, "take", "end", "shoot:A", 4, "dodge", 1)
    assert honours(match)[1][1:3] == ("A", "40% chance")


def test_a_tie_is_shared(tmp_path):
    with closing(duel(tmp_path / "even.match")) as match:
        play(match, "shoot:B", 6, "take", "shoot:B", 6, "dodge", 1, "end")
        play(match, "shoot:A", 7, "take", "shoot:A", 6, "dodge", 5)
        assert [set(names.split(" and ")) for _, names, _, _ in honours(match)] == [{"A", "B"}] * 3
        assert honours(match)[0][2] == "1 damage each"


def test_many_holders_are_counted_and_not_listed():
    assert Honour("", tuple(figure(name, 0) for name in "ABCDE"), "", "").names == "A, B and 3 others"


def test_what_was_undone_or_changed_does_not_count(match):
    play(match, "shoot:B", 6, "take", "end", "shoot:A", 4, "take")
    match.undo()
    assert honours(match)[1][1] == "A"
    apply_correction(match, next(roll.id for roll in recent_rolls(match) if roll.values == (6,)), (15,))
    assert [names for _, names, _, _ in honours(match)] == ["Nobody"] * 3


def test_tallied_damage_counts_but_borrows_no_odds_from_an_earlier_roll(match):
    play(match, "shoot:B", 15, Tallied(3, {"B": 4}))
    assert honours(match)[:2] == [
        ("Most damage", "A", "4 damage", "Nobody else did any."),
        ("Best shot", "Nobody", "", "No hit was rolled against known odds."),
    ]


def test_a_hit_whose_gap_was_corrected_was_not_rolled_at_the_stored_odds(match):
    play(match, "shoot:B", 3, GapSet("A", "B", 36), "take")
    assert [names for _, names, _, _ in honours(match)[:2]] == ["A", "Nobody"]


def test_with_no_dodge_it_is_the_likeliest_attack_that_missed(tmp_path):
    with closing(
        duel(tmp_path / "a.match", entrants=(figure("A", 0, fireblast=15), figure("B", 1)))
    ) as match:
        play(match, "shoot:B", 18, "end", "shoot:A", 18)
        assert honours(match)[2] == ("Luckiest escape", "B", "25% chance", "Missed by A in round 1.")


def test_hitting_a_friend_earns_nothing(match):
    replay = Replay(play(match, "shoot:B", 6, "take"))
    own_goal = Event("hit", "A hits A.", 0, "A", "A", amount=9, chance=0.05, succeeded=True)
    replay.story.append(replace(replay.story[-1], event=own_goal))
    assert [honour.figure for honour in honours_of(replay)[:2]] == ["1 damage", "40% chance"]
