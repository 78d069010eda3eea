"""Version 1 of the die protocol: bytes to messages and back. No port and no clock."""

import binascii
import re
from dataclasses import dataclass
from typing import TypeAlias

VERSION = "1"
MAX_LINE_BYTES = 64
UNASKED = "00000000"

_LINE = re.compile(rb"\$([ -#%-~]{1,57})\*([0-9A-F]{4})\r?\n")


@dataclass(frozen=True)
class HelloMessage:
    version: str
    name: str


@dataclass(frozen=True)
class RollMessage:
    token: str
    sides: int
    value: int


@dataclass(frozen=True)
class OnEdgeMessage:
    token: str


@dataclass(frozen=True)
class OkMessage:
    command: str


@dataclass(frozen=True)
class ErrMessage:
    reason: str


Message: TypeAlias = HelloMessage | RollMessage | OnEdgeMessage | OkMessage | ErrMessage


def encode(body: str) -> bytes:
    data = body.encode("ascii")
    return b"$%s*%04X\n" % (data, binascii.crc_hqx(data, 0xFFFF))


class Framer:
    """Finds whole, undamaged lines in a stream, however it is cut up. Holds less than one line."""

    def __init__(self) -> None:
        self.unfinished = b""

    def feed(self, data: bytes) -> list[str]:
        """The bodies of the lines that these bytes complete."""
        data = self.unfinished + data
        _, dollar, tail = data.rpartition(b"$")
        can_finish = dollar and b"\n" not in tail and len(tail) + 1 < MAX_LINE_BYTES
        self.unfinished = dollar + tail if can_finish else b""
        return [
            line[1].decode("ascii")
            for line in _LINE.finditer(data)
            if len(line[0]) <= MAX_LINE_BYTES and int(line[2], 16) == binascii.crc_hqx(line[1], 0xFFFF)
        ]


def parse(body: str) -> Message | None:
    """None for anything that a version 1 die would not say."""
    match body.split():
        case ["HELLO", version, *name]:
            return HelloMessage(version, " ".join(name))
        case ["ROLL", token, sides, value] if sides.isdecimal() and value.isdecimal():
            return (
                RollMessage(token.upper(), int(sides), int(value)) if 1 <= int(value) <= int(sides) else None
            )
        case ["COCKED", token]:
            return OnEdgeMessage(token.upper())
        case ["OK", *command]:
            return OkMessage(" ".join(command))
        case ["ERR", *reason]:
            return ErrMessage(" ".join(reason))
    return None
