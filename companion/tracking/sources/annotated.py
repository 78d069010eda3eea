"""A source whose frames carry what the app knows and the camera does not, such as its lens."""

from collections.abc import Callable

from companion.tracking.frames import Frame, FrameSource


class AnnotatedSource:
    """`annotate` is called on whichever thread reads the source."""

    def __init__(self, source: FrameSource, annotate: Callable[[Frame], Frame]) -> None:
        self._source, self._annotate, self.name = source, annotate, source.name

    @property
    def live(self) -> bool:
        return self._source.live

    def read(self) -> Frame | None:
        frame = self._source.read()
        return frame and self._annotate(frame)

    def close(self) -> None:
        self._source.close()
