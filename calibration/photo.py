"""The whole method, for one picture."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from calibration.arrays import Picture
from calibration.diagnosis import flipped, looks_mirrored, why_no_anchors
from calibration.layout import Layout
from calibration.markers import grey
from calibration.pattern import fit_pattern
from calibration.priors import CameraHints
from calibration.problems import Fault, Problem, SurveyError
from calibration.search import search_markers
from calibration.survey import Survey, survey_detections


def survey_picture(picture: Picture, layout: Layout, *, focal_35mm: float | None = None) -> Survey:
    """Places every marker of the layout that the picture shows. Raises SurveyError when it cannot.

    `focal_35mm` is the focal length that a photo's EXIF gives, as for 35 mm film.
    """
    _check(picture)
    if focal_35mm is not None and not 0 < focal_35mm < math.inf:
        raise ValueError("The focal length must be a number of millimetres above zero")
    picture, problems = grey(picture), []
    found = search_markers(picture, layout)
    anchors = layout.anchors & {detection.marker for detection in found}
    if anchors != layout.anchors and looks_mirrored(picture, layout, len(anchors)):
        picture = flipped(picture)
        found = search_markers(picture, layout)
        problems.append(Problem(Fault.MIRRORED))
    elif not anchors and (cause := why_no_anchors(picture, layout)):
        raise SurveyError(cause)
    twice = duplicates(detection.marker for detection in found)
    problems += [Problem(Fault.DUPLICATE, (marker,)) for marker in twice]
    found = [detection for detection in found if detection.marker not in twice]
    found = [fit_pattern(picture, detection, layout.dictionary) or detection for detection in found]
    survey = survey_detections(
        found, layout, (picture.shape[1], picture.shape[0]), hints=CameraHints(focal_35mm)
    )
    return replace(survey, problems=(*problems, *survey.problems))


def _check(picture: Picture) -> None:
    # cv2.imread gives None for a file that it cannot read.
    is_bytes = isinstance(picture, np.ndarray) and picture.dtype == np.uint8 and picture.size
    if not (is_bytes and np.ndim(picture) > 1 and np.shape(picture)[2:] in ((), (3,), (4,))):
        raise ValueError("The picture must be a grey or BGR array of uint8, and not empty")


def duplicates(markers: Iterable[int]) -> list[int]:
    return sorted(marker for marker, count in Counter(markers).items() if count > 1)
