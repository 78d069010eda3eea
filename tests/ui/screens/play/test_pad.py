from companion.games.answers import Filled, Rolled
from companion.ui.screens import playing
from tests.match.saved import begun
from tests.ui.inspection import inspect


def test_a_mistapped_die_is_taken_back_and_no_key_moves(app):
    match = begun(app.services.folder.matches / "a.match", "formula-x")
    match.answer(Filled({"name": "Zoë", "gender": "other"}))
    playing.enter(app.shell, match)
    app.wait(0.5)
    assert app.find("Take back a die") is None
    key = app.centre_of(app.find("4"))
    app.tap("1")
    assert app.shows("1, and 1 more") and app.centre_of(app.find("4")) == key
    assert not inspect(app, "pad-take-back")
    for label in ("Take back a die", "4", "6"):
        app.tap(label)
    assert match.entry.answer == Rolled((4, 6), "pad")
