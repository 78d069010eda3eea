"""How true the gaps will be under a plan, with curled paper, crooked toppers and no tape check.

Most of the error is doubt about the scale, so it grows with the play area. The law is a power law, whose
constants `python -m tests.benchmarks.planner --fit` finds from the virtual camera's pictures.
"""

import math
from typing import NamedTuple

from companion.geometry.pose import Inches
from companion.planning.plan import Plan
from companion.planning.wish import SurfaceKind

USUAL_DIAGONAL: Inches = 100.0


class Coefficients(NamedTuple):
    """The terms of a linear model of the logarithm of the error."""

    constant: float
    diagonal: float
    carpet: float
    several_cameras: float


WEIGHTS = Coefficients(constant=-2.27, diagonal=0.57, carpet=0.15, several_cameras=-0.55)


def terms_of(plan: Plan) -> Coefficients:
    return Coefficients(
        1.0,
        math.log(math.hypot(plan.area.length, plan.area.width) / USUAL_DIAGONAL),
        plan.wish.space.surface is SurfaceKind.CARPET,
        len(plan.cameras) > 1,
    )


def expected_error(plan: Plan) -> Inches:
    """Of the gaps between toys anywhere in the play area, 95 in 100 are nearer the truth than this."""
    return math.exp(sum(weight * term for weight, term in zip(WEIGHTS, terms_of(plan), strict=True)))
