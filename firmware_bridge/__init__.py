"""Rolls from a USB die: the serial protocol, pairing, reconnecting, and hobby dice that print plain text."""

from firmware_bridge.die import Die
from firmware_bridge.events import DieRolled, Event, Replied, RollAgain, RollRequest
from firmware_bridge.lesson import Lesson
from firmware_bridge.pairing import PairedDie, Port, TextPattern
from firmware_bridge.ports import PlugWatch, list_ports, port_named
from firmware_bridge.status import ConnectionState, Status

# The first release's names for them.
Request = RollRequest
Rolled = DieRolled
State = ConnectionState

__all__ = [
    "ConnectionState",
    "Die",
    "DieRolled",
    "Event",
    "Lesson",
    "PairedDie",
    "PlugWatch",
    "Port",
    "Replied",
    "Request",
    "RollAgain",
    "RollRequest",
    "Rolled",
    "State",
    "Status",
    "TextPattern",
    "list_ports",
    "port_named",
]
