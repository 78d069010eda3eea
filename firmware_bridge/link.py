"""Keeps one chosen port open, through unplugs and resets, and moves its bytes."""

import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import serial

from firmware_bridge import status
from firmware_bridge.die_protocol import DieProtocol
from firmware_bridge.pairing import Port
from firmware_bridge.ports import ListPorts, certain_match, list_ports, lookalikes
from firmware_bridge.status import ConnectionState

READ_WAIT_S = 0.05
WRITE_WAIT_S = 1.0
RETRY_EVERY_S = 0.25
MAX_READ_BYTES = 4096

# SerialException is an OSError; termios.error is not. A baud rate that a driver lacks is a ValueError,
# and a port unplugged while pyserial lists it a TypeError.
PORT_ERRORS: tuple[type[Exception], ...] = (OSError, ValueError, TypeError)
if sys.platform != "win32":
    import termios

    PORT_ERRORS += (termios.error,)


def open_serial(device: str, baud: int) -> serial.Serial:
    return serial.Serial(device, baud, timeout=READ_WAIT_S, write_timeout=WRITE_WAIT_S, exclusive=True)


@dataclass(frozen=True)
class HostSystem:
    """All that a link needs from the computer, so that tests can run hours of faults in a second."""

    ports: ListPorts = list_ports
    open: Callable[[str, int], serial.Serial] = open_serial
    now: Callable[[], float] = time.monotonic


class SerialLink:
    """Hold `lock` to touch the protocol. It is never held while waiting for the port."""

    def __init__(
        self, port: Port, baud: int, protocol: DieProtocol, machine: HostSystem | None = None
    ) -> None:
        self.lock = threading.RLock()
        self.status = status.CONNECTING
        self._port, self._baud, self._protocol, self._machine = port, baud, protocol, machine or HostSystem()
        self._serial: serial.Serial | None = None
        self._woken = False
        self._closing = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self, after_step: Callable[[], None] = lambda: None) -> None:
        self._thread = threading.Thread(target=self._run, args=(after_step,), name="die", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        self.wake()
        if self._thread and self._thread is not threading.current_thread():
            self._thread.join(WRITE_WAIT_S)

    def wake(self) -> None:
        """Ends the present read early, because there is something to say."""
        with self.lock, suppress(*PORT_ERRORS):
            if self._serial and not self._woken:
                self._woken = True
                self._serial.cancel_read()

    def step(self) -> bool:
        """One write and one read. False if the port is not open, and it is time to wait before retrying."""
        port = self._serial or self._connect()
        if port is None:
            return False
        try:
            with self.lock:
                self._woken = False
                words = self._protocol.say(self._machine.now())
            if words:
                port.write(words)
            data = port.read(1)
            if data and (waiting := port.in_waiting):
                data += port.read(min(waiting, MAX_READ_BYTES))
        except PORT_ERRORS:
            self.status = status.missing(self._port)
            self._disconnect()
            return False
        with self.lock:
            self._protocol.hear(data, self._machine.now())
            # Reopening a silent port is no news, and the cure should stay on show.
            if not (
                self.status.state is ConnectionState.SILENT
                and self._protocol.status.state is ConnectionState.CONNECTING
            ):
                self.status = self._protocol.status
        if self._protocol.status.state is ConnectionState.SILENT:
            self._disconnect()
        return self._serial is not None

    def _run(self, after_step: Callable[[], None]) -> None:
        try:
            while not self._closing.is_set():
                connected = self.step()
                after_step()
                if not connected:
                    self._closing.wait(RETRY_EVERY_S)
        finally:
            self._disconnect(for_good=True)

    def _connect(self) -> serial.Serial | None:
        port: Port | None = self._port
        try:
            if self._port.vendor_id is not None:
                alike = lookalikes(self._port, self._machine.ports())
                port = certain_match(self._port, alike)
            if port is None:
                self.status = status.unsure(alike) if alike else status.missing(self._port)
                return None
            opened = self._machine.open(port.device, self._baud)
        except PORT_ERRORS as error:
            self.status = status.unopened(port or self._port, error)
            return None
        with self.lock:
            self._serial = opened
            self._protocol.start(self._machine.now())
        return opened

    def _disconnect(self, *, for_good: bool = False) -> None:
        # At once: while a handle is held, the replugged die gets another name.
        with self.lock:
            port, self._serial = self._serial, None
            last_words = self._protocol.stop()
        if port:
            with suppress(*PORT_ERRORS):
                if for_good and last_words:
                    port.write(last_words)
            with suppress(*PORT_ERRORS):
                port.close()
