"""From sightings of markers to their places on the table."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from calibration import adjustment as terms
from calibration.adjustment import Adjustment, Beliefs, own_part, shared_part
from calibration.arrays import Floats, as_complex, as_points
from calibration.beliefs import TAPED_SCALE_SIGMA, WIDE_LENS, Inquiry, usual_beliefs
from calibration.camera import Camera
from calibration.glimpse import Place, glimpse
from calibration.layout import Layout
from calibration.pattern import Sighting
from calibration.problems import Fault, Problem, SurveyError

FEWEST_ANCHORS = 3
# Where the first fit sets out from, for ordinary, narrow and wide lenses: the log focal length, the
# fisheye term, and a handicap in chi-squared for the rarer kind.
FIRST_LENSES = ((0.25, 0.0, 0), (0.8, 0.0, 0), (*WIDE_LENS, 4))
PRINT_SCALES = (0.45, 1.6)  # beyond these, a tape is a slip of the pen
TAPES_DISAGREE = 0.01  # as a share of their length
NOTABLE_NOISE, WORST_NOISE = 8, 40  # times what the sightings claim
NOTABLE_STRETCH = 0.004


@dataclass(frozen=True, eq=False)
class Survey:
    camera: Camera
    places: Mapping[int, Place]  # by marker
    covariance: Floats  # of x, y and heading in degrees, for each of `places` in turn
    print_scale: float
    problems: tuple[Problem, ...]
    fitted: Floats  # the fit's own terms, from which the next one sets out

    def moved(self, turn_degrees: float, shift: Floats) -> "Survey":
        """The same survey, with everything on the table turned about the origin and then shifted."""
        turn = math.radians(turn_degrees)
        cos, sin = math.cos(turn), math.sin(turn)
        rotation = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
        places = {}
        for marker, place in self.places.items():
            x, y = (rotation[:2, :2] @ (place.x, place.y) + shift).tolist()
            places[marker] = Place(x, y, (place.heading + turn_degrees) % 360, place.height)
        each = np.kron(np.eye(len(places)), rotation)
        covariance = each @ self.covariance @ each.T
        return replace(self, camera=self.camera.moved(turn, shift), places=places, covariance=covariance)

    def aligned_with(self, earlier: Mapping[int, Place], markers: Collection[int]) -> "Survey":
        """In the frame of an earlier survey, going by two or more markers that have not moved since."""
        ours, theirs = (
            np.array([complex(at[m].x, at[m].y) for m in markers]) for at in (self.places, earlier)
        )
        turn = np.angle(np.vdot(ours - ours.mean(), theirs - theirs.mean()))
        return self.moved(math.degrees(turn), as_points(theirs.mean() - ours.mean() * np.exp(1j * turn)))


def survey_sightings(
    sightings: Iterable[Sighting], layout: Layout, picture_size: tuple[int, int], start: Survey | None = None
) -> Survey:
    """Takes one sighting of each marker. An earlier survey through the same lens makes it quick.

    The origin is under the middle of the picture, and x runs to its right.
    """
    seen = {each.marker: each for each in sightings if each.marker in layout.markers}
    anchors = [seen[marker] for marker in sorted(layout.anchors & seen.keys())]
    if len(anchors) < FEWEST_ANCHORS:
        raise SurveyError(Problem(Fault.TOO_FEW_ANCHORS, tuple(anchor.marker for anchor in anchors)))
    figures = [seen[marker] for marker in sorted(seen.keys() - layout.anchors)]
    with np.errstate(all="ignore"), suppress(np.linalg.LinAlgError):
        if survey := _survey(anchors, figures, layout, picture_size, start):
            return survey
    raise SurveyError(Problem(Fault.NOT_A_TABLE, tuple(anchor.marker for anchor in anchors)))


def _survey(
    anchors: list[Sighting],
    figures: list[Sighting],
    layout: Layout,
    size: tuple[int, int],
    start: Survey | None,
) -> Survey | None:
    """None when no camera could have seen them so."""
    first, solution = _fit_anchors(anchors, layout, size, start)
    shared, camera = shared_part(solution.terms).copy(), first.camera(solution.terms)
    places = {anchor.marker: pose[:2] for anchor, pose in zip(anchors, solution.poses, strict=True)}
    scale = math.exp(shared[terms.SCALE])
    tapes, problems = _usable_tapes(layout, {marker: at / scale for marker, at in places.items()})
    used, heights = list(anchors), [0.0] * len(anchors)
    for figure in figures:
        look = glimpse(camera, figure, layout.markers[figure.marker].size * scale)
        if look.fault:
            problems.append(Problem(look.fault, (figure.marker,)))
        else:
            used.append(figure)
            heights.append(look.height)
    markers = [sighting.marker for sighting in used]
    adjustment, beliefs = _prepare(used, layout, size, shared)
    if tapes:
        beliefs.tapes = [(markers.index(a), markers.index(b), inches) for (a, b), inches in tapes.items()]
        beliefs.sigma[terms.SCALE] = TAPED_SCALE_SIGMA
    specs = [layout.markers[marker] for marker in markers]
    inquiry = Inquiry(adjustment, specs, beliefs, np.append(shared, [(height, 0, 0) for height in heights]))
    inquiry.settle_shapes()
    if not inquiry.noise < WORST_NOISE:
        return None
    inquiry.settle_heights()
    if not (
        np.isfinite(inquiry.solution.pose_covariance).all() and np.isfinite(inquiry.solution.poses).all()
    ):
        return None
    return _conclude(adjustment, inquiry, markers, len(anchors), problems)


def _prepare(
    sightings: Sequence[Sighting], layout: Layout, size: tuple[int, int], lens: Floats
) -> tuple[Adjustment, Beliefs]:
    specs = [layout.markers[sighting.marker] for sighting in sightings]
    adjustment = Adjustment(sightings, [spec.size for spec in specs], size, lens[terms.FOCAL])
    return adjustment, usual_beliefs(specs, layout.print_scale, wide=lens[terms.FISHEYE] > WIDE_LENS[1] / 2)


def _fit_anchors(
    anchors: Sequence[Sighting], layout: Layout, size: tuple[int, int], earlier: Survey | None
) -> tuple[Adjustment, terms.Solution]:
    """A rough camera, from the anchors alone."""
    trials = []
    for start, handicap in [(shared_part(earlier.fitted), 0)] if earlier else _guesses(anchors, layout, size):
        adjustment, beliefs = _prepare(anchors, layout, size, start)
        beliefs.noise *= 2
        if earlier:
            # Anchors alone say little of the focal length, so what the figures said of it last time is kept.
            beliefs.usual[terms.FOCAL], beliefs.sigma[terms.FOCAL] = start[terms.FOCAL], 0.02
        solution = adjustment.solve(beliefs, np.append(start, own_part(beliefs.usual)))
        trials.append((solution.cost + handicap, adjustment, solution))
    return min(trials, key=lambda trial: trial[0])[1:]


def _guesses(
    anchors: Sequence[Sighting], layout: Layout, size: tuple[int, int]
) -> Iterator[tuple[Floats, int]]:
    """The shared terms of a camera straight overhead, with each of the first lenses, and its handicap."""
    inches_per_px = np.mean([layout.markers[each.marker].size / each.side_px for each in anchors])
    for focal, fisheye, handicap in FIRST_LENSES:
        start = np.zeros(terms.SHARED)
        start[[terms.FOCAL, terms.FISHEYE]] = focal, fisheye
        start[terms.RANGE] = math.log(inches_per_px * math.hypot(*size) / 2)
        start[terms.SCALE] = math.log(layout.print_scale or 1)
        yield start, handicap


def _usable_tapes(
    layout: Layout, as_stated: Mapping[int, Floats]
) -> tuple[dict[tuple[int, int], float], list[Problem]]:
    problems, spans = [], {}
    for ends, inches in layout.tapes.items():
        if not as_stated.keys() >= set(ends):
            problems.append(Problem(Fault.TAPE_UNSEEN, ends))
            continue
        span = math.dist(as_stated[ends[0]], as_stated[ends[1]])
        if PRINT_SCALES[0] * span < inches < PRINT_SCALES[1] * span:
            spans[ends] = span
        else:
            problems.append(Problem(Fault.TAPE_CONTRADICTED, ends, span))
    scales = {ends: layout.tapes[ends] / span for ends, span in spans.items()}
    agreeing = {
        one: [e for e in scales if abs(scales[e] / scales[one] - 1) < TAPES_DISAGREE] for one in scales
    }
    trusted = max(scales, key=lambda ends: (len(agreeing[ends]), -abs(scales[ends] - 1)), default=None)
    if trusted is None:
        return {}, problems
    problems += [
        Problem(Fault.TAPE_CONTRADICTED, ends, span * scales[trusted])
        for ends, span in spans.items()
        if ends not in agreeing[trusted]
    ]
    return {ends: layout.tapes[ends] for ends in agreeing[trusted]}, problems


def _conclude(
    adjustment: Adjustment, inquiry: Inquiry, markers: list[int], anchors: int, problems: list[Problem]
) -> Survey:
    fit = inquiry.solution
    own = own_part(fit.terms)
    problems += [
        Problem(Fault.ANCHOR_CURLED, (markers[row],)) for row in sorted(inquiry.misshapen) if row < anchors
    ]
    problems += [
        Problem(Fault.HEIGHT_DROPPED, (markers[row],), float(own[row, terms.HEIGHT]))
        for row in sorted(inquiry.heights_dropped)
    ]
    if inquiry.noise > NOTABLE_NOISE:
        problems.append(Problem(Fault.POOR_FIT))
    if abs(fit.terms[terms.STRETCH]) > NOTABLE_STRETCH:
        problems.append(Problem(Fault.STRETCHED_PRINT, amount=1 + float(fit.terms[terms.STRETCH])))
    places = {
        marker: Place(x, y, math.degrees(heading) % 360, height)
        for marker, (x, y, heading), height in zip(
            markers, fit.poses.tolist(), own[:, terms.HEIGHT].tolist(), strict=True
        )
    }
    return Survey(
        adjustment.camera(fit.terms),
        places,
        _relative_to_anchors(fit.pose_covariance, fit.poses, anchors),
        math.exp(fit.terms[terms.SCALE]),
        tuple(problems),
        fit.terms,
    )


def _relative_to_anchors(covariance: Floats, poses: Floats, anchors: int) -> Floats:
    """Takes out the doubt about where the whole table lies, which no gap feels, and turns to degrees."""
    rigid = np.tile(np.eye(3), (len(poses), 1, 1))
    rigid[:, :2, 2] = as_points(1j * as_complex(poses))
    rigid = rigid.reshape(-1, 3)
    counted = np.zeros_like(poses)
    counted[:anchors, :2] = 1
    relative = np.eye(len(rigid)) - rigid @ np.linalg.pinv(rigid * counted.reshape(-1, 1))
    relative[2::3] *= math.degrees(1)
    return np.asarray(relative @ covariance @ relative.T)
