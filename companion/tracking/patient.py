"""A source that may not be there yet, such as a remembered file on a disk that is unplugged."""

from collections.abc import Callable

from companion.tracking.frames import Frame, FrameSource, Properties
from companion.tracking.live import LiveSource


class PatientSource:
    """Fails when it is read, not when it is made, so that a watcher reports it and keeps trying."""

    def __init__(self, name: str, open_source: Callable[[str], FrameSource]) -> None:
        self.name = name
        self._open = open_source
        self._source: FrameSource | None = None

    @property
    def live(self) -> bool:
        return bool(self._source and self._source.live)

    @property
    def camera_id(self) -> str | None:
        return self._source.camera_id if isinstance(self._source, LiveSource) else None

    @property
    def properties(self) -> Properties:
        return self._source.properties if isinstance(self._source, LiveSource) else {}

    def read(self) -> Frame | None:
        self._source = self._source or self._open(self.name)
        return self._source.read()

    def close(self) -> None:
        if self._source:
            self._source.close()
