"""What the screens know of the link to a tablet's browser."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from companion.core.voice.announcer import Speech

HELP_AFTER_S = 30.0
MOST_TABLETS = 4
USUAL_CAUSES = (
    "No tablet has connected yet. Put it on the same Wi-Fi as this computer, and not on a guest Wi-Fi, "
    "which keeps devices apart. Let the app through this computer’s firewall, and switch off any VPN."
)
ONLY_HERE = (
    "Only this computer can open that address. To play on a tablet, join this computer to your home "
    "network and start the app with “companion serve”."
)


class LinkProblem(Exception):
    """Why the link will not start, and the cure."""


@dataclass(frozen=True)
class LinkStatus:
    urls: tuple[str, ...] = ()  # the likeliest first; none while the link is off
    tablets: int = 0
    advice: str = ""
    url_by_name: str = ""  # if this computer has a .local name
    feed_url: str = ""  # while the live feed is on


class LinkControl(Protocol):
    @property
    def status(self) -> LinkStatus: ...

    @property
    def can_stop(self) -> bool:
        """Not on a computer with no display, where the link is the only way in."""

    @property
    def speech(self) -> Speech | None:
        """One tablet's voice, if any can speak."""

    @property
    def speaker(self) -> Callable[[str], None] | None:
        """Plays a sound on one tablet, if any can."""

    def start(self) -> None:
        """Does nothing if it is on. Raises LinkProblem."""

    def revoke(self) -> None:
        """Sends every tablet away, and makes a new address."""

    def stop(self) -> None:
        """Stops the link, and the feed, which keeps its address for next time."""

    def start_feed(self) -> None:
        """Starts the feed, and the link if that is off. Raises LinkProblem."""

    def stop_feed(self) -> None:
        """Its address is of no use from then on."""
