"""“TV and projector”: the address to type, and the screens that ask to be let in."""

from collections.abc import Callable, Iterator
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.games.wording import counted
from companion.ui import theme
from companion.ui.display_control import DisplayControl, DisplayStatus
from companion.ui.layouts import load_layout
from companion.ui.link_control import LinkProblem
from companion.ui.screens.projector import ProjectorScreen
from companion.ui.shell import Page, Shell
from companion.ui.widgets.basics import Card, Note, OneLine, PushButton, Text, flow
from companion.ui.widgets.fields import Toggle

TITLE = "TV and projector"
BUTTON_DP = 205
NOT_IN_THIS_RUN = "These pages are not part of this run. Start the app with “companion”."
WHAT_IT_IS = (
    "Any browser on your Wi-Fi can show the game: a scoreboard on a TV, an overlay in streaming software, "
    "or rings round the real toys from a projector. They only watch, and never see the camera’s picture."
)
ONLY_HERE = (
    "Only this computer can open that address. Join it to your home network, and open this screen again."
)
WONT_OPEN = (
    "If it will not open, put both on the same Wi-Fi, and let the app through this computer’s firewall. "
    "It is not encrypted: use it at home."
)
OVERLAY = "Add a browser source of 1920 by 1080 with this address. Anyone who has it can watch, but not play."


def displays_button(shell: Shell) -> PushButton:
    return PushButton(TITLE, lambda: shell.push(DisplaysScreen(shell)), icon="television")


class DisplaysScreen(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._displays = self.services.displays
        self._problem = "" if self._displays else NOT_IN_THIS_RUN
        if self._displays and self._displays.status.addresses:
            self._displays.start()
        self._shown = self._status()

    def refresh(self) -> None:
        displays = self._displays
        self.ids.story.show(self._on(displays) if displays and self._shown.addresses else self._off())

    def tick(self, now_s: float) -> None:
        before, self._shown = self._shown, self._status()
        if self._shown != before:
            self.refresh()

    def _status(self) -> DisplayStatus:
        return self._displays.status if self._displays else DisplayStatus()

    def _off(self) -> Iterator[Widget]:
        yield Text(text="Put the game on a big screen", points=theme.HEADING + 6, bold=True)
        yield Text(text=WHAT_IT_IS, points=theme.LARGE)
        if self._problem:
            yield Note(text=self._problem, icon="wifi-alert")
        if self._displays:
            start = partial(self._start, self._displays)
            yield PushButton("Turn on", start, icon="power", detail="Until you turn it off", style="primary")

    def _on(self, displays: DisplayControl) -> Iterator[Widget]:
        status = self._shown
        address, *others = status.addresses
        points = theme.HEADING + 6 if self.compact else theme.DISPLAY + 14
        yield Card(
            Text(text="Type this in the TV’s browser", points=theme.LARGE, bold=True),
            OneLine(text=address, points=points, bold=True, ink=theme.ACCENT),
            *self._askers(displays),
            spacing=dp(theme.GAP),
        )
        if address.startswith("127."):
            yield Note(text=ONLY_HERE, icon="wifi-alert")
        voice = Toggle(label="Voice from the TV", detail=self._voice_detail(), value=status.voice_wanted)
        voice.bind(value=lambda _, wanted: displays.carry_voice(wanted))
        yield voice
        yield flow(self._buttons(displays), BUTTON_DP)
        elsewhere = f"This computer is also at {' and '.join(others)}. " if others else ""
        yield Text(text=elsewhere + WONT_OPEN, points=theme.SMALL, ink=theme.MUTED)

    def _askers(self, displays: DisplayControl) -> Iterator[Widget]:
        status = self._shown
        for number in status.waiting:
            allow, detail = partial(displays.allow, number), "If your screen shows this number"
            yield PushButton(f"Let in {number}", allow, icon="check", detail=detail, style="primary")
        if status.watching:
            yield Note(
                text=f"{counted(status.watching, 'screen')} watching", icon="television", ink=theme.GOOD
            )
        elif not status.waiting:
            yield Text(text="It will show a number, and you let it in here.", ink=theme.MUTED)

    def _voice_detail(self) -> str:
        if self._shown.has_voice:
            return "The TV is doing the talking"
        return "Now press OK on the TV’s remote" if self._shown.voice_wanted else "In place of this device’s"

    def _buttons(self, displays: DisplayControl) -> Iterator[Widget]:
        shell = self.shell
        yield PushButton(
            "Projector",
            lambda: shell.push(ProjectorScreen(shell, displays)),
            icon="projector",
            detail="Rings round the toys",
        )
        yield PushButton(
            "Stream overlay", self._offer_overlay, icon="broadcast", detail="For OBS and the like"
        )
        forget = partial(self._ask_to_forget, displays.revoke)
        yield PushButton("Forget screens", forget, icon="refresh", detail="Each must ask again")
        yield PushButton("Turn off", displays.stop, icon="power", detail="Screens are remembered")

    def _start(self, displays: DisplayControl) -> None:
        try:
            displays.start()
            self._problem = ""
        except LinkProblem as problem:
            self._problem = str(problem)
            self.refresh()

    def _offer_overlay(self) -> None:
        shell, url = self.shell, self._shown.url("overlay")
        save = partial(shell.offer_file, "overlay-address.txt", f"{url}\n".encode())
        button = PushButton("Save address", shell.closing_sheet(save), icon="download")
        shell.open_sheet(
            "Stream overlay", Text(text=OVERLAY), Text(text=url, ink=theme.ACCENT), footer=[button]
        )

    def _ask_to_forget(self, forget: Callable[[], None]) -> None:
        words = "Every TV, projector and overlay stops showing the game until you let it in again."
        keep = "Keep them", self.shell.close_sheet
        self.shell.confirm("Forget every screen?", words, ("Forget them", forget), keep)


load_layout(__file__)
