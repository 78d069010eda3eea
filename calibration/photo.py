"""The whole method, for one picture."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from calibration.arrays import Floats, Picture
from calibration.diagnosis import flipped, looks_mirrored, other_dictionary
from calibration.layout import Layout
from calibration.lens import Lens
from calibration.markers import evened, find_markers, first_zoom, grey, second_zoom, usual_side_px
from calibration.pattern import SQUARE, Sighting, fit_pattern, homography, warp
from calibration.problems import Fault, Problem, SurveyError
from calibration.survey import Survey, survey_sightings

MOST_TURNS = 3
SAME_BOW_PX = 0.04


def survey_picture(picture: Picture, layout: Layout) -> Survey:
    """Places every marker of the layout that the picture shows. Raises SurveyError when it cannot."""
    _check(picture)
    picture, problems = grey(picture), []
    found = _sight_markers(picture, layout)
    anchors = layout.anchors & {sighting.marker for sighting in found}
    if anchors != layout.anchors and looks_mirrored(picture, layout, len(anchors)):
        picture = flipped(picture)
        found = _sight_markers(picture, layout)
        problems.append(Problem(Fault.MIRRORED))
    elif not anchors and (other := other_dictionary(picture, layout)):
        raise SurveyError(other)
    twice = duplicates(sighting.marker for sighting in found)
    problems += [Problem(Fault.DUPLICATE, (marker,)) for marker in twice]
    found = [sighting for sighting in found if sighting.marker not in twice]
    size = (picture.shape[1], picture.shape[0])

    def refit(lens: Lens) -> list[Sighting]:
        found[:] = [fit_pattern(picture, each, layout.dictionary, lens) or each for each in found]
        return found

    survey = survey_closely(found, refit, layout, size)
    return replace(survey, problems=(*problems, *survey.problems))


def survey_closely(
    rough: list[Sighting], refit: Callable[[Lens], list[Sighting]], layout: Layout, size: tuple[int, int]
) -> Survey:
    """The lens bends the markers' edges and the markers tell the lens, so the two are fitted by turns."""
    survey = survey_sightings(rough, layout, size)
    for _ in range(MOST_TURNS):
        lens = survey.camera.lens
        sightings = refit(lens)
        survey = survey_sightings(sightings, layout, size, survey)
        if (
            max(np.abs(_bowed(s, lens) - _bowed(s, survey.camera.lens)).max() for s in sightings)
            < SAME_BOW_PX
        ):
            break
    return survey


def _check(picture: Picture) -> None:
    # cv2.imread gives None for a file that it cannot read.
    is_bytes = isinstance(picture, np.ndarray) and picture.dtype == np.uint8 and picture.size
    if not (is_bytes and np.ndim(picture) > 1 and np.shape(picture)[2:] in ((), (3,), (4,))):
        raise ValueError("The picture must be a grey or BGR array of uint8, and not empty")


def _bowed(sighting: Sighting, lens: Lens) -> Floats:
    """Where a lens puts the middles of a marker's edges, given its corners."""
    ideal_from_own = np.linalg.inv(homography(lens.straightened(sighting.corners), SQUARE))
    return lens.pixels(warp(ideal_from_own, (SQUARE + np.roll(SQUARE, 1, axis=0)) / 2))


def duplicates(markers: Iterable[int]) -> list[int]:
    return sorted(marker for marker, count in Counter(markers).items() if count > 1)


def _sight_markers(picture: Picture, layout: Layout) -> list[Sighting]:
    found: list[Sighting] = []
    first, second = first_zoom(picture), second_zoom(picture, None)
    for searched, zoom in (
        (picture, first),
        (picture, second),
        (evened(picture, usual_side_px(picture)), first),
    ):
        for outline in find_markers(searched, layout.dictionary, zoom):
            if outline.marker in layout.markers and not any(map(outline.overlaps, found)):
                sighting = fit_pattern(picture, outline, layout.dictionary, quick=True, others=found)
                found += [sighting] if sighting else []
    return found
