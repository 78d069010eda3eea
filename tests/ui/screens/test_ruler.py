import pytest

from companion.geometry.pose import Point, path_length
from tests.ui.setup.filming import ON_CARD, ON_TOP, WEBCAM, film, plug_in, room


def on_screen(app, figure, dx=0, dy=0):
    x, y = app.screen.ruler.figures[figure].placed.pose.point
    return app.screen.table.screen_from_board.point(Point(x + dx, y + dy))


def test_range_rings_and_distance_moved_on_the_virtual_table(app):
    app.tap("Ruler")
    ruler, world = app.screen.ruler, app.screen.workspace.practice.world
    app.wait_until(lambda: len(ruler.figures) == 3)
    app.tap_at(on_screen(app, "blaze"))
    app.tap_at(on_screen(app, "tidal"))
    assert ruler.gap().inches == pytest.approx(world.scene().gap(1, 2), abs=0.1)
    assert app.shows("From Blaze to Tidal, ±")
    app.tap("Blaze is a vehicle")
    app.wait(1)
    assert ruler.gap().inches == pytest.approx(world.scene().gap(1, 2), abs=0.1)

    app.tap("Rings")
    app.tap("Less A ring every")
    rings = app.screen.table.scene.zones
    assert [ring.label for ring in rings] == ["5 in", "10 in", "1 ft 3 in", "1 ft 8 in"]

    app.tap("Moved")
    for step in ((0, -4), (-3, 0)):
        app.drag(on_screen(app, "tidal"), on_screen(app, "tidal", *step))
        app.wait(1)
    assert path_length(ruler.paths()["tidal"]) == pytest.approx(7, abs=0.15)
    assert app.shows("Tidal, now 5 in from its start")
    app.tap("Start again")
    assert not ruler.paths()


def test_under_a_camera_any_marker_and_any_point_can_be_measured(start_app, monkeypatch, tmp_path):
    app = start_app(
        camera_flag=WEBCAM, **plug_in(monkeypatch, film(tmp_path / "t.avi", room(ON_TOP, ON_CARD)))
    )
    app.tap("Ruler")
    ruler = app.screen.ruler
    app.wait_until(lambda: len(ruler.figures) == 2)
    first, second = ruler.figures
    app.tap_at(on_screen(app, first))
    app.tap_at(on_screen(app, second))
    assert ruler.gap().inches == pytest.approx(ON_TOP.marker_pose.distance_to(ON_CARD.marker_pose), abs=0.15)
    app.tap_at(on_screen(app, first, 4, 4))
    app.tap_at(on_screen(app, first, 10, -4))
    assert app.shows("10 in") and app.shows("From a point to a point")
