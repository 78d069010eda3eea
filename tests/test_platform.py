"""What the installed wheels must have, on whichever system runs the tests."""

import av
import cv2

from companion.tracking.sources.webcams import BACKEND


def test_opencv_has_the_backend_that_opens_this_systems_webcams():
    assert cv2.videoio_registry.hasBackend(BACKEND)


def test_pyav_decodes_what_phones_and_network_cameras_send():
    assert {"h264", "hevc", "mjpeg"} <= av.codecs_available
