"""The screens tell the match that was played."""

import shutil
from random import Random

import pytest

from companion.games.answers import Conceded, Filled, LifeSet
from companion.games.events import Event
from companion.ui.screens import playing
from companion.ui.screens.play import highlights
from companion.ui.screens.play.cards import PieceCard
from tests.match.saved import answer_once, begun, play_on
from tests.report.test_released_matches import FIXTURES
from tests.ui.inspection import inspect


@pytest.mark.slow
def test_a_renamed_pilot_wins_a_race_and_is_named_in_its_places_and_in_concede(app):
    match, rng = begun(app.services.folder.matches / "a.match", "formula-x"), Random(1)
    with match.journal.batch():
        match.answer(Filled({"name": "Zoë Featherstone", "gender": "other"}))
        while not any(piece.placed for piece in match.view.pieces if piece.name == "Zoë Featherstone"):
            answer_once(match, rng)
        match.answer(LifeSet("pilot-4", 0))
        while not getattr(match.question, "card", None):
            answer_once(match, rng)
    playing.enter(app.shell, match)
    app.wait(0.5)
    assert app.shows(" wins race 1") and {"1st", "+10", "Out"} <= set(app.texts())
    assert not inspect(app, "race-places")
    for label in ("On to the shop", "More", "Concede"):
        app.tap(label)
    assert app.find("Zoë Featherstone") and not app.shows("Nova")


def test_a_concession_is_told_as_one_and_costs_no_life(app):
    match = begun(app.services.folder.matches / "a.match", "tanks")
    play_on(match, 60)
    lives = {piece.id: piece.life for piece in match.view.pieces}
    match.answer(Conceded(0))
    playing.enter(app.shell, match)
    app.wait_until(lambda: app.find("Play again"))
    assert app.shows("Conceded by Red. Still standing: ") and "Conceded" in app.texts()
    assert {card.piece.id: card.piece.life for card in app.widgets(PieceCard)} == lives
    assert not inspect(app, "result-conceded")


@pytest.mark.slow
def test_the_card_and_the_replay_of_a_championship_that_the_first_release_saved(app):
    app.services.folder.matches.mkdir(parents=True, exist_ok=True)
    shutil.copy(FIXTURES / "formula-x-two-races.match", app.services.folder.matches)
    app.screen.refresh()
    app.wait_until(lambda: app.shows("Zoë v Kit v Max") and app.shows("Max wins by concession"))
    assert not inspect(app, "card-renamed")
    for label in ("Look back at", "Replay"):
        app.tap(label)
    first, second = app.screen.replay.parts()
    for action, heading in (
        (first[-1], "RACE 1 · ROUND 5"),
        (second[0], "BEFORE RACE 2"),
        (second[2], "RACE 2 · ROUND 1"),
    ):
        app.screen.go_to(action)
        app.wait(0.1)
        assert app.shows(heading) and app.shows("Wrecked") == (action == first[-1])
        assert not inspect(app, f"replay-races-{action}")


def test_a_graze_does_not_flash_as_a_hit(app):
    playing.enter(app.shell, begun(app.services.folder.matches / "a.match", "doom"))
    graze = highlights.highlight([Event("miss", "A graze.", amount=2)])
    highlights.announce(app.screen.ids.stage, graze, lambda _: None)
    assert app.shows("Grazed −2")
