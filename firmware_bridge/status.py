"""How the connection to a die stands, with the cause and cure of each fault."""

import errno
import re
import sys
from dataclasses import dataclass
from enum import StrEnum

from firmware_bridge.pairing import Port

CH340_VENDOR = 0x1A86
WINDOWS_NOT_FOUND, WINDOWS_IN_USE, WINDOWS_NOT_FUNCTIONING = (2, 3), (5, 32), 31
BRLTTY_CURE = "If its port appears and vanishes, brltty has claimed it: remove that, unless you use Braille."


class ConnectionState(StrEnum):
    CONNECTING = "connecting"
    READY = "ready"
    MISSING = "missing"  # unplugged, or no such port
    UNSURE = "unsure"  # a port looks like the die's, and only the user can tell
    BLOCKED = "blocked"  # no permission, or another program has the port
    SILENT = "silent"  # the port opens and no die answers
    REFUSED = "refused"  # the die speaks another version of the protocol


@dataclass(frozen=True)
class Status:
    state: ConnectionState
    cause: str
    cure: str = ""
    name: str = ""  # what a ready die calls itself
    candidates: tuple[Port, ...] = ()  # when unsure: pair again with the one that the user picks


CONNECTING = Status(ConnectionState.CONNECTING, "Connecting to the die.")
SILENT = Status(
    ConnectionState.SILENT,
    "The port opens, but no die answers.",
    "Flash the d20 sketch or, if the die prints plain text, teach it as a hobby die. "
    "Close any serial monitor.",
)


def missing(port: Port) -> Status:
    cure = "Plug it in, with a cable that carries data."
    if sys.platform == "linux" and port.vendor_id == CH340_VENDOR:
        cure += f" {BRLTTY_CURE}"
    return Status(ConnectionState.MISSING, f"There is no die at {port.device}.", cure)


def unsure(candidates: tuple[Port, ...]) -> Status:
    return Status(
        ConnectionState.UNSURE,
        "A board like the die is plugged in, but it has no serial number of its own to tell it by.",
        "Say which port is the die, or move it back to the USB socket where it was paired.",
        candidates=candidates,
    )


def denied(device: str) -> Status:
    return Status(
        ConnectionState.BLOCKED,
        f"You have no permission to open {device}.",
        "Run “sudo usermod -aG dialout $USER” (on Arch, uucp for dialout), then log out and in again.",
    )


def unopened(port: Port, error: Exception) -> Status:
    """Why a port would not open."""
    code = getattr(error, "errno", None)
    # On Windows pyserial keeps only the error's text, which ends in the system's own code.
    windows_code = int(found[1]) if (found := re.search(r", None, (\d+)\)$", str(error))) else None
    if code in (errno.EACCES, errno.EPERM):
        return denied(port.device)
    if code in (errno.EBUSY, errno.EAGAIN) or windows_code in WINDOWS_IN_USE:
        return Status(
            ConnectionState.BLOCKED,
            f"Another program is using {port.device}.",
            "Close the Arduino IDE’s serial monitor, any slicer and any other copy of this app. "
            "On Linux, ModemManager lets go after about half a minute.",
        )
    if code in (errno.ENOENT, errno.ENODEV, errno.ENXIO) or windows_code in WINDOWS_NOT_FOUND:
        return missing(port)
    if windows_code == WINDOWS_NOT_FUNCTIONING:
        return Status(
            ConnectionState.MISSING,
            f"Windows says that the device at {port.device} is not functioning.",
            "Unplug it and plug it in again. Some CH340 clones work only with an older driver than 3.8.",
        )
    return Status(
        ConnectionState.MISSING,
        f"{port.device} does not work as a serial port ({error}).",
        "Check the port’s name, or unplug the die and plug it in again.",
    )
