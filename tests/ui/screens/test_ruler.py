"""The ruler, by touch."""

import pytest

from companion.geometry.bases import Base
from companion.geometry.footprint import Footprint
from companion.geometry.pose import Point
from companion.geometry.table import Shape, Table, Toy
from companion.storage.preset_file import Band, load_preset
from tests.core.ruler.club import ENEMY, RANK, Camera, skirmish
from tests.ui import films
from tests.ui.screens.setup.filming import ON_CARD, ON_TOP, WEBCAM, film, plug_in, room


def on_screen(app, figure, dx=0, dy=0):
    x, y = app.services.ruler.now.figures.by_id[figure].placed.pose.point
    return app.screen.table.screen_from_board.point(Point(x + dx, y + dy))


def enter(app, text):
    app.shell.typing_in.text = text
    app.tap("Use it")


def test_two_taps_give_a_gap_and_a_drag_changes_it_until_it_is_undone(app):
    app.tap("Ruler")
    app.tap_at(on_screen(app, "model 1"))
    app.tap_at(on_screen(app, "model 6"))
    assert app.shows("From Scouts to Wagon") and app.shows("20.5 in")
    app.drag(on_screen(app, "model 6"), on_screen(app, "model 6", -10))
    assert app.shows("10.6 in")
    app.tap("Undo")
    assert app.shows("20.5 in")
    app.tap("Back")
    assert app.services.ruler is None


@pytest.mark.parametrize(
    ("way", "keys", "result"),
    [
        (("Models", "32 mm round", "Another size"), "37", "37 mm round"),
        (("Models", "32 mm round", "Oval", "Another size"), "71x43", "71 × 43 mm oval"),
        (("Presets", "An objective’s width"), "37", "37 mm"),
    ],
)
def test_a_size_is_typed_on_the_number_pad(app, way, keys, result):
    for label in ("Ruler", *way):
        app.tap(label)
    assert not app.find("Shift")
    for label in (*keys, "Use it"):
        app.tap(label)
    assert app.shows(result)


@pytest.mark.slow
def test_a_unit_on_a_typed_base_is_added_renamed_and_given_an_aura(start_app):
    app = start_app()
    for label in ("Ruler", "Models", "Blue", "32 mm round", "Square", "Another size"):
        app.tap(label)
    enter(app, "500")
    assert app.shows("from 10 to 200 mm")
    enter(app, "50 x 100")
    app.tap_at(on_screen(app, "objective A", -20))
    app.tap("Range")
    app.tap_at(on_screen(app, "model 12"))
    app.tap("Edit")
    app.tap("Rename")
    enter(app, "[b]Pikes")
    app.tap("Close")
    app.tap("Another distance")
    enter(app, "7 1/2")
    app.tap("Pin")

    app = start_app()
    app.tap("Ruler")
    assert app.shows("From [b]Pikes") and app.shows("7.5 in")
    assert app.services.ruler.table.models[-1].base == Base.square(50, 100)
    app.tap("Unpin")
    assert not app.services.ruler.table.pins


@pytest.mark.slow
def test_a_preset_is_made_given_away_and_taken_back_only_after_a_preview(app, tmp_path, monkeypatch):
    monkeypatch.setattr("companion.ui.screens.roster.picker.usual_places", lambda: {"Downloads": tmp_path})
    for label in ("Ruler", "Presets", "79 cm", "Named bands", "Add one"):
        app.tap(label)
    enter(app, "Short")
    enter(app, "25.4")
    app.tap("Close")
    app.tap("Save")
    enter(app, "Club night")
    app.tap("Give to a friend")
    ((name, data),) = app.services.files.offered.items()
    (tmp_path / name).write_bytes(data.replace(b'"2 in"', b'"5 cm"'))
    (saved,) = app.services.ruler.presets.saved()
    assert load_preset(saved.path).bands == (Band("Short", 10),)

    app.wait(6)
    app.tap("Take from a friend")
    app.tap(name)
    assert app.shows("Coherency: 5 cm") and app.shows("Was 5.08 cm")
    app.tap("Keep both")
    assert [each.name for each in app.services.ruler.presets.saved()] == ["Club night", "Club night 2"]
    app.tap("Undo")
    assert app.services.ruler.presets.saved() == [saved] and app.services.ruler.preset == saved.preset


@pytest.mark.slow
def test_scenery_is_drawn_in_the_battles_editor_and_blocks_sight(app):
    for label in ("Ruler", "Table", "Scenery", "Box"):
        app.tap(label)
    app.trace(Point(-14, -3), Point(6, -3), Point(6, -5), Point(-14, -5), Point(-14, -3))
    app.tap("Done")
    app.tap("Range")
    app.tap_at(on_screen(app, "model 1"))
    app.tap_at(on_screen(app, "model 7"))
    assert app.shows("Out of sight")


