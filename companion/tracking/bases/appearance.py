"""What a model and the table round it looked like, and what has become of them."""

import math
from enum import IntEnum

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.geometry.bases import MM_PER_INCH
from companion.geometry.footprint import Placed
from companion.tracking.bases.patch import CameraSight, Floats, blurred, offsets_px, squared
from companion.tracking.bases.rarity import Rarity

PX_PER_MM, MOST_REACH_PX = 0.75, 24  # a larger base is remembered more coarsely
AROUND_PX, SLACK_PX = 20, 4  # how much of the table is kept, and how far it may seem to have moved
OVERHANG_PX = 7  # across the brush that widens a base to take in its model
DETAIL_PX, CONTRAST_PX = (0.7, 2.5), 2.5
FAINT, PLAIN = 0.025, 0.02  # of detail and of grain, in log light
SAME_MODEL, SAME_TABLE, SOME_TABLE, OTHER_TABLE = 0.6, 0.7, 0.35, 0.12  # correlations
SMOOTHER, FOREIGN = 0.25, 0.95  # a share of the table's detail, and a rarity
FINGER_PX, LEAST_COVER = 5, 0.04  # the second is a share of the patch
_HUE = np.array([0, 1, 1], np.float32)
_INNER = np.s_[SLACK_PX:-SLACK_PX, SLACK_PX:-SLACK_PX]


class ModelState(IntEnum):
    """What one camera makes of a model. Where cameras differ, the greatest value is believed."""

    COVERED = 0
    CHANGED = 1
    SAME = 2


class ModelAppearance:
    """It is kept on the table's plane, so it outlasts a knock to the camera."""

    def __init__(self, view: CameraSight, placed: Placed) -> None:
        self.lean = view.lean
        reach_mm = placed.footprint.reach * MM_PER_INCH
        self._px_per_mm = min(PX_PER_MM, MOST_REACH_PX / reach_mm)
        self._reach_px = math.ceil(reach_mm * self._px_per_mm) + AROUND_PX
        self._patch = view.patch(self._reach_px, self._px_per_mm)
        self._detail = _detail(self._patch)
        corners = (np.array(placed.outline()) - placed.pose.point) * MM_PER_INCH * self._px_per_mm
        self._base = np.zeros(self._patch.shape[:2], np.uint8)
        cv2.fillConvexPoly(self._base, np.round(corners + self._reach_px).astype(np.int32), (1,))

    def compare(self, view: CameraSight) -> ModelState:
        patch = view.patch(self._reach_px + SLACK_PX, self._px_per_mm)
        detail = _detail(patch)
        middle = np.s_[AROUND_PX:-AROUND_PX, AROUND_PX:-AROUND_PX]
        model = _correlations(detail[middle], self._detail[middle], self._base[middle])
        if model[_near(0)].max() > SAME_MODEL:
            return ModelState.SAME
        # A better survey or a swaying camera moves the table with the model. A nudge does not.
        table = _correlations(detail, self._detail, cv2.dilate(self._base, _square(OVERHANG_PX)) == 0)
        shifted = table[SLACK_PX, SLACK_PX] < SOME_TABLE and table.max() > SAME_TABLE
        if shifted and model[_near(offsets_px(SLACK_PX).item(int(table.argmax())))].max() > SAME_MODEL:
            return ModelState.SAME
        was_printed = np.quantile(_grain(self._patch), 0.25) > PLAIN**2
        if (was_printed and table.max() < OTHER_TABLE) or self._shows_a_hand(patch[_INNER]):
            return ModelState.COVERED
        return ModelState.CHANGED

    def _shows_a_hand(self, patch: Floats) -> bool:
        """Something as thick as a finger that is smoother than the table was, or plain and of a new hue."""
        then, now = _grain(self._patch), _grain(patch)
        smoother = now < SMOOTHER * np.minimum(then, np.quantile(then, 0.25))
        foreign = (now < PLAIN**2) & (Rarity(self._patch * _HUE).of(patch * _HUE) > FOREIGN)
        thick = cv2.morphologyEx((smoother | foreign).astype(np.uint8), cv2.MORPH_OPEN, _square(FINGER_PX))
        return bool(thick.mean() > LEAST_COVER)


def _detail(patch: Floats) -> Floats:
    """The patch with light and contrast evened out, so that a shadow's edge is one line among many."""
    fine, coarse = (blurred(patch, sigma) for sigma in DETAIL_PX)
    contrast = np.sqrt(blurred(squared(fine - coarse), CONTRAST_PX) + FAINT**2)
    return np.asarray((fine - coarse) / contrast[..., None])


def _grain(patch: Floats) -> Floats:
    """The energy of detail that runs both ways. A print has it, and fingers have not."""
    return np.asarray(cv2.cornerMinEigenVal(np.ascontiguousarray(patch[..., 0]), 3), np.float32)


def _correlations(now: Floats, then: Floats, mask: NDArray[np.uint8] | NDArray[np.bool_]) -> Floats:
    """Within the mask, for each shift."""
    template = then * mask[..., None]
    products = cv2.matchTemplate(now, template, cv2.TM_CCORR)
    energies = cv2.matchTemplate(squared(now), mask.astype(np.float32), cv2.TM_CCORR)
    return np.asarray(products / np.sqrt(abs(energies) * squared(template).sum() + 1e-3))


def _near(shift_px: complex) -> NDArray[np.bool_]:
    return np.asarray(abs(offsets_px(SLACK_PX) - shift_px) < 1.5)


def _square(side_px: int) -> NDArray[np.uint8]:
    return np.ones((side_px, side_px), np.uint8)
