from dataclasses import replace
from types import SimpleNamespace

import pytest

from companion.projector.projector import KNOCKED, NOT_LINED_UP, State
from companion.projector.reading import Failure
from companion.ui.display_control import DisplayStatus
from companion.virtual.projected_table import ProjectedTable
from tests.projector.conftest import small_projector
from tests.projector.pages import PaintedPage
from tests.tracking.truth import small_scene

FILM_EVERY_S = 0.45


class LitCamera:
    name, live = "Webcam", True

    def __init__(self, scene):
        self.world = ProjectedTable(scene, small_projector(scene, width=32))
        self.services, self._page, self._frame = None, PaintedPage(self.world.projector.size_px), None

    def read(self):
        now_s = self.services.clock()
        if (picture := self._page.picture(self.services.projector.light, None, now_s)) is not None:
            self.world.show(picture, now_s)
        if self._frame is None or now_s > self._frame.time_s + FILM_EVERY_S:
            self._frame = self.world.film(now_s)
        return replace(self._frame, time_s=now_s)

    def close(self):
        pass


@pytest.mark.slow
def test_the_projector_from_its_address_to_a_knock(tour):
    status, camera = (
        DisplayStatus(("192.168.100.200:8600",), "w" * 22, 0, ("4821",)),
        LitCamera(small_scene()),
    )
    displays = SimpleNamespace(
        status=status, speech=None, allow=(allowed := []).append, start=str, stop=str, revoke=str
    )
    app, look = tour(displays=displays, camera_flag="Webcam", open_source=lambda _: camera)
    camera.services, projector = app.services, app.services.projector
    app.services.change_table(small_scene().table)
    look("projector-address", "Settings", "TV and projector", "Projector")
    app.tap("Let in 4821")
    assert allowed == ["4821"] and "192.168.100.200:8600/projector" in app.texts()

    displays.status, projector.pages = replace(status, waiting=()), 1
    app.wait(0.5)
    app.tap("Line up")
    projector.pages = 0
    app.wait(0.2)
    projector.pages = 1
    app.wait(0.5)
    assert Failure.NO_PAGE.value in app.texts()
    look("projector-failed")
    app.tap("Line up")
    app.wait(3)
    look("projector-lining-up")
    app.wait_until(lambda: projector.state is State.LINED_UP, 30)
    app.wait(1.5)
    assert any("It misses the floor by anchor" in text for text in app.texts())
    look("projector-lined-up")

    camera.world.projector = camera.world.projector.knocked(1.5)
    app.wait_until(lambda: projector.state is State.KNOCKED, 20)
    assert {KNOCKED, "It has moved"} <= set(app.texts())
    app.tap("Line up again")


@pytest.mark.slow
def test_lining_up_goes_on_after_back_and_a_failure_is_told_there(tour):
    status, camera = DisplayStatus(("192.168.100.200:8600",), "w" * 22, 0, ()), LitCamera(small_scene())
    displays = SimpleNamespace(status=status, speech=None, start=str, stop=str, revoke=str)
    app, look = tour(displays=displays, camera_flag="Webcam", open_source=lambda _: camera)
    camera.services, projector = app.services, app.services.projector
    app.services.change_table(small_scene().table)
    projector.pages = 1
    for label in ("Settings", "TV and projector", "Projector"):
        app.tap(label)
    app.wait(1)
    app.tap("Line up")
    app.tap("Back")
    app.wait(1)
    assert projector.state is State.LINING_UP
    projector.pages = 0
    app.wait(0.3)
    assert NOT_LINED_UP in app.texts()
    look("projector-page-closed", "Projector")
    assert Failure.NO_PAGE.value in app.texts()
