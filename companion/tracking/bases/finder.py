"""From a tap on a model to the place of its base."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.ndimage import maximum_filter
from scipy.special import expit, softmax

from companion.geometry.bases import MM_PER_INCH, Base
from companion.geometry.pose import Inches, Point, Pose
from companion.tracking.bases.appearance import ModelAppearance
from companion.tracking.bases.evidence import PoseGrid, PoseScores, clarity
from companion.tracking.bases.fix import BaseFix
from companion.tracking.bases.patch import CameraSight, Complexes, Floats, views_of
from companion.tracking.bases.priors import NeighbourPrior, TapPrior
from companion.tracking.bases.rim import turns_between
from companion.tracking.output import TrackerOutput

MOST_VIEWS, MOST_CANDIDATES = 2, 30
LEAST_RIM = 16.0  # the score at which it is as likely as not that there is a rim at all
# Bases differ in bevel and thickness, which shows more the more that they lean; the rest is the picture's.
SHAPE_MM, LEAN_MM, BLUR_PX = 0.4, 0.8, 0.7
CONFIDENCE = 0.95


@dataclass(frozen=True, eq=False)
class BaseCandidates:
    centres_mm: Complexes  # from the tap
    headings: Floats
    rims: Floats  # the score of each one's outline and paint alone
    scores: Floats


def find_base(
    tracked: TrackerOutput, tap: Point, base: Base, neighbours: Iterable[BaseFix] = (), height: Inches = 0.0
) -> BaseFix:
    """The tap is on the base or the body, in the top-down picture. With no rim to be seen, it stays there.

    It keeps clear of `neighbours`, so leave out this model's own last fix and any that have gone.
    `height` is that of the scenery that it stands on.
    """
    pictures = views_of(tracked, tap, 0.0)
    if pictures:  # the top-down picture shows whatever is raised further from the camera than it is
        shift = pictures[0].lean * height
        tap = Point(tap.x - shift.real, tap.y - shift.imag)
    views = views_of(tracked, tap, height)[:MOST_VIEWS]
    prior = TapPrior(base, [view.lean for view in views] or [0j])
    fix = BaseFix(base, Pose(*tap), prior.uncertainty_mm / MM_PER_INCH, base.symmetry / 2, height=height)
    if views:
        found = _candidates(views, base, prior, NeighbourPrior(base, tap, neighbours, prior.reach_mm))
        if found.rims[found.scores.argmax()] >= LEAST_RIM:
            fix = _snapped(fix, found, views[0])
    appearances = (ModelAppearance(view, fix.placed) for view in views_of(tracked, fix.pose.point, height))
    return replace(fix, appearances=tuple(appearances))


def shown_at(tracked: TrackerOutput, place: Point, height: Inches) -> Point | None:
    """Where the top-down picture shows a raised place. None if no camera sees it."""
    if not (views := views_of(tracked, place, height)):
        return None
    shift = views[0].lean * height
    return Point(place.x + shift.real, place.y + shift.imag)


def _candidates(
    views: Sequence[CameraSight], base: Base, tap: TapPrior, neighbours: NeighbourPrior
) -> BaseCandidates:
    search, middle = PoseGrid(base, tap.reach_mm, views[0].px_per_mm), _stepped(views[0].place, tap.middle_mm)
    evidence = [PoseScores(replace(view, place=middle), search) for view in views]
    outline = np.mean([each.outline for each in evidence], axis=0)
    grid_mm = search.offsets_mm + tap.middle_mm
    likely = outline + np.mean([each.body for each in evidence], axis=0) + tap.score(grid_mm)
    peaks = _peaks(likely + neighbours.rough_score(grid_mm))
    turns, down, across = _between_cells(outline, peaks)
    offsets_mm = search.offsets_mm[peaks[1:]] + (across + 1j * down) / search.px_per_mm
    headings = search.headings[peaks[0]] + turns * base.symmetry / len(search.headings)
    paint = np.mean([each.paint(offsets_mm, headings) for each in evidence], axis=0)
    centres_mm = offsets_mm + tap.middle_mm
    scores = likely[peaks] + paint + neighbours.score(centres_mm, headings)
    return BaseCandidates(centres_mm, headings, (outline[peaks] + paint) / clarity(views[0]), scores)


def _peaks(scores: Floats) -> tuple[np.ndarray, ...]:
    cells = np.flatnonzero(scores == maximum_filter(scores, 3, mode=("wrap", "nearest", "nearest")))
    return np.unravel_index(cells[np.argsort(-scores.ravel()[cells])[:MOST_CANDIDATES]], scores.shape)


def _between_cells(scores: Floats, peaks: tuple[np.ndarray, ...]) -> list[Floats]:
    """Along each axis, where a parabola through a peak and its two neighbours is highest."""
    shifts = []
    for axis in np.eye(3, dtype=int)[..., None]:
        before, after = (
            scores.take(np.ravel_multi_index(tuple(peaks + way * axis), scores.shape, "wrap"))
            for way in (-1, 1)
        )
        bend = np.maximum(2 * scores[peaks] - before - after, 1e-3)
        shifts.append(((after - before) / (2 * bend)).clip(-0.5, 0.5))
    return shifts


def _snapped(at_tap: BaseFix, found: BaseCandidates, view: CameraSight) -> BaseFix:
    """The best candidate, with an uncertainty that takes in any serious rival."""
    base, best, chances = at_tap.base, found.scores.argmax(), softmax(found.scores)
    no_rim = expit(LEAST_RIM - found.rims[best])
    chances = np.append(chances * (1 - no_rim), no_rim)

    def covering(misses: Floats, with_no_rim: float) -> float:
        return float(
            np.quantile(np.append(misses, with_no_rim), CONFIDENCE, weights=chances, method="inverted_cdf")
        )

    px_per_mm = min(view.px_per_mm, PoseGrid(base, 0, view.px_per_mm).px_per_mm)
    own_mm = math.hypot(SHAPE_MM, LEAN_MM * abs(view.lean), BLUR_PX / px_per_mm)
    own_turn = math.degrees(4 * own_mm / base.length_mm) if base.symmetry else 0.0
    heading = float(found.headings[best])
    misses = abs(found.centres_mm - found.centres_mm[best]) / MM_PER_INCH
    turns = turns_between(base, found.headings, heading)
    return replace(
        at_tap,
        pose=Pose(*_stepped(at_tap.pose.point, found.centres_mm[best]), heading % 360),
        uncertainty=math.hypot(own_mm / MM_PER_INCH, covering(misses, at_tap.uncertainty)),
        heading_uncertainty=math.hypot(own_turn, covering(turns, at_tap.heading_uncertainty)),
        snapped=True,
    )


def _stepped(point: Point, step_mm: complex) -> Point:
    return Point(point.x + float(step_mm.real) / MM_PER_INCH, point.y + float(step_mm.imag) / MM_PER_INCH)
