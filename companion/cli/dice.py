"""`companion dice`: list serial ports, or take rolls from a USB die."""

import json
import time
from dataclasses import asdict

import click

from companion.cli.terminal import say
from firmware_bridge import (
    ConnectionState,
    Die,
    DieRolled,
    PairedDie,
    Port,
    RollAgain,
    Status,
    list_ports,
    port_named,
)
from firmware_bridge.pairing import MAX_SIDES

FIRST_SIGHT_S = 3.0
LOOK_EVERY_S = 0.1


@click.command()
@click.option("--port", "device", metavar="PORT", help="The die's port, such as COM3 or /dev/ttyACM0.")
@click.option("--count", type=click.IntRange(min=1), help="How many rolls to ask for.  [default: 1]")
@click.option("--sides", type=click.IntRange(2, MAX_SIDES), default=20, show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
def command(device: str | None, count: int | None, sides: int, as_json: bool) -> None:
    """List serial ports without opening any, or ask the die on one for rolls."""
    if device is None:
        if count:
            raise click.UsageError("Name the die's port with --port. `companion dice` lists the ports.")
        _list(as_json)
        return
    with Die(PairedDie(port_named(device))) as die:
        roller = _Roller(die)
        for _ in range(count or 1):
            value = roller.roll(sides)
            say(json.dumps({"sides": sides, "value": value}) if as_json else f"d{sides}: {value}")


def describe(port: Port) -> str:
    usb = f"[USB {port.vendor_id:04x}:{port.product_id or 0:04x}]" if port.vendor_id is not None else ""
    return "  ".join(filter(None, (port.device, port.description, usb)))


def _list(as_json: bool) -> None:
    ports = list_ports()
    for port in ports:
        say(json.dumps(asdict(port)) if as_json else describe(port))
    if not ports:
        say("No serial ports. Plug the die in, with a cable that carries data.", err=as_json)


class _Roller:
    """Waits out every fault that can pass, and says on standard error what it is waiting for."""

    def __init__(self, die: Die) -> None:
        self._die = die
        self._shown = die.status if die.status.state is ConnectionState.CONNECTING else None
        self._give_up_at: float | None = time.monotonic() + FIRST_SIGHT_S

    def roll(self, sides: int) -> int:
        request = self._die.ask(sides)
        while True:
            events = self._die.events(LOOK_EVERY_S)
            for event in events:
                if isinstance(event, DieRolled) and event.request is request:
                    self._give_up_at = None
                    return event.value
                if isinstance(event, DieRolled):
                    say(f"Not counted: a {event.value} that nobody asked for.", err=True)
                elif isinstance(event, RollAgain):
                    say(event.reason, err=True)
            self._follow(self._die.status)

    def _follow(self, status: Status) -> None:
        words = f"{status.cause} {status.cure}".strip()
        if status.state is ConnectionState.REFUSED:
            raise click.ClickException(words)
        if status.state is ConnectionState.MISSING and self._give_up_at is not None:
            # A port that was never there is more likely mistyped than unplugged.
            if time.monotonic() > self._give_up_at:
                raise click.ClickException(f"{words} `companion dice` lists the ports.")
            return
        if status.state is not ConnectionState.CONNECTING:
            self._give_up_at = None
        if status != self._shown:
            self._shown = status
            say(words, err=True)
