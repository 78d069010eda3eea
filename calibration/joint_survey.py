"""One table from several cameras' surveys. docs/internals/several-cameras.md gives the method."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from calibration.adjustment import HEIGHT, OWN, SCALE, SHARED, camera_of
from calibration.arrays import Floats, block_diag
from calibration.camera import Camera
from calibration.evidence import MARKER_HEIGHT, OF_THE_TABLE, POSE, QUANTITIES, Gaussian
from calibration.frames import moved_places, relative_to_anchors, rigid_motions
from calibration.joint_priors import observed, with_stated_lengths
from calibration.layout import Layout
from calibration.marker_pose import Place
from calibration.problems import Problem
from calibration.similarity import fit_similarity
from calibration.survey import Survey

FEWEST_SHARED = 2  # markers, by which a camera is joined to the others
# How far out a camera's frame may be, once roughly laid on the others, in inches and radians. Any wider, and
# a turn of all the frames together would leak into the gaps, since the sums are only right to first order.
FRAME_SIGMAS = np.array([10, 10, 0.02])
# How far two cameras' accounts of a marker may differ for reasons that neither fit knows of.
SLACK = np.array([0.005, 0.005, 0.001, 0.01, 0.003, 0.003, 0.003, 0.003, 0.003])
TABLE_SLACK = np.array([0.0002, 0.005])
USUAL_MISFIT = 3  # a mean square, in sigmas; accounts that differ by more are held together less tightly
REWEIGHINGS = 3


@dataclass(frozen=True, eq=False)
class JointSurvey:
    cameras: tuple[Camera, ...]  # one for each survey
    places: Mapping[int, Place]  # by marker, the anchors first
    covariance: Floats  # of x, y and heading in degrees, for each of `places` in turn
    print_scale: float
    problems: tuple[Problem, ...]  # with the tapes, and with the heights of toys that several cameras see

    def aligned_with(self, earlier: Mapping[int, Place], markers: Collection[int]) -> "JointSurvey":
        """In the frame of an earlier survey, going by two or more markers that have not moved since."""
        ours, theirs = ([(at[m].x, at[m].y) for m in markers] for at in (self.places, earlier))
        *shift, turn_degrees, _ = fit_similarity(ours, theirs)
        cameras = tuple(each.moved(math.radians(turn_degrees), np.array(shift)) for each in self.cameras)
        places, covariance = moved_places(self.places, self.covariance, turn_degrees, np.array(shift))
        return replace(self, cameras=cameras, places=places, covariance=covariance)


def join_surveys(
    surveys: Sequence[Survey], layout: Layout, markers: Sequence[Collection[int]] | None = None
) -> JointSurvey:
    """In the frame of the first. `markers` says which of each survey's to use, if some are out of date.

    The surveys must be of one table at one moment. Raises ValueError unless shared markers link them all.
    """
    used = [
        [m for m in survey.places if m in layout.markers and (markers is None or m in markers[at])]
        for at, survey in enumerate(surveys)
    ]
    views = Counter(marker for each in used for marker in each)
    shares = {marker: np.full(OWN, 1 / count) for marker, count in views.items()}
    # Two views show a toy's height, so whether it stands as stated is judged afresh.
    stated = {m: spec.heights for m, spec in layout.markers.items() if views[m] > 1 and spec.heights}
    for marker in stated:
        shares[marker][HEIGHT] = 0
    alone = [
        _evidence(survey, {m: shares[m] for m in each}, len(surveys))
        for survey, each in zip(surveys, used, strict=True)
    ]
    frames = _rough_frames(alone, used)
    parts = [_in_frame(each, frame) for each, frame in zip(alone, frames, strict=True)]
    starts = np.cumsum([0, *(len(part.mean) for part in parts)])
    state = Gaussian(np.concatenate([p.mean for p in parts]), block_diag(*(p.covariance for p in parts)))

    accounts: dict[int, list[np.ndarray]] = {
        m: [] for m in sorted(views, key=lambda m: (m not in layout.anchors, m))
    }
    for start, each in zip(starts, used, strict=False):
        for at, marker in enumerate(each):
            accounts[marker].append(start + at * QUANTITIES + np.arange(QUANTITIES))
    for of_marker in accounts.values():  # the best stands for them all
        of_marker.sort(key=lambda each: state.covariance[each[MARKER_HEIGHT], each[MARKER_HEIGHT]])
    cameras = starts[1:, None] + np.arange(-SHARED - 3, 0)
    state = _agreed(state, [*accounts.values()], cameras[:, OF_THE_TABLE])

    rows = np.array([each[0][: MARKER_HEIGHT + 1] for each in accounts.values()])
    kept = np.append(rows, cameras)
    state = Gaussian(state.mean[kept], state.covariance[np.ix_(kept, kept)])
    state, problems = with_stated_lengths(state, [*accounts], stated, layout)
    joint = _conclude(state, [*accounts], layout, surveys, frames)
    return replace(joint, problems=tuple(problems)).aligned_with(surveys[0].places, used[0])


def _evidence(survey: Survey, prior_shares: Mapping[int, Floats], cameras: int) -> Gaussian:
    if survey.evidence is None or len(prior_shares) < FEWEST_SHARED:
        raise ValueError(f"Each survey must be a camera's, and give {FEWEST_SHARED} markers or more")
    return survey.evidence.given(prior_shares, 1 / cameras)


def _rough_frames(alone: Sequence[Gaussian], used: Sequence[Sequence[int]]) -> Floats:
    """For each camera, the shift and the turn in radians that lay its markers on the others'."""
    points = [
        dict(zip(markers, each.mean[:-SHARED].reshape(-1, QUANTITIES)[:, :2] @ (1, 1j), strict=True))
        for each, markers in zip(alone, used, strict=True)
    ]
    frames, laid, waiting = np.zeros((len(alone), 3)), points[0], [*range(1, len(alone))]
    while waiting:
        camera = max(waiting, key=lambda at: len(laid.keys() & points[at].keys()))
        both = [marker for marker in points[camera] if marker in laid]
        if len(both) < FEWEST_SHARED:
            raise ValueError(f"Each survey must share {FEWEST_SHARED} markers or more with the others")
        ours, theirs = ([(at[m].real, at[m].imag) for m in both] for at in (points[camera], laid))
        x, y, turn_degrees, _ = fit_similarity(ours, theirs)
        frames[camera] = x, y, math.radians(turn_degrees)
        laid = {
            m: p * np.exp(1j * frames[camera, 2]) + complex(x, y) for m, p in points[camera].items()
        } | laid
        waiting.remove(camera)
    return frames


