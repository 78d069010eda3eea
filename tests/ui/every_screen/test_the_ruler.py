from dataclasses import replace

import pytest

from companion.geometry.pose import Point
from companion.ruler import edits
from companion.storage.preset_file import Band, preset_text
from tests.core.scripted import Scripted
from tests.ruler.armies import two_armies
from tests.ui.every_screen.tour import ALSO_QUICK, LONG_NAME, TABLET_AT_200, on


def tap(ruler, *figures):
    for figure in figures:
        ruler.tap(ruler.now.figures.by_id[figure].placed.pose.point)


@pytest.mark.slow
@ALSO_QUICK
def test_the_tools(tour):
    app, look = tour()
    app.tap("Ruler")
    ruler = app.services.ruler
    ruler.change("Laid out", edits.with_unit_changed(two_armies(), "unit 1", name=LONG_NAME))
    tap(ruler, "model 1")
    look("ruler-within", "24")
    tap(ruler, "model 11")
    look("ruler-range", "12")
    look("ruler-move", "Move", "6")
    look("ruler-models", "Models")
    look("ruler-table", "Table", "Deployment zones")


@pytest.mark.slow
def test_the_sheets_and_presets(tour):
    app, look = tour()
    app.tap("Ruler")
    ruler = app.services.ruler
    bands = Band("Point blank", 6), Band("Medium", 12), Band(LONG_NAME, 24)
    ruler.keep_preset(replace(ruler.preset, name=LONG_NAME, bands=bands, yes_or_no=True))
    tap(ruler, "model 1", "model 7")
    look("ruler-yes-or-no", "Medium")
    look("ruler-arcs", "Arc")
    look("ruler-edit", "Close", "Edit")
    look("ruler-bases", "32 mm", "Oval")
    look("ruler-clear", "Close", "Table", "Clear the table")
    look("ruler-presets", "Close", "Presets")
    look("ruler-bands", "Named bands")


@on(TABLET_AT_200)
def test_what_the_ruler_asks(tour):
    app, look = tour()
    look("ruler-table-size", "Ruler", "Table", "Edges")
    look("ruler-arc-name", "Close", "Presets", "Firing arcs", "Add one")
    app.shell.typing_in.text = "Flank"
    app.enter()
    look("ruler-new-arc")
    app.tap("Close")
    app.services.ruler.keep_preset(replace(app.services.ruler.preset, name=LONG_NAME))
    app.services.ruler.use_preset(replace(app.services.ruler.preset, yes_or_no=True))
    app.tap("Save")
    app.shell.typing_in.text = LONG_NAME
    app.enter()
    look("ruler-replace-preset")
    assert app.find("Keep both")


@on(TABLET_AT_200)
def test_a_friends_preset(tour, tmp_path, monkeypatch):
    monkeypatch.setattr("companion.ui.screens.roster.picker.usual_places", lambda: {"Downloads": tmp_path})
    app, look = tour()
    look("ruler-base-size", "Ruler", "Models", "32 mm round", "Oval", "Another size")
    look("ruler-objective-width", "Close", "Presets", "An objective’s width")
    (tmp_path / "club.toml").write_text(
        preset_text(replace(app.services.ruler.preset, name=LONG_NAME)), "utf-8"
    )
    look("ruler-preset-from-a-friend", "Close", "Take from a friend", "club.toml")
    app.tap("Use this preset")
    assert app.services.ruler.preset.name == LONG_NAME


@pytest.mark.slow
def test_under_a_camera(tour, tmp_path):
    camera = Scripted(tmp_path / "camera")
    app, look = tour(camera_flag="Webcam", watch=lambda *_: camera)
    app.tap("Ruler")
    app.services.ruler.tap(Point(0, 0), 1)
    look("ruler-marked", "Edit", "Red")
    look("ruler-small-markers", "Close", "Table", "Small markers")
