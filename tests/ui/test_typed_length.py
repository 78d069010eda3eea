"""Each form asks about a number that looks like another unit, and stores the answer."""

import pytest

from companion.geometry.lengths import Units
from companion.storage.settings import KIT, load_settings
from companion.storage.table_file import load_table, unit_doubts
from companion.ui.widgets.fields import TextField
from companion.ui.widgets.typed_length import ask_length
from tests.tiers import slow
from tests.ui import films
from tests.ui.prepared import to_first_turn


def type_length(app, label, text):
    app.tap(label)
    app.type(text)
    app.tap("Done")


@pytest.fixture
def filmed(start_app, tmp_path):
    camera = films.two_toys().camera(paced=False)
    return start_app(
        camera_flag="Webcam", open_source=lambda _: camera, table_flag=films.table_file(tmp_path)
    )


def open_the_toys_details(app):
    for label in ("Toys", "Starscream", "Marker and base"):
        app.tap(label)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("choice", "inches"), [("48 mm", 48 / 25.4), slow("48 cm", 48 / 2.54), slow("48 in", 48)]
)
def test_a_height_is_stored_in_the_unit_that_is_chosen_and_not_doubted_again(filmed, choice, inches):
    open_the_toys_details(filmed)
    type_length(filmed, "Topper’s height", "48")
    assert filmed.shows("Is that 48 millimetres?")
    for label in (choice, "Close", "Save"):
        filmed.tap(label)
    path = filmed.services.table_path
    assert load_table(path).toys[0].shape.height == pytest.approx(inches)
    assert unit_doubts(path) == []


@pytest.mark.slow
def test_a_number_with_a_unit_or_of_a_usual_size_is_not_asked_about(filmed):
    open_the_toys_details(filmed)
    type_length(filmed, "Length", "7")
    filmed.tap("Width")
    filmed.type("30")
    for label in ("in", "Done"):
        filmed.tap(label)
    footprint = filmed.screen.shape.footprint
    assert (footprint.length, footprint.width) == (7, 30)


@pytest.mark.slow
def test_closing_the_question_changes_nothing_and_typing_again_does(filmed):
    open_the_toys_details(filmed)
    before = filmed.screen.shape
    type_length(filmed, "Length", "130")
    filmed.tap("Close")
    assert filmed.screen.shape == before
    filmed.tap("Marker and base")
    type_length(filmed, "Length", "130")
    type_length(filmed, "Type it again", "13")
    assert filmed.screen.shape.footprint.length == 13


@pytest.mark.first_case_quick
@pytest.mark.parametrize("units", Units)
def test_the_anchors_size_in_millimetres(filmed, units):
    filmed.services.change_settings(units=units)
    for label in ("Set up", "Anchors"):
        filmed.tap(label)
    type_length(filmed, "Anchor size", "100")
    filmed.tap("100 mm")
    filmed.tap("Change it")
    assert load_table(filmed.services.table_path).anchor_size == pytest.approx(100 / 25.4)


def test_the_play_area_in_centimetres(app, monkeypatch):
    monkeypatch.setattr("companion.ui.screens.setup.camera.list_cameras", list)
    for label in ("Set up", "Plan and print the kit", "Table"):
        app.tap(label)
    type_length(app, "Table’s length", "180")
    app.tap("180 cm")
    assert load_settings(app.services.folder.settings).options[KIT]["width"] == pytest.approx(180 / 2.54)


def test_an_overruled_gap_is_judged_by_the_measured_one(app):
    screen = to_first_turn(app)
    line = next(line for line in screen.match.view.lines if line.between)
    screen.overrules.gap(line)
    app.wait(0.5)
    centimetres = round(line.inches * 2.54)
    app.type(str(centimetres))
    app.tap("Done")
    app.tap(f"{centimetres} cm")
    assert screen.match.entry.answer.inches == pytest.approx(centimetres / 2.54)


def test_a_field_takes_a_tap_and_a_key_before_its_first_frame(app):
    ask_length(app.shell, "How far?", "", print)
    field = app.widgets(TextField)[0]
    assert field.get_cursor_from_xy(*field.center) == (0, 0)
    field.insert_text("7")
    assert field.text == "7"


@pytest.mark.first_case_quick
@pytest.mark.parametrize("button", ["Done", "Use it"])
def test_a_refused_length_stays_to_be_corrected_and_its_limit_is_in_centimetres_too(app, button):
    app.services.change_settings(units=Units.CENTIMETRES)
    match = to_first_turn(app).match
    for label in ("More", "Put something right", "Overrule a distance", "Starscream to Wreckage"):
        app.tap(label)
    app.type("5000")
    app.tap("cm")
    app.tap(button)
    assert app.shows("(3048 cm)")
    for _ in "0 cm":
        app.tap("Erase")
    app.tap("cm")
    app.tap(button)
    assert match.entry.answer.inches == pytest.approx(500 / 2.54) and app.shell.sheet is None
