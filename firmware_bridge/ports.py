"""Finding serial ports. Nothing here opens one: opening resets a board, and it may be a 3D printer."""

import os
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace

from serial.tools.list_ports import comports

from firmware_bridge.pairing import Port

ListPorts = Callable[[], Sequence[Port]]

# Numbers that chips share: a CP2102's as it leaves the factory, and those of fake FT232Rs, to which
# Windows adds an A.
_SHARED_SERIAL_NUMBER = re.compile("(0*1?|A50285BI)A?")


def list_ports() -> tuple[Port, ...]:
    """USB ports first."""
    try:
        listed = comports()
    except (OSError, TypeError):  # pyserial trips over a port that is unplugged while it reads its details
        listed = comports()
    ports = (
        Port(
            found.device,
            "" if found.description == "n/a" else found.description,
            found.vid,
            found.pid,
            found.serial_number or "",
            found.location or "",
        )
        for found in listed
    )
    return tuple(sorted(ports, key=lambda port: (port.vendor_id is None, port.device)))


def port_named(device: str) -> Port:
    """The port, with its USB identity if it has one, so that it is found again under another name."""
    wanted = _true_name(device)
    return next((port for port in list_ports() if _true_name(port.device) == wanted), Port(device))


def _true_name(device: str) -> str:
    if sys.platform == "win32":  # where resolving a path opens the device
        return device.upper().removeprefix("\\\\.\\")
    return os.path.realpath(device)


def lookalikes(paired: Port, ports: Sequence[Port]) -> tuple[Port, ...]:
    identity = (paired.vendor_id, paired.product_id, paired.serial_number)
    return tuple(port for port in ports if (port.vendor_id, port.product_id, port.serial_number) == identity)


def certain_match(paired: Port, alike: Sequence[Port]) -> Port | None:
    """Without a serial number of its own, even a lone lookalike counts only in the socket that was paired."""
    if len(alike) == 1 and not _SHARED_SERIAL_NUMBER.fullmatch(paired.serial_number):
        return alike[0]
    if paired.location:
        same = [port for port in alike if port.location == paired.location]
        if len(same) > 1:  # one adapter with several ports
            same = [port for port in same if port.device == paired.device]
    else:
        same = [port for port in alike if port.device == paired.device]
    return same[0] if same else None


class PlugWatch:
    """Pairing by "plug it in now": make one, ask the user to plug the die in, and poll."""

    def __init__(self, ports: ListPorts = list_ports) -> None:
        self._ports = ports
        self._there_before = set(map(_identity, ports()))

    def poll(self) -> tuple[Port, ...]:
        """The ports that have appeared. One that was there at first counts once it is replugged."""
        ports = self._ports()
        self._there_before &= set(map(_identity, ports))
        return tuple(port for port in ports if _identity(port) not in self._there_before)


def _identity(port: Port) -> Port:
    return replace(port, description="")  # Windows rewords it as drivers load
