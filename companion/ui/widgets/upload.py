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
        *,
        is_photo: bool = False,
        **properties: Any,
    ) -> None:
        """For a photo the browser offers its camera too, and shrinks what it sends."""
        super().__init__(label, **properties)
        self.accept = "image/*" if is_photo else ",".join(suffixes)
        self.received = received
