"""What the app is shown of a table that is being watched."""

from dataclasses import dataclass, field
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from companion.geometry.pose import Inches, Point
from companion.geometry.snapshot import TableSnapshot
from companion.geometry.table import Table
from companion.tracking.frames import Frame
from companion.tracking.known_lens import KnownLens


@dataclass(frozen=True, eq=False)
class TopDown:
    """The camera's picture, straightened onto the table's plane."""

    rgba: NDArray[np.uint8]  # the first row has the least y; transparent where the camera does not see
    corner: Point  # least x and y
    width: Inches
    height: Inches


@dataclass(frozen=True, eq=False)
class TrackerOutput:
    snapshot: TableSnapshot = field(default_factory=TableSnapshot)
    top_down: TopDown | None = None  # the same object until the picture changes
    frame: Frame | None = None  # as the camera gave it, for the set-up screens
    trouble: str = ""  # why no pictures are arriving, and the cure
    lens: KnownLens | None = None


class Watcher(Protocol):
    """Watches a table. No call waits for the camera or the fit."""

    def latest(self) -> TrackerOutput:
        """The same object for as long as nothing has changed, so that nothing need be redrawn."""

    def use_table(self, table: Table) -> None:
        """Takes up new toys or facts, and keeps the table's frame while the anchors are the same."""

    def close(self) -> None: ...
