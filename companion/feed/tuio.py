"""Sends figures as TUIO 1.1 objects, over UDP. docs/reference/other-programs.md is the reference."""

import math
import socket
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from ipaddress import ip_address
from itertools import count
from typing import Any, NamedTuple, Self

from pythonosc.osc_bundle_builder import IMMEDIATELY, OscBundleBuilder
from pythonosc.osc_message import OscMessage
from pythonosc.osc_message_builder import OscMessageBuilder

from companion.feed.surface import Surface
from companion.feed.table_state import Figure, TableState
from companion.match.toys.tracks import AWAY_S

PROFILE, APPLICATION = "/tuio/2Dobj", "TabletopCompanion"
USUAL_PORT = 3333
MOST_PACKET_BYTES = 1400  # so that none is split on its way
MOST_OBJECTS = 200  # every packet lists them all
BUNDLE_BYTES, ELEMENT_BYTES = 16, 4  # OSC's heading for a bundle, and for each message in it
REDUNDANT = -1  # as a frame's number
REFRESH_S = 1.0
STILL_S = 0.25  # with no change for this long, an object has stopped


class Destination(NamedTuple):
    family: socket.AddressFamily
    address: tuple[Any, ...]

    @classmethod
    def parse(cls, text: str) -> Self:
        """HOST:PORT, whose name is looked up now and never again. Raises ValueError, with a cure."""
        host, _, port = text.strip().rpartition(":")
        if not (host and port.isdecimal() and len(port) <= 5 and 0 < int(port) < 65536):
            raise ValueError(f"Give a host and a port from 1 to 65535, as in 127.0.0.1:{USUAL_PORT}.")
        try:
            found = socket.getaddrinfo(host.strip("[]"), int(port), type=socket.SOCK_DGRAM)
        except (OSError, UnicodeError) as error:
            raise ValueError(
                f"No computer called “{host}” was found. Check it, or give its address."
            ) from error
        # Most clients listen on IPv4 only, and "localhost" may give IPv6 first.
        family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        return cls(family, address)


class TuioPose(NamedTuple):
    x: float
    y: float  # downward
    angle: float  # in radians, clockwise from facing the top edge

    @classmethod
    def of(cls, figure: Figure, surface: Surface) -> Self:
        pose = figure.placed.pose
        return cls(
            *surface.shares(pose.point), math.radians((surface.centre.heading + 90 - pose.heading) % 360)
        )


class Motion(NamedTuple):
    """In the specification's order and units: sides of the surface, and whole turns, a second."""

    x_velocity: float = 0.0
    y_velocity: float = 0.0
    rotation_velocity: float = 0.0
    acceleration: float = 0.0
    rotation_acceleration: float = 0.0


@dataclass(frozen=True)
class TuioObject:
    session_id: int
    class_id: int
    place: TuioPose
    changed_s: float
    motion: Motion = Motion()  # noqa: RUF009  (a tuple)

    def at(self, place: TuioPose, now_s: float) -> Self:
        elapsed_s = min(now_s - self.changed_s, STILL_S)
        if place == self.place:
            return replace(self, motion=Motion()) if elapsed_s == STILL_S and any(self.motion) else self
        if elapsed_s <= 0:
            return replace(self, place=place, changed_s=now_s)
        x, y = (place.x - self.place.x) / elapsed_s, (place.y - self.place.y) / elapsed_s
        turning = math.remainder(place.angle - self.place.angle, math.tau) / math.tau / elapsed_s
        faster = math.hypot(x, y) - math.hypot(self.motion.x_velocity, self.motion.y_velocity)
        motion = Motion(
            x, y, turning, faster / elapsed_s, (turning - self.motion.rotation_velocity) / elapsed_s
        )
        return replace(self, place=place, changed_s=now_s, motion=motion)


