"""The players' phones: pairing them, and opening them as sources. Nothing listens until one is wanted."""

import threading
import time
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from datetime import UTC, datetime

from companion.network.addresses import Address, hosts_for, local_name
from companion.phones.certificate import Certificate
from companion.phones.feedback import Feedback, feedback_on
from companion.phones.names import PHONE_NAMES, phone_named
from companion.phones.pairing import Invitation, Pairing
from companion.phones.phone import Phone
from companion.phones.server import PhoneServer
from companion.storage.errors import FileProblem
from companion.storage.folder import DataFolder
from companion.tracking.frames import FrameSource, Pixels, Properties, SourceError
from companion.tracking.output import CameraReport, TrackerOutput
from companion.tracking.sources.live import LiveSource

USUAL_PORTS = range(8621, 8630)


class PhoneHub:
    """`report` hears of files that cannot be saved, on any thread."""

    def __init__(
        self,
        folder: DataFolder,
        report: Callable[[str], None],
        address: Address | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.address = address or Address()
        self.pairing = Pairing(folder.phones, report)
        self.phones = {name: Phone(name, clock) for name in PHONE_NAMES}
        self.in_use: set[str] = set()
        self._folder, self._report, self._clock = folder, report, clock
        self._lock = threading.Lock()
        self._certificate: Certificate | None = None
        self._server: PhoneServer | None = None
        self._closed = False
        self._told: object = None

    @property
    def is_listening(self) -> bool:
        return self._server is not None

    @property
    def secrets(self) -> list[str]:
        """Only that of the code on show. The rest are known by their digests."""
        return [invitation.secret] if (invitation := self.pairing.invitation) else []

    def listen(self) -> list[str]:
        """The page's addresses, the likeliest first, and any name last. Raises SourceError."""
        with self._lock:
            if self._closed:
                raise SourceError("The app is closing.")
            self._certificate = certificate = self._certificate or Certificate(self._folder.certificate)
            try:
                self._server = server = self._server or PhoneServer(
                    self.address.listen(USUAL_PORTS),
                    certificate.context,
                    self.pairing,
                    self.phones,
                    self._clock,
                )
            except OSError as error:
                raise SourceError(
                    f"This computer will not listen for phones: {error.strerror or error}. "
                    "Check that it is on your home network."
                ) from error
            hosts = list(filter(None, [*hosts_for(server.host), local_name(server.host)]))
            try:
                certificate.cover(hosts, datetime.now(UTC))
            except FileProblem as problem:
                self._report(f"{problem}\n\nPhones will show their warning again next time.")
            return [f"https://{host}:{server.port}/" for host in hosts]

    def invite(self, name: str, *, same_phone: bool = False) -> Invitation:
        """Any earlier code that no phone has used stops working."""
        self.pairing.invitation = invitation = Invitation(name, same_phone)
        return invitation

    def spare_name(self) -> str | None:
        """For a new phone: a free name or else, if there is one, that of a phone which is not missed."""
        free = [name for name in PHONE_NAMES if name not in self.pairing.paired]
        idle = [n for n in reversed(PHONE_NAMES) if n not in self.in_use and self.phones[n].trouble]
        return next(iter(free + idle), None)

    def withdraw_invitation(self) -> None:
        self.pairing.invitation = None
        if not self.pairing.paired:
            self._stop()

    def forget(self, name: str) -> None:
        self.pairing.forget(name)
        self.phones[name].start_over()

    def source(self, typed: str) -> FrameSource | None:
        """None unless it is a phone's name. Like any source, it does nothing until it is read."""
        name = phone_named(typed)
        return LiveSource(_PhoneFeed(self, self.phones[name])) if name else None

    def follow(self, cameras: Sequence[str], tracked: TrackerOutput, anchors: Sequence[int]) -> None:
        """Takes the chosen sources and what is seen through them, and tells each phone its own part."""
        if (in_use := {name for camera in cameras if (name := phone_named(camera))}) != self.in_use:
            self.in_use = in_use
            if in_use & self.pairing.paired.keys():  # its page may be opened before the table first looks
                with suppress(SourceError):  # which reading it will say
                    self.listen()
        if not self._server or self._told == (cameras, tracked, anchors):
            return
        self._told = cameras, tracked, anchors
        reports = tracked.cameras or [CameraReport(camera, tracked) for camera in cameras[:1]]
        by_name = dict(zip(map(phone_named, cameras), reports, strict=False))
        seen = {marker for each in reports if not each.trouble for marker in each.own.snapshot.outlines}
        for name, phone in self.phones.items():
            report = by_name.get(name)
            phone.feedback = (
                feedback_on(report.own, anchors, left_out=bool(report.trouble), seen_by_any=seen)
                if report
                else Feedback()
            )

    def close(self) -> None:
        self._closed = True
        self._stop()

    def _stop(self) -> None:
        with self._lock:
            if self._server:
                self._server.close()
            self._server = None


class _PhoneFeed:
    cure = "Reload its page, and keep it near the Wi-Fi."

    def __init__(self, hub: PhoneHub, phone: Phone) -> None:
        self._hub, self._phone, self.name = hub, phone, phone.name

    @property
    def camera_id(self) -> str | None:
        paired = self._hub.pairing.paired.get(self.name)
        return f"phone {paired.id}, lens {self._phone.lens_id}" if paired else None

    @property
    def properties(self) -> Properties:
        return self._phone.properties

    def pictures(self) -> Generator[Pixels, None, None]:
        if self.name not in self._hub.pairing.paired:
            raise SourceError(
                f"{self.name} has not joined this table. In Set up, tap Camera, then Use a phone."
            )
        if not self._hub.is_listening:
            self._hub.listen()
        yield from self._phone.pictures()
