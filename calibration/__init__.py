"""Pixels to table inches, from printed markers alone."""

from calibration.camera import Camera
from calibration.joint_survey import JointSurvey, join_surveys
from calibration.layout import Layout, MarkerSpec
from calibration.lens import LensEstimate
from calibration.marker_pose import Place
from calibration.photo import survey_picture
from calibration.problems import Fault, Problem, SurveyError
from calibration.similarity import fit_similarity
from calibration.survey import FEWEST_ANCHORS, Survey
from calibration.video.state import MarkerQuality, MarkerState, SurveyUpdate
from calibration.video.track_set import MOST_IN_VIEW
from calibration.video.video_survey import VideoSurvey

__all__ = [
    "FEWEST_ANCHORS",
    "MOST_IN_VIEW",
    "Camera",
    "Fault",
    "JointSurvey",
    "Layout",
    "LensEstimate",
    "MarkerQuality",
    "MarkerSpec",
    "MarkerState",
    "Place",
    "Problem",
    "Survey",
    "SurveyError",
    "SurveyUpdate",
    "VideoSurvey",
    "fit_similarity",
    "join_surveys",
    "survey_picture",
]
