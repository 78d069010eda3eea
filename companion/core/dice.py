"""Connects the USB die, takes its rolls, and says how it stands for the screens and the voice."""

from collections.abc import Callable, Sequence

import firmware_bridge as bridge
from companion.core.dice_tray import DiceTray
from companion.games.answers import Rolled
from companion.games.questions import Roll
from companion.match.dice.usb_die import UsbDie
from companion.match.match import Match
from companion.storage.tray_file import DieKind

NOTICE_S = 5.0
UNPAIRED_ICON = "dice-d20-outline"
LOOKS = {
    bridge.ConnectionState.CONNECTING: ("timer-sand", "Die connecting"),
    bridge.ConnectionState.READY: ("dice-d20", "Die ready"),
    bridge.ConnectionState.MISSING: ("power-plug-off-outline", "Die unplugged"),
    bridge.ConnectionState.UNSURE: ("help-circle-outline", "Which port is the die?"),
    bridge.ConnectionState.BLOCKED: ("lock-outline", "Die blocked"),
    bridge.ConnectionState.SILENT: ("alert-outline", "Die not answering"),
    bridge.ConnectionState.REFUSED: ("alert-outline", "Die not understood"),
}


class DiceInput:
    """Make it with the die in the settings, and it reconnects by itself."""

    def __init__(self, tray: DiceTray, paired: bridge.PairedDie | None) -> None:
        self.list_ports: Callable[[], Sequence[bridge.Port]] = bridge.list_ports
        self.tray = tray
        self.lent = False  # to a screen for trying it out, so that its rolls go to the tray
        self.replies: list[bridge.Replied] = []  # for the screen that sent the command to take
        self.news: tuple[bridge.Event, ...] = ()  # what the die reported at the latest tick
        self._paired: bridge.PairedDie | None = None
        self._usb: UsbDie | None = None
        self._notice, self._notice_ends_s = "", 0.0
        self._asked: tuple[Match, int, Roll] | None = None
        self.use(paired)

    @property
    def die(self) -> bridge.Die | None:
        return self._usb.die if self._usb else None

    @property
    def icon(self) -> str:
        return LOOKS[self.die.status.state][0] if self.die else UNPAIRED_ICON

    @property
    def condition(self) -> str:
        """Empty while no die is paired."""
        return LOOKS[self.die.status.state][1] if self.die else ""

    @property
    def status(self) -> str:
        """What to show: its condition or, once it is ready, what it waits for or has just done."""
        if self._usb is None or self._usb.die.status.state is not bridge.ConnectionState.READY:
            return self.condition
        return self._notice or self.cue or self.condition

    @property
    def cue(self) -> str:
        """The words that ask for a roll. Empty unless it is ready and the match waits for one."""
        if not (self._usb and self._usb.request and self._asked):
            return ""
        if self._usb.die.status.state is not bridge.ConnectionState.READY:
            return ""
        pool = self._usb.pool
        if (count := self._asked[2].count) == 1:
            return "Roll the USB die"
        so_far = f" (so far {', '.join(map(str, pool))})" if pool else ""
        return f"Roll the USB die: {len(pool) + 1} of {count}{so_far}"

    def use(self, paired: bridge.PairedDie | None) -> None:
        """Lets go of any other die, and connects to this one."""
        if paired != self._paired:
            if self._usb:
                self._usb.die.close()
            self._paired, self._usb = paired, UsbDie(bridge.Die(paired)) if paired else None
            self._notice, self.replies = "", []

    def poll(self, match: Match | None, roll: Roll | None, now_s: float) -> Rolled | None:
        """Called every tick, with the roll that the match's players are to make, if any."""
        asked = (match, match.entry.id, roll) if match and roll else None
        if asked != self._asked:
            self._asked = asked
            self._notice = ""
        if now_s >= self._notice_ends_s:
            self._notice = ""
        self.news = ()
        if self._usb is None:
            return None
        news = self._usb.poll(match, roll)
        self.news = news.events
        for event in news.events:
            self._show(event, now_s)
        return news.answer

    def close(self) -> None:
        self.use(None)

    def _show(self, event: bridge.Event, now_s: float) -> None:
        if isinstance(event, bridge.Replied):
            self.replies.append(event)
            return
        self._notice_ends_s = now_s + NOTICE_S
        if isinstance(event, bridge.RollAgain):
            self._notice = event.reason
        else:
            self._notice = "" if event.request else f"Rolled {event.value}, not counted"
            if self.lent:
                self.tray.add(DieKind("usb", event.sides), event.value)
