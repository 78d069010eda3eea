"""Getting a toy's portrait, and what becomes of it."""

import numpy as np
import pytest
from PIL import Image

from tests.games.transformers.table import entry
from tests.setup.test_portrait_crop import is_red, photo
from tests.ui.driver import LANDSCAPE, PORTRAIT, SMALL
from tests.ui.inspection import inspect
from tests.ui.screens.setup.filming import ON_TOP, WEBCAM, film, plug_in, room

# isort: split
from companion.storage.portraits import Portraits, decoded, encoded
from companion.ui.screens.setup.toy import ToyScreen

JAZZ, PROWL = entry("toy-1", "Jazz"), entry("toy-2", "Prowl")
GREEN = encoded(Image.new("RGB", (9, 9), "lime"))
SIZES = (390, 844), SMALL, PORTRAIT, LANDSCAPE


@pytest.fixture
def app(app, monkeypatch, tmp_path):
    """With two toys, of which Jazz has a portrait, and with photos in Downloads."""
    (tmp_path / "jazz.jpg").write_bytes(photo(orientation=6))
    (tmp_path / "torn.jpg").write_bytes(photo()[:900])
    monkeypatch.setattr("companion.ui.screens.roster.picker.usual_places", lambda: {"Downloads": tmp_path})
    monkeypatch.setattr("platformdirs.user_pictures_path", lambda: tmp_path / "none")
    app.services.change_rosters({"transformers": (JAZZ, PROWL)})
    app.services.portraits.keep(JAZZ, GREEN)
    return app


def tap(app, *labels):
    for label in labels:
        app.tap(label)


def stored(app):
    """By name. No file is left over."""
    folder = app.services.folder.portraits
    found = {
        toy.name: jpeg for toy in app.services.rosters["transformers"] if (jpeg := Portraits(folder).of(toy))
    }
    assert len(list(folder.glob("*.jpg"))) == len(found)
    return found


@pytest.mark.slow
def test_a_new_toy_is_cut_from_the_picture_and_can_be_taken_again(start_app, monkeypatch, tmp_path):
    def assert_the_whole_toy_fills_it():
        pixels = np.asarray(decoded(stored(app)["Brawler"])).astype(int)
        toy = np.argwhere(pixels[..., 0] > pixels[..., 1] + 70) / len(pixels)  # far redder than the table
        assert toy.min() > 0 and toy.max() < 0.99 and np.ptp(toy, axis=0).max() > 0.7

    app = start_app(**plug_in(monkeypatch, film(tmp_path / "table.avi", room(ON_TOP))))
    tap(app, "Set up", WEBCAM, "Add toys", "Brawler")
    assert inspect(app, "toy-with-portrait", [LANDSCAPE]) == []
    app.tap("Save")
    assert_the_whole_toy_fills_it()
    tap(app, "Brawler", "Portrait", "No portrait", "Use it", "Save", "Brawler", "Save")
    assert stored(app) == {}
    tap(app, "Brawler", "Portrait", "From the camera")
    assert app.find("Use it") is None
    app.tap("Take the picture")
    assert inspect(app, "portrait-from-camera", SIZES) == []
    tap(app, "Use it", "Save")
    assert_the_whole_toy_fills_it()


@pytest.mark.slow
def test_it_follows_a_new_name_goes_with_its_toy_and_comes_back_with_undo(app):
    tap(app, "Toys", "Jazz")
    app.screen.name.text = "Meister"
    app.tap("Save")
    assert stored(app) == {"Meister": GREEN}
    tap(app, "Meister", "Delete")
    assert app.shows("Its portrait goes.")
    app.tap("Delete it")
    assert stored(app) == {}
    tap(app, "Undo", "Undo")
    assert stored(app) == {"Jazz": GREEN}


@pytest.mark.slow
def test_a_photo_is_framed_and_replaces_nothing_until_the_toy_is_saved(app):
    tap(app, "Toys", "Jazz", "Portrait", "From a file", "torn.jpg")
    assert app.shows("torn.jpg: it cannot be read as a picture")
    tap(app, "OK", "jazz.jpg", "Zoom in", "Zoom in")
    x, y = app.centre_of(app.screen.view)
    app.drag((x, y), (x, y + 300))
    app.tap("Back")
    assert app.shows("The new portrait is not kept.")
    tap(app, "Stay here", "Use it", "Back")
    assert app.shows("is not saved") and stored(app) == {"Jazz": GREEN}
    tap(app, "Stay here", "Save")
    assert is_red(decoded(stored(app)["Jazz"]), 0.5, 0.9)
    app.tap("Undo")
    assert stored(app) == {"Jazz": GREEN}


@pytest.mark.slow
def test_a_known_toy_that_gets_a_marker_keeps_its_portrait_unless_it_is_asked(app):
    def meet_jazz(*labels):
        app.shell.push(ToyScreen.meeting(app.shell, app.screen.workspace, 3, 5.0))
        app.wait(0.4)
        tap(app, *labels, "Jazz", "Save")

    app.tap("Toys")
    meet_jazz()
    assert stored(app) == {"Jazz": GREEN}
    app.tap("Undo")
    meet_jazz("Portrait", "From a file", "jazz.jpg", "Use it")
    assert app.shows("Its portrait is replaced.")
    app.tap("It is that toy")
    assert is_red(decoded(stored(app)["Jazz"]), 0.5, 0.1)


@pytest.mark.slow
def test_the_line_up_takes_a_portrait_and_undoes_it(app):
    tap(app, "Transformers D20", "Portraits")
    assert inspect(app, "portraits", [LANDSCAPE]) == []
    tap(app, "Prowl", "From a file", "jazz.jpg", "Turn", "Use it")
    assert is_red(decoded(stored(app)["Prowl"]), 0.9, 0.5)
    red, _, blue, _ = app.find("Prowl").portrait.texture.pixels[-4:]
    assert red > 200 and blue < 60
    app.tap("Undo")
    assert stored(app) == {"Jazz": GREEN}
