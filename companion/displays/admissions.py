"""Lets a screen in with no secret to type: it shows a number, which a player allows in the app."""

import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass

from companion.network.secret import new_secret

MOST_WAITING, MOST_FROM_ONE_HOST = 6, 2
FORGET_AFTER_S = 8.0  # a page asks again every second or two


@dataclass
class _Asker:
    host: str
    number: str
    asked_s: float
    allowed: bool = False


@dataclass(frozen=True)
class Reply:
    ticket: str  # to ask again with. Only the asker knows it, so the number opens nothing.
    number: str
    allowed: bool


class Admissions:
    """The server's thread asks, and the app's allows."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock, self._lock = clock, threading.Lock()
        self._askers: dict[str, _Asker] = {}  # by ticket

    @property
    def waiting(self) -> tuple[str, ...]:
        with self._lock:
            return tuple(asker.number for asker in self._present().values() if not asker.allowed)

    def ask(self, host: str, ticket: str) -> Reply | None:
        """None while too many are waiting."""
        with self._lock:
            askers = self._present()
            if ticket not in askers:
                hosts = [asker.host for asker in askers.values()]
                if len(hosts) >= MOST_WAITING or hosts.count(host) >= MOST_FROM_ONE_HOST:
                    return None
                ticket = new_secret()
                askers[ticket] = _Asker(host, self._new_number(), 0)
            asker = askers[ticket]
            asker.asked_s = self._clock()
            if asker.allowed:
                del askers[ticket]
            return Reply(ticket, asker.number, asker.allowed)

    def allow(self, number: str) -> None:
        with self._lock:
            for asker in self._present().values():
                asker.allowed |= asker.number == number

    def clear(self) -> None:
        with self._lock:
            self._askers = {}

    def _present(self) -> dict[str, _Asker]:
        since_s = self._clock() - FORGET_AFTER_S
        self._askers = {ticket: each for ticket, each in self._askers.items() if each.asked_s > since_s}
        return self._askers

    def _new_number(self) -> str:
        taken = {asker.number for asker in self._askers.values()}
        while (number := str(1000 + secrets.randbelow(9000))) in taken:
            pass
        return number
