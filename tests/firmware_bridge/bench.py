"""A link, a die and a USB cable in simulated time."""

import errno
import heapq
import itertools

import serial

from firmware_bridge import Port
from firmware_bridge.die_protocol import D20Protocol
from firmware_bridge.link import READ_WAIT_S, RETRY_EVERY_S, HostSystem, SerialLink
from firmware_bridge.requests import Requests

CLONE = Port("/dev/ttyUSB0", "USB Serial", 0x1A86, 0x7523, location="1-2")
BOOT_S = 1.6


class Bench:
    """Also stands in for the open serial port. `damage` turns a line into (delay, bytes) pieces."""

    def __init__(self, die, paired=CLONE, damage=lambda data: [(0, data)]):
        self.die, self.damage = die, damage
        self.now = 0.0
        self.ports = [paired]
        self.opened = []
        self.refusal = None
        self.failure = None  # what the open handle raises once its die is gone
        self.is_open = False
        self.said = []  # (time, bytes)
        self._incoming, self._order, self._busy_until, self._booted_at = [], itertools.count(), 0.0, 0.0
        self.requests = Requests()
        self.protocol = D20Protocol(self.requests)
        machine = HostSystem(lambda: self.ports, self._open, lambda: self.now)
        self.link = SerialLink(paired, 115200, self.protocol, machine)

    def step(self):
        if not self.link.step():
            self.now += RETRY_EVERY_S

    def run(self, seconds):
        end = self.now + seconds
        while self.now < end:
            self.step()
        events, self.requests.events = self.requests.events, []
        return events

    def send(self, lines):
        for delay, piece in itertools.chain.from_iterable(map(self.damage, lines)):
            self._busy_until = max(self._busy_until, self.now) + delay
            heapq.heappush(self._incoming, (self._busy_until, next(self._order), piece))

    def reset(self):
        """It is deaf while it boots, prints rubbish, and its first hello is lost."""
        self.die.reset()
        self._booted_at = self.now + BOOT_S
        self.send([b"\x00\xf8$ROLL 1"])

    def unplug(self, error):
        self.ports, self.failure = [], error

    def _open(self, device, baud):
        assert not self.is_open, "a held handle renumbers the port"
        self.opened.append(device)
        if self.refusal:
            raise serial.SerialException(self.refusal, "could not open port")
        if device not in [port.device for port in self.ports]:
            raise serial.SerialException(errno.ENOENT, "could not open port")
        self.is_open, self.failure, self._incoming = True, None, []
        self.reset()
        return self

    in_waiting = 0

    def read(self, size):
        if self.failure:
            raise self.failure
        if self._incoming and self._incoming[0][0] <= self.now + READ_WAIT_S:
            at, _, piece = heapq.heappop(self._incoming)
            self.now = max(self.now, at) + 0.001
            return piece
        self.now += READ_WAIT_S
        return b""

    def write(self, data):
        if self.failure:
            raise self.failure
        for line in data.splitlines(keepends=True):
            self.said.append((self.now, line))
            if self.now >= self._booted_at:
                for _, piece in self.damage(line):
                    self.send(self.die.hear(piece))

    def close(self):
        self.is_open = False
