"""From detections of markers to their places on the table."""

import math
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from calibration.adjustment import (
    HEIGHT,
    LENS,
    OWN,
    SCALE,
    Adjustment,
    Observations,
    camera_of,
    distance_to_table,
    seen_from,
)
from calibration.arrays import Floats
from calibration.camera import Camera
from calibration.evidence import Evidence
from calibration.findings import findings, is_a_table, looks_cropped_or_squeezed, sizes_disagree
from calibration.first_guess import first_guess
from calibration.frames import moved_places, relative_to_anchors
from calibration.layout import Layout
from calibration.lens import LENS_PARAMS, LensEstimate
from calibration.marker_pose import Place, estimate_pose, place_at
from calibration.pattern import RefinedDetection
from calibration.priors import CameraHints, Priors
from calibration.problems import Fault, Problem, SurveyError
from calibration.robust_fit import FitStart, RobustFit
from calibration.similarity import fit_similarity
from calibration.tapes import usable_tapes

FEWEST_ANCHORS = 3
NO_HINTS = CameraHints()


@dataclass(frozen=True, eq=False)
class Survey:
    camera: Camera
    places: Mapping[int, Place]  # by marker
    covariance: Floats  # of x, y and heading in degrees, for each of `places` in turn
    print_scale: float
    problems: tuple[Problem, ...]
    fitted: FitStart  # the next fit sets out from it
    lens_covariance: Floats = field(default_factory=lambda: np.eye(LENS_PARAMS))  # by default, unknown
    evidence: Evidence | None = None  # for joining it with other cameras' surveys

    @property
    def lens_estimate(self) -> LensEstimate:
        return LensEstimate(self.camera.lens, self.lens_covariance)

    def moved(self, turn_degrees: float, shift: Floats) -> "Survey":
        """The same survey, with everything on the table turned about the origin and then shifted."""
        places, covariance = moved_places(self.places, self.covariance, turn_degrees, shift)
        camera = self.camera.moved(math.radians(turn_degrees), shift)
        return replace(self, camera=camera, places=places, covariance=covariance)

    def aligned_with(self, earlier: Mapping[int, Place], markers: Collection[int]) -> "Survey":
        """In the frame of an earlier survey, going by two or more markers that have not moved since."""
        ours, theirs = ([(at[m].x, at[m].y) for m in markers] for at in (self.places, earlier))
        x, y, turn_degrees, _ = fit_similarity(ours, theirs)
        return self.moved(turn_degrees, np.array([x, y]))


def survey_detections(
    detections: Iterable[RefinedDetection],
    layout: Layout,
    picture_size: tuple[int, int],
    earlier: Survey | None = None,
    hints: CameraHints = NO_HINTS,
    past: Sequence[RefinedDetection] = (),
) -> Survey:
    """Takes one detection of each marker. An earlier survey of the same layout makes it quick.

    Detections of where the toys rested before, oldest first, tell more of the lens.
    The origin is under the middle of the picture, and x runs to its right.
    """
    seen = {each.marker: each for each in detections if each.marker in layout.markers}
    anchors = [seen[marker] for marker in sorted(layout.anchors & seen.keys())]
    markers = tuple(anchor.marker for anchor in anchors)
    if len(anchors) < FEWEST_ANCHORS:
        raise SurveyError(Problem(Fault.TOO_FEW_ANCHORS, markers))
    figures = [seen[marker] for marker in sorted(seen.keys() - layout.anchors)]
    with np.errstate(all="ignore"), suppress(np.linalg.LinAlgError):
        alone = Observations(anchors, [layout.markers[m] for m in markers], picture_size, layout.print_scale)
        start = _start_from(earlier, seen) if earlier else first_guess(alone, hints)
        fit, problems = _fit(alone, figures, past, layout, start, hints)
        if doubt := sizes_disagree(fit, problems):
            fit, problems = _fit(alone, (), (), layout, start, hints)
            problems.append(doubt)
        survey = _conclude(fit, problems)
        if is_a_table(fit) and np.isfinite(survey.covariance).all():
            return survey
    raise SurveyError(Problem(Fault.NOT_A_TABLE, markers))


