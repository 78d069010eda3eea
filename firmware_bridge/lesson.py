"""Teaching the bridge a hobby die: the player rolls, and says what the die showed."""

from collections import deque
from typing import Self

from firmware_bridge.learning import Example, explanations, learn
from firmware_bridge.link import SerialLink
from firmware_bridge.pairing import PairedDie, Port, check_sides
from firmware_bridge.plain_text import LISTENING, LineSplitter, PrintedLine
from firmware_bridge.status import ConnectionState, Status

HOBBY_BAUD = 9600
MAX_LINES_A_ROLL = 200

GARBLED = Status(ConnectionState.CONNECTING, "The die’s text is garbled.", "Try another speed.")


class Lesson:
    """Listens to a port, and never writes to it. Close it before making a `Die` of the result."""

    def __init__(self, port: Port, baud: int = HOBBY_BAUD, sides: int = 20) -> None:
        check_sides(sides)
        self._port, self._baud, self._sides = port, baud, sides
        self._examples: list[Example] = []
        self._listener = ListeningProtocol()
        self._link = SerialLink(port, baud, self._listener)
        self._link.start()

    @property
    def status(self) -> Status:
        return self._link.status

    @property
    def heard(self) -> tuple[str, ...]:
        """What the die has printed since the last confirmed roll."""
        with self._link.lock:
            return tuple(line.text for line in self._listener.lines)

    @property
    def confirmed(self) -> tuple[int, ...]:
        return tuple(example.face for example in self._examples)

    def confirm(self, face: int) -> PairedDie | None:
        """Says what the latest roll showed. Returns the die once it is learned; None means roll again.

        Raises ValueError, in words for the player, if no reading of the die's text gives that face.
        """
        if not 1 <= face <= self._sides:
            raise ValueError(f"A d{self._sides} has no face {face}.")
        with self._link.lock:
            example = Example(tuple(self._listener.lines), face)
            if not example.lines:
                raise ValueError("The die has printed nothing yet. Roll it first.")
            if not explanations([example], self._sides):
                raise ValueError(f"The die did not print {face}. Check the number, or roll again.")
            self._listener.lines.clear()
        self._examples.append(example)
        if not explanations(self._examples, self._sides):
            self._examples.clear()  # any one of them may have been the slip
            raise ValueError("That does not fit the earlier rolls, so the lesson starts over. Roll again.")
        pattern = learn(self._examples, self._sides)
        return PairedDie(self._port, self._baud, pattern) if pattern else None

    def close(self) -> None:
        self._link.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class ListeningProtocol:
    """A protocol that only keeps the latest lines."""

    def __init__(self) -> None:
        self.lines: deque[PrintedLine] = deque(maxlen=MAX_LINES_A_ROLL)
        self.start(0.0)

    def start(self, now: float) -> None:
        self.status = LISTENING
        self._cutter = LineSplitter(pause_ends_line=True)

    def hear(self, data: bytes, now: float) -> None:
        if lines := self._cutter.feed(data, now):
            self.lines += lines
            text = lines[-1].text
            noise = sum(letter == "\ufffd" or not letter.isprintable() for letter in text)
            self.status = GARBLED if 4 * noise > len(text) else LISTENING

    def say(self, now: float) -> bytes:
        return b""

    def stop(self) -> bytes:
        return b""
