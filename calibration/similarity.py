"""Laying one set of points in a plane onto another."""

import cmath
import math
from collections.abc import Sequence


def fit_similarity(
    sources: Sequence[tuple[float, float]], targets: Sequence[tuple[float, float]], *, scaled: bool = False
) -> tuple[float, float, float, float]:
    """The least-squares motion that puts two or more distinct points on as many others.

    It is x, y, degrees and a scale, and it scales, turns, then shifts. Unless `scaled`, it is rigid.
    """
    ours, theirs = [complex(*p) for p in sources], [complex(*p) for p in targets]
    our_centre, their_centre = sum(ours) / len(ours), sum(theirs) / len(theirs)
    factor = sum((b - their_centre) * (a - our_centre).conjugate() for a, b in zip(ours, theirs, strict=True))
    scale = abs(factor) / sum(abs(a - our_centre) ** 2 for a in ours) if scaled else 1.0
    shift = their_centre - our_centre * cmath.rect(scale, cmath.phase(factor))
    return shift.real, shift.imag, math.degrees(cmath.phase(factor)), scale
