"""A paired die, served by a thread of its own."""

import threading
from collections.abc import Callable
from typing import Literal, Self

from firmware_bridge.die_protocol import FACES, D20Protocol
from firmware_bridge.events import Event, Replied, RollRequest
from firmware_bridge.link import SerialLink
from firmware_bridge.pairing import PairedDie
from firmware_bridge.plain_text import TextProtocol
from firmware_bridge.requests import Requests
from firmware_bridge.status import Status


class Die:
    """Connects at once, and reconnects until closed. No method waits for the port, so a UI may call them.

    `on_news` is called on the die's thread when there are events to take or the status has changed.
    """

    def __init__(self, paired: PairedDie, on_news: Callable[[], object] = lambda: None) -> None:
        self._requests = Requests()
        self._protocol = (
            TextProtocol(self._requests, paired.pattern) if paired.pattern else D20Protocol(self._requests)
        )
        self._link = SerialLink(paired.port, paired.baud, self._protocol)
        self._news = threading.Condition(self._link.lock)
        self._on_news = on_news
        self._announced = self._link.status
        self._link.start(self._announce)

    @property
    def status(self) -> Status:
        return self._link.status

    def ask(self, sides: int = 20) -> RollRequest:
        """Arms the die, in place of any open request. Only a throw that begins after this answers it."""
        with self._link.lock:
            request = self._requests.ask(sides)
        self._link.wake()
        return request

    def cancel(self) -> None:
        with self._link.lock:
            self._requests.cancel()
        self._link.wake()

    def events(self, wait_s: float = 0.0) -> list[Event]:
        """Takes what has happened since the last call, waiting up to `wait_s` if nothing has."""
        with self._news:
            self._news.wait_for(lambda: self._requests.events, wait_s)
            events, self._requests.events = self._requests.events, []
        return events

    def set_mode(self, mode: Literal["shake", "faces"]) -> None:
        """Answered by a `Replied` event. The die remembers its mode."""
        if mode not in ("shake", "faces"):
            raise ValueError(f"The modes are shake and faces, not {mode!r}.")
        self._command(f"MODE {mode}")

    def teach_face(self, face: int) -> None:
        """Tells a resting die which face is up. Answered by a `Replied` event."""
        if not 1 <= face <= FACES:
            raise ValueError(f"The faces run from 1 to {FACES}, not {face}.")
        self._command(f"TEACH {face}")

    def close(self) -> None:
        """Disarms the die and lets go of its port, which takes a moment."""
        self._link.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _command(self, body: str) -> None:
        with self._link.lock:
            if isinstance(self._protocol, D20Protocol):
                self._protocol.command(body)
            else:
                self._requests.events.append(Replied(body, "A hobby die takes no commands."))
        self._link.wake()

    def _announce(self) -> None:
        with self._news:
            if not self._requests.events and self._announced == self.status:
                return
            self._announced = self.status
            self._news.notify_all()
        self._on_news()
