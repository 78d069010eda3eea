"""A second tape, on a carpet with four anchors and a small picture."""

from dataclasses import replace

import pytest

from companion.storage.table_file import load_table
from companion.virtual.clips import Clip
from companion.virtual.random_tables import ROOMS, random_scene
from tests.ui.inspection import inspect
from tests.ui.screens.setup.filming import WEBCAM, plug_in

CARPET = random_scene(0, replace(ROOMS["carpet"], anchors=(4, 4), figures=0, size_px=(1280, 720)))


def type_tape(app, a, b, slip=0.0):
    app.tap("Type what the tape says")
    app.type(f"{CARPET.anchor(a).pose.distance_to(CARPET.anchor(b).pose) + slip:.2f}")
    app.tap("Done")


@pytest.fixture
def app(start_app, monkeypatch, tmp_path):
    app = start_app(**plug_in(monkeypatch, Clip(CARPET, fps=10).wait(0.5).write(tmp_path / "carpet.avi")))
    app.services.change_table(CARPET.table)
    for label in ("Set up", WEBCAM, "Check with a tape"):
        app.tap(label)
    assert not app.shows("Another tape")
    type_tape(app, 90, 92)
    app.wait_until(lambda: app.shows("Another tape, from 91 to 93, would narrow"))
    return app


@pytest.mark.slow
def test_a_second_tape_gains_what_was_promised_and_is_not_saved(app):
    assert not inspect(app, "tape-offer")
    promised, saved = (
        app.screen.tracked.snapshot.tape_offer.expected_error,
        app.services.folder.table.read_text(),
    )
    assert not app.shows("Type what the tape says")
    app.tap("Take another tape")
    assert not inspect(app, "tape-second")
    assert {light.marker for light in app.screen.wall.pictures[0].highlights} == {91, 93}
    type_tape(app, 91, 93)
    app.wait_until(lambda: app.shows("The widest error bar is now"))
    assert not inspect(app, "tape-done")
    assert app.screen.tracked.snapshot.expected_error == pytest.approx(promised, rel=0.2)
    assert app.services.folder.table.read_text() == saved
    assert load_table(app.services.folder.table).fresh_tapes == ()


@pytest.mark.slow
def test_a_misread_second_tape_is_refused_and_one_can_think_better_of_it(app):
    before = app.services.table
    app.tap("Take another tape")
    type_tape(app, 91, 93, slip=10)
    assert app.shows("check the first tape again")
    app.tap("Close")
    app.tap("Never mind")
    assert app.shows("Take another tape") and app.services.table == before
