"""Finding a die's port by "plug it in now". No port is opened here."""

import sys
from collections.abc import Callable
from functools import partial

from companion.ui.layouts import load_layout
from companion.ui.shell import Page, Shell
from companion.ui.widgets.basics import PushButton
from firmware_bridge import PlugWatch, Port
from firmware_bridge.status import BRLTTY_CURE

LOOK_EVERY_S = 0.4
HELP_AFTER_S = 15.0
HELP = "Nothing yet? Some cables only charge: try another. A clone board may need the CH340 driver."


def port_button(port: Port, action: Callable[[], object]) -> PushButton:
    socket = f", USB socket {port.location}" if port.location else ""
    return PushButton(port.description or "Serial port", action, detail=port.device + socket, icon="usb-port")


class PairingScreen(Page):
    def __init__(self, shell: Shell, title: str, chosen: Callable[[Port], object]) -> None:
        super().__init__(shell)
        self.ids.bar.title = title
        self._chosen = chosen
        self._ports = tuple(self.services.dice.list_ports())
        self._watch = PlugWatch(lambda: self._ports)
        self._arrived: tuple[Port, ...] = ()
        self._began_s = self._looked_s = self.services.clock()

    def refresh(self) -> None:
        several = len(self._arrived) > 1
        offered = self._arrived if several else self._ports
        self.ids.caption.text = (
            "More than one has appeared. Which is the die?"
            if several
            else "Or pick it, if you are sure. Opening a port restarts whatever is on it, even a 3D printer."
            if offered
            else ""
        )
        self.ids.ports.show(port_button(port, partial(self._chosen, port)) for port in offered)

    def tick(self, now_s: float) -> None:
        if now_s - self._looked_s < LOOK_EVERY_S:
            return
        self._looked_s, before = now_s, (self._ports, self._arrived)
        self._ports = tuple(self.services.dice.list_ports())
        self._arrived = self._watch.poll()
        if now_s - self._began_s > HELP_AFTER_S:
            self.ids.help.text = f"{HELP} {BRLTTY_CURE}" if sys.platform == "linux" else HELP
        # On the second look, by which time the system has finished setting the port up.
        if len(self._arrived) == 1 and self._arrived == before[1]:
            self._chosen(self._arrived[0])
        elif (self._ports, self._arrived) != before:
            self.refresh()


load_layout(__file__)
