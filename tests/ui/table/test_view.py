import pytest

from companion.games.answers import SceneryLaid
from companion.geometry.pose import Point
from tests.core.scripted import box_at


@pytest.fixture
def table(app):
    app.tap("Transformers D20")
    app.tap("Start")
    return app.screen.table


def test_a_pinch_zooms_about_the_fingers(app, table):
    x, y = table.screen.centre
    between, scale = table.screen_from_board.inverse().point(Point(x, y)), table.screen_from_board.scale
    fingers = app.press((x - 50, y)), app.press((x + 50, y))
    for spread in (70, 100):
        app.slide(fingers[0], (x - spread, y))
        app.slide(fingers[1], (x + spread, y))
    for finger in fingers:
        app.release(finger)
    assert table.screen_from_board.scale == pytest.approx(2 * scale, rel=0.02)
    assert table.screen_from_board.point(between) == pytest.approx((x, y), abs=3)


def test_zooming_out_stops_at_the_whole_table(app, table):
    whole = table.screen_from_board
    app.tap("Zoom in")
    app.drag(table.screen.centre, (table.x + 40, table.y + 90))
    app.tap("Zoom out")
    app.tap("Zoom out")
    assert table.screen_from_board == whole


def test_the_view_turns_to_a_players_seat_and_is_remembered(app, table):
    for _ in range(2):
        app.tap("More")
        app.tap("Devices and settings")
        app.tap("Turn the view")
    red, blue = (table.screen_from_board.point(table.scene.pieces[n].pose.point) for n in (0, -1))
    assert red.x > blue.x
    assert app.services.settings.seat == 180


@pytest.mark.slow
def test_nothing_is_redrawn_while_nothing_changes(app, table):
    app.wait(4)
    app.draw()
    app.wait(2)
    assert not app.needs_drawing
    app.tap("Zoom in")
    assert app.needs_drawing


def test_a_box_lets_the_toy_on_top_of_it_show_through(app, table):
    spot = app.screen.match.question.spots[0].pose
    app.screen.reply(SceneryLaid((box_at(spot.x, spot.y, 9), box_at(0, 20))))
    app.wait(0.1)
    assert table.painter.scenery_underfoot() == (True, False)
