"""Random touches raise nothing, and leave every saved match readable."""

from contextlib import closing
from random import Random

import pytest

from companion.match.match import Match
from companion.ui.widgets.basics import Tappable
from tests.tiers import FULL_RUN, slow
from tests.ui.driver import FRAME_S, LANDSCAPE, PORTRAIT, SMALL
from tests.ui.films import two_toys

TITLES = ("Transformers D20", "Tank arena", "DOOM RPG", "Formula X")
RUNS = [(seed, 50) for seed in range(len(TITLES))]
RUNS += [slow(seed, 500) for seed in range(10 if FULL_RUN else len(TITLES))]
# Or the monkey would spend its time going in and out.
WAYS_OUT = ("Home", "Back", "Undo", "Concede")


def touch(app, rng):
    def anywhere():
        return rng.uniform(0, app.shell.width - 1), rng.uniform(0, app.shell.height - 1)

    luck, table = rng.random(), getattr(app.screen, "table", None)
    controls = [
        w for w in app.widgets(Tappable) if not w.disabled and (w.label not in WAYS_OUT or luck < 0.12)
    ]
    pieces = [piece for piece in table.scene.pieces if piece.placed] if hasattr(table, "scene") else []
    if luck < 0.66 and controls:
        weights = [6 if getattr(control, "style", "") == "primary" else 1 for control in controls]
        app.tap_widget(rng.choices(controls, weights)[0], pause_s=rng.choice((FRAME_S, 0.35)))
    elif luck < 0.8 and pieces:
        x, y = table.screen_from_board.point(rng.choice(pieces).pose.point)
        app.drag((x, y), (x + rng.gauss(0, 60), y + rng.gauss(0, 60)), steps=2)
    elif luck < 0.88:
        app.drag(anywhere(), anywhere(), steps=1)
    elif luck < 0.9:
        fingers = app.press(anywhere()), app.press(anywhere())
        for finger in fingers:
            app.slide(finger, anywhere())
        for finger in fingers:
            app.release(finger)
    elif luck < 0.91:
        app.resize(rng.choice((LANDSCAPE, PORTRAIT, SMALL)))
    else:
        app.tap_at(anywhere(), pause_s=FRAME_S)


@pytest.mark.first_case_quick
@pytest.mark.parametrize(("seed", "touches"), RUNS)
def test_a_monkey_breaks_nothing(start_app, seed, touches):
    # Whatever camera it picks or types, it gets a virtual one; and it finds no serial port.
    app, rng = start_app(seed=seed, open_source=lambda _: two_toys().camera(paced=False)), Random(seed)
    app.services.dice.list_ports = tuple
    app.tap(TITLES[seed % len(TITLES)])
    app.tap("Start")
    first = app.screen.match
    begun_at = first.revision
    for _ in range(touches):
        touch(app, rng)
    assert first.revision > begun_at, "the monkey never played this game"
    app.close()

    saved = list(app.services.folder.root.rglob("*.match"))
    assert saved
    for path in saved:
        with closing(Match.open(path)) as match:
            assert list(match.journal.backwards())[-1].answer is None
