"""Listening to a hobby die, which prints plain text and is never written to."""

import math
import re
from dataclasses import dataclass

from firmware_bridge.pairing import TextPattern
from firmware_bridge.requests import Requests
from firmware_bridge.status import ConnectionState, Status

MAX_LINE_BYTES = 200
PAUSE_ENDS_LINE_S = 0.25
# Opening the port restarts the board, and a countdown can look just like rolls.
START_QUIET_S = 3.0
LONGEST_START_S = 20.0
LONGEST_ANIMATION_S = 5.0

STARTING = Status(ConnectionState.CONNECTING, "The die is starting.", "Leave it alone for a few seconds.")
LISTENING = Status(ConnectionState.READY, "The die is ready.", name="hobby die")

_NUMBER = re.compile("[0-9]+")


@dataclass(frozen=True)
class PrintedLine:
    text: str
    at: float  # when its last byte came
    newline: bool


class LineSplitter:
    """Cuts bytes into lines. One that is too long is dropped whole, never cut short."""

    def __init__(self, *, pause_ends_line: bool) -> None:
        self._pause_ends_line = pause_ends_line
        self.unfinished = b""
        self._last_at = -math.inf

    def feed(self, data: bytes, now: float) -> list[PrintedLine]:
        if data:
            *whole, rest = re.split(rb"[\r\n]", self.unfinished + data)
            self.unfinished, self._last_at = rest[: MAX_LINE_BYTES + 1], now
        elif self._pause_ends_line and now - self._last_at >= PAUSE_ENDS_LINE_S:
            whole, self.unfinished = [self.unfinished], b""
        else:
            return []
        texts = (line.decode(errors="replace").split() for line in whole if len(line) <= MAX_LINE_BYTES)
        return [PrintedLine(" ".join(words), self._last_at, newline=bool(data)) for words in texts if words]


def shape_of(text: str) -> str:
    return _NUMBER.sub("0", text)


def face_in(text: str, pattern: TextPattern) -> int | None:
    """The face that a line names, in range or not; None for a line of another shape."""
    shape, wanted = shape_of(text).replace(" ", ""), pattern.shape.replace(" ", "")
    if not shape.startswith(wanted):
        return None
    # "You rolled 20 - critical!" is a roll like any other, but "3 seconds" is not the bare number 3.
    remark = shape[len(wanted) :]
    if remark and ("0" in remark or not any(map(str.isalpha, wanted))):
        return None
    return int(_NUMBER.findall(text)[pattern.place]) + 1 - pattern.first_face


@dataclass(frozen=True)
class _Seen:
    at: float
    throw: int
    face: int = 0


class TextProtocol:
    def __init__(self, requests: Requests, pattern: TextPattern) -> None:
        self._requests, self._pattern = requests, pattern
        self._quiet_s = pattern.quiet_ms / 1000
        self.start(0.0)

    def start(self, now: float) -> None:
        self.status = STARTING
        self._lines = LineSplitter(pause_ends_line=not self._pattern.newline)
        self._opened_at, self._ready_at = now, now + START_QUIET_S
        self._output_began = self._latest = _Seen(-math.inf, self._requests.throw)
        self._result: _Seen | None = None

    def hear(self, data: bytes, now: float) -> None:
        if data:
            previous, self._latest = self._latest, _Seen(now, self._requests.throw)
            if now - previous.at >= self._quiet_s:
                self._output_began = self._latest
        for line in self._lines.feed(data, now):
            if (face := face_in(line.text, self._pattern)) is not None:
                self._saw(face, line.at)
        if now >= self._ready_at and not (self._lines.unfinished and not self._pattern.newline):
            self.status = LISTENING
        if self._result and now - self._result.at >= self._quiet_s and not self._may_go_on(now):
            result, self._result = self._result, None
            if 1 <= result.face <= self._pattern.sides:
                self._requests.thrown(result.throw, self._pattern.sides, result.face)

    def say(self, now: float) -> bytes:
        return b""

    def stop(self) -> bytes:
        return b""

    def _may_go_on(self, now: float) -> bool:
        """A line is on its way, and it may be a later frame or the real result."""
        begun = shape_of(self._lines.unfinished.decode(errors="replace")).replace(" ", "")
        like_a_result = bool(begun) and self._pattern.shape.replace(" ", "").startswith(begun)
        return like_a_result and now - self._latest.at < self._quiet_s

    def _saw(self, face: int, at: float) -> None:
        if self.status is STARTING:
            self._ready_at = min(at + START_QUIET_S, self._opened_at + LONGEST_START_S)
            return
        # A roll dates from the first frame of its animation. Output that never pauses is only chatter.
        animating = at - self._output_began.at < LONGEST_ANIMATION_S
        began = self._result or (self._output_began if animating else self._latest)
        self._result = _Seen(at, began.throw, face)
