"""Gaps between figures, and whether each is within a limit, as surely as the camera can say."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import combinations
from typing import Self

import numpy as np
from numpy.typing import NDArray

from companion.geometry.footprint import gaps_between
from companion.geometry.gaps import Gap, measure_gap
from companion.geometry.pose import Inches
from companion.geometry.snapshot import TableSnapshot
from companion.geometry.table import Shape
from companion.ruler.figures import Figure
from companion.tracking.bases import LEAST_SURVEY_ERROR, gap_between

HAIR: Inches = 1e-6  # a gap of exactly the limit is within it, whatever the arithmetic makes of it
UNSURVEYED_ERROR: Inches = 0.5
LEAST_SPAN: Inches = 6.0
MOST_STRETCH = 3.0  # a short gap may err by this many times its share of the survey's error


class Verdict(IntEnum):
    """In order, so that `max` is "any" and `min` is "all"."""

    NO = 0
    CLOSE = 1
    YES = 2

    @classmethod
    def of(cls, inches: Inches, uncertainty: Inches, limit: Inches) -> "Verdict":
        """Whether it is within the limit."""
        if inches + uncertainty <= limit + HAIR:
            return cls.YES
        return cls.NO if inches - uncertainty > limit + HAIR else cls.CLOSE


def tally(verdicts: Iterable[Verdict]) -> tuple[int, int]:
    """How many are certain, and how many more are too close to call."""
    listed = list(verdicts)
    return listed.count(Verdict.YES), listed.count(Verdict.CLOSE)


@dataclass(frozen=True)
class Gauge:
    """Two are equal if they would give the same answers for the same figures, so answers can be cached."""

    survey_error: Inches | None = None  # None on the virtual table, where places are exact
    anchor_span: Inches = LEAST_SPAN  # over which that error was found
    snapshot: TableSnapshot = field(default_factory=TableSnapshot, compare=False)

    @classmethod
    def of(cls, snapshot: TableSnapshot) -> Self:
        pairs = combinations(snapshot.anchors.values(), 2)
        span = max((a.pose.distance_to(b.pose) for a, b in pairs), default=0.0)
        return cls(snapshot.expected_error or UNSURVEYED_ERROR, max(math.floor(span), LEAST_SPAN), snapshot)

    @property
    def exact(self) -> bool:
        return self.survey_error is None

    def gap(self, a: Figure, b: Figure) -> Gap:
        return Gap(a.placed.gap_to(b.placed), self.uncertainty(a, b))

    def uncertainty(self, a: Figure, b: Figure) -> Inches:
        if self.exact or a.source is None or b.source is None:
            return 0.0
        if isinstance(a.source, Shape) and isinstance(b.source, Shape):
            return measure_gap(self.snapshot, a.source, b.source).uncertainty
        return gap_between(self.snapshot, a.source, b.source).uncertainty

    def judge(self, a: Figure, b: Figure, inches: Inches, limit: Inches) -> Verdict:
        """Whether a distance between those two is within the limit."""
        clear_cut = abs(inches - limit) > a.uncertainty + b.uncertainty + self._most_from_survey(
            (a, b), limit
        )
        return Verdict.of(inches, 0.0 if clear_cut else self.uncertainty(a, b), limit)

    def within(self, rows: Sequence[Figure], columns: Sequence[Figure], limit: Inches) -> NDArray[np.int_]:
        """The `Verdict` on every pair. Only those that are near the limit have an error bar worked out."""
        gaps = gaps_between([each.placed for each in rows], [each.placed for each in columns])
        verdicts = np.where(gaps <= limit + HAIR, Verdict.YES, Verdict.NO)
        if self.survey_error is not None:
            own = np.add.outer([each.uncertainty for each in rows], [each.uncertainty for each in columns])
            for row, column in np.argwhere(
                abs(gaps - limit) <= own + self._most_from_survey((*rows, *columns), limit)
            ).tolist():
                verdicts[row, column] = self.judge(rows[row], columns[column], gaps[row, column], limit)
        return verdicts

    def _most_from_survey(self, figures: Sequence[Figure], gap: Inches) -> Inches:
        """More than the survey could add to the bar of such a gap between any two of these."""
        across = gap + 2 * max((each.placed.footprint.reach for each in figures), default=0.0)
        return max(self.survey_error or 0.0, LEAST_SURVEY_ERROR) * MOST_STRETCH * across / self.anchor_span
