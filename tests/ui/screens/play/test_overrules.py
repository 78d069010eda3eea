import pytest

from tests.ui.prepared import WRECKAGE, to_first_turn


@pytest.mark.slow
def test_the_app_does_not_play_on_behind_a_sheet_that_shows_a_life(app):
    match = to_first_turn(app).match
    for label in ("More", "Hand a side over", "Red"):
        app.tap(label)
    app.shell.close_sheet()
    app.wait(0.1)
    app.screen.overrules.life(WRECKAGE)
    revision = match.revision
    app.now_s += 2  # so that its next answer is due at the very first tick
    app.wait(2)
    assert match.revision == revision
    app.tap("Close")
    app.wait_until(lambda: match.revision > revision)
