"""What docs/internals/saved-matches.md says is stored, and what it says today's rules work out again."""

import shutil
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from companion.games.answers import Chose, Rolled
from companion.games.catalogue import GAMES
from companion.games.rules import Rules
from companion.match.history.corrections import apply_correction, plan_correction, recent_rolls
from companion.match.history.replay import Replay
from companion.match.history.summary import progress
from companion.match.match import Match
from companion.report.page import battle_report
from tests.match.saved import shot_lined_up

FIXTURES = Path(__file__).parents[2] / "fixtures" / "format-1"
METHODS = [name for name in vars(Rules) if not name.startswith("_")]


def after_each(monkeypatch, rules, name, then):
    """Passes whatever a method of the rules returns through `then`."""
    method = getattr(rules, name)
    monkeypatch.setattr(rules, name, lambda *arguments: then(method(*arguments)))


@pytest.mark.first_case_quick
@pytest.mark.parametrize("game", GAMES)
def test_looking_back_asks_the_rules_only_for_question_view_standing_and_preview(tmp_path, monkeypatch, game):
    path, called = shutil.copyfile(FIXTURES / f"{game}.match", tmp_path / "a.match"), set()
    with closing(Match.open(path)) as match:
        for name in METHODS:
            after_each(
                monkeypatch, type(match.referee.rules), name, lambda r, name=name: called.add(name) or r
            )

    with closing(Match.open(path)) as match:
        match.undo()
        match.redo()
        progress(match)
        replay = Replay(match)
        battle_report(replay)
        assert sum(len(replay.paths(action)) for action in range(len(replay.actions))) > 0
    assert called == {"question", "view", "standing", *["preview"] * bool(GAMES[game].mat)}


@pytest.fixture
def hit_under_the_old_rules(tmp_path, monkeypatch):
    """Reopened by a release that words its questions, views and events otherwise."""
    with closing(shot_lined_up(tmp_path / "a.match")) as match:
        for answer in (Chose("shoot:B"), Rolled((15,)), Chose("shoot:B"), Rolled((8,)), Chose("take")):
            match.answer(answer)
        rules, history = type(match.referee.rules), list(match.journal.backwards())

    def retold(outcome):
        return replace(outcome, events=tuple(replace(event, text="Retold.") for event in outcome.events))

    after_each(monkeypatch, rules, "apply", retold)
    after_each(monkeypatch, rules, "question", lambda question: replace(question, prompt="Reworded"))
    after_each(monkeypatch, rules, "view", lambda view: replace(view, status="Redrawn"))
    with closing(Match.open(tmp_path / "a.match")) as match:
        yield match, history


def test_what_happened_stands_but_is_asked_about_and_drawn_by_todays_rules(hit_under_the_old_rules):
    match, history = hit_under_the_old_rules
    match.undo()
    match.redo()
    assert list(match.journal.backwards()) == history
    assert (match.question.prompt, Replay(match).view(1).status) == ("Reworded", "Redrawn")


def test_an_answer_given_again_is_ruled_by_todays_rules(hit_under_the_old_rules):
    match, history = hit_under_the_old_rules
    match.undo()
    assert {event.text for event in match.answer(history[0].answer)} == {"Retold."}


def test_so_are_the_answers_that_a_changed_roll_keeps_and_its_preview_says_so(hit_under_the_old_rules):
    match, _ = hit_under_the_old_rules
    miss = recent_rolls(match)[1].id
    assert set(plan_correction(match, miss, [16]).kept) == {"Retold."}
    apply_correction(match, miss, [16])
    assert {event.text for event in match.entry.events} == {"Retold."}
