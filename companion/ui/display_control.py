"""What the screens know of the pages for a TV and a projector."""

from dataclasses import dataclass
from typing import Protocol

from companion.core.voice.announcer import Speech


@dataclass(frozen=True)
class DisplayStatus:
    addresses: tuple[str, ...] = ()  # as typed, with the likeliest first; none while it is off
    secret: str = ""
    watching: int = 0
    waiting: tuple[str, ...] = ()  # the numbers on the screens that ask to be let in
    voice_wanted: bool = False
    has_voice: bool = False  # one of them is doing the talking

    def url(self, page: str) -> str:
        """It lets a browser straight in, which keeps what follows the # to itself."""
        return f"http://{self.addresses[0]}/{page}#{self.secret}"


class DisplayControl(Protocol):
    @property
    def status(self) -> DisplayStatus: ...

    @property
    def speech(self) -> Speech | None:
        """One TV's voice, if that is wanted and any can speak."""

    def start(self) -> None:
        """Now, and whenever the app starts. If it is on, it checks its addresses. Raises LinkProblem."""

    def allow(self, number: str) -> None:
        """Lets in the screen that shows it."""

    def carry_voice(self, wanted: bool) -> None: ...

    def revoke(self) -> None:
        """Every screen must ask again."""

    def stop(self) -> None:
        """The screens that were let in will rejoin when it is next started."""
