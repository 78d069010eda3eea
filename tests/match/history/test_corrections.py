from contextlib import closing
from random import Random

import pytest

from companion.games.answers import Chose, ErrorBar, GapSet, LifeSet, Measurement, Moved, Rolled
from companion.games.catalogue import GAMES
from companion.games.referee import Refused
from companion.geometry.pose import Pose
from companion.match.dice.app_die import roll_dice
from companion.match.history.corrections import apply_correction, plan_correction, recent_rolls
from companion.match.history.replay import Replay
from companion.match.match import Match
from companion.storage.match_photos import add_photo, photo_of
from tests.match.saved import answer_once, begun, play_on, shot_lined_up

SHOOT, DODGE, END = Chose("shoot:B"), Chose("dodge"), Chose("end")
HIT, MISS, FUMBLE, CRITICAL = 8, 15, 20, 1


@pytest.fixture
def match(tmp_path):
    with closing(shot_lined_up(tmp_path / "a.match")) as match:
        yield match


def play(match, *answers):
    for answer in answers:
        match.answer(Rolled((answer,)) if isinstance(answer, int) else answer)


def first_shot(match):
    return [roll for roll in recent_rolls(match) if roll.asked.prompt == "A fires at B"][-1]


def corrected(match, value):
    plan = plan_correction(match, first_shot(match).id, [value])
    apply_correction(match, plan.roll.id, plan.values)
    return plan


def life_of_b(match):
    return match.position.state.figure("B").life


def test_your_own_roll_is_listed_by_name_however_many_the_app_has_made_since(match):
    play(match, SHOOT, HIT, DODGE, 3, END, *[Chose("shoot:A"), MISS] * 9)
    yours = [roll for roll in recent_rolls(match) if not roll.by_app]
    assert [(roll.asked.prompt, roll.values, roll.round) for roll in yours] == [
        ("A fires at B", (HIT,), 1),
        ("A rolls for turn order", (1,), 0),
    ]
    assert yours[0].result == "A fires at B and rolls 8: a hit."
    assert recent_rolls(match)[0].asked.prompt == "B fires at A"


def test_the_plan_says_what_goes_and_what_stays_and_changes_nothing(match):
    play(match, SHOOT, HIT, DODGE, 19, LifeSet("A", 4), SHOOT, MISS, END)
    revision = match.revision
    plan = plan_correction(match, first_shot(match).id, [18])
    assert plan.result == ("A fires at B and rolls 18: a miss.",)
    assert plan.undone == ("B rolls 19 and fails to dodge. B takes 1 damage and has 9 life left.",)
    assert plan.kept == (
        "The players set A’s life to 4.",
        "A fires at B and rolls 15: a miss.",
        "A’s turn: End turn.",
    )
    assert (plan.next_prompt, match.revision) == ("B’s turn", revision)


def test_a_dodge_roll_stands_when_a_critical_becomes_a_plain_hit(match):
    play(match, SHOOT, CRITICAL, DODGE, 19)
    assert (corrected(match, HIT).undone, life_of_b(match)) == ((), 9)


def test_a_new_hit_does_not_borrow_a_later_shots_dodge_and_overrules_stay(match):
    play(match, SHOOT, MISS, SHOOT, HIT, DODGE, 3, GapSet("A", "B", 14), LifeSet("A", 4))
    plan = corrected(match, HIT)
    assert (match.question.prompt, len(plan.undone), len(plan.kept)) == ("B is under fire", 2, 2)
    assert (match.view.lines[0].inches, match.view.pieces[0].life) == (14, 4)


def test_a_fumble_undoes_the_rest_of_the_turn_but_not_the_next_one(match):
    play(match, SHOOT, MISS, SHOOT, HIT, Chose("take"), END, Chose("shoot:A"), MISS)
    assert corrected(match, FUMBLE).kept == ("B fires at A and rolls 15: a miss.",)
    assert life_of_b(match) == 10


def test_what_rested_on_an_undone_move_goes_with_it(match):
    play(match, SHOOT, MISS, Moved("A", (Pose(-20, 0),)), GapSet("A", "B", 34), END, Chose("shoot:A"), 7)
    plan = corrected(match, FUMBLE)
    assert (plan.kept, match.question.prompt) == ((), "B’s turn")
    assert "The players call it 2 ft 10 in from A to B." in plan.undone


