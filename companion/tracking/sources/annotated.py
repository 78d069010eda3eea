"""A source whose frames say what a projector is laying on the table."""

from collections.abc import Callable
from dataclasses import replace

from companion.tracking.frames import Frame, FrameSource, Projection


class ProjectedSource:
    def __init__(self, source: FrameSource, projection: Callable[[], Projection]) -> None:
        self._source, self._projection, self.name = source, projection, source.name

    @property
    def live(self) -> bool:
        return self._source.live

    def read(self) -> Frame | None:
        frame = self._source.read()
        return frame and replace(frame, projection=self._projection())

    def close(self) -> None:
        self._source.close()
