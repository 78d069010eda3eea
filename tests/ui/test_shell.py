import pytest
from kivy.metrics import Metrics

from companion.ui.widgets.fields import TextField
from tests.ui.driver import LANDSCAPE, SMALL
from tests.ui.inspection import flaws

# isort: split
from companion.ui.shell import SQUEEZED_SHORT_DP
from companion.ui.widgets.basics import PushButton
from companion.ui.window import LEAST_SIZE


@pytest.mark.slow
def test_a_screen_that_is_already_built_follows_a_change_of_scale(app):
    app.tap("Transformers D20")
    app.tap("Start")
    app.resize((1280, 1200))
    assert (app.find("Home").width, app.find("Start the battle").height) == (72, 78)
    app.resize(LANDSCAPE)
    assert app.find("Home").width == 48


def test_no_scale_makes_a_small_screen_too_small_for_its_layout(start_app):
    app = start_app(size=SMALL)
    app.services.change_settings(ui_scale=3)
    app.shell.rescale()
    assert round(SMALL[1] / Metrics.density) == SQUEEZED_SHORT_DP


def test_a_long_message_stays_long_enough_to_read_and_goes_at_a_touch(app):
    message = "Saved as " + "a long way down/" * 4
    app.shell.toast(message)
    app.wait(6)
    assert app.shows(message)
    app.tap_at((1, 1))
    assert not app.shows(message)


@pytest.mark.first_case_quick
@pytest.mark.parametrize("size", [SMALL, LANDSCAPE], ids=str)
@pytest.mark.parametrize("way", [["Ruler"], ["Transformers D20", "Start"]], ids=["ruler", "match"])
def test_a_message_leaves_the_panel_clear(start_app, size, way):
    app = start_app(size=size)
    for label in way:
        app.tap(label)
    app.shell.toast("Ruby is saved. Its vehicle outline is still a guess, and play starts in that mode.")
    app.wait(0.2)
    toast = app.shell.ids.toasts.children[0]
    assert 0 <= toast.x < toast.right <= app.screen.ids.panel.x


def test_a_tap_on_a_message_does_not_press_what_it_hides(app):
    home = app.screen
    app.shell.toast("Saved")
    app.wait(0.2)
    assert app.shell.ids.toasts.children[0].width < 150, "it covers no more than it must"
    app.tap_at((app.shell.ids.toasts.center_x + 20, app.shell.ids.toasts.center_y))
    assert app.screen is home and not app.shell.ids.toasts.children


@pytest.mark.slow
def test_the_keyboard_types_capitals_digits_and_accents_up_to_the_limit(app):
    field = TextField(most_characters=8)
    app.shell.open_sheet("Name", field)
    app.wait(0.2)
    app.type("Zoë [2]xy", field)
    assert field.text == "Zoë [2]x"
    app.tap("Done")
    assert app.find("space") is None


@pytest.mark.slow
def test_the_keyboard_suits_a_finger_in_the_narrowest_window(start_app):
    app = start_app(size=(LEAST_SIZE[0], 800))
    app.shell.open_sheet("Name", field := TextField(hint_text="Name"))
    app.wait(0.2)
    app.tap_widget(field)
    assert app.find("Q").width == 48 and not list(flaws(app))


def test_buttons_side_by_side_are_as_tall_as_the_wordiest(app):
    short, long = PushButton("Yes"), PushButton("No", detail="Far too many words. " * 6)
    app.shell.open_sheet("Well?", footer=[short, long])
    app.wait(0.2)
    assert short.height == long.height > 100
    long.detail = ""
    app.wait(0.2)
    assert short.height == long.height == 52


def test_a_sheet_and_what_is_typed_in_it_outlast_a_change_of_scale(app):
    field = TextField(text="Sam")
    app.shell.open_sheet("Name", field)
    app.wait(0.1)
    app.tap_widget(field)
    app.resize((1280, 1200))
    app.type("i")
    assert Metrics.density == 1.5 and app.widgets(TextField) == [field] and field.text == "Sami"


def test_the_keyboard_for_a_sheet_does_not_squeeze_the_screen_behind_it(app):
    place = (*app.screen.pos, *app.screen.size)
    app.shell.open_sheet("Name", field := TextField())
    app.wait(0.2)
    app.type("A", field)
    assert app.shell.sheet.height < app.shell.height
    assert (*app.screen.pos, *app.screen.size) == pytest.approx(place)
