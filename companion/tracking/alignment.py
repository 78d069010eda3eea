"""Laying measured points onto known ones."""

from collections.abc import Sequence

from calibration import fit_similarity
from companion.geometry.pose import Point, Transform


def fit_transform(sources: Sequence[Point], targets: Sequence[Point], *, scaled: bool = False) -> Transform:
    """The least-squares motion that puts two or more distinct points on as many others."""
    return Transform(*fit_similarity(sources, targets, scaled=scaled))
