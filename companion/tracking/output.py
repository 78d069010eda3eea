"""What the app is shown of a table that is being watched."""

from dataclasses import dataclass, field
from typing import Protocol

from calibration import Camera, Survey
from companion.geometry.snapshot import TableSnapshot
from companion.geometry.table import Table
from companion.tracking.frames import Frame, TopDown
from companion.tracking.known_lens import KnownLens

STARTING_AGAIN = "Measuring stopped unexpectedly, and is starting again."


@dataclass(frozen=True, eq=False)
class TrackerOutput:
    snapshot: TableSnapshot = field(default_factory=TableSnapshot)
    top_down: TopDown | None = None  # the same object until the picture changes
    frame: Frame | None = None  # as the camera gave it, for the set-up screens
    trouble: str = ""  # why no pictures are arriving, and the cure
    lens: KnownLens | None = None
    camera: Camera | None = None  # the one that took `frame`, placed in the snapshot's frame
    survey: Survey | None = None
    cameras: tuple["CameraReport", ...] = ()  # empty unless there are several; `frame` is then one of theirs
    steady: bool = False  # of one camera: it is not swaying, and has not just been knocked

    @property
    def of_each_camera(self) -> list["TrackerOutput"]:
        """Each camera's own output, as if it were the only one."""
        return [each.own for each in self.cameras] or [self]

    @property
    def pictures(self) -> list[tuple[Frame, Camera]]:
        """Each picture that can be measured in, with its camera placed in the snapshot's frame."""
        pairs = [(each.own.frame, each.camera) for each in self.cameras] or [(self.frame, self.camera)]
        return [(frame, camera) for frame, camera in pairs if frame and camera]

    def showing(self, marker: int) -> "TrackerOutput":
        """The output of the camera that shows a marker largest, for work on its picture."""

        def worth(output: TrackerOutput) -> tuple[bool, float]:
            corners = output.snapshot.outlines.get(marker)
            working = bool(output.frame and not output.trouble)
            return working, corners[0].distance_to(corners[2]) if corners else 0.0

        return max(self.of_each_camera, key=worth)


@dataclass(frozen=True)
class CameraReport:
    """One of several cameras."""

    name: str
    own: TrackerOutput  # as if it were the only one, so in a frame of its own
    camera: Camera | None = None  # placed on the joint table; None while it takes no part
    trouble: str = ""  # why it takes no part, and the cure


def visible_parts(snapshot: TableSnapshot) -> tuple[object, ...]:
    return (
        snapshot.readings,
        snapshot.anchors,
        snapshot.advice,
        snapshot.outlines,
        snapshot.in_view,
        snapshot.frame_id,
    )


class Watcher(Protocol):
    """Watches a table. No call waits for the camera or the fit."""

    def latest(self) -> TrackerOutput:
        """The same object for as long as nothing has changed, so that nothing need be redrawn."""

    def use_table(self, table: Table) -> None:
        """Takes up new toys or facts, and keeps the table's frame while the anchors are the same."""

    def close(self) -> None: ...
