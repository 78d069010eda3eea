"""How fast one phone may send. The page keeps well inside these."""

from collections.abc import Callable
from http import HTTPStatus

from companion.phones.updates import MOST_UPDATE_BYTES, Refusal

UPDATES_A_SECOND = 30
BYTES_A_SECOND = 4_000_000
PIXELS_A_SECOND = 60_000_000
BURST_S = MOST_UPDATE_BYTES / BYTES_A_SECOND


class RateLimit:
    """A token bucket, which holds BURST_S of its rate."""

    def __init__(self, a_second: float, clock: Callable[[], float]) -> None:
        self._a_second, self._clock = a_second, clock
        self._left, self._counted_s = a_second * BURST_S, clock()

    def spend(self, amount: float) -> None:
        """Raises Refusal."""
        now_s = self._clock()
        self._left = min(self._left + (now_s - self._counted_s) * self._a_second, self._a_second * BURST_S)
        self._counted_s = now_s
        if amount > self._left:
            raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, "This phone is sending too fast.")
        self._left -= amount
