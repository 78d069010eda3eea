import numpy as np
import pytest

from calibration import Fault, SurveyError, survey_picture
from calibration.diagnosis import white_on_black
from companion.tracking.tracker import layout_of
from companion.virtual.render import render
from tests.tracking.truth import small_scene


def test_anchors_printed_white_on_black_are_named():
    scene = small_scene()
    with pytest.raises(SurveyError) as raised:
        survey_picture(255 - render(scene), layout_of(scene.table))
    assert raised.value.problem.fault is Fault.INVERTED
    assert raised.value.problem.markers == scene.table.anchors


def test_an_ordinary_or_an_empty_picture_is_not_called_inverted():
    scene = small_scene()
    for picture in (render(scene), np.zeros((200, 300), np.uint8)):
        assert white_on_black(picture, layout_of(scene.table)) is None
