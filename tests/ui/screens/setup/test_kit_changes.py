"""Changing kits, sizes and the tape check. Anchors 90 and 91 truly lie 44 in apart."""

from dataclasses import replace

import pytest

from companion.geometry.kit import Kit
from companion.geometry.table import Tape
from companion.setup.tape_check import span
from companion.storage.table_file import load_table
from companion.ui.screens.setup.workspace import kit_marker_size
from tests.printing.reading_back import read_back
from tests.ui.screens.setup.kit_table import TABLE, Webcam

DIAGONAL = 49.19
PLANNED = 3.5, 1.25


def reads(app, inches):
    def near():
        snapshot = app.services.look().snapshot
        return {90, 91} <= snapshot.anchors.keys() and span(snapshot, (90, 91)) == pytest.approx(
            inches, abs=0.1
        )

    app.wait_until(near)
    app.wait(0.5)
    return near()


def taps(app, *labels):
    for label in labels:
        app.tap(label)


def enter(app, label, text):
    app.tap(label)
    app.shell.typing_in.text = str(text)
    app.tap("Use it")


def download(app):
    taps(app, "Plan and print the kit", "Room", "Table", "Print", "The kit for this plan", "Back")


def stored(app):
    table = load_table(app.services.table_path)
    cards = {(toy.shape.size, round(toy.shape.offset, 2)) for toy in table.toys}
    return (
        table.anchor_size,
        kit_marker_size(app.services),
        table.print_scale and round(table.print_scale, 2),
        cards,
    )


def set_up(start_app, webcam):
    app = start_app(**webcam.options)
    app.tap("Set up")
    app.wait_until(lambda: app.shows("6 of 6") and app.screen.tracked.snapshot.anchors)
    return app


@pytest.mark.slow
def test_a_kit_is_switched_only_when_it_is_on_the_table_and_the_old_one_can_come_back(start_app, tmp_path):
    webcam = Webcam(tmp_path, print_scale=0.95)
    app = set_up(start_app, webcam)
    app.tap("Check with a tape")
    enter(app, "Type what the tape says", DIAGONAL)
    old = stored(app)
    assert old == (4, 1.5, 0.95, {(1.5, 3.8)})
    download(app)
    assert stored(app) == old and reads(app, 44)

    webcam.lay(*PLANNED)
    app = start_app(**webcam.options)
    taps(app, "Is the new kit on the table?", "This looks like your other kit")
    assert app.shows("3.5 in, in place of 4 in") and app.shows("The markers of 3 toys: 1.25 in")
    assert app.shows("The tape check (95.0%) will no longer apply") and app.shows("will measure 4 ft 1.2 in")
    app.tap("Not yet")
    assert stored(app) == old
    taps(app, "This looks like your other kit", "Yes, switch")
    assert stored(app) == (*PLANNED, None, {(1.25, 3.83)}) and reads(app, 44)
    assert not app.screen.tracked.snapshot.advice

    webcam.lay(4, 1.5, print_scale=0.95)
    app = set_up(start_app, webcam)
    assert not app.shows("Is the new kit")
    taps(app, "Kit", "Anchors 4 in", "Yes, switch")
    assert stored(app) == old and reads(app, 44)
    assert [(kit.anchor_size, kit.new) for kit in app.services.table.other_kits] == [(3.5, False)]


def test_newcomers_are_asked_about_their_first_kit_before_they_can_add_a_toy(start_app, tmp_path):
    webcam = Webcam(tmp_path, replace(TABLE, toys=(), other_kits=(Kit(*PLANNED, new=True),)))
    webcam.lay(*PLANNED)
    app = start_app(**webcam.options)
    app.tap("Set up")
    app.wait_until(lambda: app.find("Add toys") or app.shell.sheet)
    assert app.shows("Is this kit on the table?")
    app.tap("Yes, switch")
    assert stored(app) == (*PLANNED, None, set()) and reads(app, 44)
    app.tap("Undo")
    assert not app.shell.sheet and stored(app) == (4, 1.5, None, set())


def test_saying_so_too_soon_is_noticed_and_undone(start_app, tmp_path):
    app = set_up(
        start_app, Webcam(tmp_path, waiting := replace(TABLE, other_kits=(Kit(*PLANNED, new=True),)))
    )
    taps(app, "Is the new kit on the table?", "Yes, switch")
    app.wait_until(
        lambda: app.find("This looks like your other kit") and app.shows("every distance is wrong")
    )
    assert not app.screen.step.done() and not app.shows("Expected accuracy")
    app.tap("Undo")
    assert load_table(app.services.table_path) == waiting and kit_marker_size(app.services) == 1.5
    assert reads(app, 44) and app.screen.step.done()
    taps(app, "Is the new kit on the table?", "Forget this kit")
    assert load_table(app.services.table_path) == TABLE and not app.shows("Is the new kit")


