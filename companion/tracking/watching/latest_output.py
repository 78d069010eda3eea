"""A camera's output for the app. It is replaced only when something has visibly changed."""

from dataclasses import replace

from companion.geometry.snapshot import TableSnapshot
from companion.tracking.frames import Frame
from companion.tracking.mirror import flipped
from companion.tracking.output import TrackerOutput, visible_parts
from companion.tracking.top_down import Rectifier
from companion.tracking.tracker import CameraView


class LatestOutput:
    def __init__(self) -> None:
        self.latest = TrackerOutput()
        self._view = CameraView()
        self._rectifier: Rectifier | None = None

    def show(self, frame: Frame, snapshot: TableSnapshot, view: CameraView) -> None:
        output = replace(self.latest, trouble="") if self.latest.trouble else self.latest
        if visible_parts(snapshot) != visible_parts(output.snapshot):
            output = replace(output, snapshot=snapshot)
        if view != self._view:
            frame = flipped(frame) if view.mirrored else frame
            top_down = output.top_down if snapshot.in_view else None
            if view.camera:
                if self._rectifier is None or self._rectifier.camera is not view.camera:
                    self._rectifier = Rectifier(view.camera)
                top_down = self._rectifier.rectify(frame.pixels)
            output = replace(
                output,
                frame=frame,
                top_down=top_down,
                lens=view.lens,
                camera=view.camera,
                survey=view.survey,
                steady=view.steady,
            )
        self.latest, self._view = output, view

    def fail(self, trouble: str) -> None:
        if trouble != self.latest.trouble:
            self.latest = replace(self.latest, trouble=trouble)
