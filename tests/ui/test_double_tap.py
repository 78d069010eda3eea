"""Children tap twice."""

import pytest

from companion.ui.screens.teams.screen import SidesScreen
from companion.ui.widgets.fields import Stepper, TextField
from tests.ui.driver import FRAME_S
from tests.ui.prepared import to_first_turn


def tap_twice(app, label, thinking_s=0.0):
    at = app.centre_of(app.find(label))
    app.release(app.press(at))
    app.now_s += thinking_s
    app.wait(2 * FRAME_S)
    app.tap_at(at)


def test_the_second_tap_does_not_answer_the_next_question_however_slow_the_computer(app):
    match = to_first_turn(app).match
    for thinking_s in (0, 2):
        revision = match.revision
        tap_twice(app, "End turn", thinking_s)
        assert match.revision == revision + 1


def test_nor_in_a_list_that_scrolls(app):
    for label in ("Transformers D20", "Start", "Start the battle"):
        app.tap(label)
    revision = app.screen.match.revision
    tap_twice(app, "Roll the d20")
    assert app.screen.match.revision == revision + 1


@pytest.mark.slow
def test_nor_does_it_press_anything_on_the_next_screen(app):
    app.tap("Transformers D20")
    tap_twice(app, "Start")
    assert app.find("Start the battle")

    app.tap("Home")
    app.tap("Transformers D20")
    untouched = app.screen.entrants
    app.tap("Back")
    tap_twice(app, "Transformers D20")
    assert isinstance(app.screen, SidesScreen) and app.screen.entrants == untouched


def test_nor_close_the_sheet_that_the_first_opened(app):
    to_first_turn(app)
    tap_twice(app, "More")
    assert app.find("Concede")


def test_quick_taps_on_a_stepper_and_on_the_keyboard_all_count(app):
    stepper, field = Stepper(label="Life"), TextField()
    app.shell.open_sheet("Both", stepper, field)
    app.wait(0.2)
    tap_twice(app, "More Life")
    app.tap_widget(field)
    tap_twice(app, "A")
    assert (stepper.value, field.text) == (2, "Aa")


@pytest.mark.parametrize(("label", "answers"), [("End turn", 1), ("Roll the d20", 2)])
def test_two_fingers_on_different_parts_of_one_button_answer_once(app, label, answers):
    """A roll is stored as the choice of a shot, and then the roll."""
    match = to_first_turn(app).match
    button, revision = app.find(label), match.revision
    x, y = button.to_window(button.center_x, button.y + 10)  # where the next prompt has a button too
    app.release(app.press((x - button.width / 3, y)))
    app.wait(3 * FRAME_S)
    app.tap_at((x + button.width / 3, y))
    assert match.revision == revision + answers
    app.tap_at((x + button.width / 3, y))
    assert match.revision == revision + 2 * answers, (
        "a tap there, once there has been time to look, does answer"
    )


def tap_together(app, *labels):
    """All the fingers are down before the first is lifted."""
    for finger in [app.press(app.centre_of(app.find(label))) for label in labels]:
        app.release(finger)
    app.wait(0.35)


def test_of_two_fingers_that_are_down_together_only_the_first_to_lift_counts(app):
    for label in ("Toys", "Add"):
        app.tap(label)
    tap_together(app, "Save", "Save")
    assert len(app.services.rosters["transformers"]) == 1 and app.shows("1 toy")
    app.tap("Back")
    tap_together(app, "Transformers D20", "Tank arena")
    assert [screen.game.title for screen in app.shell.stack[1:]] == ["Transformers D20"]


def test_but_two_thumbs_can_type(app):
    field = TextField(text="x")
    app.shell.open_sheet("Name", field)
    app.wait(0.2)
    app.tap_widget(field)
    tap_together(app, "a", "l")
    assert field.text == "xal"
