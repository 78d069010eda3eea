"""Phones among `companion measure`'s sources: their codes are shown in the terminal."""

import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial

import segno

from companion.cli.measure_ranges import MeasuredFrame
from companion.cli.terminal import say
from companion.network.addresses import Address
from companion.phones.hub import PhoneHub
from companion.phones.names import PHONE_NAMES, phone_named
from companion.storage.folder import DataFolder
from companion.tracking.frames import FrameSource
from companion.tracking.output import TrackerOutput

ADDRESS = Address()
POLL_S = 0.1
HOW = (
    "Scan the code with {name}, on the same Wi-Fi. Its browser will warn you, because it has never met this "
    "computer: tap Show Details or Advanced, go on to the page, and allow the camera."
)
PAIRED_BEFORE = "{name} can also just open its page again. Another phone that scans this takes its place."


class TerminalPhones:
    def __init__(self) -> None:
        self._hub = PhoneHub(DataFolder.default(), partial(say, err=True), ADDRESS)
        self._joined: list[str] = []

    def open(self, source: str) -> FrameSource | None:
        """Waits until it sends pictures. None unless it is a phone's name. Raises SourceError."""
        if not (name := phone_named(source)):
            return None
        if name in self._joined:
            name = next(other for other in PHONE_NAMES if other not in self._joined)
        while (joined := self._await(name)) in self._joined:
            say(f"That was {joined} again. Use another phone.", err=True)
        self._joined.append(joined)
        return self._hub.source(joined)

    def telling(
        self, measurements: Iterable[MeasuredFrame], sources: Sequence[FrameSource], anchors: Sequence[int]
    ) -> Iterator[MeasuredFrame]:
        """Passes them on, and tells each phone what it sees."""
        names = [source.name for source in sources]
        for each in measurements:
            self._hub.follow(
                names, TrackerOutput(each.snapshot, frame=each.frame, cameras=each.cameras), anchors
            )
            yield each

    def close(self) -> None:
        self._hub.close()

    def _await(self, name: str) -> str:
        """The name of the phone that came, which keeps any that it had before."""
        hub, invitation = self._hub, self._hub.invite(name)
        url = f"{hub.listen()[0]}#{invitation.secret}"
        say(url, err=True)
        with suppress(UnicodeEncodeError):
            segno.make_qr(url).terminal(sys.stderr, compact=True, border=2)
        for words in [HOW, *[PAIRED_BEFORE] * (name in hub.pairing.paired)]:
            say(words.format(name=name), err=True)
        while not hub.phones[joined := invitation.taken_as or name].is_sending:
            time.sleep(POLL_S)
        hub.withdraw_invitation()
        return joined
