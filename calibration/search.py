"""Every way of looking for markers, in turn, for one picture."""

from calibration.arrays import Picture
from calibration.layout import Layout
from calibration.markers import evened, find_markers, first_zoom, second_zoom, usual_side_px
from calibration.pattern import RefinedDetection, fit_pattern
from calibration.recovery import recover_markers


def search_markers(picture: Picture, layout: Layout) -> list[RefinedDetection]:
    """Quick fits of the layout's markers. One that is in the picture twice is given twice."""
    found = detect_markers(picture, layout)
    return found + recover_markers(picture, layout, found)


def detect_markers(picture: Picture, layout: Layout) -> list[RefinedDetection]:
    """Only those whose outline is whole."""
    found: list[RefinedDetection] = []
    first, second = first_zoom(picture), second_zoom(picture, None)
    for searched, zoom in (
        (picture, first),
        (picture, second),
        (evened(picture, usual_side_px(picture)), first),
    ):
        for outline in find_markers(searched, layout.dictionary, zoom):
            if outline.marker in layout.markers and not any(map(outline.overlaps, found)):
                detection = fit_pattern(picture, outline, layout.dictionary, quick=True, others=found)
                found += [detection] if detection else []
    return found