def test_a_knocked_toy_stays_but_an_allowed_move_is_not_made_free_out_of_turn(match):
    knocked = Moved("B", (Pose(16, 0),), length=0, overruled=True)
    play(match, SHOOT, MISS, knocked, Moved("A", (Pose(-200, 0),), overruled=True))
    corrected(match, FUMBLE)
    assert [piece.pose.x for piece in match.view.pieces] == [0, 16]


def test_kept_answers_rest_on_what_was_measured_for_them(match):
    play(match, SHOOT, MISS, Moved("A", (Pose(-4.5, 0),)))
    match.measure(Measurement({"A": Pose(-4.5, 0), "B": Pose(15.53, 0)}, (ErrorBar("A", "B", 0.1),)))
    play(match, SHOOT, Chose("call:1"), HIT)
    before = match.position
    assert (corrected(match, 16).undone, match.position) == ((), before)


def test_the_replay_tells_of_it_and_keeps_the_photos(match):
    play(match, SHOOT, MISS, SHOOT, MISS)
    add_photo(match.journal.file, match.entry.id, b"a photo")
    corrected(match, 16)
    assert photo_of(match.journal.file, match.entry.id) == b"a photo"
    assert [told.event.text for told in Replay(match).story][-3:-1] == [
        "The players change a roll from 15 to 16.",
        "A fires at B and rolls 16: a miss.",
    ]


def test_the_story_still_tells_of_an_earlier_change_to_a_roll_that_is_kept(match):
    play(match, SHOOT, MISS, SHOOT, MISS)
    apply_correction(match, recent_rolls(match)[0].id, [17])
    corrected(match, 16)
    assert [told.event.text for told in Replay(match).story if told.event.kind == "overrule"] == [
        "The players change a roll from 15 to 16.",
        "The players change a roll from 15 to 17.",
    ]


def test_each_of_two_corrections_takes_one_undo(match):
    play(match, SHOOT, MISS, SHOOT, MISS, END)
    original = match.entry
    corrected(match, 16)
    once = match.entry
    apply_correction(match, recent_rolls(match)[0].id, [HIT])
    play(match, DODGE)
    match.undo()
    match.undo()
    assert match.entry == once
    match.undo()
    assert match.entry == original


def test_an_undone_roll_and_an_impossible_value_are_refused(match):
    play(match, SHOOT, MISS)
    roll = first_shot(match).id
    for values, reason in (([21], "from 1 to 20"), ([1, 2], "1 roll"), ([MISS], "already")):
        with pytest.raises(Refused, match=reason):
            plan_correction(match, roll, values)
    match.undo()
    for change in (plan_correction, apply_correction):
        with pytest.raises(Refused, match="has been undone"):
            change(match, roll, [HIT])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
def test_any_correction_gives_a_legal_history_that_one_undo_takes_back(tmp_path, game, seed):
    match, rng = begun(tmp_path / "a.match", game), Random(seed)
    play_on(match, 70, seed)
    while not (piece := next((p for p in match.view.pieces if not match.refusal(LifeSet(p.id, 77))), None)):
        answer_once(match, rng)  # between races there is no life to set
    match.answer(LifeSet(piece.id, 77))
    before, roll = match.entry, rng.choice(recent_rolls(match)[:6])
    values = next(v for _ in range(99) if (v := roll_dice(roll.asked, rng).values) != roll.values)
    plan = plan_correction(match, roll.id, values)
    apply_correction(match, roll.id, values)
    after = match.entry
    assert match.question.prompt == plan.next_prompt
    if match.refusal(LifeSet(piece.id, 77)):  # a tie for the starting order takes the race back
        assert before.events[0].text in plan.undone[-1]
    else:
        assert after.answer == LifeSet(piece.id, 77)

    position = match.referee.start()
    for entry in list(match.journal.backwards())[-2::-1]:
        position = match.referee.apply(position, entry.answer).state
    assert position == after.position

    match.close()
    with closing(Match.open(tmp_path / "a.match")) as match:
        match.undo()
        assert match.entry == before
        match.redo()
        assert match.entry == after
