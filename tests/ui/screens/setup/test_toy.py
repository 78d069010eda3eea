"""The toy's form, in the hands of someone who makes mistakes."""

from dataclasses import replace

import pytest

from companion.games.transformers.game import TRANSFORMERS
from companion.geometry.footprint import Footprint
from companion.printing.base_cards import base_card_offset
from companion.storage.roster_file import load_roster
from companion.storage.table_file import load_table
from companion.ui.screens.setup.toy import ToyScreen
from tests.games.transformers.table import entry

JAZZ = replace(entry("toy-1", "Jazz", 7), notes=(("Year", "1984"),))


@pytest.fixture
def app(app):
    app.services.change_rosters({"transformers": (JAZZ,)})
    app.tap("Toys")
    return app


def meet(app, marker=3, height=5.0):
    app.shell.push(ToyScreen.meeting(app.shell, app.screen.workspace, marker, height))
    app.wait(0.4)
    return app.screen


def tap(app, *labels):
    for label in labels:
        app.tap(label)


def stored(app):
    """The roster, and each toy's marker."""
    folder = app.services.folder
    toys = load_table(folder.table).toys if folder.table.exists() else ()
    return load_roster(folder.roster(TRANSFORMERS), TRANSFORMERS.roster), {t.id: t.shape.marker for t in toys}


def test_a_suggestion_tapped_by_mistake_overwrites_nobody(app):
    form = meet(app)
    first = form.draft.entry.stats
    app.tap("Jazz")
    form.name.text = "Prowl"
    app.tap("Save")
    assert stored(app) == (
        (JAZZ, replace(JAZZ, id="prowl", name="Prowl", stats=first, notes=())),
        {"prowl": 3},
    )


def test_a_roster_name_typed_in_full_is_that_toy(app):
    meet(app).name.text = "jazz "
    app.tap("Save")
    assert stored(app) == ((JAZZ,), {"toy-1": 3})


@pytest.mark.first_case_quick
@pytest.mark.parametrize(
    ("choice", "sizes", "markers"),
    [
        ("It is that toy", {"Jazz": 7}, {"toy-1": 3}),
        ("That toy, with these stats", {"Jazz": 8}, {"toy-1": 3}),
        ("It is another toy", {"Jazz": 7, "Jazz 2": 8}, {"jazz-2": 3}),
    ],
)
def test_a_known_name_with_other_stats_is_asked_about(app, choice, sizes, markers):
    form = meet(app)
    app.tap("Heavy")
    form.name.text = "Jazz"
    app.tap("Save")
    assert app.shows("Size 7 → 8") and stored(app) == ((JAZZ,), {})
    app.tap(choice)
    roster, marked = stored(app)
    assert ({each.name: each.stats["size"] for each in roster}, marked) == (sizes, markers)
    assert roster[0].notes == JAZZ.notes


def test_a_toy_renamed_as_one_on_the_roster_can_become_it_and_be_brought_back(app):
    meet(app).name.text = "Red one"
    app.tap("Save")
    before = stored(app)
    app.wait(20)  # for the message to go
    app.tap("Red one")
    app.screen.name.text = "Jazz"
    app.tap("Save")
    assert app.shows("Red one is deleted")
    app.tap("It is that toy")
    assert stored(app) == ((JAZZ,), {"toy-1": 3})
    app.tap("Undo")
    assert stored(app) == before


@pytest.mark.slow
def test_back_asks_only_if_there_are_edits_to_lose(app):
    tap(app, "Jazz", "Back", "Jazz", "Heavy", "Back", "Stay here")
    assert app.screen.draft.entry.stats["size"] == 8
    tap(app, "Back", "Discard")
    assert app.find("Add a toy") and stored(app) == ((JAZZ,), {})


@pytest.mark.slow
def test_a_guessed_vehicle_outline_is_told_until_it_is_fitted(app):
    meet(app)
    tap(app, "Jazz", "Save")
    assert app.shows("Its vehicle outline is still a guess")
    app.wait(20)
    assert app.shows("Vehicle outline is a guess")
    tap(app, "Jazz", "Vehicle", "Marker and base", "Length")
    app.type("9")
    tap(app, "Done", "Close", "Save")
    assert not app.shows("guess")
    assert load_table(app.services.folder.table).toys[0].modes["vehicle"].footprint == Footprint(9, 3.6)


@pytest.mark.slow
def test_a_markers_size_can_be_changed_in_every_mode_and_its_card_grows_with_it(app):
    meet(app, height=0.0)
    tap(app, "Marker and base", "Marker size")
    app.type("2")
    tap(app, "Done", "Close", "Save")
    (toy,) = load_table(app.services.folder.table).toys
    assert [(s.size, s.offset) for s in toy.shapes] == [(2, pytest.approx(base_card_offset(2), abs=0.01))] * 2
