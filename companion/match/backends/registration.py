"""How the board lies in one of the camera's frames, and how that is carried over to the next."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import TypeVar
from uuid import UUID

from companion.geometry.pose import Degrees, Inches, Pose, Transform
from companion.geometry.snapshot import TableSnapshot
from companion.tracking.alignment import fit_transform

SAME_FACING: Degrees = 20.0
ANCHOR_UNMOVED: Inches = 0.4  # between two independent surveys

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class Registration:
    frame_id: UUID | None
    board_from_table: Transform
    anchors: Mapping[int, Pose]  # in that frame

    @classmethod
    def of(cls, snapshot: TableSnapshot, board_from_table: Transform) -> "Registration":
        return cls(snapshot.frame_id, board_from_table, _anchors(snapshot))

    def carried_to(self, snapshot: TableSnapshot) -> "Registration | None":
        """None when the frame is a new one, and too few anchors lie as they did to say how it differs."""
        if snapshot.frame_id == self.frame_id:
            return Registration.of(snapshot, self.board_from_table)
        old_from_new = standing_as_before(_anchors(snapshot), self.anchors, ANCHOR_UNMOVED)
        return Registration.of(snapshot, self.board_from_table.after(old_from_new)) if old_from_new else None


def standing_as_before(
    now: Mapping[Key, Pose], before: Mapping[Key, Pose], within: Inches
) -> Transform | None:
    """The transform from now to before, if most of the shared ones, and two at least, lie as they did."""
    both = [key for key in now if key in before]
    kept = list(both)
    while len(kept) >= 2 and 2 * len(kept) > len(both):
        fit = fit_transform([now[key].point for key in kept], [before[key].point for key in kept])
        misses = {key: fit.pose(now[key]).distance_to(before[key]) for key in kept}
        if max(misses.values()) < within:
            # Any two that are the right distance apart would fit, so they must also face as they did.
            facing = sum(abs(fit.pose(now[key]).turn_to(before[key])) < SAME_FACING for key in kept)
            return fit if facing >= 2 else None
        kept.remove(max(misses, key=misses.__getitem__))
    return None


def _anchors(snapshot: TableSnapshot) -> dict[int, Pose]:
    return {marker: reading.pose for marker, reading in snapshot.anchors.items()}
