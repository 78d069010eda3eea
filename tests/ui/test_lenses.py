"""A camera's lens is kept from one sitting to the next."""

from dataclasses import replace

import pytest

from companion.storage.lens_file import load_lenses
from companion.tracking.frames import Frame
from companion.virtual.render import render
from tests.ui.screens.setup.filming import room


class Still:
    name, live = "Webcam", False

    def __init__(self, scene, camera_id):
        self._frame = Frame(render(scene), 0.0, camera_id=camera_id)

    def read(self):
        return self._frame

    def close(self):
        pass


def sitting(start_app, scene, camera_id="usb:Webcam"):
    app = start_app(camera_flag="Webcam", open_source=lambda _: Still(scene, camera_id))
    app.tap("Set up")
    app.wait_until(lambda: app.services.tracking.tracked.lens)
    tracked, changed = app.services.tracking.tracked, app.shows("sees differently")
    app.close()
    return tracked.snapshot.expected_error, changed, load_lenses(app.services.folder.lenses).lenses


@pytest.mark.slow
def test_a_cameras_lens_is_saved(start_app):
    assert [camera for camera, _ in sitting(start_app, room())[2]] == ["usb:Webcam"]


@pytest.mark.slow
def test_a_lens_is_remembered_for_a_camera_until_it_no_longer_fits(start_app):
    scene = room()
    assert sitting(start_app, scene, camera_id=None)[2] == []  # a file
    (first, _, _), (second, changed, lenses) = (sitting(start_app, scene) for _ in range(2))
    assert second < first and not changed
    assert [(camera, lens.size_px) for camera, lens in lenses] == [("usb:Webcam", (1280, 720))]

    bulging = replace(scene.camera, lens=replace(scene.camera.lens, radial=(-0.25, 0.08)))
    assert [sitting(start_app, replace(scene, camera=bulging))[1] for _ in range(2)] == [True, False]
