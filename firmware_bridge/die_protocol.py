"""The host's half of the protocol. It is given bytes and the time, and returns bytes."""

import math
import secrets
from collections import deque
from typing import Protocol

from firmware_bridge import protocol
from firmware_bridge.events import Replied, RollAgain
from firmware_bridge.protocol import (
    ErrMessage,
    Framer,
    HelloMessage,
    OkMessage,
    OnEdgeMessage,
    RollMessage,
    encode,
)
from firmware_bridge.requests import Requests
from firmware_bridge.status import CONNECTING, SILENT, ConnectionState, Status

HI_EVERY_S = 0.5
HEARTBEAT_EVERY_S = 2.0
ASK_EVERY_S = 0.25
SILENCE_S = 6.0
COMMAND_EVERY_S = 0.5
COMMAND_TRIES = 4
FACES = 20

_PROBLEMS = {
    "nosensor": "The die finds no MPU-6050. Check its four wires.",
    "moving": "The die is moving. Let it rest on the table and try again.",
    "unturned": "The die has not been turned since the last face.",
}
NO_REPLY = "The die did not reply. Check that it is connected and runs the d20 sketch."


class DieProtocol(Protocol):
    """What is said over an open port."""

    status: Status

    def start(self, now: float) -> None:
        """The port has just been opened."""

    def hear(self, data: bytes, now: float) -> None:
        """Called after every read, even an empty one."""

    def say(self, now: float) -> bytes: ...

    def stop(self) -> bytes:
        """The port is closing; returns any last words."""


class D20Protocol:
    def __init__(self, requests: Requests) -> None:
        self.status = CONNECTING
        self._requests = requests
        self._framer = Framer()
        self._throw: int | None = None
        self._token = ""
        self._cancelled = ""
        self._commands: deque[str] = deque()
        self._tries = 0
        self._heard_at = self._hi_at = self._ask_at = self._command_at = -math.inf

    def command(self, body: str) -> None:
        if self.status.state is ConnectionState.READY:
            self._commands.append(body)
        else:
            self._requests.events.append(Replied(body, NO_REPLY))

    def start(self, now: float) -> None:
        self.status = CONNECTING
        self._framer = Framer()
        self._heard_at = self._hi_at = self._ask_at = now

    def stop(self) -> bytes:
        while self._commands:
            self._reply(NO_REPLY)
        ready, self.status = self.status.state is ConnectionState.READY, CONNECTING
        return encode(f"CANCEL {self._token}") if ready and self._token else b""

    def hear(self, data: bytes, now: float) -> None:
        for message in filter(None, map(protocol.parse, self._framer.feed(data))):
            self._heard_at = now
            if isinstance(message, HelloMessage):
                self.status = _greeted(message)
                self._hi_at = now + HEARTBEAT_EVERY_S
            elif self.status.state is ConnectionState.READY:
                self._act_on(message)
        if now - self._heard_at >= SILENCE_S:
            self.status = SILENT

    def say(self, now: float) -> bytes:
        bodies = []
        if now >= self._hi_at:
            bodies.append("HI")
            self._hi_at = now + HI_EVERY_S
            if (
                self._cancelled and self.status.state is ConnectionState.READY
            ):  # again, in case the first was lost
                bodies.append(f"CANCEL {self._cancelled}")
                self._cancelled = ""
        if self.status.state is ConnectionState.READY:
            bodies += self._asking(now) + self._commanding(now)
        return b"".join(map(encode, bodies))

    def _act_on(self, message: RollMessage | OnEdgeMessage | OkMessage | ErrMessage) -> None:
        request = self._requests.open if self._throw == self._requests.throw else None
        match message:
            case RollMessage(protocol.UNASKED, sides, value):
                self._requests.thrown(None, sides, value)
            case RollMessage(self._token, sides, value) if request and sides in (request.sides, FACES):
                self._token = ""
                self._requests.thrown(self._throw, sides, value)
            case OnEdgeMessage(self._token) if request:
                self._requests.report(RollAgain(request, "Roll again: the die landed on an edge."))
            case OkMessage(command) if self._tries and command == self._commands[0]:
                self._reply("")
            case ErrMessage(reason) if self._tries:
                face = reason.removeprefix("untaught-")
                if face != reason and face.isdecimal():
                    self._reply(f"The die has not been taught face {face}.", int(face))
                else:
                    self._reply(_PROBLEMS.get(reason, f"The die refused: {reason}."))

    def _asking(self, now: float) -> list[str]:
        request = self._requests.open
        if self._throw != self._requests.throw:
            self._throw, self._ask_at = self._requests.throw, now
            self._cancelled = "" if request else self._token
            self._token = f"{1 + secrets.randbelow(2**32 - 1):08X}" if request else ""
            if self._cancelled:
                return [f"CANCEL {self._cancelled}"]
        if request is None or now < self._ask_at:
            return []
        self._ask_at = now + ASK_EVERY_S
        return [f"ASK {self._token} {request.sides}"]

    def _commanding(self, now: float) -> list[str]:
        if not self._commands or (self._tries and now < self._command_at):
            return []
        if self._tries == COMMAND_TRIES:
            self._reply(NO_REPLY)
            return []
        self._tries += 1
        self._command_at = now + COMMAND_EVERY_S
        return [self._commands[0]]

    def _reply(self, problem: str, untaught_face: int | None = None) -> None:
        self._tries = 0
        self._requests.events.append(Replied(self._commands.popleft(), problem, untaught_face))


def _greeted(hello: HelloMessage) -> Status:
    if hello.version == protocol.VERSION:
        return Status(ConnectionState.READY, "The die is ready.", name=hello.name)
    return Status(
        ConnectionState.REFUSED,
        f"The die “{hello.name}” speaks protocol version {hello.version}, "
        f"and this program speaks version {protocol.VERSION}.",
        "Update the program, or flash the d20 sketch that came with it.",
    )
