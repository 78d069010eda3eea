"""Two tablets show one screen, and one of them may be behind."""

import time

from companion.games.catalogue import GAMES
from companion.ui.screens.teams.screen import SidesScreen
from tests.link.test_server import joined
from tests.ui.prepared import to_first_turn


def test_a_tap_on_a_picture_that_is_out_of_date_does_not_end_the_next_turn(rig):
    match = to_first_turn(rig.app).match
    quick, stalled = joined(rig, "quick"), joined(rig, "stalled", draws=False)
    rig.app.wait(0.5)
    end_turn, revision = rig.centre(rig.app.find("End turn")), match.revision
    quick.tap(end_turn)
    rig.until(lambda: match.revision > revision)
    rig.app.wait(0.5)  # long enough to read, on a tablet that shows it
    time.sleep(1.0)
    stalled.tap(end_turn)
    time.sleep(0.3)
    rig.run(0.3)
    assert match.revision == revision + 1
    quick.tap(end_turn)
    rig.until(lambda: match.revision == revision + 2)


def test_a_tap_does_not_land_on_a_screen_that_another_tablet_has_just_opened(rig):
    app, first, second = rig.app, joined(rig, "first"), joined(rig, "second")
    app.shell.push(SidesScreen(app.shell, GAMES["transformers"]))
    app.wait(0.2)
    start = rig.centre(app.find("Start"))
    app.shell.back()
    app.wait(0.5)
    first.tap(rig.centre(app.find("Transformers D20")))
    rig.until(lambda: app.find("Start"))
    second.tap(start)  # for whatever Home has there
    time.sleep(0.3)  # so that it has arrived before the app's clock moves on
    rig.run(0.2)
    assert app.services.session is None
    app.wait(0.5)
    second.tap(start)
    rig.until(lambda: app.services.session)