class TuioSender:
    """It never waits: a packet that cannot go at once is dropped, and the next refresh makes up for it."""

    def __init__(self, destination: Destination, complain: Callable[[str], object]) -> None:
        self.clears_at_the_end = True  # or else a client keeps its objects
        self._destination, self._complain = destination, complain
        self._socket = socket.socket(destination.family, socket.SOCK_DGRAM)
        self._socket.setblocking(False)
        here = ip_address(destination.address[0]).is_loopback
        self._source = _message(
            "source", APPLICATION if here else f"{APPLICATION}@{socket.gethostname()[:64]}"
        )
        self._objects: dict[int, TuioObject] = {}  # by marker
        self._seen_s: dict[int, float] = {}
        self._session_ids, self._frames = count(), count(_first_frame())
        self._state = TableState()
        self._places: dict[int, tuple[TuioPose, bool]] = {}
        self._refreshed_s = -math.inf
        self._complained = False
        # A client that still has an earlier run's objects would take ours for them, and keep their markers.
        self._deliver([], lambda: REDUNDANT)

    def send(self, state: TableState, now_s: float) -> None:
        """Many times a second, whether or not anything has changed."""
        before = self._objects
        if state is not self._state:
            self._take(state)
        self._objects = self._followed(now_s)
        if self._objects != before:
            changed = [each for marker, each in self._objects.items() if each is not before.get(marker)]
            self._deliver(changed, self._frames.__next__)
        if not 0 <= now_s - self._refreshed_s < REFRESH_S:
            self._refreshed_s = now_s
            self._deliver(list(self._objects.values()), lambda: REDUNDANT)

    def close(self) -> None:
        if self.clears_at_the_end and self._objects:
            self._objects = {}
            self._deliver([], self._frames.__next__)
        self._socket.close()

    def _take(self, state: TableState) -> None:
        old, new = self._state.space, state.space
        if (old and old.id) != (new and new.id):  # nothing has slid from there to here
            self._objects, self._seen_s = {}, {}
        self._state, self._places = state, {}
        if surface := new and new.surface:
            marked = ((each.marker, each) for each in state.figures if each.marker is not None)
            self._places = {marker: (TuioPose.of(each, surface), each.seen) for marker, each in marked}

    def _followed(self, now_s: float) -> dict[int, TuioObject]:
        """A toy that is only covered by a hand is still there."""
        objects: dict[int, TuioObject] = {}
        for marker, (place, seen) in self._places.items():
            if seen:
                self._seen_s[marker] = now_s
            if now_s - self._seen_s.get(marker, -math.inf) <= AWAY_S and len(objects) < MOST_OBJECTS:
                known = self._objects.get(marker)
                objects[marker] = (
                    known.at(place, now_s)
                    if known
                    else TuioObject(next(self._session_ids), marker, place, now_s)
                )
        return objects

    def _deliver(self, objects: Sequence[TuioObject], frame: Callable[[], int]) -> None:
        alive = _message("alive", *(each.session_id for each in self._objects.values()))
        sets = [
            _message("set", each.session_id, each.class_id, *each.place, *each.motion) for each in objects
        ]
        always = sum(ELEMENT_BYTES + each.size for each in (self._source, alive, _message("fseq", 0)))
        for some in _batches(sets, MOST_PACKET_BYTES - BUNDLE_BYTES - always):
            bundle = OscBundleBuilder(IMMEDIATELY)
            for message in (self._source, alive, *some, _message("fseq", frame())):
                bundle.add_content(message)
            self._post(bundle.build().dgram)

    def _post(self, packet: bytes) -> None:
        try:
            self._socket.sendto(packet, self._destination.address)
        except BlockingIOError:
            pass
        except OSError as error:
            if not self._complained:
                self._complained = True
                host = self._destination.address[0]
                self._complain(f"TUIO cannot be sent to {host}: {error.strerror}. It will keep trying.")


def _first_frame() -> int:
    """Beyond an earlier run's last. The reference client drops frames that are up to 100 behind that."""
    return 1 + int(time.time() * 100) % 2**30


def _message(*arguments: str | int | float) -> OscMessage:
    builder = OscMessageBuilder(PROFILE)
    for argument in arguments:
        builder.add_arg(argument)
    return builder.build()


def _batches(sets: list[OscMessage], room_bytes: int) -> Iterator[list[OscMessage]]:
    """At least one, though it be empty. All sets are of one size."""
    each = room_bytes // (ELEMENT_BYTES + sets[0].size) if sets else 1
    return (sets[start : start + each] for start in range(0, len(sets) or 1, each))
