"""Two tablets show one screen, and one of them may be behind."""

import time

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