def _start_from(earlier: Survey, seen: Mapping[int, RefinedDetection]) -> FitStart:
    """A marker that has been detected again is most likely as bent and as noisy as it was."""
    start = earlier.fitted
    again: dict[Hashable, Floats] = {
        seen[old.marker]: start.sites[old] for old in reversed([*start.own]) if old.marker in seen
    }
    return replace(start, shared=seen_from(earlier.camera, start.shared), sites={**again, **start.sites})


def _fit(
    anchors: Observations,
    figures: Sequence[RefinedDetection],
    past: Sequence[RefinedDetection],
    layout: Layout,
    start: FitStart,
    hints: CameraHints,
) -> tuple[RobustFit, list[Problem]]:
    """Fits the markers and tapes that a rough camera finds plausible, and lists faults in the rest."""
    camera, scale = camera_of(start.shared, anchors.picture_size), math.exp(start.shared[SCALE])
    places = {anchor.marker: place_at(camera, anchor, 0) for anchor in anchors.detections}
    tapes, problems = usable_tapes(layout, {m: complex(at.x, at.y) / scale for m, at in places.items()})
    used, own, distance = list(anchors.detections), dict(start.own), float(distance_to_table(start.shared))
    rows = {marker: row for row, marker in enumerate(places)}
    ends = {(rows[a], rows[b]): inches for (a, b), inches in tapes.items()}
    next_rests: dict[int, int] = {}
    for detection in (*figures, *(each for each in reversed(past) if each.marker in layout.markers)):
        marker, is_past = detection.marker, detection not in figures
        if detection not in own:  # or it was plausible last time
            estimate = estimate_pose(camera, detection, layout.markers[marker].size * scale)
            if not estimate.fault:
                own[detection] = np.eye(OWN)[HEIGHT] * estimate.height / distance
            elif not is_past:
                problems.append(
                    Problem(estimate.fault, (marker,), 1 / (1 - estimate.height / camera.position[2]))
                )
        if detection in own and (marker in rows or not is_past):
            next_rests |= {len(used): rows[marker]} if is_past else {}
            rows[marker] = len(used)
            used.append(detection)
    specs = [layout.markers[detection.marker] for detection in used]
    adjustment = Adjustment(
        replace(anchors, detections=used, specs=specs, tapes=ends, next_rests=next_rests),
        start.nominal_distance,
    )
    return _settled(adjustment, Priors(adjustment, hints), replace(start, own=own)), problems


def _settled(adjustment: Adjustment, priors: Priors, start: FitStart) -> RobustFit:
    fit = RobustFit(adjustment, priors, start)
    fit.settle()
    if not start.held:
        return fit
    if not looks_cropped_or_squeezed(fit):
        # That freedom was not needed, and may have led the other priors astray.
        again = _settled(adjustment, priors, replace(start, held={}))
        if not looks_cropped_or_squeezed(again):
            return again
    fit.release()
    return fit


def _conclude(fit: RobustFit, problems: list[Problem]) -> Survey:
    adjustment, seen = fit.adjustment, fit.adjustment.seen
    count = len(seen.detections) - len(seen.next_rests)
    poses, cautious = fit.poses.values.reshape(-1, 3), fit.cautious()
    noise = adjustment.pose_noise(poses[:, 2], fit.noise)
    covariance = cautious.covariance_of(fit.poses) + noise
    places = {
        detection.marker: Place(x, y, math.degrees(heading) % 360, height)
        for detection, (x, y, heading), height in zip(
            seen.detections[:count], poses.tolist(), fit.heights.tolist(), strict=False
        )
    }
    camera = camera_of(fit.params, seen.picture_size)
    anchors = sum(spec.anchor for spec in seen.specs)
    return Survey(
        camera,
        places,
        relative_to_anchors(covariance[: 3 * count, : 3 * count], poses[:count], anchors),
        math.exp(fit.params[SCALE]) if seen.tapes else seen.print_scale or 1.0,
        (*problems, *findings(fit)),
        fit.as_start(),
        cautious.covariance[LENS, LENS],
        Evidence.of(fit, tuple(places), noise),
    )
