"""Changing a roll by touch alone."""

import pytest

from companion.games.answers import Chose, LifeSet, Rolled
from companion.games.catalogue import GAMES
from companion.match.history.corrections import recent_rolls, said
from companion.ui.screens import playing
from companion.ui.widgets.basics import PushButton
from tests.match.saved import begun, play_on, shot_lined_up

HIT, MISS = 8, 15


def enter(app, match):
    playing.enter(app.shell, match)
    app.wait(0.3)
    return match


def battle(app, *answers):
    """A has fired at the app's B."""
    match = shot_lined_up(app.services.folder.matches / "a.match")
    for answer in (Chose("shoot:B"), *answers):
        match.answer(Rolled((answer,)) if isinstance(answer, int) else answer)
    return enter(app, match)


def well_into(app, game):
    """Gives a roll that several others have followed."""
    match = begun(app.services.folder.matches / "a.match", game)
    play_on(match, 45)
    return recent_rolls(enter(app, match))[3]


def button_for(app, roll):
    buttons = [button for button in app.widgets(PushButton) if button.note]
    return buttons[recent_rolls(app.screen.match).index(roll)]


def other_values(roll):
    return tuple(roll.asked.sides + 1 - value for value in roll.values)


def tap(app, *labels):
    for label in labels:
        app.tap(label)


def lives(match):
    return [piece.life for piece in match.view.pieces]


def test_an_overrule_made_since_is_named_and_kept_and_one_undo_takes_the_change_back(app):
    match = battle(app, HIT, Chose("dodge"), 19, LifeSet("A", 4))
    before = match.entry
    tap(app, "More", "Change a roll", "A fires at B", str(MISS))
    texts = app.texts()
    assert texts[texts.index("UNDONE") + 1].startswith("B rolls 19 and fails to dodge.")
    assert texts[texts.index("KEPT") + 1] == "The players set A’s life to 4."
    assert (app.find("Change it").detail, match.entry) == ("Undoes 1 thing", before)

    app.tap("Change it")
    assert (app.shell.sheet, lives(match)) == (None, [4, 10])
    app.tap("Undo")
    assert (match.entry, lives(match)) == (before, [4, 9])


def test_your_own_roll_comes_first_though_the_app_has_dodged_since(app):
    match = battle(app, HIT)
    app.wait_until(lambda: app.find("End turn"))
    assert recent_rolls(match)[0].by_app
    tap(app, "More", "Change a roll")
    assert app.texts()[2:4] == ["YOUR ROLLS", "A fires at B"]
    tap(app, "A fires at B", str(MISS), "Change it")
    assert app.shows("A fires at B and rolls 15: a miss.")
    assert app.shows("8 of 9 actions")


def test_the_app_waits_while_the_players_read_and_plays_on_when_they_think_better_of_it(app):
    match = battle(app, MISS, Chose("end"))
    tap(app, "More", "Change a roll")
    revision = match.revision
    tap(app, "A fires at B", str(HIT), "Back", "Back")
    app.wait(3)
    assert match.revision == revision
    app.tap("Close")
    app.wait_until(lambda: match.revision > revision)


@pytest.mark.slow
def test_a_preview_that_the_match_has_outrun_is_shown_afresh(app):
    match = battle(app, MISS, Chose("shoot:B"))
    tap(app, "More", "Change a roll", "A fires at B", "20")
    app.screen.reply(Rolled((17,), "usb"))
    before = match.entry
    app.tap("Change it")
    assert match.entry == before
    assert app.shows("Nothing has changed yet")
    assert app.shows("A fires at B and rolls 17: a miss.")
    app.tap("Change it")
    assert match.entry.answer == Rolled((20,), "pad")


def test_the_same_value_is_no_change(app):
    battle(app, MISS)
    tap(app, "More", "Change a roll", "A fires at B", str(MISS))
    assert app.shell.ids.toasts.children[0].text == "It is 15 already."
    assert app.find("Change it") is None


def test_before_the_first_roll_there_is_none_to_change(app):
    enter(app, begun(app.services.folder.matches / "a.match"))
    tap(app, "More", "Change a roll")
    assert app.shows("Nobody has rolled yet.")


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_it_works_in_every_game(app, game):
    roll = well_into(app, game)
    match, values = app.screen.match, other_values(roll)
    tap(app, "More", "Change a roll")
    app.tap_widget(button_for(app, roll))
    tap(app, *map(str, values), "Change it")
    told = [event.text for entry in match.journal.backwards() for event in entry.events]
    assert f"The players change a roll from {said(roll.values)} to {said(values)}." in told
    assert (app.screen.session.presentation.story.number, app.play.situation.strays) == (match.revision, ())
