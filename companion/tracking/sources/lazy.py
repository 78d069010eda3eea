"""A source that may not be there yet, such as a remembered file on a disk that is unplugged."""

from collections.abc import Callable

from companion.tracking.frames import Frame, FrameSource, Properties
from companion.tracking.sources.live import LiveSource


class LazySource:
    """Fails when it is read, not when it is made, so that a watcher reports it and keeps trying."""

    def __init__(self, name: str, open_source: Callable[[str], FrameSource]) -> None:
        self.name = name
        self._open = open_source
        self.opened: FrameSource | None = None

    @property
    def live(self) -> bool:
        return bool(self.opened and self.opened.live)

    @property
    def camera_id(self) -> str | None:
        return self.opened.camera_id if isinstance(self.opened, LiveSource) else None

    @property
    def properties(self) -> Properties:
        return self.opened.properties if isinstance(self.opened, LiveSource) else {}

    def read(self) -> Frame | None:
        self.opened = self.opened or self._open(self.name)
        return self.opened.read()

    def close(self) -> None:
        if self.opened:
            self.opened.close()
