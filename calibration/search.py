"""Every way of looking for markers, in turn, for one picture."""

from calibration.arrays import Picture
from calibration.layout import Layout
from calibration.markers import evened, find_markers, first_zoom, second_zoom, usual_side_px
from calibration.pattern import Sighting, fit_pattern
from calibration.recovery import recover_markers


def sight_markers(picture: Picture, layout: Layout) -> list[Sighting]:
    """Quick fits of the layout's markers. One that is in the picture twice is given twice."""
    found = detect_markers(picture, layout)
    return found + recover_markers(picture, layout, found)


def detect_markers(picture: Picture, layout: Layout) -> list[Sighting]:
    """Only those whose outline is whole."""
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
