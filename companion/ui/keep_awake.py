"""Keeps the computer from sleeping while the players' hands are on the toys."""

import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from wakepy import keep


class KeepAwake:
    """Asking the desktop can take a while, so a thread does it. Where it cannot be done, nothing is said."""

    def __init__(self, *, screen_too: bool) -> None:
        self._mode = keep.presenting if screen_too else keep.running
        self._thread = ThreadPoolExecutor(1, "keep-awake")
        self._held = ExitStack()
        self._wanted = False

    def keep(self, wanted: bool) -> None:
        if wanted != self._wanted:
            self._wanted = wanted
            self._thread.submit(self._hold if wanted else self._held.close)

    def close(self) -> None:
        self.keep(False)
        self._thread.shutdown()

    def _hold(self) -> None:
        self._held.enter_context(self._mode(on_fail="pass"))


logging.getLogger("wakepy").setLevel(logging.CRITICAL)