def test_under_a_camera_any_marker_and_any_point_can_be_measured(start_app, monkeypatch, tmp_path):
    app = start_app(
        camera_flag=WEBCAM, **plug_in(monkeypatch, film(tmp_path / "t.avi", room(ON_TOP, ON_CARD)))
    )
    app.tap("Ruler")
    ruler = app.services.ruler
    app.wait_until(lambda: len(ruler.now.figures.by_id) == 2)
    app.tap_at(on_screen(app, "marker 1"))
    app.tap_at(on_screen(app, "marker 2"))
    true = ON_TOP.marker_pose.distance_to(ON_CARD.marker_pose)
    assert ruler.now.range.gap.inches == pytest.approx(true, abs=0.15)
    app.tap_at(on_screen(app, "marker 1", 4, 4))
    app.tap_at(on_screen(app, "marker 1", 10, -4))
    assert app.shows("10 in") and app.shows("From a point to a point")


@pytest.mark.slow
def test_a_toy_has_a_switch_for_its_mode_and_small_markers_are_printed(start_app, monkeypatch, tmp_path):
    app = start_app(camera_flag=WEBCAM, **plug_in(monkeypatch, film(tmp_path / "t.avi", room(ON_TOP))))
    vehicle = Shape(1, height=4.0, footprint=Footprint(7, 3))
    app.services.change_table(Table(toys=(Toy("a", "Blaze", ON_TOP.shape, {"vehicle": vehicle}),)))
    app.tap("Ruler")
    ruler = app.services.ruler
    app.wait_until(lambda: ruler.presentation.scene.pieces)
    app.tap_at(on_screen(app, "marker 1"))
    app.tap("Blaze is a vehicle")
    assert ruler.now.one.placed.footprint == vehicle.footprint
    for label in ("Table", "Small markers", "20", "Print"):
        app.tap(label)
    assert app.services.files.offered["small-markers-20mm.pdf"].startswith(b"%PDF")
    assert ruler.table.small_markers == dict.fromkeys(range(33, 41), 20 / 25.4)


@pytest.mark.slow
def test_a_toy_that_has_left_the_picture_is_tapped_and_removed(start_app, tmp_path):
    world = films.two_toys()
    app = start_app(table_flag=films.table_file(tmp_path), **films.under(world))
    app.tap("Ruler")
    ruler = app.services.ruler
    app.wait_until(lambda: len(ruler.now.figures.fighters) == 2)
    app.tap_at(on_screen(app, "marker 7"))
    assert not app.find("Remove")
    world.remove("wreckage")
    app.tap("Remove Wreckage")
    assert [each.name for each in ruler.now.figures.fighters] == ["Starscream"]


@pytest.mark.slow
def test_a_tap_that_could_not_hit_a_base_zooms_in_and_a_drag_pans(start_app):
    camera = Camera()
    app = start_app(size=(800, 480), camera_flag=WEBCAM, watch=camera.watch)
    app.tap("Ruler")
    camera.show(skirmish(*RANK, ENEMY))
    app.tap("Models")
    ruler, table = app.services.ruler, app.screen.table

    def over(place):
        return table.screen_from_board.point(camera.on_the_board(ruler, place))

    app.tap_at(over(RANK[1]))
    assert table.viewport.zoom > 1 and not ruler.table.models and app.shows("Now tap the model")
    app.tap_at(over(RANK[1]))
    (model,), view = ruler.table.models, table.viewport
    assert model.pose.point == pytest.approx(camera.on_the_board(ruler, RANK[1]), abs=0.1)
    app.drag(over(RANK[1]), over(RANK[0]))
    assert ruler.table.models == (model,) and table.viewport != view


def test_questions_stay_listed_and_a_stray_undo_gives_no_gap_away(app):
    app.tap("Ruler")
    app.services.ruler.change_preset(yes_or_no=True)
    app.tap_at(on_screen(app, "model 1"))
    app.tap_at(on_screen(app, "model 6"))
    for label in ("12", "Arc", "Rear"):
        app.tap(label)
    assert app.shows("Within 12 in?")
    app.tap("Undo")
    assert app.shows("Yes or no only: Off") and not app.shows("20.5 in")


@pytest.mark.slow
def test_the_table_is_not_shrunk_from_under_a_model_and_the_tv_is_reached_from_it(app):
    app.tap("Ruler")
    ruler = app.services.ruler
    app.drag(on_screen(app, "model 6"), on_screen(app, "model 6", 12))
    before = ruler.table
    for label in ("Table", "Edges", "36 in by 36 in"):
        app.tap(label)
    assert app.shows("would be off a table") and ruler.table == before
    app.wait(12)
    app.tap("TV and projector")
    assert app.shows("big screen") and app.services.ruler is ruler
    for label in ("Back", "Presets", "An objective’s width"):
        app.tap(label)
    enter(app, "10")
    assert ruler.preset.objective_size == pytest.approx(10 / 25.4, abs=1e-5)