@pytest.mark.slow
@pytest.mark.parametrize("turned", [False, True], ids=["in their places", "elsewhere"])
def test_a_kit_that_is_swapped_while_the_camera_watches(start_app, tmp_path, turned):
    webcam = Webcam(tmp_path, replace(TABLE, other_kits=(Kit(5, 2),)))
    app = set_up(start_app, webcam)
    webcam.lay(5, 2, turned=turned)
    taps(app, "This looks like your other kit", "Yes, switch")
    assert reads(app, 44) and not app.screen.tracked.snapshot.advice


@pytest.mark.slow
def test_the_plans_kit_has_every_marker_at_the_size_on_its_button(start_app, tmp_path):
    app = set_up(start_app, Webcam(tmp_path))
    taps(app, "Plan and print the kit", "Table", "Print")
    assert app.find("The kit for this plan").detail == "Anchors 3.5 in, markers 1.25 in"
    app.tap("The kit for this plan")
    found = read_back(app.services.files.offered["kit.pdf"])
    assert {1, 2, 3, 4, 90} <= {each.marker for each in found}
    for each in found:
        assert each.sides == pytest.approx(PLANNED[each.marker < 90], rel=0.005)


@pytest.mark.slow
def test_correcting_the_anchor_size_clears_the_tape_check(start_app, tmp_path):
    app = set_up(start_app, Webcam(tmp_path, replace(TABLE, anchor_size=3.5)))
    app.tap("Check with a tape")
    enter(app, "Type what the tape says", DIAGONAL)
    taped = stored(app)
    assert taped == (3.5, 1.5, 1.14, {(1.5, 4.57)})
    app.tap("Anchors")
    enter(app, "Anchor size", "3.5")
    assert not app.shell.sheet and stored(app) == taped
    enter(app, "Anchor size", "4")
    assert app.shows("will no longer apply") and stored(app) == taped
    app.tap("Change it")
    assert stored(app) == (4, 1.5, None, {(1.5, 4)}) and reads(app, 44)
    assert [step.done() for step in app.screen.steps] == [True, False, True]
    app.tap("Undo")
    assert stored(app) == taped and reads(app, 44)


@pytest.mark.slow
def test_a_wrong_tape_check_can_be_cleared(start_app, tmp_path):
    app = set_up(start_app, Webcam(tmp_path))
    app.tap("Check with a tape")
    enter(app, "Type what the tape says", DIAGONAL * 1.1)
    assert reads(app, 48.4)
    taps(app, "Clear the tape check", "Clear it")
    assert load_table(app.services.table_path) == TABLE and reads(app, 44)
    assert not app.find("Clear the tape check")
    app.tap("Undo")
    assert stored(app) == (4, 1.5, 1.1, {(1.5, 4.4)}) and reads(app, 48.4)


@pytest.mark.slow
def test_a_typed_files_tape_stays_with_its_kit_as_a_scale(start_app, tmp_path):
    table = replace(TABLE, tapes=(Tape((90, 91), 44),), other_kits=(Kit(*PLANNED, new=True),))
    app = set_up(start_app, Webcam(tmp_path, table, print_scale=0.95))
    taps(app, "Is the new kit on the table?", "Yes, switch")
    after = load_table(app.services.table_path)
    assert after.tapes == () and after.other_kits[0].print_scale == pytest.approx(0.95, abs=0.002)


@pytest.mark.slow
def test_a_tape_finds_the_kit_that_no_picture_can(start_app, tmp_path):
    webcam = Webcam(tmp_path, replace(TABLE, toys=(), other_kits=(Kit(3.5, 1.3125),)))
    webcam.lay(3.5, 1.3125)
    app = set_up(start_app, webcam)
    assert reads(app, 44 * 4 / 3.5) and not app.screen.tracked.snapshot.advice
    app.tap("Check with a tape")
    enter(app, "Type what the tape says", DIAGONAL)
    taps(app, "The tape fits your other kit", "Yes, switch")
    assert stored(app) == (3.5, 1.3125, None, set()) and reads(app, 44)


@pytest.mark.slow
def test_the_marker_size_is_for_every_toy_or_only_for_new_ones(start_app, tmp_path):
    app = set_up(start_app, Webcam(tmp_path))
    app.tap("Toys")
    enter(app, "Marker size", "3")
    app.tap("Only toys that I add")
    assert stored(app) == (4, 3, None, {(1.5, 4)})
    enter(app, "Marker size", "3")
    app.tap("Change them")
    assert stored(app) == (4, 3, None, {(3, 5)})
    app.tap("Undo")
    assert stored(app) == (4, 3, None, {(1.5, 4)})
