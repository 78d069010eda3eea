"""Where a server listens, and by which addresses a device can reach it. No host is contacted to find out."""

import errno
import os
import re
import socket
import subprocess
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from ipaddress import IPv4Address, ip_address
from pathlib import Path

import ifaddr

EVERY_INTERFACE, LOOPBACK = "0.0.0.0", "127.0.0.1"
USUAL_PORT, ANY_PORT = 8620, 0
AVAHI_SOCKET = Path("/run/avahi-daemon/socket")
NOT_THE_HOME_NETWORK = re.compile(
    r"^(docker|br-|veth|virbr|vbox|vmnet|lx[cd]|u?tun|tap|wg|zt|bridge)|virtual|vmware|vpn|tailscale", re.I
)


@dataclass(frozen=True)
class Address:
    host: str = EVERY_INTERFACE
    port: int | None = None  # the usual one if it is free, or else any

    def listen(self, usual_ports: Sequence[int] = ()) -> socket.socket:
        """The usual port is the tablet link's, unless some are given. Raises OSError."""
        ports = [*(usual_ports or [USUAL_PORT]), ANY_PORT] if self.port is None else [self.port]
        return listen_on_first_free(self.host, ports)


def listen_on_first_free(host: str, ports: Sequence[int]) -> socket.socket:
    """In order, so that a bookmark works even if the first is always taken. Raises OSError."""
    host = host.strip("[]")
    host = EVERY_INTERFACE if host == "::" else host  # the addresses that we offer are IPv4
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports[:-1]:
        try:
            return socket.create_server((host, port), family=family)
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise
    return socket.create_server((host, ports[-1]), family=family)


def hosts_for(listening_on: str) -> list[str]:
    """As they are written in a URL, with the likeliest first."""
    address = ip_address(listening_on)
    if not address.is_unspecified:
        return [f"[{address}]" if address.version == 6 else str(address)]
    return _home_addresses(ifaddr.get_adapters()) or [LOOPBACK]


def local_name(listening_on: str) -> str:
    """Such as "den.local", if this computer has a multicast DNS name and we listen wherever it leads."""
    if not ip_address(listening_on).is_unspecified:
        return ""
    name = _announced_name(sys.platform).strip().lower().partition(".")[0]
    usable = re.fullmatch(r"[a-z0-9][a-z0-9-]{0,62}", name) and name != "localhost"
    return f"{name}.local" if usable else ""


def _announced_name(system: str) -> str:
    if system != "darwin":
        return socket.gethostname() if system == "win32" or os.path.exists(AVAHI_SOCKET) else ""  # noqa: PTH110
    try:  # a Mac's host name may be the router's choice, and not the one that it announces
        return subprocess.check_output(["/usr/sbin/scutil", "--get", "LocalHostName"], text=True, timeout=2)
    except (OSError, subprocess.SubprocessError):
        return ""


def _home_addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    found = [
        (bool(NOT_THE_HOME_NETWORK.search(adapter.nice_name)), IPv4Address(each.ip))
        for adapter in adapters
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    found.sort(key=lambda each: (each[0], not each[1].is_private, not str(each[1]).startswith("192.168.")))
    return [str(address) for _, address in found if not (address.is_loopback or address.is_link_local)]
