"""A button that opens a tablet's own file picker."""

from collections.abc import Callable, Sequence
from typing import Any

from companion.ui.widgets.basics import PushButton


class UploadButton(PushButton):
    """The link tells the browser where it is. `received` gets a name, and no bytes if there were too many."""

    def __init__(
        self,
        label: str,
        suffixes: Sequence[str],
        received: Callable[[str, bytes | None], object],
        **properties: Any,
    ) -> None:
        super().__init__(label, **properties)
        self.suffixes, self.received = suffixes, received
