"""What one camera's picture says for each place and heading that a base might have."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from companion.geometry.bases import MM_PER_INCH, Base, BaseShape
from companion.geometry.pose import Degrees
from companion.tracking.bases.patch import (
    CameraSight,
    Complexes,
    Floats,
    blurred,
    offsets_px,
    sampled,
    squared,
)
from companion.tracking.bases.rarity import Rarity
from companion.tracking.bases.rim import THICKNESS_MM, Rim
from companion.tracking.bases.votes import Votes

PX_PER_MM = 1.6  # about what 4K gives over a whole table
ENLARGEMENT = 1.4  # of a coarser picture
LONGEST_PX = 110  # a larger base is searched more coarsely
STEP_PX = {BaseShape.SQUARE: 1.5, BaseShape.OVAL: 2.5}  # that its ends move from one heading to the next
MOST_HEADINGS = 72
SURROUNDINGS_PX, SURROUNDINGS_IN_BASES, LEAST_SURROUNDINGS_MM = 50, 2, 100
BODY_HEIGHTS_MM, BODY_SHARE = (6, 12, 18, 24), 0.15  # the share is of the base's width
INSIDE_MM, OUTSIDE_MM = 1.5, 1.8  # from the rim, where its neighbouring colours are read
SAME_PAINT, SAME_STROKE = 0.13, 0.06  # in log light: all round a rim, and from one point to the next
RARE_BODY, RARE_RIM, ONE_PAINT, PAINT_INSIDE, BAND, SMOOTH = 19.0, 14.0, 3.0, 5.5, 6.5, 5.5
PUT_BACK_MM, PUT_BACK_DEGREES = 2.0, (-4.0, 0.0, 4.0)  # a base this near its place still counts as there
NUDGE_MM = 5.0  # a base further off than this no longer scores well at its old place
LEAST_PRESENCE = 26.0


@dataclass(frozen=True, eq=False)
class PoseGrid:
    """A grid of poses, by heading, row and column."""

    base: Base
    reach_mm: float
    seen_px_per_mm: float
    heading: float | None = None  # if it is roughly known

    @property
    def px_per_mm(self) -> float:
        return min(
            PX_PER_MM, max(ENLARGEMENT * self.seen_px_per_mm, 1), LONGEST_PX / (2 * self.base_reach_mm)
        )

    @property
    def base_reach_mm(self) -> float:
        return self.base.footprint.reach * MM_PER_INCH

    @property
    def reach_px(self) -> int:
        return math.ceil(self.reach_mm * self.px_per_mm)

    @cached_property
    def offsets_mm(self) -> Complexes:
        return offsets_px(self.reach_px) / self.px_per_mm

    @cached_property
    def headings(self) -> Floats:
        if not self.base.symmetry:
            return np.zeros(1)
        if self.heading is not None:
            return np.array([self.heading + turn for turn in PUT_BACK_DEGREES])
        sweep_px = math.radians(self.base.symmetry) * self.base_reach_mm * self.px_per_mm
        count = min(math.ceil(sweep_px / STEP_PX[self.base.shape]), MOST_HEADINGS)
        return np.linspace(0, self.base.symmetry, count, endpoint=False)


class PoseScores:
    """Outlines and the body are scored everywhere, and the rim's paint only where asked."""

    def __init__(self, view: CameraSight, search: PoseGrid) -> None:
        self._search, self._lean, scale, base = search, view.lean, search.px_per_mm, search.base
        overhang_mm = search.base_reach_mm + THICKNESS_MM * abs(view.lean)
        self._patch = view.patch(search.reach_px + math.ceil((overhang_mm + 3) * scale), scale)
        around_mm = max(LEAST_SURROUNDINGS_MM, SURROUNDINGS_IN_BASES * base.length_mm)
        rarity = Rarity(view.patch(SURROUNDINGS_PX, SURROUNDINGS_PX / around_mm))
        self._rarity = rarity.of(blurred(self._patch, 1))
        votes = Votes(self._patch, scale)
        self.outline = np.array(
            [votes.for_rim(Rim.of(base, h, view.lean), search.reach_px) for h in search.headings]
        )
        bulk = blurred(self._rarity, BODY_SHARE * base.width_mm * scale)
        spine = [sampled(bulk, (search.offsets_mm + view.lean * rise) * scale) for rise in BODY_HEIGHTS_MM]
        self.body = RARE_BODY * np.mean(spine, axis=0)

    def paint(self, centres_mm: Complexes, headings: Floats) -> Floats:
        """A rim is a smooth band of one unusual colour, which differs from what lies on both sides of it."""
        rim = Rim.of(self._search.base, headings, self._lean)

        def read(image: Floats, places: Complexes) -> Floats:
            return sampled(image, (centres_mm[:, None] + places) * self._search.px_per_mm)

        on = read(self._patch, rim.middle)
        inside = read(self._patch, rim.top - INSIDE_MM * rim.normal)
        outside = read(self._patch, rim.silhouette + OUTSIDE_MM * rim.normal)
        weights = np.clip(rim.width_mm - 0.5, 0, 2)
        weights /= weights.sum(axis=1, keepdims=True)
        agreement = np.einsum("cab,cb->ca", _alike(on[:, :, None], on[:, None], SAME_PAINT), weights)
        paint = on[np.arange(len(on)), (agreement * (weights > 0)).argmax(axis=1), None]  # the commonest
        painted, spilt_in, spilt_out = (_alike(each, paint, SAME_PAINT) for each in (on, inside, outside))
        scores = (
            ONE_PAINT * painted
            - PAINT_INSIDE * spilt_in
            + BAND * painted * (1 - spilt_in) * (1 - spilt_out)
            + SMOOTH * _alike(on, np.roll(on, 1, axis=1), SAME_STROKE)
            + RARE_RIM * read(self._rarity, rim.middle)
        )
        return np.asarray((scores * weights).sum(axis=1))


def base_stands_at(view: CameraSight, base: Base, heading: Degrees) -> bool:
    """Whether some model on such a base stands at the view's place, however it is turned on it."""
    search = PoseGrid(base, NUDGE_MM, view.px_per_mm, heading)
    evidence = PoseScores(view, search)
    scores = evidence.outline + evidence.body
    turn, row, column = np.unravel_index([scores.argmax()], scores.shape)
    centre_mm = search.offsets_mm[row, column]
    score = scores.max() + evidence.paint(centre_mm, search.headings[turn])[0]
    return bool(abs(centre_mm[0]) <= PUT_BACK_MM and score >= LEAST_PRESENCE * clarity(view))


def clarity(view: CameraSight) -> float:
    """The share of its usual score that a rim gets in a picture this coarse."""
    return float(min(view.px_per_mm / PX_PER_MM, 1) ** 0.25)


def _alike(one: Floats, other: Floats, spread: float) -> Floats:
    return np.asarray(np.exp(squared(one - other) / (-2 * spread**2)))
