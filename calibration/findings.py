"""What a finished fit shows to be wrong with the set-up, and whether that is too much to measure by."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from calibration.adjustment import CURL, HEIGHT, LEAN, STRETCH, sheet_rise
from calibration.arrays import Floats
from calibration.heights import AS_STATED
from calibration.lens import FOCAL
from calibration.priors import TAPES
from calibration.problems import Fault, Problem
from calibration.robust_fit import RobustFit

NOTABLE_NOISE, WORST_NOISE = 8, 40  # times what the detections claim
NOTABLE_STRETCH = 0.004
SURE = 0.9  # a chance
# Any less is ordinary paper on ordinary carpet, which the fit allows for and nobody need get up to cure.
NOTABLE_RISE, NOTABLE_LEAN, NOTABLE_HEIGHT = 0.2, 0.09, 0.5  # in sides, as a sine, and in inches
ASTRAY = 0.02  # of the camera's distance; a marker that looks so far off the table is of another size
FEWEST_WITNESSES = 2
# As a logarithm, and 220 mm on 35 mm film. A fit goes further only to explain an anchor of another size.
LONGEST_FOCAL = 2.3
LEAST_SOUND_SHARE = 2 / 3  # of the anchors
MISREAD = 1 / 3  # a chance; of two tapes that disagree, each may be as likely as the other


def is_a_table(fit: RobustFit) -> bool:
    """Whether most of the anchors look like squares of their size on one surface."""
    anchors = [spec.anchor for spec in fit.adjustment.seen.specs]
    sound = (fit.noise < WORST_NOISE) & (np.abs(_height_shares(fit)) < ASTRAY) & ~_of_another_size(fit)
    return bool(fit.params[FOCAL] < LONGEST_FOCAL and np.mean(sound[anchors]) > LEAST_SOUND_SHARE)


def looks_cropped_or_squeezed(fit: RobustFit) -> bool:
    return any(fit.matches[prior].kinds[0, 0] < 1 / 2 for prior in ("principal point", "aspect"))


def sizes_disagree(fit: RobustFit, left_out: Sequence[Problem]) -> Problem | None:
    """When most figures cannot be their stated size, the anchors' size is in doubt, and so the scale."""
    seen, shares = fit.adjustment.seen, _height_shares(fit)
    figures = {
        detection.marker: shares[at]
        for at, detection in enumerate(seen.detections)
        if not seen.specs[at].anchor and at not in seen.next_rests
    }
    odd = {marker: 1 / (1 - share) for marker, share in figures.items() if share < -ASTRAY}
    sound = len(figures) - len(odd)
    odd |= {problem.markers[0]: problem.amount for problem in left_out if problem.fault is Fault.WRONG_SIZE}
    if len(odd) < max(FEWEST_WITNESSES, sound + 1):
        return None
    return Problem(Fault.SIZES_DISAGREE, tuple(sorted(odd)), float(np.median([*odd.values()])))


def findings(fit: RobustFit) -> Iterator[Problem]:
    yield from _on_anchors(fit)
    yield from _on_heights(fit)
    yield from _on_tapes(fit)
    if np.median(fit.noise) > NOTABLE_NOISE:
        yield Problem(Fault.POOR_FIT)
    if abs(fit.params[STRETCH]) > NOTABLE_STRETCH:
        yield Problem(Fault.STRETCHED_PRINT, amount=1 + float(fit.params[STRETCH]))
    if (remembered := fit.matches.get("remembered")) and remembered.kinds[-1, 0] > SURE:
        yield Problem(Fault.LENS_CHANGED)


def _on_anchors(fit: RobustFit) -> Iterator[Problem]:
    seen, own = fit.adjustment.seen, fit.posterior.means[fit.adjustment.own_rows]
    notable = (
        (sheet_rise(own[:, CURL]) > NOTABLE_RISE)
        | (np.linalg.norm(own[:, LEAN], axis=1) > NOTABLE_LEAN)
        | (np.abs(fit.heights) > NOTABLE_HEIGHT)
        | (fit.noise > NOTABLE_NOISE * np.median(fit.noise))
    )
    odd = _of_another_size(fit)
    for at, (detection, spec) in enumerate(zip(seen.detections, seen.specs, strict=True)):
        if spec.anchor and (odd[at] or notable[at]):
            yield Problem(Fault.ODD_ANCHOR if odd[at] else Fault.ANCHOR_CURLED, (detection.marker,))


def _on_heights(fit: RobustFit) -> Iterator[Problem]:
    if matched := fit.matches.get("heights"):
        for at, chance in zip(fit.priors.stated, matched.kinds[AS_STATED].sum(axis=0), strict=True):
            if chance < 1 - SURE:
                marker = fit.adjustment.seen.detections[at].marker
                yield Problem(Fault.HEIGHT_DROPPED, (marker,), float(fit.heights[at]))


def _on_tapes(fit: RobustFit) -> Iterator[Problem]:
    seen, matched = fit.adjustment.seen, fit.matches.get("tapes")
    if matched and len(matched.kinds) == len(TAPES):
        for ends, row, misread in zip(seen.tapes, fit.adjustment.tape_rows, matched.kinds[-1], strict=True):
            if misread > MISREAD:
                markers = tuple(seen.detections[end].marker for end in ends)
                yield Problem(Fault.TAPE_CONTRADICTED, markers, float(fit.posterior.means[row]))


def _of_another_size(fit: RobustFit) -> NDArray[np.bool_]:
    return np.asarray(fit.matches["noise"].kinds[-1] > 1 / 2)


def _height_shares(fit: RobustFit) -> Floats:
    return fit.adjustment.unpack(fit.params)[1][:, HEIGHT]