def _in_frame(alone: Gaussian, frame: Floats) -> Gaussian:
    """Moved there, with three more quantities at the end for how far that frame is out."""
    x, y, turn = frame
    markers = np.arange(len(alone.mean) - SHARED).reshape(-1, QUANTITIES)
    each = np.eye(QUANTITIES)
    each[:2, :2] = [[math.cos(turn), -math.sin(turn)], [math.sin(turn), math.cos(turn)]]
    mixing = block_diag(*[each] * len(markers), np.eye(SHARED + 3))
    mean = mixing @ np.append(alone.mean, np.zeros(3))
    mean[markers[:, POSE]] += x, y, turn
    mixing[markers[:, POSE].ravel(), -3:] = rigid_motions(mean[markers[:, POSE]])
    return Gaussian(mean, mixing @ block_diag(alone.covariance, np.diag(FRAME_SIGMAS**2)) @ mixing.T)


def _agreed(state: Gaussian, accounts: Sequence[Sequence[np.ndarray]], tables: np.ndarray) -> Gaussian:
    """Given that every account of a marker is of the same thing, and every camera looks at the same table."""
    pairs = np.array([(best, other) for best, *others in accounts for other in others], int)
    pairs = pairs.reshape(-1, 2, QUANTITIES)
    first = np.append(pairs[:, 0], np.tile(tables[0], len(tables) - 1))
    second = np.append(pairs[:, 1], tables[1:])
    markers = np.arange(len(pairs) * QUANTITIES).reshape(-1, QUANTITIES)
    differences = state.mean[first] - state.mean[second]
    differences[markers[:, 2]] = (differences[markers[:, 2]] + math.pi) % math.tau - math.pi
    cross = state.covariance[:, first] - state.covariance[:, second]
    slack = np.append(np.tile(SLACK, len(pairs)), np.tile(TABLE_SLACK, len(tables) - 1))
    spread = cross[first] - cross[second] + np.diag(slack**2)
    for _ in range(REWEIGHINGS):
        spread = _loosened(spread, differences, markers)
    return observed(state, cross, spread, -differences)


