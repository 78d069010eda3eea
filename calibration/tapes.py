"""Which tape measurements are worth giving to the fit."""

from collections.abc import Mapping

from calibration.layout import Layout
from calibration.problems import Fault, Problem

PRINT_SCALES = (0.45, 1.6)  # beyond these, a tape is a slip of the pen
TAPES_DISAGREE = 0.03  # as a share of their length; the fit itself judges any nearer than this


def usable_tapes(
    layout: Layout, as_stated: Mapping[int, complex]
) -> tuple[dict[tuple[int, int], float], list[Problem]]:
    """Given where the anchors would be if they had been printed at their stated size."""
    problems, spans = [], {}
    for ends, inches in layout.tapes.items():
        if not as_stated.keys() >= set(ends):
            problems.append(Problem(Fault.TAPE_UNSEEN, ends))
            continue
        span = abs(as_stated[ends[0]] - as_stated[ends[1]])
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
