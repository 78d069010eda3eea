"""Pixels to table inches, from printed markers alone."""

from calibration.camera import Camera
from calibration.layout import Layout, MarkerSpec
from calibration.marker_pose import Place
from calibration.photo import survey_picture
from calibration.problems import Fault, Problem, SurveyError
from calibration.survey import Survey

__all__ = [
    "Camera",
    "Fault",
    "Layout",
    "MarkerSpec",
    "Place",
    "Problem",
    "Survey",
    "SurveyError",
    "survey_picture",
]