def _loosened(spread: Floats, differences: Floats, blocks: np.ndarray) -> Floats:
    """Widens the block that the rest explain worst, and any nearly as bad, until it is no longer odd."""
    precision = np.linalg.inv(spread)
    within = blocks[:, :, None], blocks[:, None]
    given_the_rest, pulls = np.linalg.inv(precision[within]), (precision @ differences)[blocks]
    misfits = np.einsum("bi,bij,bj->b", pulls, given_the_rest, pulls) / QUANTITIES
    odd = misfits > max(USUAL_MISFIT, misfits.max(initial=0) / 2)
    spread = spread.copy()
    spread[within] += given_the_rest * (odd * (misfits - 1))[:, None, None]
    return spread


def _conclude(
    state: Gaussian, markers: Sequence[int], layout: Layout, surveys: Sequence[Survey], frames: Floats
) -> JointSurvey:
    """From each marker's pose and height, each camera's parameters and frame, and the log of the scale."""
    rows = np.arange(len(markers) * 4).reshape(-1, 4)
    scale = math.exp(state.mean[-1])
    values = state.mean[rows] * (scale, scale, 1, scale)
    slopes = np.eye(len(state.mean))[rows[:, POSE]] * np.array([scale, scale, 1])[:, None]
    slopes[:, :2, -1] = values[:, :2]
    slopes = slopes.reshape(-1, len(state.mean))
    anchors = len(layout.anchors.intersection(markers))
    covariance = relative_to_anchors(slopes @ state.covariance @ slopes.T, values[:, POSE], anchors)
    places = {
        marker: Place(x, y, math.degrees(heading) % 360, height)
        for marker, (x, y, heading, height) in zip(markers, values.tolist(), strict=True)
    }
    cameras = []
    for survey, frame, params in zip(
        surveys, frames, state.mean[rows.size : -1].reshape(len(surveys), -1), strict=True
    ):
        shared, correction = params[:SHARED].copy(), params[SHARED:]
        shared[SCALE] = state.mean[-1]
        camera = camera_of(shared, survey.camera.size_px).moved(frame[2], frame[:2] * scale)
        cameras.append(_as_knocked(camera.moved(correction[2], correction[:2] * scale), survey))
    return JointSurvey(tuple(cameras), places, covariance, scale, ())


def _as_knocked(camera: Camera, survey: Survey) -> Camera:
    """A survey's camera may have been followed through a knock since its fit. This one moves as that did."""
    assert survey.evidence
    count, places = len(survey.evidence.markers), survey.places
    in_fit = survey.evidence.poses.values.reshape(-1, 3)[:count, :2].tolist()
    *shift, turn_degrees, _ = fit_similarity(
        in_fit, [(places[m].x, places[m].y) for m in survey.evidence.markers]
    )
    then = camera_of(survey.evidence.shared, camera.size_px).moved(
        math.radians(turn_degrees), np.array(shift)
    )
    turn = camera.table_from_camera @ then.table_from_camera.T
    position = camera.position + turn @ (survey.camera.position - then.position)
    return Camera(camera.lens, turn @ survey.camera.table_from_camera, position)
