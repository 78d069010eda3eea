"""Which prompt a tap was meant for: the one that the player had had time to read."""

from collections import deque

KEPT = 64  # prompts, which is some seconds of them while a toy is carried
UNREAD = 0  # no prompt has this revision


class ShownPrompts:
    def __init__(self) -> None:
        self._shown: deque[tuple[float, int]] = deque(maxlen=KEPT)

    def showing(self, revision: int, now_s: float) -> None:
        if not self._shown or self._shown[-1][1] != revision:
            self._shown.append((now_s, revision))

    def at(self, time_s: float) -> int:
        return next((revision for since_s, revision in reversed(self._shown) if since_s <= time_s), UNREAD)
